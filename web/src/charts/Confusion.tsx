import { sum } from "es-toolkit";
import { Link } from "react-router";
import { count, percent } from "@/format/numbers";
import "./Confusion.css";

interface ConfusionProps {
  labels: string[];
  /** A row for each gold label. */
  rows: number[][];
  asShares: boolean;
  linkOf: (gold: string, predicted: string) => string;
}

/** Cells are shaded by their share of the row, so that rare classes can be read too. */
export function Confusion({ labels, rows, asShares, linkOf }: ConfusionProps) {
  return (
    <div className="confusion">
      <table aria-label="Confusion matrix">
        <thead>
          <tr>
            <td />
            {labels.map((label) => (
              <th key={label} scope="col" title={label}>
                {label}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {labels.map((gold, row) => (
            <tr key={gold}>
              <th scope="row" title={gold}>
                {gold}
              </th>
              {labels.map((predicted, column) => {
                const cell = rows[row]?.[column] ?? 0;
                const share = cell / (sum(rows[row] ?? []) || 1);
                return (
                  <td
                    key={predicted}
                    style={{
                      background: `color-mix(in srgb, var(--heat) ${share * 100}%, var(--surface))`,
                    }}
                    data-right={row === column}
                  >
                    <Link
                      to={linkOf(gold, predicted)}
                      title={`${gold} taken for ${predicted}: ${count(cell)}`}
                    >
                      {asShares ? percent(share, 0) : count(cell)}
                    </Link>
                  </td>
                );
              })}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
