import { Link } from "react-router";
import { about, api } from "@/api/client";
import type { Worker } from "@/api/schema";
import { to } from "@/app/links";
import { useCaller } from "@/app/session";
import { mebibytes } from "@/format/numbers";
import { Button } from "@/ui/Button";
import { Problem } from "@/ui/feedback";
import { Meter } from "@/ui/marks";
import { Card } from "@/ui/Page";
import { type Column, Table } from "@/ui/Table";

type Unit = Worker["use"][number] & { name: string; memory_mib: number };

function used(
  label: string,
  part: number,
  whole: number,
  format: (value: number) => string = String,
) {
  return (
    <div className="row tight">
      <Meter label={label} share={part / (whole || 1)} />
      <span className="hint">
        {format(part)} of {format(whole)}
      </span>
    </div>
  );
}

const unitColumns: Column<Unit>[] = [
  { id: "Device", value: ({ name }) => name },
  { id: "Slots busy", cell: (unit) => used("Slots busy", unit.busy_slots, unit.slots) },
  {
    id: "Memory reserved",
    cell: (unit) => used("Memory reserved", unit.reserved_mib, unit.memory_mib, mebibytes),
  },
];

const jobColumns: Column<Worker["jobs"][number]>[] = [
  {
    id: "Job",
    cell: ({ id, kind, variant }) => (
      <Link to={to.job(id)}>
        #{id} {variant ?? kind}
      </Link>
    ),
  },
  {
    id: "Sweep",
    cell: ({ sweep, sweep_name }) => (
      <Link className="muted" to={to.sweep(sweep)}>
        {sweep_name}
      </Link>
    ),
  },
  { id: "Owner", value: ({ owner }) => owner },
  {
    id: "Progress",
    cell: ({ id, progress }) => <Meter label={`Progress of job ${id}`} share={progress} />,
  },
];

export function WorkerCard({ worker }: { worker: Worker }) {
  const { id, name, state, device, bf16, memory_mib, jobs } = worker;
  const drain = api.useMutation("post", "/api/v1/workers/{worker}/drain");
  const undo = state.startsWith("drain");
  const units = worker.use.map((unit, index) => ({
    ...unit,
    memory_mib,
    name: device === "gpu" ? `GPU ${index}` : "CPU",
  }));
  return (
    <Card
      title={name}
      hint={`${state} · ${bf16 ? "bf16" : "fp32 only"}`}
      flush
      actions={
        useCaller().isAdmin && (
          <Button
            disabled={drain.isPending}
            onClick={() => drain.mutate(about({ worker: String(id) }, { undo }))}
          >
            {undo ? "Put back to work" : "Drain"}
          </Button>
        )
      }
    >
      <Problem error={drain.error} />
      <Table
        label={`Devices of ${name}`}
        rows={units}
        columns={unitColumns}
        rowKey={(unit) => unit.name}
      />
      {jobs.length > 0 && (
        <Table
          label={`Jobs on ${name}`}
          rows={jobs}
          columns={jobColumns}
          rowKey={(job) => job.id}
        />
      )}
    </Card>
  );
}
