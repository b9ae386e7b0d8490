import { uniq } from "es-toolkit";
import { Star } from "lucide-react";
import { Link } from "react-router";
import type { Leaderboard, Standing } from "@/api/schema";
import { to } from "@/app/links";
import { isOfTest, metricName, onTest } from "@/format/metrics";
import { brief } from "@/format/numbers";
import { Score, stateIcons } from "@/ui/marks";
import type { Column } from "@/ui/Table";
import "./columns.css";

const mostSeeds = 5;

export function metricColumns(
  { objective, metrics, rows }: Leaderboard,
  showsAll: boolean,
): Column<Standing>[] {
  const shown = [objective.metric, onTest(objective.metric), ...(showsAll ? metrics : [])];
  return uniq(shown).map((metric) => ({
    id: metric,
    header: metricName(metric),
    look: "number",
    value: /^(train|validation)\./.test(metric) ? (row) => row.metrics[metric]?.mean : undefined,
    cell: (row) => (
      <span className={isOfTest(metric) ? undefined : "chosen-by"}>
        <Score
          metric={metric}
          mean={row.metrics[metric]?.mean}
          std={row.metrics[metric]?.std}
          isAligned={rows.some(({ n }) => n > 1)}
        />
      </span>
    ),
  }));
}

export function settingColumns(names: string[]): Column<Standing>[] {
  return names.map((name) => ({
    id: name,
    look: "mono",
    value: ({ settings }) => brief(settings[name]),
  }));
}

export const seedsColumn: Column<Standing> = {
  id: "Seeds",
  cell: ({ jobs, sweep, config }) => (
    <div className="row tight">
      {jobs.slice(0, mostSeeds).map(({ id, seed, state, starred }) => {
        const Icon = stateIcons[state];
        return (
          <Link
            key={id}
            className="chip seed"
            to={to.job(id)}
            data-state={state}
            title={`Job ${id}, ${state}`}
          >
            <Icon />
            {seed}
            {starred && <Star aria-label="starred" />}
          </Link>
        );
      })}
      {jobs.length > mostSeeds && <Link to={to.jobsOfConfig(sweep, config)}>all</Link>}
    </div>
  ),
};
