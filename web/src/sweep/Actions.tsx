import { useMutation } from "@tanstack/react-query";
import {
  Archive,
  ArchiveRestore,
  Ban,
  CopyPlus,
  ListPlus,
  Pause,
  Play,
  RotateCcw,
  Trash2,
} from "lucide-react";
import { useNavigate } from "react-router";
import { AnnotateButton } from "@/annotations/annotations";
import { about, http } from "@/api/client";
import type { Sweep } from "@/api/schema";
import { to } from "@/app/links";
import { useCaller } from "@/app/session";
import { plural } from "@/format/numbers";
import { Button, ButtonLink, IconButton } from "@/ui/Button";
import { Dialog, DialogButton } from "@/ui/Dialog";
import { Problem } from "@/ui/feedback";
import { ExtendDialog } from "./ExtendDialog";
import { hasFailedJobs, isActive } from "./progress";

export function Actions({ sweep }: { sweep: Sweep }) {
  const { mayWrite, mayChange } = useCaller();
  const isLogged = sweep.method === "logged";
  return (
    <>
      {!isLogged && mayChange(sweep) && <Controls sweep={sweep} />}
      {!isLogged && mayWrite && (
        <ButtonLink icon={CopyPlus} to={to.newSweep({ clone: sweep.id })}>
          Clone
        </ButtonLink>
      )}
      <AnnotateButton subject={sweep} />
      {mayChange(sweep) && (isLogged || !isActive(sweep)) && <Tidying sweep={sweep} />}
    </>
  );
}

function Controls({ sweep }: { sweep: Sweep }) {
  const { id, state } = sweep;
  const send = (order: "pause" | "resume" | "retry" | "cancel") =>
    http.POST(`/api/v1/sweeps/{sweep}/${order}`, about({ sweep: String(id) }));
  const { mutate, isPending, error } = useMutation({ mutationFn: send });
  const isPaused = state === "paused";
  return (
    <>
      <Problem error={error} />
      {isActive(sweep) && (
        <>
          <Button
            icon={isPaused ? Play : Pause}
            aria-busy={isPending}
            onClick={() => mutate(isPaused ? "resume" : "pause")}
          >
            {isPaused ? "Resume" : "Pause"}
          </Button>
          <DialogButton icon={Ban} label="Cancel">
            <Dialog
              title="Cancel this sweep?"
              action="Cancel the sweep"
              danger
              onSubmit={() => send("cancel")}
            >
              <p>
                Its running and waiting jobs stop for good. Those that have ended keep their
                results.
              </p>
            </Dialog>
          </DialogButton>
        </>
      )}
      {hasFailedJobs(sweep) && (
        <Button icon={RotateCcw} disabled={isPending} onClick={() => mutate("retry")}>
          Retry failed jobs
        </Button>
      )}
      <DialogButton icon={ListPlus} label="Extend">
        <ExtendDialog sweep={sweep} />
      </DialogButton>
    </>
  );
}

function Tidying({ sweep }: { sweep: Sweep }) {
  const navigate = useNavigate();
  const target = about({ sweep: String(sweep.id) });
  const archive = useMutation({
    mutationFn: () =>
      http.PATCH("/api/v1/sweeps/{sweep}", { ...target, body: { archived: !sweep.archived } }),
  });
  const remove = async () => {
    await http.DELETE("/api/v1/sweeps/{sweep}", target);
    await navigate("/sweeps");
  };
  return (
    <div className="row">
      <IconButton
        icon={sweep.archived ? ArchiveRestore : Archive}
        label={sweep.archived ? "Unarchive" : "Archive"}
        onClick={() => archive.mutate()}
      />
      <DialogButton icon={Trash2} label="Delete" look="icon">
        <Dialog title="Delete this sweep?" action="Delete for good" danger onSubmit={remove}>
          <p>
            <strong>{sweep.name}</strong> goes, with the results, logs and weights of its{" "}
            {plural(sweep.counts.train.jobs, "job")}. Archiving only hides it.
          </p>
        </Dialog>
      </DialogButton>
      <Problem error={archive.error} />
    </div>
  );
}
