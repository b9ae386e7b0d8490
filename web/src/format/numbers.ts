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

type Scalar = string | number | boolean | null | undefined;

/** In full, with an exponent where that is easier to read. */
export function exact(value: Scalar): string {
  const isSmall = typeof value === "number" && value !== 0 && Math.abs(value) < 0.01;
  return isSmall ? value.toExponential() : String(value ?? missing);
}

/** To four significant digits, or to the nearest whole number if that has more. */
export function brief(value: Scalar): string {
  if (typeof value !== "number") {
    return exact(value);
  }
  return exact(Math.abs(value) >= 1000 ? Math.round(value) : Number(value.toPrecision(4)));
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
