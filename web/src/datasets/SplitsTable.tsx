import type { Dataset, SplitDescription } from "@/api/schema";
import { metricName } from "@/format/metrics";
import { count, percent } from "@/format/numbers";
import { type Column, Table } from "@/ui/Table";

export function splitColumns<Row>(
  { splits }: Dataset,
  value: (row: Row, split: SplitDescription) => string,
): Column<Row>[] {
  return (["train", "validation", "test"] as const).map((name) => ({
    id: name,
    look: "number",
    value: (row) => value(row, splits[name]),
  }));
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
