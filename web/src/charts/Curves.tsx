import { uniq } from "es-toolkit";
import type { ReactNode } from "react";
import { useView } from "@/app/view";
import { metricName } from "@/format/metrics";
import { Empty } from "@/ui/feedback";
import { Select } from "@/ui/inputs";
import { Legend } from "./Legend";

interface CurvesProps {
  metrics: string[];
  objective?: string;
  names: string[];
  chart: (metric: string) => ReactNode;
}

/** Three charts, each of a metric that the reader may change. */
export function Curves({ metrics, objective = "", names, chart }: CurvesProps) {
  const view = useView();
  if (metrics.length === 0) {
    return <Empty title="No curves yet">They begin when the first epoch ends.</Empty>;
  }
  const shown = uniq([objective, "validation.loss", "train.loss", ...metrics])
    .filter((metric) => metrics.includes(metric))
    .slice(0, 3)
    .map((usual, place) => view.list("curve")[place] ?? usual);
  return (
    <div className="stack tight">
      <div className="columns curves">
        {shown.map((metric, place) => (
          <div key={place}>
            <Select
              aria-label={`Metric of chart ${place + 1}`}
              options={metrics}
              describe={metricName}
              value={metric}
              onChange={(chosen) => view.set({ curve: shown.with(place, chosen) })}
            />
            {chart(metric)}
          </div>
        ))}
      </div>
      {names.length > 1 && <Legend names={names} />}
    </div>
  );
}
