// Small things that stand in a line of text or in a table's cell.

import {
  Ban,
  Check,
  CircleCheck,
  CircleDashed,
  CirclePause,
  CircleX,
  Copy,
  LoaderCircle,
  Scissors,
  TrendingUp,
} from "lucide-react";
import { useState, useSyncExternalStore } from "react";
import type { JobState, Sweep } from "@/api/schema";
import { metricValue } from "@/format/metrics";
import { missing, percent } from "@/format/numbers";
import { ago } from "@/format/time";
import { IconButton } from "./Button";
import "./marks.css";

export const stateIcons = {
  queued: CircleDashed,
  running: LoaderCircle,
  paused: CirclePause,
  succeeded: CircleCheck,
  pruned: Scissors,
  diverged: TrendingUp,
  failed: CircleX,
  cancelled: Ban,
};

export function State({ state }: { state: JobState | Sweep["state"] }) {
  const Icon = stateIcons[state];
  return (
    <span className="state" data-state={state}>
      <Icon />
      {state}
    </span>
  );
}

export function Meter({ label, share }: { label: string; share: number }) {
  return <progress className="meter" aria-label={label} value={share} />;
}

/** A meter with its percentage. */
export function Gauge({ label, share, digits }: { label: string; share: number; digits?: number }) {
  return (
    <div className="gauge row tight">
      <Meter label={label} share={share} />
      <span>{percent(share, digits)}</span>
    </div>
  );
}

interface ScoreProps {
  metric: string;
  mean: number | null | undefined;
  std?: number | null;
  /** It keeps the room for a deviation, so that a column's means line up. */
  isAligned?: boolean;
}

export function Score({ metric, mean, std, isAligned }: ScoreProps) {
  return (
    <span>
      {metricValue(metric, mean)}
      {(std != null || isAligned) && (
        <span className="deviation muted">{std != null && ` ± ${metricValue(metric, std)}`}</span>
      )}
    </span>
  );
}

function everyHalfMinute(tick: () => void) {
  const timer = setInterval(tick, 30_000);
  return () => clearInterval(timer);
}

export function When({ time }: { time: string | null | undefined }) {
  const text = useSyncExternalStore(everyHalfMinute, () => time && ago(time, Date.now()));
  return time ? (
    <time dateTime={time} title={new Date(time).toLocaleString()}>
      {text}
    </time>
  ) : (
    missing
  );
}

/** Browsers give the clipboard only to pages on HTTPS or on this machine. */
export function CopyButton({ label, text }: { label: string; text: string }) {
  const [copied, setCopied] = useState<string>();
  return (
    isSecureContext && (
      <IconButton
        icon={copied === text ? Check : Copy}
        label={copied === text ? "Copied" : label}
        onClick={() => void navigator.clipboard.writeText(text).then(() => setCopied(text))}
        onBlur={() => setCopied(undefined)}
      />
    )
  );
}

export function Code({ label, text }: { label: string; text: string }) {
  return (
    <figure className="code" aria-label={label}>
      <pre>{text}</pre>
      <CopyButton label="Copy" text={text} />
    </figure>
  );
}

/** The scheduler's own help marks code with backticks. */
export function Words({ text = "" }: { text?: string }) {
  return text
    .split("`")
    .map((part, index) => (index % 2 === 1 ? <code key={index}>{part}</code> : part));
}
