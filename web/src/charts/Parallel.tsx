import type { Axis } from "./axes";
import type { Brush } from "./brushes";
import { shadeOf } from "./palette";
import "./Parallel.css";

export interface Thread {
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

function pathOf(places: number[]): string {
  return places
    .map((place, axis) =>
      axis === 0
        ? `M 0.5 ${1 - place}`
        : `C ${axis} ${1 - (places[axis - 1] ?? 0)} ${axis} ${1 - place} ${axis + 0.5} ${1 - place}`,
    )
    .join(" ");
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
