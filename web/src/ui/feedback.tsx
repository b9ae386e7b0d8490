import { CircleAlert, Info, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { explain } from "@/api/client";
import "./feedback.css";

const icons = { info: Info, warn: TriangleAlert, bad: CircleAlert };

export function Notice({ tone, children }: { tone: keyof typeof icons; children: ReactNode }) {
  const Icon = icons[tone];
  return (
    <div className="notice" data-tone={tone} role={tone === "bad" ? "alert" : undefined}>
      <Icon />
      <div className="prose">{children}</div>
    </div>
  );
}

export function Warnings({ warnings = [] }: { warnings?: string[] }) {
  return warnings.map((warning) => (
    <Notice key={warning} tone="warn">
      {warning}
    </Notice>
  ));
}

export function Problem({ error }: { error: unknown }) {
  return error != null && <Notice tone="bad">{explain(error)}</Notice>;
}

export function Empty({ title, children }: { title: string; children?: ReactNode }) {
  return (
    <div className="empty">
      <strong>{title}</strong>
      {children}
    </div>
  );
}

export function Loading() {
  return (
    <div className="loading" role="status" aria-label="Loading">
      <i />
      <i />
      <i />
    </div>
  );
}

export interface Answer<T> {
  data: T | undefined;
  error: unknown;
}

/** Several queries as one, which has data once they all have. */
export function allOf<T>(answers: Answer<T>[]): Answer<T[]> {
  const arrived = answers.map(({ data }) => data).filter((data) => data !== undefined);
  return {
    data: arrived.length === answers.length ? arrived : undefined,
    error: answers.find(({ error }) => error != null)?.error,
  };
}

interface LoadedProps<T> {
  query: Answer<T>;
  children: (data: T) => ReactNode;
}

/** Shows a query's data, or else that it is on its way, or why it was refused. */
export function Loaded<T>({ query, children }: LoadedProps<T>) {
  if (query.error != null) {
    return (
      <div className="refused">
        <Problem error={query.error} />
      </div>
    );
  }
  return query.data === undefined ? <Loading /> : children(query.data);
}
