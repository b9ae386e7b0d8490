import { Link } from "react-router";
import { api } from "@/api/client";
import type { QueuedSweep } from "@/api/schema";
import { to } from "@/app/links";
import { count } from "@/format/numbers";
import { Empty, Loaded } from "@/ui/feedback";
import { Code } from "@/ui/marks";
import { Card, Page } from "@/ui/Page";
import { type Column, Table } from "@/ui/Table";
import { ClusterStats } from "./ClusterStats";
import { WorkerCard } from "./WorkerCard";

const columns: Column<QueuedSweep>[] = [
  { id: "Sweep", cell: ({ sweep, name }) => <Link to={to.sweep(sweep)}>{name}</Link> },
  { id: "Owner", value: ({ owner }) => owner },
  { id: "Priority", look: "number", value: ({ priority }) => priority },
  { id: "Running", look: "number", value: ({ running }) => count(running) },
  { id: "Waiting", look: "number", value: ({ queued }) => count(queued) },
  { id: "Next job", cell: ({ job }) => <Link to={to.job(job)}>#{job}</Link> },
  { id: "Why it waits", look: "wrap", value: ({ reason }) => reason },
];

export function ClusterPage() {
  const workers = api.useQuery("get", "/api/v1/workers");
  const queue = api.useQuery("get", "/api/v1/queue");
  return (
    <Page title="Cluster" summary="The machines that lend their slots, and what waits for them.">
      <ClusterStats />
      <div className="columns">
        <Loaded query={workers}>
          {(all) => all.map((worker) => <WorkerCard key={worker.id} worker={worker} />)}
        </Loaded>
      </div>
      <Card title="Queue" hint="By priority." flush>
        <Loaded query={queue}>
          {(rows) => (
            <Table
              label="Queue"
              rows={rows}
              columns={columns}
              rowKey={({ sweep }) => sweep}
              empty={<Empty title="No job is waiting" />}
            />
          )}
        </Loaded>
      </Card>
      <Card title="Lend a machine" hint="An admin makes the worker's token on the Team page.">
        <Code
          label="Command"
          text={`emosweep worker --join ${location.origin} --token-file worker.token`}
        />
      </Card>
    </Page>
  );
}
