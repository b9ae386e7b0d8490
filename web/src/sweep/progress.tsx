import type { Counts, JobState, Sweep } from "@/api/schema";
import { count } from "@/format/numbers";
import { roughly } from "@/format/time";
import "./progress.css";

export const jobStates = [
  "succeeded",
  "pruned",
  "diverged",
  "failed",
  "cancelled",
  "running",
  "queued",
] as const satisfies JobState[];

export function isActive({ state }: Pick<Sweep, "state">): boolean {
  return state === "queued" || state === "running" || state === "paused";
}

export function hasFailedJobs({ counts: { train, encode } }: Sweep): boolean {
  return train.failed + (encode?.failed ?? 0) > 0;
}

export function jobsEnded({ counts: { train }, upcoming }: Sweep): string {
  return `${count(train.jobs - train.queued - train.running)} of ${count(train.jobs + upcoming)}`;
}

export function describeCounts(counts: Counts): string {
  return jobStates
    .filter((state) => counts[state] > 0)
    .map((state) => `${count(counts[state])} ${state}`)
    .join(", ");
}

export function timeLeft({ state, phase, seconds_left }: Sweep): string {
  if (state !== "running") {
    return state === "paused" ? "paused" : "waiting to start";
  }
  const left =
    seconds_left === null ? "estimating the time" : `about ${roughly(seconds_left)} left`;
  return phase === "encode" ? `encoding, ${left}` : left;
}

/** The train jobs by state. */
export function StateBar({ sweep }: { sweep: Sweep }) {
  const counts = { ...sweep.counts.train, queued: sweep.counts.train.queued + sweep.upcoming };
  return (
    <span
      className="state-bar"
      role="img"
      aria-label={describeCounts(counts)}
      title={describeCounts(counts)}
    >
      {jobStates
        .filter((state) => counts[state] > 0)
        .map((state) => (
          <i key={state} data-state={state} style={{ flexGrow: counts[state] }} />
        ))}
    </span>
  );
}
