import type { ReactNode } from "react";
import { Link } from "react-router";
import { starColumn, Tags } from "@/annotations/annotations";
import type { Sweep } from "@/api/schema";
import { to } from "@/app/links";
import { metricName, metricValue } from "@/format/metrics";
import { jobsEnded, StateBar } from "@/sweep/progress";
import { State, When } from "@/ui/marks";
import { type Column, Table } from "@/ui/Table";

const columns: Column<Sweep>[] = [
  starColumn(),
  {
    id: "Sweep",
    look: "wrap",
    cell: ({ id, name, tags }) => (
      <div className="row">
        <Link to={to.sweep(id)}>{name}</Link>
        <Tags tags={tags} />
      </div>
    ),
  },
  { id: "State", cell: ({ state }) => <State state={state} /> },
  {
    id: "Jobs",
    look: "minor",
    cell: (sweep) => (
      <div className="row tight">
        <StateBar sweep={sweep} />
        <span className="hint">{jobsEnded(sweep)}</span>
      </div>
    ),
  },
  {
    id: "Best on validation",
    look: "number",
    cell: ({ best, objective: { metric } }) => (
      <span title={metricName(metric)}>{metricValue(metric, best?.mean)}</span>
    ),
  },
  {
    id: "Dataset",
    cell: ({ dataset }) =>
      dataset && (
        <Link className="muted" to={to.dataset(dataset)}>
          {dataset}
        </Link>
      ),
  },
  {
    id: "Project",
    cell: ({ project }) => (
      <Link className="muted" to={to.project(project)}>
        {project}
      </Link>
    ),
  },
  { id: "Owner", value: ({ owner }) => owner },
  { id: "Submitted", cell: ({ submitted_at }) => <When time={submitted_at} /> },
];

interface SweepTableProps {
  label: string;
  sweeps: Sweep[];
  pick?: Column<Sweep>;
  empty?: ReactNode;
}

export function SweepTable({ label, sweeps, pick, empty }: SweepTableProps) {
  return (
    <Table
      label={label}
      rows={sweeps}
      rowKey={({ id }) => id}
      columns={[pick ?? false, ...columns]}
      empty={empty}
    />
  );
}
