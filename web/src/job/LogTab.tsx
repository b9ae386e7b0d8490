import { useMutation } from "@tanstack/react-query";
import { Download } from "lucide-react";
import { about, api, http } from "@/api/client";
import type { Attempt, Log } from "@/api/schema";
import { useView } from "@/app/view";
import { count, missing } from "@/format/numbers";
import { between } from "@/format/time";
import { Button } from "@/ui/Button";
import { Empty, Loaded, Problem } from "@/ui/feedback";
import { TextFilter } from "@/ui/filters";
import { When } from "@/ui/marks";
import { Card } from "@/ui/Page";
import { type Column, Table } from "@/ui/Table";
import { useJob } from "./JobPage";
import "./LogTab.css";

const tail = 1000;

const attemptColumns: Column<Attempt>[] = [
  { id: "Attempt", value: ({ attempt }) => attempt },
  { id: "Worker", value: ({ worker }) => worker ?? missing },
  { id: "Started", cell: ({ started_at }) => <When time={started_at} /> },
  {
    id: "Took",
    look: "number",
    value: ({ started_at, ended_at }) => (ended_at ? between(started_at, ended_at) : "running"),
  },
  { id: "Checkpoint", value: ({ checkpoint }) => (checkpoint ? "yes" : "no") },
  { id: "Why it ended", look: "wrap", value: ({ reason }) => reason ?? missing },
];

async function downloadLog(job: number) {
  const lines: Log["lines"] = [];
  for (;;) {
    const last = lines.at(-1);
    const { data } = await http.GET(
      "/api/v1/jobs/{job}/log",
      about({ job }, { attempt: last?.attempt, after: last?.number }),
    );
    if (!data?.lines.length) {
      break;
    }
    lines.push(...data.lines);
  }
  const href = URL.createObjectURL(new Blob(lines.map(({ line }) => `${line}\n`)));
  Object.assign(document.createElement("a"), { href, download: `job-${job}.log` }).click();
  URL.revokeObjectURL(href);
}

export function LogTab() {
  const { id, history = [] } = useJob();
  const wanted = useView().text("find")?.toLowerCase() ?? "";
  const log = api.useQuery("get", "/api/v1/jobs/{job}/log", about({ job: id }, { tail }));
  const download = useMutation({ mutationFn: downloadLog });
  return (
    <>
      <Card title="Attempts" flush>
        <Table
          label="Attempts"
          rows={history}
          columns={attemptColumns}
          rowKey={({ attempt }) => attempt}
          empty={<Empty title="It has not been started" />}
        />
      </Card>
      <Card
        title="Log"
        hint={log.data?.lines.length === tail && `The last ${count(tail)} lines.`}
        flush
        actions={
          <>
            <Problem error={download.error} />
            <TextFilter name="find" label="Find in these lines" />
            <Button
              icon={Download}
              disabled={download.isPending}
              onClick={() => download.mutate(id)}
            >
              Download all
            </Button>
          </>
        }
      >
        <Loaded query={log}>
          {({ lines }) => (
            <Lines lines={lines.filter(({ line }) => line.toLowerCase().includes(wanted))} />
          )}
        </Loaded>
      </Card>
    </>
  );
}

function Lines({ lines }: Pick<Log, "lines">) {
  if (lines.length === 0) {
    return <Empty title="No lines to show" />;
  }
  return (
    <div className="log" role="log" aria-label="Log" aria-live="off" tabIndex={0}>
      <pre>
        {lines.map(({ attempt, number, line }, index) => (
          <div key={`${attempt}:${number}`}>
            {attempt !== lines[index - 1]?.attempt && (
              <div className="muted">Attempt {attempt}</div>
            )}
            {line}
          </div>
        ))}
      </pre>
    </div>
  );
}
