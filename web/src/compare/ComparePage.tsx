import { useMutation, useQueries } from "@tanstack/react-query";
import { Plus, X } from "lucide-react";
import { useState } from "react";
import { Link, Outlet, useOutletContext } from "react-router";
import { about, api, http } from "@/api/client";
import type { Job } from "@/api/schema";
import { to } from "@/app/links";
import { toggled, useView } from "@/app/view";
import { Swatch } from "@/charts/Legend";
import { jobName } from "@/format/configs";
import { Button, ButtonLink, IconButton } from "@/ui/Button";
import { allOf, Empty, Loaded, Problem } from "@/ui/feedback";
import { TextInput } from "@/ui/inputs";
import { Card, Page, Tabs } from "@/ui/Page";
import "./compare.css";

/** The jobs of the page, for its tabs. */
export const useCompared = useOutletContext<Job[]>;

export function ComparePage() {
  const view = useView();
  const ids = view.ids("job").slice(0, 20);
  const answers = useQueries({
    queries: ids.map((job) => api.queryOptions("get", "/api/v1/jobs/{job}", about({ job }))),
  });
  return (
    <Page title="Compare" actions={<AddJob onAdd={(id) => view.set({ job: [...ids, id] })} />}>
      {ids.length === 0 ? (
        <Card title="Jobs">
          <Empty title="Nothing to compare yet">
            Tick rows of a sweep's or a dataset's leaderboard, or add jobs by their ids.
            <ButtonLink to="/sweeps">Go to the sweeps</ButtonLink>
          </Empty>
        </Card>
      ) : (
        <>
          <div className="row">
            {ids.map((id, series) => {
              const job = answers[series]?.data;
              return (
                <div key={id} className="compared card row tight">
                  <Swatch series={series} />
                  <Link to={to.job(id)}>
                    #{id} {job && jobName(job)}
                  </Link>
                  <span className="hint">{job?.sweep_name}</span>
                  <IconButton
                    icon={X}
                    label={`Remove job ${id}`}
                    onClick={() => view.set({ job: toggled(ids, id) })}
                  />
                </div>
              );
            })}
          </div>
          <Tabs tabs={{ "Curves and settings": to.compare(ids), Dialogues: to.dialogues(ids) }} />
          <Loaded query={allOf(answers)}>{(loaded) => <Outlet context={loaded} />}</Loaded>
        </>
      )}
    </Page>
  );
}

function AddJob({ onAdd }: { onAdd: (id: number) => void }) {
  const [text, setText] = useState("");
  const add = useMutation({
    mutationFn: (job: number) => http.GET("/api/v1/jobs/{job}", about({ job })),
    onSuccess: (_, job) => onAdd(job),
  });
  return (
    <form
      className="row"
      onSubmit={(event) => {
        event.preventDefault();
        add.mutate(Number(text));
      }}
    >
      <Problem error={add.error} />
      <TextInput
        aria-label="Job id"
        placeholder="Job id"
        size={8}
        required
        pattern="\d+"
        inputMode="numeric"
        value={text}
        onChange={setText}
      />
      <Button type="submit" icon={Plus}>
        Add
      </Button>
    </form>
  );
}
