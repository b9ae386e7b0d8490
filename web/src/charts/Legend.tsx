import { strokeOf } from "./palette";
import "./charts.css";

/** A negative series keeps the room, and draws nothing. */
export function Swatch({ series }: { series: number }) {
  return (
    <svg className="swatch" width="16" height="8" aria-hidden>
      {series >= 0 && <line x2="16" y1="4" y2="4" strokeWidth="3" {...strokeOf(series)} />}
    </svg>
  );
}

export function Legend({ names }: { names: string[] }) {
  return (
    <ul className="legend row">
      {names.map((name, series) => (
        <li key={series} className="row tight">
          <Swatch series={series} />
          {name}
        </li>
      ))}
    </ul>
  );
}
