// Where a job that has succeeded is right and wrong.

import { MessagesSquare } from "lucide-react";
import type { Job, SplitAnalysis } from "@/api/schema";
import { to } from "@/app/links";
import { useView } from "@/app/view";
import { Confusion } from "@/charts/Confusion";
import { Histogram } from "@/charts/Histogram";
import { metricName } from "@/format/metrics";
import { count, percent } from "@/format/numbers";
import { ButtonLink } from "@/ui/Button";
import { FlagFilter, SplitFilter, useSplit } from "@/ui/filters";
import { Gauge } from "@/ui/marks";
import { Card } from "@/ui/Page";
import { Table } from "@/ui/Table";

export function Analysis({ job }: { job: Job }) {
  const split = useSplit();
  const asShares = useView().flag("shares") === true;
  const analysis = job.details?.[split];
  return (
    analysis && (
      <>
        <div className="row">
          <SplitFilter />
          <span className="push" />
          <ButtonLink icon={MessagesSquare} to={to.dialogues([job.id], { split })}>
            Read the dialogues
          </ButtonLink>
        </div>
        <div className="columns">
          <Card
            title="Confusion matrix"
            hint="Rows are gold. A cell opens its dialogues."
            actions={<FlagFilter name="shares" label="% of row" />}
          >
            <Confusion
              labels={analysis.labels}
              rows={analysis.confusion}
              asShares={asShares}
              linkOf={(gold, predicted) => to.dialogues([job.id], { split, gold, predicted })}
            />
          </Card>
          <Classes analysis={analysis} />
        </div>
        <div className="columns">
          <Subsets analysis={analysis} />
          {analysis.windows && (
            <Card title="Context windows" hint="By the number of earlier utterances.">
              <Histogram
                names={["chosen", "came first"]}
                bins={analysis.windows.map(({ window, chosen, first, mean_weight }) => ({
                  label: String(window),
                  counts: [chosen, first],
                  note: `mean weight ${mean_weight.toFixed(2)}`,
                }))}
              />
            </Card>
          )}
        </div>
      </>
    )
  );
}

function Classes({ analysis }: { analysis: SplitAnalysis }) {
  return (
    <Card title="Classes" flush>
      <Table
        label="Classes"
        rows={Object.entries(analysis.classes).map(([label, scores]) => ({ label, ...scores }))}
        rowKey={({ label }) => label}
        columns={[
          { id: "Label", value: ({ label }) => label },
          { id: "Support", look: "number", value: ({ support }) => count(support) },
          { id: "Precision", look: "number", value: ({ precision }) => percent(precision) },
          { id: "Recall", look: "number", value: ({ recall }) => percent(recall) },
          {
            id: "F1",
            look: "number",
            cell: ({ label, f1 }) => <Gauge label={`F1 of ${label}`} share={f1} />,
          },
        ]}
      />
    </Card>
  );
}

const meanings = {
  inertia: "as the speaker's last label",
  contagion: "as the last other speaker's",
  shift: "unlike the speaker's last",
};

function Subsets({ analysis: { subsets } }: { analysis: SplitAnalysis }) {
  const rows = (["inertia", "contagion", "shift"] as const).map((name) => ({
    name,
    ...subsets[name],
  }));
  return (
    <Card title="Subsets" flush>
      <Table
        label="Subsets"
        rows={rows}
        rowKey={({ name }) => name}
        columns={[
          {
            id: "Subset",
            cell: ({ name }) => (
              <>
                {name} <span className="hint">{meanings[name]}</span>
              </>
            ),
          },
          { id: "Utterances", look: "number", value: ({ utterances }) => count(utterances) },
          ...["accuracy", "weighted_f1", "macro_f1"].map((metric) => ({
            id: metricName(metric),
            look: "number" as const,
            value: ({ metrics }: (typeof rows)[number]) => percent(metrics[metric]),
          })),
        ]}
      />
    </Card>
  );
}
