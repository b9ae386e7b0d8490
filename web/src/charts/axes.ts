import { scaleLinear, scaleLog, scalePoint } from "d3-scale";
import { uniq } from "es-toolkit";
import { brief } from "@/format/numbers";

type Datum = string | number | boolean | null | undefined;

/** Places values from 0, at the bottom, to 1. */
export interface Axis {
  name: string;
  place: (value: Datum) => number;
  /** How wide the lines of one value may fan out, so that they do not hide each other. */
  fan: number;
  ticks: { label: string; place: number }[];
}

const fewValues = 7;

/** Few values are spaced evenly. Many are on a line, of logarithms if they span a wide ratio. */
export function settingAxis(name: string, values: Datum[]): Axis {
  const distinct = uniq(values.map((value) => value ?? undefined));
  const numbers = distinct.filter((value) => typeof value === "number").sort((a, b) => a - b);
  const words = distinct.filter((value) => typeof value !== "number").sort();
  if (numbers.length > fewValues && words.every((word) => word === undefined)) {
    return numberAxis(name, values, brief, true);
  }
  const ordered = [...words, ...numbers];
  const scale = scalePoint(ordered.map(String), [0, 1]).padding(0.3);
  const place = (value: Datum) => scale(String(value ?? undefined)) ?? 0;
  return {
    name,
    place,
    fan: Math.min(0.1, scale.step() / 3),
    ticks: ordered.map((value) => ({ label: brief(value), place: place(value) })),
  };
}

/** Whatever is not a number goes below the numbers. */
export function numberAxis(
  name: string,
  values: Datum[],
  format: (value: number) => string,
  mayBeLog = false,
): Axis {
  const numbers = values.filter((value) => typeof value === "number");
  const [least, most] = [Math.min(...numbers), Math.max(...numbers)];
  const isLog = mayBeLog && least > 0 && most / least >= 30;
  const range = [numbers.length < values.length ? 0.1 : 0, 1];
  const scale = isLog ? scaleLog([least, most], range) : scaleLinear([least, most], range).nice(5);
  const ticks = scale
    .ticks(isLog ? 10 : 5)
    .filter((tick) => !isLog || /^[13]e/.test(tick.toExponential()));
  return {
    name,
    fan: 0,
    place: (value) => (typeof value === "number" ? scale(value) : 0),
    ticks: ticks.map((tick) => ({ label: format(tick), place: scale(tick) })),
  };
}
