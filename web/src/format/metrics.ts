import { brief, missing, percent } from "./numbers";

/** Scores are shown as percentages. A loss, or a colleague's own metric, is shown as it is. */
export function isScore(metric: string): boolean {
  return /^(train|validation|test)\.(accuracy|\w+_f1(_no_neutral)?)$/.test(metric);
}

export function metricValue(metric: string, value: number | null | undefined): string {
  if (value == null) {
    return missing;
  }
  if (isScore(metric)) {
    return percent(value);
  }
  return metric.endsWith(".loss") ? value.toFixed(3) : brief(value);
}

export function metricDifference(metric: string, value: number | null | undefined): string {
  if (value == null) {
    return missing;
  }
  return (value < 0 ? "−" : "+") + metricValue(metric, Math.abs(value));
}

/** `validation.weighted_f1` is "validation weighted F1". */
export function metricName(metric: string): string {
  return metric.replace("_no_neutral", " without neutral").replace("_f1", " F1").replace(".", " ");
}

export function withoutSplit(metric: string): string {
  return metric.replace(/^(train|validation|test)\./, "");
}

/** The same measure, on the test split. */
export function onTest(metric: string): string {
  return `test.${withoutSplit(metric)}`;
}

export function isOfTest(metric: string): boolean {
  return metric.startsWith("test.");
}
