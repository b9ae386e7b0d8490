import { Link } from "react-router";
import { api } from "@/api/client";
import type { Sweep } from "@/api/schema";
import { to } from "@/app/links";
import { useCaller } from "@/app/session";
import { ClusterStats } from "@/cluster/ClusterStats";
import { metricName, metricValue } from "@/format/metrics";
import { MarkedJobs } from "@/job/MarkedJobs";
import { jobsEnded, StateBar, timeLeft } from "@/sweep/progress";
import { SweepTable } from "@/sweeps/SweepTable";
import { ButtonLink } from "@/ui/Button";
import { Empty, Loaded } from "@/ui/feedback";
import { State } from "@/ui/marks";
import { Card, Page } from "@/ui/Page";
import "./HomePage.css";

function useSweeps(query: { active?: boolean; starred?: boolean; limit: number }) {
  return api.useQuery("get", "/api/v1/sweeps", { params: { query } });
}

export function HomePage() {
  const active = useSweeps({ active: true, limit: 24 });
  const ended = useSweeps({ active: false, limit: 8 });
  const starred = useSweeps({ starred: true, limit: 8 }).data ?? [];
  return (
    <Page title="Home" summary="What the team is running.">
      <ClusterStats />
      <Card title="Running now">
        <Loaded query={active}>
          {(sweeps) =>
            sweeps.length === 0 ? (
              <Idle />
            ) : (
              <div className="active-sweeps">
                {sweeps.map((sweep) => (
                  <ActiveSweep key={sweep.id} sweep={sweep} />
                ))}
              </div>
            )
          }
        </Loaded>
      </Card>
      <Card title="Ended" actions={<Link to="/sweeps">All sweeps</Link>} flush>
        <Loaded query={ended}>
          {(sweeps) => (
            <SweepTable
              label="Ended sweeps"
              sweeps={sweeps}
              empty={<Empty title="No sweep has ended yet" />}
            />
          )}
        </Loaded>
      </Card>
      {starred.length > 0 && (
        <Card
          title="Starred sweeps"
          actions={<Link to="/sweeps?starred=true">All starred</Link>}
          flush
        >
          <SweepTable label="Starred sweeps" sweeps={starred} />
        </Card>
      )}
      <MarkedJobs title="Starred jobs" filter={{ starred: true }} />
    </Page>
  );
}

function Idle() {
  const { mayWrite } = useCaller();
  const lacksData = api.useQuery("get", "/api/v1/datasets").data?.length === 0;
  return (
    <Empty title="Nothing is running">
      {lacksData && "A sweep needs a dataset to train on."}
      {mayWrite && (
        <ButtonLink to={lacksData ? "/datasets" : to.newSweep()}>
          {lacksData ? "Add a dataset" : "Start a sweep"}
        </ButtonLink>
      )}
    </Empty>
  );
}

function ActiveSweep({ sweep }: { sweep: Sweep }) {
  const { id, name, state, owner, project, dataset, best, objective, method } = sweep;
  return (
    <article className="stack tight">
      <div>
        <div className="row">
          <h3>
            <Link to={to.sweep(id)}>{name}</Link>
          </h3>
          <span className="push" />
          <State state={state} />
        </div>
        <div className="hint">{[owner, project, dataset].filter(Boolean).join(" · ")}</div>
      </div>
      <StateBar sweep={sweep} />
      <div className="row hint">
        {jobsEnded(sweep)} jobs, {method === "logged" ? "logged from elsewhere" : timeLeft(sweep)}
        {best && (
          <strong className="push" title={metricName(objective.metric)}>
            best {metricValue(objective.metric, best.mean)}
          </strong>
        )}
      </div>
    </article>
  );
}
