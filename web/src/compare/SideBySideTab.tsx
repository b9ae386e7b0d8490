import { uniq } from "es-toolkit";
import type { ReactNode } from "react";
import type { Job } from "@/api/schema";
import { useView } from "@/app/view";
import { Swatch } from "@/charts/Legend";
import { jobName } from "@/format/configs";
import { metricName, metricValue } from "@/format/metrics";
import { exact, missing, percent } from "@/format/numbers";
import { JobCurves } from "@/job/JobCurves";
import { Empty } from "@/ui/feedback";
import { FlagFilter } from "@/ui/filters";
import { Card } from "@/ui/Page";
import { Table } from "@/ui/Table";
import { useCompared } from "./ComparePage";

type Cells = Record<string, string>;

function settingsOf({ dataset, model, seed, settings }: Job): Cells {
  const entries = Object.entries({ dataset, model, seed, ...settings });
  return Object.fromEntries(entries.map(([name, value]) => [name, exact(value)]));
}

function metricsOf({ metrics }: Job): Cells {
  const entries = Object.entries(metrics).sort(([a], [b]) => b.localeCompare(a));
  return Object.fromEntries(
    entries.map(([name, value]) => [metricName(name), metricValue(name, value)]),
  );
}

function classesOf({ details }: Job): Cells {
  const entries = Object.entries(details?.test?.classes ?? {});
  return Object.fromEntries(entries.map(([label, { f1 }]) => [label, percent(f1)]));
}

export function SideBySideTab() {
  const jobs = useCompared();
  const showsAll = useView().flag("all") === true || jobs.length === 1;
  return (
    <>
      <JobCurves jobs={jobs} names={jobs.map((job) => `#${job.id} ${jobName(job)}`)} />
      <div className={jobs.length > 4 ? "stack" : "columns"}>
        <div className="stack">
          <Across
            title="Settings"
            cellsOf={settingsOf}
            hidesSame={!showsAll}
            actions={<FlagFilter name="all" label="Also those that are the same" />}
          />
          <Across title="Test F1 by class" cellsOf={classesOf} />
        </div>
        <Across title="Metrics" cellsOf={metricsOf} />
      </div>
    </>
  );
}

interface AcrossProps {
  title: string;
  cellsOf: (job: Job) => Cells;
  hidesSame?: boolean;
  actions?: ReactNode;
}

/** A column for each job. */
function Across({ title, cellsOf, hidesSame, actions }: AcrossProps) {
  const jobs = useCompared();
  const cells = jobs.map(cellsOf);
  const rows = uniq(cells.flatMap((own) => Object.keys(own)))
    .map((name) => ({ name, values: cells.map((own) => own[name] ?? missing) }))
    .filter(({ values }) => !hidesSame || uniq(values).length > 1);
  const columns = jobs.map(({ id }, series) => ({
    id: String(id),
    header: (
      <>
        <Swatch series={series} /> #{id}
      </>
    ),
    look: "number" as const,
    value: ({ values }: (typeof rows)[number]) => values[series],
  }));
  return (
    <Card title={title} actions={actions} flush>
      <Table
        label={title}
        rows={rows}
        rowKey={({ name }) => name}
        columns={[{ id: "Name", value: ({ name }) => name }, ...columns]}
        empty={<Empty title={hidesSame ? "No setting differs" : "None yet"} />}
      />
    </Card>
  );
}
