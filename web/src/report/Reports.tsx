import { uniq } from "es-toolkit";
import { Download } from "lucide-react";
import type { Report } from "@/api/schema";
import { useView, withChanges } from "@/app/view";
import { metricName, withoutSplit } from "@/format/metrics";
import { Loaded } from "@/ui/feedback";
import { Select } from "@/ui/inputs";
import { Card } from "@/ui/Page";
import { AblationTable } from "./AblationTable";
import { Breakdown } from "./Breakdown";
import { Notes } from "./Notes";
import { useReports } from "./query";

const formats = [
  ["LaTeX", "latex", "tex"],
  ["Markdown", "md", "md"],
  ["CSV", "csv", "csv"],
  ["JSON", "json", "json"],
] as const;

export function Reports({ sweeps }: { sweeps: number[] }) {
  const view = useView();
  const query = {
    sweep: sweeps.map(String),
    baseline: view.text("baseline"),
    metric: view.text("metric"),
  };
  const reports = useReports({ ...query, show: ["classes", "subsets"] });
  const exports = formats.map(([name, format, extension]) => (
    <a
      key={format}
      className="button"
      href={`/api/v1/report${withChanges("", { ...query, format })}`}
      download={`report-${sweeps.join("-")}.${extension}`}
    >
      <Download /> {name}
    </a>
  ));
  return (
    <Loaded query={reports}>
      {(tables) =>
        tables.map((report) => (
          <div key={[report.dataset, report.metric].join()} className="stack">
            <Card
              title={tables.length > 1 ? `Variants on ${report.dataset}` : "Variants"}
              flush
              actions={
                <>
                  {tables.length === 1 && <Choices report={report} />}
                  <div className="row">{exports}</div>
                </>
              }
            >
              <AblationTable report={report} />
              <Notes notes={report.notes} />
            </Card>
            <Breakdown report={report} />
          </div>
        ))
      }
    </Loaded>
  );
}

function Choices({ report: { rows, baseline, metric } }: { report: Report }) {
  const view = useView();
  const metrics = uniq(
    rows.flatMap(({ analysis }) => Object.keys(analysis?.metrics ?? {})).map(withoutSplit),
  );
  return (
    <>
      <Select
        aria-label="Metric"
        options={metrics}
        describe={metricName}
        value={withoutSplit(metric)}
        onChange={(chosen) => view.set({ metric: chosen })}
      />
      {rows.length > 1 && (
        <Select
          aria-label="Baseline"
          options={rows.map(({ label }) => label)}
          describe={(label) => `against ${label}`}
          value={baseline}
          onChange={(chosen) => view.set({ baseline: chosen })}
        />
      )}
    </>
  );
}
