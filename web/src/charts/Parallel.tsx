import type { Axis } from "./axes";
import type { Brush } from "./brushes";
import { shadeOf } from "./palette";
import "./Parallel.css";

interface Thread {
  key: string;
  name: string;
  /** On each axis. */
  places: number[];
  /** By rank, from 0 for the worst to 1 for the best. */
  merit: number;
  isKept: boolean;
}

interface ParallelProps {
  axes: Axis[];
  threads: Thread[];
  brushes: Brush[];
  onBrush: (axis: number, brush: Brush) => void;
}

/** Axis i stands at x = i + 0.5, and y runs down from 0 to 1. */
function pathOf(places: number[]): string {
  const heights = places.map((place) => 1 - place);
  const steps = heights.map((y, axis) => {
    const before = heights[axis - 1];
    const end = `${axis + 0.5} ${y}`;
    return before === undefined ? `M ${end}` : `C ${axis} ${before} ${axis} ${y} ${end}`;
  });
  return steps.join(" ");
}

/** Parallel coordinates. Each axis has two native sliders, so brushing works by keyboard too. */
export function Parallel({ axes, threads, brushes, onBrush }: ParallelProps) {
  return (
    <div className="parallel">
      <div>
        <svg
          viewBox={`0 0 ${axes.length} 1`}
          preserveAspectRatio="none"
          role="img"
          aria-label="A line for each config"
        >
          {threads
            .toSorted((a, b) => Number(a.isKept) - Number(b.isKept) || a.merit - b.merit)
            .map(({ key, name, places, merit, isKept }) => (
              <path
                key={key}
                d={pathOf(
                  places.map((place, axis) => place + (merit - 0.5) * (axes[axis]?.fan ?? 0)),
                )}
                style={{ stroke: isKept ? shadeOf(merit) : "var(--line)" }}
              >
                <title>{name}</title>
              </path>
            ))}
        </svg>
        {axes.map((axis, index) => (
          <Upright
            key={axis.name}
            axis={axis}
            brush={brushes[index] ?? [0, 100]}
            onBrush={(brush) => onBrush(index, brush)}
          />
        ))}
      </div>
    </div>
  );
}

function Upright({
  axis,
  brush: [low, high],
  onBrush,
}: {
  axis: Axis;
  brush: Brush;
  onBrush: (brush: Brush) => void;
}) {
  return (
    <div className="upright">
      <strong>{axis.name}</strong>
      <i style={{ bottom: `${low}%`, top: `${100 - high}%` }} />
      {axis.ticks.map(({ label, place }) => (
        <span key={place} style={{ bottom: `${place * 100}%` }}>
          {label}
        </span>
      ))}
      <input
        type="range"
        aria-label={`Lowest ${axis.name}`}
        value={low}
        onChange={({ target }) => onBrush([Math.min(target.valueAsNumber, high - 1), high])}
      />
      <input
        type="range"
        aria-label={`Highest ${axis.name}`}
        value={high}
        onChange={({ target }) => onBrush([low, Math.max(target.valueAsNumber, low + 1)])}
      />
    </div>
  );
}
