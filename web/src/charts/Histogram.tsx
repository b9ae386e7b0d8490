import { count } from "@/format/numbers";
import { Legend } from "./Legend";
import { strokeOf } from "./palette";

interface Bin {
  label: string;
  /** One for each name. */
  counts: number[];
  note: string;
}

export function Histogram({ names, bins }: { names: string[]; bins: Bin[] }) {
  const most = Math.max(1, ...bins.flatMap(({ counts }) => counts));
  return (
    <>
      <div className="histogram">
        {bins.map(({ label, counts, note }) => {
          const parts = names.map((name, series) => `${name} ${count(counts[series] ?? 0)}`);
          const text = `${label}: ${parts.join(", ")}, ${note}`;
          return (
            <div key={label} role="img" aria-label={text} title={text}>
              <div>
                {counts.map((value, series) => (
                  <i
                    key={series}
                    style={{
                      height: `${(value / most) * 100}%`,
                      background: strokeOf(series).stroke,
                    }}
                  >
                    {series === 0 && <span>{count(value)}</span>}
                  </i>
                ))}
              </div>
              {label}
            </div>
          );
        })}
      </div>
      <Legend names={names} />
    </>
  );
}
