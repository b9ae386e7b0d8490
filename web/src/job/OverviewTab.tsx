import { mapValues, uniq } from "es-toolkit";
import type { Job } from "@/api/schema";
import { jobName } from "@/format/configs";
import { metricName, metricValue, onTest, withoutSplit } from "@/format/metrics";
import { count, exact, mebibytes, percent } from "@/format/numbers";
import { duration } from "@/format/time";
import { Empty } from "@/ui/feedback";
import { Meter } from "@/ui/marks";
import { Card, Facts, Stat, Stats } from "@/ui/Page";
import { Table } from "@/ui/Table";
import { Analysis } from "./Analysis";
import { JobCurves } from "./JobCurves";
import { useJob } from "./JobPage";

export function OverviewTab() {
  const job = useJob();
  return (
    <>
      <Headline job={job} />
      <JobCurves jobs={[job]} names={[jobName(job)]} />
      <Analysis job={job} />
      <div className="columns">
        <Card title="Settings">
          {Object.keys(job.settings).length > 0 ? (
            <Facts mono compact facts={mapValues(job.settings, exact)} />
          ) : (
            <Empty title="It has no settings" />
          )}
        </Card>
        <Metrics job={job} />
      </div>
    </>
  );
}

function Headline({
  job: { id, state, logged, progress, seconds, metrics, provenance, details = {} },
}: {
  job: Job;
}) {
  const objective = provenance?.objective.metric ?? "validation.loss";
  const { best_epoch, epochs, train_seconds, train_utterances, peak_rss_mb } = details;
  return (
    <Stats>
      {[objective, onTest(objective)].map((metric) => (
        <Stat key={metric} name={metricName(metric)}>
          {metricValue(metric, metrics[metric])}
        </Stat>
      ))}
      {state === "running" && !logged && (
        <Stat name="Progress" note={<Meter label={`Progress of job ${id}`} share={progress} />}>
          {percent(progress, 0)}%
        </Stat>
      )}
      {best_epoch !== undefined && (
        <Stat name="Best epoch">
          {best_epoch} <span className="muted">of {epochs}</span>
        </Stat>
      )}
      <Stat
        name="Time"
        note={
          train_seconds && train_utterances
            ? `${count(Math.round(train_utterances / train_seconds))} utterances a second`
            : null
        }
      >
        {duration(seconds)}
      </Stat>
      {peak_rss_mb !== undefined && (
        <Stat name="Peak memory" note="of rank 0, without the GPU's">
          {mebibytes(peak_rss_mb)}
        </Stat>
      )}
    </Stats>
  );
}

function Metrics({ job: { metrics, state, logged } }: { job: Job }) {
  const names = Object.keys(metrics);
  const prefixes = ["train.", "validation.", "test.", ""].filter((prefix) =>
    names.some((name) => name === prefix + withoutSplit(name)),
  );
  return (
    <Card
      title="Metrics"
      hint={
        !logged &&
        (state === "succeeded" ? "Of the best epoch on validation." : "Of the latest epoch.")
      }
      flush
    >
      <Table
        label="Metrics"
        rows={uniq(names.map(withoutSplit))
          .sort()
          .map((name) => ({ name }))}
        rowKey={({ name }) => name}
        empty={<Empty title="No metrics yet" />}
        columns={[
          { id: "Metric", value: ({ name }) => metricName(name) },
          ...prefixes.map((prefix) => ({
            id: prefix.slice(0, -1) || "value",
            look: "number" as const,
            value: ({ name }: { name: string }) =>
              metricValue(prefix + name, metrics[prefix + name]),
          })),
        ]}
      />
    </Card>
  );
}
