import { Link } from "react-router";
import { about, api, slowly, smoothly } from "@/api/client";
import type { Standing } from "@/api/schema";
import { to } from "@/app/links";
import { useView } from "@/app/view";
import { Leaderboard } from "@/leaderboard/Leaderboard";
import { useLeaderboardQuery } from "@/leaderboard/query";
import { ChoiceFilter, TextFilter } from "@/ui/filters";
import type { Column } from "@/ui/Table";
import { useDataset } from "./DatasetPage";

const naming: Column<Standing>[] = [
  { id: "Sweep", cell: ({ sweep, sweep_name }) => <Link to={to.sweep(sweep)}>{sweep_name}</Link> },
  {
    id: "Model",
    cell: ({ model, variant, logged, jobs }) => (
      <div className="row tight">
        {model} <span className="muted">{jobs[0]?.name ?? (variant !== "default" && variant)}</span>
        {logged && <span className="chip">MLflow</span>}
      </div>
    ),
  },
  { id: "Owner", look: "minor", cell: ({ owner }) => owner },
];

export function StandingsTab() {
  const query = { ...useLeaderboardQuery(), project: useView().text("project") };
  const board = api.useQuery(
    "get",
    "/api/v1/datasets/{dataset}/leaderboard",
    about({ dataset: useDataset().name }, query),
    smoothly,
  );
  const projects = api.useQuery("get", "/api/v1/projects", undefined, slowly).data ?? [];
  return (
    <Leaderboard
      board={board}
      naming={naming}
      filters={
        <>
          <TextFilter name="q" label="Sweep, model or variant" />
          <ChoiceFilter name="project" label="Project" options={projects.map(({ name }) => name)} />
        </>
      }
    />
  );
}
