import clsx from "clsx";
import { Fragment, type ReactNode } from "react";
import { Link, NavLink } from "react-router";
import "./Page.css";

interface PageProps {
  title: string;
  /** The pages above this one, as names and addresses. */
  trail?: [string, string][];
  badges?: ReactNode;
  summary?: ReactNode;
  actions?: ReactNode;
  children: ReactNode;
}

export function Page({ title, trail, badges, summary, actions, children }: PageProps) {
  return (
    <div className="stack">
      <title>{`${title} · emosweep`}</title>
      <header className="page-head">
        <div>
          {trail && (
            <nav className="trail" aria-label="Breadcrumbs">
              {trail.map(([name, address]) => (
                <Fragment key={address}>
                  <Link to={address}>{name}</Link> <span aria-hidden>/</span>{" "}
                </Fragment>
              ))}
            </nav>
          )}
          <div className="row">
            <h1>{title}</h1>
            {badges}
          </div>
          {summary && <div className="summary row muted">{summary}</div>}
        </div>
        <div className="row">{actions}</div>
      </header>
      {children}
    </div>
  );
}

/** Links to the parts of a page, by name. */
export function Tabs({ tabs }: { tabs: Record<string, string> }) {
  return (
    <nav className="tabs" aria-label="Sections">
      {Object.entries(tabs).map(([name, address]) => (
        <NavLink key={name} to={address} end preventScrollReset>
          {name}
        </NavLink>
      ))}
    </nav>
  );
}

interface CardProps {
  title: string;
  hint?: ReactNode;
  actions?: ReactNode;
  /** Its content reaches its edges, as a table does. */
  flush?: boolean;
  children: ReactNode;
}

export function Card({ title, hint, actions, flush, children }: CardProps) {
  return (
    <section className="card" aria-label={title}>
      <header className="row">
        <h2>{title}</h2>
        {hint && <span className="hint">{hint}</span>}
        {actions && <div className="row push">{actions}</div>}
      </header>
      <div className={flush ? undefined : "card-body stack"}>{children}</div>
    </section>
  );
}

export function Stats({ children }: { children: ReactNode }) {
  return <dl className="stats card">{children}</dl>;
}

export function Stat({
  name,
  note,
  children,
}: {
  name: string;
  note?: ReactNode;
  children: ReactNode;
}) {
  return (
    <div>
      <dt>{name}</dt>
      <dd className="figure">{children}</dd>
      {note && <dd className="hint">{note}</dd>}
    </div>
  );
}

interface FactsProps {
  facts: Record<string, ReactNode>;
  mono?: boolean;
  /** In several columns, for many short values. */
  compact?: boolean;
}

/** Names and values. Those without a value are left out. */
export function Facts({ facts, mono, compact }: FactsProps) {
  return (
    <dl className={clsx("facts", { mono, compact })}>
      {Object.entries(facts)
        .filter(([, value]) => value != null && value !== false)
        .map(([name, value]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
    </dl>
  );
}
