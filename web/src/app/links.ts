import { withChanges } from "./view";

export const to = {
  sweep: (id: number) => `/sweeps/${id}`,
  job: (id: number) => `/jobs/${id}`,
  jobsOfConfig: (sweep: number, config: string) => `/sweeps/${sweep}/jobs?config=${config}`,
  project: (name: string) => `/projects/${encodeURIComponent(name)}`,
  dataset: (name: string) => `/datasets/${encodeURIComponent(name)}`,
  tag: (tag: string) => `/sweeps${withChanges("", { tag })}`,
  report: (sweeps: number[]) => `/report${withChanges("", { sweep: sweeps })}`,
  compare: (jobs: number[]) => `/compare${withChanges("", { job: jobs })}`,
  newSweep: (start: Record<string, string | number> = {}) => `/sweeps/new${withChanges("", start)}`,
  draft: (file: string) => `/sweeps/new#${new URLSearchParams({ file }).toString()}`,
  dialogues: (jobs: number[], filter: Record<string, string> = {}) =>
    `/compare/dialogues${withChanges("", { job: jobs, ...filter })}`,
};
