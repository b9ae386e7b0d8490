import { useQueryClient } from "@tanstack/react-query";
import { useEffect } from "react";
import { Link, Outlet, useOutletContext, useParams, useResolvedPath } from "react-router";
import { Note, StarButton, Tags } from "@/annotations/annotations";
import { about, api } from "@/api/client";
import type { Sweep } from "@/api/schema";
import { to } from "@/app/links";
import { variantName } from "@/format/configs";
import { metricName, metricValue } from "@/format/metrics";
import { percent, plural } from "@/format/numbers";
import { between } from "@/format/time";
import { Loaded, Notice } from "@/ui/feedback";
import { State, When } from "@/ui/marks";
import { Page, Stat, Stats, Tabs } from "@/ui/Page";
import { Actions } from "./Actions";
import { describeCounts, hasFailedJobs, isActive, jobsEnded, StateBar, timeLeft } from "./progress";

/** The sweep of the page, for its tabs. */
export const useSweep = useOutletContext<Sweep>;

export function SweepPage() {
  const { id = "" } = useParams();
  const sweep = api.useQuery("get", "/api/v1/sweeps/{sweep}", about({ sweep: id }));
  // Reports are read seldom, but should not lag behind a sweep that has just ended.
  const queries = useQueryClient();
  const endedAt = sweep.data?.ended_at;
  useEffect(() => {
    void queries.refetchQueries(
      { queryKey: ["get", "/api/v1/report"], type: "active" },
      { cancelRefetch: false },
    );
  }, [queries, endedAt]);
  return <Loaded query={sweep}>{(loaded) => <SweepView key={loaded.id} sweep={loaded} />}</Loaded>;
}

function SweepView({ sweep }: { sweep: Sweep }) {
  const { name, project, dataset, model, method, owner } = sweep;
  // The address may have the sweep's name in place of its id.
  const base = useResolvedPath(".").pathname;
  return (
    <Page
      title={name}
      trail={[
        ["Projects", "/projects"],
        [project, to.project(project)],
      ]}
      badges={
        <>
          <State state={sweep.state} />
          <StarButton subject={sweep} />
          {sweep.archived && <span className="chip">archived</span>}
          <Tags tags={sweep.tags} />
        </>
      }
      summary={
        <p>
          {model ?? "Logged runs"} on{" "}
          {dataset ? <Link to={to.dataset(dataset)}>{dataset}</Link> : "no dataset"} ·{" "}
          {method === "logged" ? "from MLflow" : `${method} search`} · {owner},{" "}
          <When time={sweep.submitted_at} />
        </p>
      }
      actions={<Actions sweep={sweep} />}
    >
      {sweep.description && <p className="prose">{sweep.description}</p>}
      <Note subject={sweep} />
      {sweep.paused && <Notice tone="warn">Paused: {sweep.paused}</Notice>}
      {sweep.ending && <Notice tone="info">The search ended early: {sweep.ending}</Notice>}
      {hasFailedJobs(sweep) && (
        <Notice tone="bad">
          <p>
            Some jobs have failed. <Link to={`${base}/jobs?state=failed`}>See why</Link>.
          </p>
        </Notice>
      )}
      <Summary sweep={sweep} />
      <Tabs
        tabs={{
          Leaderboard: base,
          Ablation: `${base}/ablation`,
          Search: `${base}/search`,
          Jobs: `${base}/jobs`,
          File: `${base}/file`,
        }}
      />
      <Outlet context={sweep} />
    </Page>
  );
}

function Summary({ sweep }: { sweep: Sweep }) {
  const { best, objective, counts, ended_at, submitted_at, device, precision, ranks } = sweep;
  return (
    <Stats>
      <Stat
        name="Jobs ended"
        note={
          <>
            <StateBar sweep={sweep} />
            {describeCounts(counts.train)}
          </>
        }
      >
        {jobsEnded(sweep)}
      </Stat>
      <Stat
        name={`Best ${metricName(objective.metric)}`}
        note={
          best && (
            <Link to={to.jobsOfConfig(sweep.id, best.config)}>
              {variantName({ ...sweep, ...best })}, {plural(best.n, "seed")}
            </Link>
          )
        }
      >
        {metricValue(objective.metric, best?.mean)}
      </Stat>
      {isActive(sweep) ? (
        <Stat name="Progress" note={sweep.method !== "logged" && timeLeft(sweep)}>
          {percent(sweep.progress, 0)}%
        </Stat>
      ) : (
        <Stat
          name="Took"
          note={
            <>
              ended <When time={ended_at} />
            </>
          }
        >
          {ended_at && between(submitted_at, ended_at)}
        </Stat>
      )}
      {sweep.method !== "logged" && (
        <Stat name="Runs on" note={`${plural(ranks, "rank")} a job, priority ${sweep.priority}`}>
          {device?.toUpperCase() ?? "Any"} <span className="muted">{precision}</span>
        </Stat>
      )}
    </Stats>
  );
}
