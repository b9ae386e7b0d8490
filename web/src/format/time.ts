import { missing } from "./numbers";

export function duration(seconds: number | null | undefined): string {
  if (seconds == null) {
    return missing;
  }
  const rounded = Math.round(seconds);
  const minutes = Math.floor(rounded / 60);
  if (minutes >= 60) {
    return `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
  }
  if (minutes > 0) {
    return `${minutes} min ${rounded % 60} s`;
  }
  return `${seconds < 9.95 ? seconds.toFixed(1) : rounded} s`;
}

/** For an estimate, which should not seem exact. */
export function roughly(seconds: number): string {
  return seconds < 60
    ? `${Math.ceil(seconds)} s`
    : duration(Math.round(seconds / 60) * 60).replace(" 0 s", "");
}

export function between(start: string, end: string): string {
  return duration((Date.parse(end) - Date.parse(start)) / 1000);
}

const relative = new Intl.RelativeTimeFormat("en", { style: "short" });
const units = [
  ["year", 365 * 86_400],
  ["month", 30 * 86_400],
  ["day", 86_400],
  ["hour", 3600],
  ["minute", 60],
] as const;

export function ago(time: string, now: number): string {
  const seconds = (now - Date.parse(time)) / 1000;
  const unit = units.find(([, length]) => seconds >= length);
  return unit ? relative.format(-Math.floor(seconds / unit[1]), unit[0]) : "just now";
}
