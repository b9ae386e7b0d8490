import { Link } from "react-router";
import { starColumn, Tags } from "@/annotations/annotations";
import type { Job } from "@/api/schema";
import { to } from "@/app/links";
import { describeSettings, jobName, searchedSettings } from "@/format/configs";
import { metricName, metricValue } from "@/format/metrics";
import { duration } from "@/format/time";
import { Empty } from "@/ui/feedback";
import { Meter, State } from "@/ui/marks";
import { Table } from "@/ui/Table";

/** With a metric the jobs are of one sweep, and without one each names its own. */
export function JobTable({ label, jobs, metric }: { label: string; jobs: Job[]; metric?: string }) {
  const searched = metric ? searchedSettings(jobs) : [];
  return (
    <Table
      label={label}
      rows={jobs}
      rowKey={({ id }) => id}
      empty={<Empty title="No job matches" />}
      columns={[
        starColumn<Job>(),
        {
          id: "Job",
          cell: (job) => (
            <div className="row tight">
              <Link to={to.job(job.id)}>
                #{job.id} {jobName(job)}
              </Link>
              <Tags tags={job.tags} />
            </div>
          ),
        },
        !metric && {
          id: "Sweep",
          cell: ({ sweep, sweep_name }) => (
            <Link className="muted" to={to.sweep(sweep)}>
              {sweep_name}
            </Link>
          ),
        },
        { id: "State", cell: ({ state }) => <State state={state} /> },
        metric !== undefined && {
          id: metricName(metric),
          look: "number",
          value: ({ metrics }) => metricValue(metric, metrics[metric]),
        },
        { id: "Time", look: "number", value: ({ seconds }) => duration(seconds) },
        searched.length > 0 && {
          id: "Settings",
          cell: ({ settings }) => (
            <span className="hint">{describeSettings(settings, searched)}</span>
          ),
        },
        { id: "Remarks", look: "wrap", cell: (job) => <Remark job={job} /> },
      ]}
    />
  );
}

function Remark({ job: { id, state, logged, progress, reason, reused_from, note } }: { job: Job }) {
  if (state === "running" && !logged) {
    return <Meter label={`Progress of job ${id}`} share={progress} />;
  }
  return (
    <span className="hint clamped">
      {reason ?? (note || (reused_from && `reuses job ${reused_from}`))}
    </span>
  );
}
