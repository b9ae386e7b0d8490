import { Check, X } from "lucide-react";
import type { Dialogues, Job, LabelledUtterance } from "@/api/schema";
import { missing, percent } from "@/format/numbers";
import { type Column, Table } from "@/ui/Table";

interface DialogueProps {
  dialogue: Dialogues["dialogues"][number];
  jobs: Job[];
  marksMatches: boolean;
}

export function Dialogue({ dialogue: { id, utterances }, jobs, marksMatches }: DialogueProps) {
  const predictions = jobs.map((job, index): Column<LabelledUtterance> => ({
    id: `#${job.id} ${job.variant ?? ""}`,
    cell: ({ gold, predictions: { [index]: prediction } }) =>
      prediction && <Prediction gold={gold} {...prediction} />,
  }));
  return (
    <div className="dialogue">
      <Table
        label={`Dialogue ${id}`}
        rows={utterances}
        rowKey={({ turn }) => turn}
        isMarked={({ matches }) => marksMatches && matches}
        columns={[
          {
            id: "speaker",
            header: <strong>Dialogue {id}</strong>,
            cell: ({ speaker }) => <span className="muted">{speaker}</span>,
          },
          { id: "Utterance", look: "wrap", value: ({ text }) => text },
          { id: "Gold", value: ({ gold }) => gold ?? missing },
          ...predictions,
        ]}
      />
    </div>
  );
}

type PredictionProps = LabelledUtterance["predictions"][number] & { gold: string | null };

function Prediction({ gold, predicted, probabilities, windows = [] }: PredictionProps) {
  const detail = [
    ...Object.entries(probabilities)
      .sort(([, a], [, b]) => b - a)
      .map(([label, share]) => `${label} ${percent(share, 1)}%`),
    ...windows.map(({ window, weight }) => `window ${window}: weight ${weight.toFixed(2)}`),
  ];
  const verdict =
    gold === predicted ? (
      <Check className="good" aria-label="right" />
    ) : (
      <X className="bad" aria-label="wrong" />
    );
  return (
    <div className="row tight" title={detail.join("\n")}>
      {gold !== null && verdict}
      {predicted}
      <span className="hint">{percent(probabilities[predicted], 0)}%</span>
    </div>
  );
}
