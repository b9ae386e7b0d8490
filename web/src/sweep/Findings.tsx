import type { ReportSweep } from "@/api/schema";
import { plural } from "@/format/numbers";
import { duration } from "@/format/time";
import { Notes } from "@/report/Notes";
import { useReports } from "@/report/query";
import { Loaded } from "@/ui/feedback";
import { Gauge } from "@/ui/marks";
import { Card, Facts } from "@/ui/Page";
import { type Column, Table } from "@/ui/Table";
import { useSweep } from "./SweepPage";

type Importance = NonNullable<ReportSweep["importance"]>;

const columns: Column<Importance["settings"][number]>[] = [
  { id: "Setting", look: "tight", cell: ({ name }) => <code>{name}</code> },
  {
    id: "Alone",
    cell: ({ name, share }) => <Gauge label={`${name} alone`} share={share} digits={0} />,
  },
  {
    id: "With interactions",
    cell: ({ name, total }) => <Gauge label={`${name} in all`} share={total} digits={0} />,
  },
];

/** What the search has shown, and what it has cost. */
export function Findings() {
  const reports = useReports({ sweep: [String(useSweep().id)], show: ["importance", "compute"] });
  const { importance, compute } = reports.data?.[0]?.sweeps[0] ?? {};
  const { settings = [], notes = [] } = importance ?? {};
  return (
    <div className="stack">
      <Card title="Importance" hint="In percent of the score's variance." flush>
        <Loaded query={reports}>
          {() => (
            <>
              {settings.length > 0 && (
                <Table
                  label="Importance"
                  rows={settings}
                  columns={columns}
                  rowKey={({ name }) => name}
                />
              )}
              <Notes notes={notes} />
            </>
          )}
        </Loaded>
      </Card>
      {compute && <Compute compute={compute} />}
    </div>
  );
}

function Compute({ compute }: { compute: NonNullable<ReportSweep["compute"]> }) {
  const saving = (jobs: number, seconds: number | null) =>
    jobs > 0 &&
    plural(jobs, "job") + (seconds === null ? "" : `, saving about ${duration(seconds)}`);
  return (
    <Card title="Compute" hint="Summed over jobs.">
      <Facts
        facts={{
          Training: duration(compute.train_seconds),
          Encoding: compute.encode_seconds > 0 && duration(compute.encode_seconds),
          Pruned: saving(compute.pruned_jobs, compute.pruning_saved_seconds),
          Reused: saving(compute.reused_jobs, compute.reuse_saved_seconds),
        }}
      />
    </Card>
  );
}
