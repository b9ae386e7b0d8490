import { Lock } from "lucide-react";
import type { Dataset, SplitDescription } from "@/api/schema";
import { metricName } from "@/format/metrics";
import { count, percent } from "@/format/numbers";
import { Warnings } from "@/ui/feedback";
import { Gauge } from "@/ui/marks";
import { Card, Facts } from "@/ui/Page";
import { type Column, Table } from "@/ui/Table";

function splitColumns<Row>(
  { splits }: Dataset,
  value: (row: Row, split: SplitDescription) => string,
): Column<Row>[] {
  return (["train", "validation", "test"] as const).map((name) => ({
    id: name,
    look: "number",
    value: (row) => value(row, splits[name]),
  }));
}

export function DatasetBadges({ dataset: { benchmark, vectors, project } }: { dataset: Dataset }) {
  return (
    <>
      {benchmark && <span className="chip">{benchmark}</span>}
      {vectors && <span className="chip">has vectors</span>}
      {project && (
        <span className="chip" title="Only this project's members see it">
          <Lock /> {project}
        </span>
      )}
    </>
  );
}

export function SplitsTable({ dataset }: { dataset: Dataset }) {
  const measures = Object.entries<(split: SplitDescription) => string>({
    Dialogues: ({ dialogues }) => count(dialogues),
    Utterances: ({ utterances }) => count(utterances),
    Unlabelled: ({ unlabelled }) => count(unlabelled),
    Speakers: ({ speakers }) => count(speakers),
    "Mean dialogue length": ({ dialogue_length }) => dialogue_length.mean.toFixed(1),
    Inertia: ({ inertia }) => count(inertia),
    Contagion: ({ contagion }) => count(contagion),
    Shift: ({ shift }) => count(shift),
    [`Majority's ${metricName(dataset.usual_metric)}`]: ({ majority_baseline }) =>
      percent(majority_baseline[dataset.usual_metric]),
  });
  type Measure = (typeof measures)[number];
  return (
    <Table
      label="Splits"
      rows={measures}
      rowKey={([name]) => name}
      columns={[
        { id: "Measure", value: ([name]) => name },
        ...splitColumns<Measure>(dataset, ([, measure], split) => measure(split)),
      ]}
    />
  );
}

export function Description({ dataset }: { dataset: Dataset }) {
  const { digest, neutral, majority, vectors, warnings, shares } = dataset;
  const labels = Object.entries(shares).map(([label, { overall }]) => ({ label, overall }));
  return (
    <>
      <Warnings warnings={warnings} />
      <div className="columns">
        <Card title="Splits" flush>
          <SplitsTable dataset={dataset} />
        </Card>
        <Card title="Labels" flush>
          <Table
            label="Labels"
            rows={labels.sort((a, b) => b.overall - a.overall)}
            rowKey={({ label }) => label}
            columns={[
              { id: "Label", value: ({ label }) => label },
              {
                id: "Share",
                cell: ({ label, overall }) => <Gauge label={`Share of ${label}`} share={overall} />,
              },
              ...splitColumns<{ label: string }>(dataset, ({ label }, { classes }) =>
                count(classes[label] ?? 0),
              ),
            ]}
          />
        </Card>
      </div>
      <Card title="Details">
        <Facts
          facts={{
            "Neutral label": neutral,
            "Commonest label": majority,
            "Width of its vectors": vectors?.width,
            Digest: <code>{digest}</code>,
          }}
        />
      </Card>
    </>
  );
}
