// An interval plot that is drawn down a column of a table, a row at a time.

import { scaleLinear, type ScaleLinear } from "d3-scale";
import "./charts.css";

type Scale = ScaleLinear<number, number>;

/** To percentages of the cell's width. It always takes in zero. */
export function intervalScale(values: number[]): Scale {
  return scaleLinear([Math.min(0, ...values), Math.max(0, ...values)], [6, 94]).nice(4);
}

export function IntervalAxis({
  scale,
  format,
}: {
  scale: Scale;
  format: (tick: number) => string;
}) {
  return (
    <svg className="interval" aria-hidden>
      {scale.ticks(4).map((tick) => (
        <text key={tick} x={`${scale(tick)}%`} y="50%">
          {format(tick)}
        </text>
      ))}
    </svg>
  );
}

interface IntervalProps {
  scale: Scale;
  label: string;
  centre: number | null | undefined;
  low?: number | null;
  high?: number | null;
  isSolid?: boolean;
}

export function Interval({ scale, label, centre, low, high, isSolid }: IntervalProps) {
  const at = (value: number) => `${scale(value)}%`;
  return (
    <svg className="interval" role="img" aria-label={label} data-solid={isSolid}>
      {scale.ticks(4).map((tick) => (
        <line
          key={tick}
          className={tick === 0 ? "zero" : "grid"}
          x1={at(tick)}
          x2={at(tick)}
          y2="100%"
        />
      ))}
      {low != null && high != null && (
        <line className="span" x1={at(low)} x2={at(high)} y1="50%" y2="50%" />
      )}
      {centre != null && <circle cx={at(centre)} cy="50%" r="4" />}
    </svg>
  );
}
