import { uniq } from "es-toolkit";
import { Link } from "react-router";
import { about, api, slowly } from "@/api/client";
import type { Sample } from "@/api/schema";
import { to } from "@/app/links";
import { numberAxis, settingAxis } from "@/charts/axes";
import { useBrushes } from "@/charts/brushes";
import { Parallel } from "@/charts/Parallel";
import { describeSettings } from "@/format/configs";
import { metricName, metricValue } from "@/format/metrics";
import { brief, count, plural } from "@/format/numbers";
import { Button } from "@/ui/Button";
import { Empty, Loaded } from "@/ui/feedback";
import { Card } from "@/ui/Page";
import { Table } from "@/ui/Table";
import { Findings } from "./Findings";
import { useSweep } from "./SweepPage";

const mostListed = 10;

export function SearchTab() {
  const { id } = useSweep();
  const sample = api.useQuery(
    "get",
    "/api/v1/sweeps/{sweep}/sample",
    about({ sweep: String(id) }),
    slowly,
  );
  return (
    <Loaded query={sample}>
      {(loaded) =>
        loaded.points.length < 2 ? (
          <Card title="Parallel coordinates">
            <Empty title="Nothing to plot yet">It takes two configs with scores.</Empty>
          </Card>
        ) : (
          <Exploration sample={loaded} />
        )
      }
    </Loaded>
  );
}

function Exploration({ sample: { points, searched, objective, total } }: { sample: Sample }) {
  const { metric } = objective;
  const hasVariants = uniq(points.map(({ variant }) => variant)).length > 1;
  const names = [...(hasVariants ? ["variant"] : []), ...searched];
  const rows = points.map((point): typeof point => ({
    ...point,
    settings: { variant: point.variant ?? "", ...point.settings },
  }));

  const score = numberAxis(
    metricName(metric),
    rows.map((row) => row.score),
    (value) => metricValue(metric, value),
  );
  const axes = names.map((name) =>
    settingAxis(
      name,
      rows.map(({ settings }) => settings[name]),
    ),
  );
  const { brushes, brush, reset } = useBrushes([...names, metric]);

  const threads = rows.map((row, rank) => {
    const places = [
      ...axes.map((axis) => axis.place(row.settings[axis.name])),
      score.place(row.score),
    ];
    const isKept = brushes.every(([low, high], axis) => {
      const place = Math.round((places[axis] ?? 0) * 100);
      return low <= place && place <= high;
    });
    const merit = 1 - rank / (rows.length - 1);
    const name = `${metricValue(metric, row.score)}: ${describeSettings(row.settings, names)}`;
    return { ...row, key: row.config, name, places, merit, isKept };
  });
  const extent = total > points.length ? `A sample of ${count(total)} configs.` : "";
  const kept = threads.filter(({ isKept }) => isKept);

  return (
    <>
      <Card
        title="Parallel coordinates"
        hint={`${extent} Drag an axis's handles to narrow it.`}
        actions={reset && <Button onClick={reset}>Reset</Button>}
      >
        <Parallel axes={[...axes, score]} threads={threads} brushes={brushes} onBrush={brush} />
      </Card>
      <div className="columns">
        <Findings />
        <Card title="Best within the handles" hint={`of ${plural(kept.length, "config")}`} flush>
          <Table
            label="Configs within the handles"
            rows={kept.slice(0, mostListed)}
            rowKey={({ key }) => key}
            empty={<Empty title="No config is left" />}
            columns={[
              { id: "Job", cell: ({ job }) => <Link to={to.job(job)}>#{job}</Link> },
              { id: "Score", look: "number", value: (row) => metricValue(metric, row.score) },
              ...names.map((name) => ({
                id: name,
                look: "mono" as const,
                value: (row: (typeof kept)[number]) => brief(row.settings[name]),
              })),
            ]}
          />
        </Card>
      </div>
    </>
  );
}
