import type { Report, ReportRow, ReportSpread } from "@/api/schema";
import { metricName, withoutSplit } from "@/format/metrics";
import { Score } from "@/ui/marks";
import { Card } from "@/ui/Page";
import { Table } from "@/ui/Table";

interface PartsProps {
  title: string;
  rows: ReportRow[];
  parts: string[];
  score: (row: ReportRow, part: number) => ReportSpread | undefined;
}

function Parts({ title, rows, parts, score }: PartsProps) {
  const columns = parts.map((part, index) => ({
    id: `part ${index}`,
    header: part,
    look: "number" as const,
    cell: (row: ReportRow) => (
      <Score metric="test.macro_f1" mean={score(row, index)?.mean} std={score(row, index)?.std} />
    ),
  }));
  return (
    <Card title={title} hint="On the test split, over seeds." flush>
      <Table
        label={title}
        rows={rows}
        rowKey={({ label }) => label}
        columns={[{ id: "Variant", value: ({ label }) => label }, ...columns]}
      />
    </Card>
  );
}

/** Where the variants differ: by class, and by inertia, contagion and shift. */
export function Breakdown({ report }: { report: Report }) {
  const rows = report.rows.filter(({ analysis }) => analysis);
  const first = rows[0]?.analysis;
  const metric = withoutSplit(report.metric).replace("loss", "weighted_f1");
  return (
    first && (
      <>
        <Parts
          title="F1 by class"
          rows={rows}
          parts={first.classes.map(({ label }) => label)}
          score={(row, part) => row.analysis?.classes[part]?.f1}
        />
        <Parts
          title={`Subsets, by ${metricName(metric)}`}
          rows={rows}
          parts={first.subsets.map(({ name }) => name)}
          score={(row, part) => row.analysis?.subsets[part]?.metrics[metric]}
        />
      </>
    )
  );
}
