// The sweep page's simpler tabs.

import { api, smoothly } from "@/api/client";
import { useView } from "@/app/view";
import { JobTable } from "@/job/JobTable";
import { Reports } from "@/report/Reports";
import { Empty, Loaded, Warnings } from "@/ui/feedback";
import { AppliedFilter, ChoiceFilter, FlagFilter } from "@/ui/filters";
import { Code } from "@/ui/marks";
import { Card, Facts } from "@/ui/Page";
import { Pager, pageOf } from "@/ui/Pager";
import { jobStates } from "./progress";
import { useSweep } from "./SweepPage";

const size = 50;

export function AblationTab() {
  return <Reports sweeps={[useSweep().id]} />;
}

export function JobsTab() {
  const { id, objective } = useSweep();
  const view = useView();
  const { offset } = pageOf(view.page, size);
  const query = {
    sweep: String(id),
    state: view.choice("state", jobStates),
    config: view.text("config"),
    starred: view.flag("starred"),
    offset,
    limit: size + 1,
  };
  const jobs = api.useQuery("get", "/api/v1/jobs", { params: { query } }, smoothly);
  return (
    <Card
      title="Jobs"
      flush
      actions={
        <>
          <AppliedFilter name="config" label="Config" />
          <FlagFilter name="starred" label="Starred" />
          <ChoiceFilter name="state" label="State" options={jobStates} />
        </>
      }
    >
      <Loaded query={jobs}>
        {(rows) => (
          <>
            <JobTable label="Jobs" jobs={rows.slice(0, size)} metric={objective.metric} />
            <Pager size={size} total={offset + rows.length} atLeast />
          </>
        )}
      </Loaded>
    </Card>
  );
}

export function FileTab() {
  const { file, warnings, encoders } = useSweep();
  return (
    <Card title="Sweep file" hint="With every change since it was submitted.">
      {file ? (
        <Code label="Sweep file" text={file} />
      ) : (
        <Empty title="Logged runs have no sweep file" />
      )}
      <Warnings warnings={warnings} />
      {Object.keys(encoders).length > 0 && <Facts mono facts={encoders} />}
    </Card>
  );
}
