const colours = 7;
const dashes = [undefined, "6 3", "2 3"];

/** When the colours run out they come again, with another dash. */
export function strokeOf(series: number) {
  return {
    stroke: `var(--series-${series % colours})`,
    strokeDasharray: dashes[Math.floor(series / colours) % dashes.length],
  };
}

/** From the worst score, 0, to the best, 1. */
export function shadeOf(share: number): string {
  return `color-mix(in oklch, var(--scale-high) ${share * 100}%, var(--scale-low))`;
}
