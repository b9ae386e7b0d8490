import { Link } from "react-router";
import type { Report, ReportRow } from "@/api/schema";
import { to } from "@/app/links";
import { Interval, IntervalAxis, intervalScale } from "@/charts/Interval";
import { describeSettings } from "@/format/configs";
import { isScore, metricDifference, metricName, metricValue, onTest } from "@/format/metrics";
import { brief, pValue } from "@/format/numbers";
import { Score } from "@/ui/marks";
import { type Column, Table, unseen } from "@/ui/Table";

const isSignificant = ({ p }: ReportRow) => p !== null && p < 0.05;

export function AblationTable({ report: { rows, baseline, ...report } }: { report: Report }) {
  const metric = onTest(report.metric);
  const scale = intervalScale(
    rows.flatMap((row) => [row.delta, row.delta_low, row.delta_high]).filter((end) => end !== null),
  );
  const difference = (value: number | null) => metricDifference(metric, value);
  const interval = ({ delta_low, delta_high }: ReportRow) =>
    delta_low === null ? "" : `${difference(delta_low)} to ${difference(delta_high)}`;
  const isCompared = rows.some(({ delta }) => delta !== null);

  const comparison: Column<ReportRow>[] = [
    {
      id: "Δ",
      look: "number",
      cell: (row) =>
        row.label === baseline ? <span className="hint">baseline</span> : difference(row.delta),
    },
    {
      id: "plot",
      header: (
        <>
          {unseen("Interval plot")}
          <IntervalAxis
            scale={scale}
            format={(tick) => brief(isScore(metric) ? tick * 100 : tick)}
          />
        </>
      ),
      cell: (row) => (
        <Interval
          scale={scale}
          label={interval(row) || "No interval"}
          centre={row.label === baseline ? 0 : row.delta}
          low={row.delta_low}
          high={row.delta_high}
          isSolid={isSignificant(row)}
        />
      ),
    },
    {
      id: "95% interval",
      look: "number",
      cell: (row) => <span className="muted">{interval(row)}</span>,
    },
    {
      id: "p (Holm)",
      look: "number",
      cell: (row) => (isSignificant(row) ? <strong>{pValue(row.p)}</strong> : pValue(row.p)),
    },
  ];
  return (
    <Table
      label="Variants"
      rows={rows}
      rowKey={({ label }) => label}
      columns={[
        { id: "Variant", cell: (row) => <Variant row={row} /> },
        {
          id: "Validation",
          look: "number",
          value: (row) => metricValue(metric, row.validation_mean),
        },
        {
          id: metricName(metric).replace("test", "Test"),
          look: "number",
          cell: ({ mean, std }) => <Score metric={metric} mean={mean} std={std} />,
        },
        {
          id: "Seeds",
          look: "number",
          value: ({ n, seeds }) => (n < seeds ? `${n} of ${seeds}` : n),
        },
        ...(isCompared ? comparison : []),
      ]}
    />
  );
}

function Variant({ row: { label, best_job, settings, searched, flags } }: { row: ReportRow }) {
  return (
    <div className="row tight">
      {best_job === null ? label : <Link to={to.job(best_job)}>{label}</Link>}
      <span className="hint minor">{describeSettings(settings, searched)}</span>
      {flags.map((flag) => (
        <span key={flag} className="chip">
          {flag}
        </span>
      ))}
    </div>
  );
}
