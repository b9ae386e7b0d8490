import {
  type ColumnDef,
  createSortedRowModel,
  functionalUpdate,
  type RowData,
  rowSortingFeature,
  sortFn_basic,
  type SortingState,
  tableFeatures,
  useTable,
} from "@tanstack/react-table";
import clsx from "clsx";
import { ArrowDown, ArrowUp } from "lucide-react";
import type { ReactNode } from "react";
import { useView } from "@/app/view";
import "./Table.css";

export interface Column<Row> {
  id: string;
  /** The id, unless it is given. */
  header?: ReactNode;
  /** What it is sorted by, and what it shows unless it has a `cell`. */
  value?: (row: Row) => string | number | null | undefined;
  cell?: (row: Row) => ReactNode;
  /** A `minor` one is left out on a narrow screen. */
  look?: "number" | "mono" | "wrap" | "tight" | "minor";
}

interface TableProps<Row> {
  label: string;
  rows: Row[];
  columns: (Column<Row> | false)[];
  rowKey: (row: Row) => string | number;
  /** Who sorts it, if anybody. The order is kept in the address. */
  sortedBy?: "browser" | "server";
  defaultSort?: string;
  isMarked?: (row: Row) => boolean;
  empty?: ReactNode;
}

const features = tableFeatures({ rowSortingFeature, sortedRowModel: createSortedRowModel() });

/** `-lr` in an address is the column `lr`, descending. */
export function readSort(text: string | undefined): SortingState {
  return text ? [{ id: text.replace(/^-/, ""), desc: text.startsWith("-") }] : [];
}

export function Table<Row extends RowData>(props: TableProps<Row>) {
  const { label, rows, rowKey, sortedBy, isMarked, empty } = props;
  const view = useView();
  const columns = props.columns.filter((column) => column !== false);
  const sorting = readSort(sortedBy && (view.text("sort") ?? props.defaultSort)).filter(({ id }) =>
    columns.some((column) => column.id === id),
  );
  const table = useTable({
    features,
    data: rows,
    columns: columns.map(({ id, value, look }): ColumnDef<typeof features, Row> => ({
      id,
      accessorFn: (row) => value?.(row) ?? undefined,
      enableSorting: sortedBy !== undefined && value !== undefined,
      sortDescFirst: look === "number",
      sortFn: sortFn_basic,
      sortUndefined: "last",
    })),
    manualSorting: sortedBy === "server",
    enableSortingRemoval: false,
    state: { sorting },
    onSortingChange: (update) => {
      const next = functionalUpdate(update, sorting);
      view.filter({ sort: next.map(({ id, desc }) => (desc ? `-${id}` : id)) });
    },
  });

  if (rows.length === 0 && empty) {
    return empty;
  }
  return (
    <div className="table" role="group" aria-label={label} tabIndex={0}>
      <table aria-label={label}>
        <thead>
          <tr>
            {columns.map(({ id, header = id, look }) => {
              const column = table.getColumn(id);
              const order = column?.getIsSorted();
              return (
                <th key={id} className={look} aria-sort={order ? `${order}ending` : undefined}>
                  {column?.getCanSort() ? (
                    <button type="button" onClick={() => column.toggleSorting()}>
                      {header}
                      {order && (order === "asc" ? <ArrowUp /> : <ArrowDown />)}
                    </button>
                  ) : (
                    header
                  )}
                </th>
              );
            })}
          </tr>
        </thead>
        <tbody>
          {table.getRowModel().rows.map(({ original: row }) => (
            <tr key={rowKey(row)} className={clsx({ marked: isMarked?.(row) })}>
              {columns.map(({ id, cell, value, look }) => (
                <td key={id} className={look}>
                  {(cell ?? value)?.(row)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

/** The header of a column of buttons, which only a screen reader needs. */
export function unseen(name: string): ReactNode {
  return <span className="unseen">{name}</span>;
}

/** A column of tick boxes. */
export function pickColumn<Row>(
  name: (row: Row) => string,
  isPicked: (row: Row) => boolean,
  toggle: (row: Row) => void,
): Column<Row> {
  return {
    id: "pick",
    header: unseen("Pick"),
    look: "tight",
    cell: (row) => (
      <input
        type="checkbox"
        aria-label={`Pick ${name(row)}`}
        checked={isPicked(row)}
        onChange={() => toggle(row)}
      />
    ),
  };
}
