export const missing = "–";

type Maybe = number | null | undefined;

const whole = new Intl.NumberFormat("en");
const compact = new Intl.NumberFormat("en", { maximumFractionDigits: 1 });

export function count(value: number): string {
  return whole.format(value);
}

export function plural(value: number, noun: string): string {
  return `${count(value)} ${noun}${value === 1 ? "" : "s"}`;
}

export function percent(fraction: Maybe, digits = 2): string {
  return fraction == null ? missing : (fraction * 100).toFixed(digits);
}

/** Four significant digits at most, with an exponent where that is easier to read. */
export function brief(value: number): string {
  const rounded = Number.isInteger(value) ? value : Number(value.toPrecision(4));
  return rounded !== 0 && Math.abs(rounded) < 0.001 ? rounded.toExponential() : String(rounded);
}

export function setting(value: string | number | boolean | null | undefined): string {
  return typeof value === "number" ? brief(value) : String(value ?? missing);
}

export function pValue(p: Maybe): string {
  if (p == null) {
    return missing;
  }
  return p < 0.001 ? "< 0.001" : p.toFixed(3);
}

export function bytes(size: number): string {
  const units = ["B", "KiB", "MiB", "GiB", "TiB"];
  const power = Math.min(Math.floor(Math.log2(Math.max(size, 1)) / 10), units.length - 1);
  return `${compact.format(size / 1024 ** power)} ${units[power] ?? ""}`;
}

export function mebibytes(size: number): string {
  return bytes(size * 2 ** 20);
}
