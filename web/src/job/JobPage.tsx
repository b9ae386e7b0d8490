import { Columns2, Download } from "lucide-react";
import { Link, Outlet, useOutletContext, useParams } from "react-router";
import { AnnotateButton, Note, StarButton, Tags } from "@/annotations/annotations";
import { about, api } from "@/api/client";
import type { Job } from "@/api/schema";
import { to } from "@/app/links";
import { jobName } from "@/format/configs";
import { Button, ButtonLink } from "@/ui/Button";
import { Loaded, Notice, Warnings } from "@/ui/feedback";
import { State, When } from "@/ui/marks";
import { Page, Tabs } from "@/ui/Page";

/** The job of the page, for its tabs. */
export const useJob = useOutletContext<Job>;

export function JobPage() {
  const job = api.useQuery("get", "/api/v1/jobs/{job}", about({ job: Number(useParams().id) }));
  return <Loaded query={job}>{(loaded) => <JobView key={loaded.id} job={loaded} />}</Loaded>;
}

function JobView({ job }: { job: Job }) {
  const { id, project, sweep, sweep_name, dataset, model, worker, logged, state } = job;
  const base = to.job(id);
  const tabs: Record<string, string> = logged
    ? { Files: `${base}/files` }
    : { Log: `${base}/log`, Provenance: `${base}/provenance` };
  return (
    <Page
      title={jobName(job)}
      trail={[
        [project, to.project(project)],
        [sweep_name, to.sweep(sweep)],
      ]}
      badges={
        <>
          <State state={state} />
          <StarButton subject={job} />
          <Tags tags={job.tags} />
        </>
      }
      summary={
        <p>
          Job {id} · {model ?? "features"} on{" "}
          {dataset ? <Link to={to.dataset(dataset)}>{dataset}</Link> : "no dataset"}
          {worker && ` · worker ${worker}`}
          {logged && (
            <>
              {" "}
              · from MLflow, last heard from <When time={job.heard_at} />
            </>
          )}
        </p>
      }
      actions={
        <>
          <ButtonLink icon={Columns2} to={to.compare([id])}>
            Compare
          </ButtonLink>
          <AnnotateButton subject={job} />
          {job.kind === "train" && state === "succeeded" && !logged && <ModelDownload job={job} />}
        </>
      }
    >
      <Note subject={job} />
      <Reason job={job} />
      <Warnings warnings={job.warnings} />
      <Tabs tabs={{ Overview: base, ...tabs }} />
      <Outlet context={job} />
    </Page>
  );
}

function ModelDownload({ job: { id, outputs = {} } }: { job: Job }) {
  return "weights.safetensors" in outputs ? (
    <a className="button primary" href={`/api/v1/jobs/${id}/model.zip`} download>
      <Download /> Download the model
    </a>
  ) : (
    <Button
      icon={Download}
      disabled
      title="Only the best and the starred jobs keep them. See Provenance to train it again."
    >
      Weights not kept
    </Button>
  );
}

function Reason({ job: { state, reason, reused_from } }: { job: Job }) {
  if (reused_from !== null) {
    return (
      <Notice tone="info">
        <p>
          It was not trained again: it has the result of{" "}
          <Link to={to.job(reused_from)}>job {reused_from}</Link>, which is identical.
        </p>
      </Notice>
    );
  }
  const isBad = state === "failed" || state === "diverged";
  return (
    reason && (
      <Notice tone={isBad ? "bad" : "info"}>
        <strong>{state === "queued" ? "Why it waits" : "Why it ended"}:</strong> {reason}
      </Notice>
    )
  );
}
