import { useQueries } from "@tanstack/react-query";
import { uniq } from "es-toolkit";
import { about, api } from "@/api/client";
import type { Job } from "@/api/schema";
import { CurveChart } from "@/charts/CurveChart";
import { Curves } from "@/charts/Curves";
import { allOf, Loaded } from "@/ui/feedback";
import { Card } from "@/ui/Page";

export function JobCurves({ jobs, names }: { jobs: Job[]; names: string[] }) {
  const answers = useQueries({
    queries: jobs.map(({ id }) =>
      api.queryOptions("get", "/api/v1/jobs/{job}/curves", about({ job: id }, { points: 500 })),
    ),
  });
  return (
    <Card title="Learning curves">
      <Loaded query={allOf(answers)}>
        {(all) => (
          <Curves
            metrics={uniq(all.flatMap((curves) => Object.keys(curves))).sort()}
            objective={jobs[0]?.provenance?.objective.metric}
            names={names}
            chart={(metric) => (
              <CurveChart
                metric={metric}
                series={all.map((curves, index) => ({
                  name: names[index] ?? "",
                  points: (curves[metric] ?? []).map(([step = 0, mean = 0]) => ({ step, mean })),
                }))}
              />
            )}
          />
        )}
      </Loaded>
    </Card>
  );
}
