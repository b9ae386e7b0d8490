import { count } from "@/format/numbers";
import { Warnings } from "@/ui/feedback";
import { Gauge } from "@/ui/marks";
import { Card, Facts } from "@/ui/Page";
import { Table } from "@/ui/Table";
import { useDataset } from "./DatasetPage";
import { splitColumns, SplitsTable } from "./SplitsTable";

export function DescriptionTab() {
  const dataset = useDataset();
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
