import { sortBy } from "es-toolkit";
import { about, api, smoothly } from "@/api/client";
import type { Bands, Standing } from "@/api/schema";
import { CurveChart } from "@/charts/CurveChart";
import { Curves } from "@/charts/Curves";
import { Swatch } from "@/charts/Legend";
import { configNames, variantName } from "@/format/configs";
import { Leaderboard } from "@/leaderboard/Leaderboard";
import { useLeaderboardQuery, usePicks } from "@/leaderboard/query";
import { Loaded } from "@/ui/feedback";
import { ChoiceFilter } from "@/ui/filters";
import { Card } from "@/ui/Page";
import type { Column } from "@/ui/Table";
import { useSweep } from "./SweepPage";

const usualCurves = 6;

function useBands(config: string[], metric?: string) {
  const { id, objective } = useSweep();
  const query = { config, metric: metric ?? objective.metric, points: 300 };
  return api.useQuery("get", "/api/v1/sweeps/{sweep}/curves", about({ sweep: String(id) }, query), {
    ...smoothly,
    enabled: config.length > 0,
  });
}

export function LeaderboardTab() {
  const { id, variants, objective } = useSweep();
  const picks = usePicks();
  const board = api.useQuery(
    "get",
    "/api/v1/sweeps/{sweep}/leaderboard",
    about({ sweep: String(id) }, useLeaderboardQuery()),
    smoothly,
  );

  // In the order of their jobs, so that curves keep their colours while the ranking changes.
  const rows = board.data?.rows ?? [];
  const leading = sortBy(rows, [({ state }) => state !== "running"]).slice(0, usualCurves);
  const plotted =
    picks.configs.length > 0
      ? picks.configs
      : sortBy(leading, [({ jobs }) => jobs[0]?.id]).map(({ config }) => config);
  const bands = useBands(plotted);

  const variant: Column<Standing> = {
    id: "Variant",
    cell: (row) => (
      <div className="row tight">
        <Swatch series={plotted.indexOf(row.config)} />
        {row.jobs[0]?.name ??
          (row.variants.length > 1 ? row.variants.join(", ") : variantName(row))}
        {row.best && <span className="chip best">best</span>}
      </div>
    ),
  };
  return (
    <>
      {(board.isPending || plotted.length > 0) && (
        <Card
          title="Learning curves"
          hint="The mean over seeds, with their range as a band. Tick rows to choose."
        >
          <Loaded query={bands}>
            {({ metrics, curves }) => (
              <Curves
                metrics={metrics}
                objective={objective.metric}
                names={configNames(curves)}
                chart={(metric) => <BandChart configs={plotted} metric={metric} />}
              />
            )}
          </Loaded>
        </Card>
      )}
      <Leaderboard
        board={board}
        naming={[variant]}
        filters={
          variants.length > 1 && <ChoiceFilter name="variant" label="Variant" options={variants} />
        }
      />
    </>
  );
}

function seriesOf({ curves }: Bands) {
  const names = configNames(curves);
  return curves.map(({ points }, index) => ({ name: names[index] ?? "", points }));
}

function BandChart({ configs, metric }: { configs: string[]; metric: string }) {
  const { data, error } = useBands(configs, metric);
  return (
    <Loaded query={{ data: data ?? null, error }}>
      {(bands) => (
        <CurveChart series={bands ? seriesOf(bands) : []} metric={bands?.metric ?? metric} />
      )}
    </Loaded>
  );
}
