import { sumBy } from "es-toolkit";
import { api } from "@/api/client";
import { count, missing, plural } from "@/format/numbers";
import { Stat, Stats } from "@/ui/Page";

export function ClusterStats() {
  const all = api.useQuery("get", "/api/v1/workers").data;
  const queue = api.useQuery("get", "/api/v1/queue").data;
  const workers = all?.filter(({ state }) => state !== "away") ?? [];
  const gpus = workers.filter(({ device }) => device === "gpu").flatMap(({ use }) => use);
  const share = (used: number, total: number) =>
    all ? (
      <>
        {count(used)} <span className="muted">of {count(total)}</span>
      </>
    ) : (
      missing
    );
  return (
    <Stats>
      <Stat name="Workers ready">
        {share(workers.filter(({ state }) => state === "ready").length, all?.length ?? 0)}
      </Stat>
      <Stat name="Slots busy">
        {share(
          sumBy(workers, (worker) => worker.busy_slots),
          sumBy(workers, (worker) => worker.slots),
        )}
      </Stat>
      <Stat name="GPUs in use">
        {share(gpus.filter(({ busy_slots }) => busy_slots > 0).length, gpus.length)}
      </Stat>
      <Stat name="Jobs waiting">
        {queue ? count(sumBy(queue, ({ queued }) => queued)) : missing}{" "}
        {queue && queue.length > 0 && (
          <span className="muted">in {plural(queue.length, "sweep")}</span>
        )}
      </Stat>
    </Stats>
  );
}
