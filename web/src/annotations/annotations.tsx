// Stars, tags and notes, which sweeps and jobs have alike and the whole team shares.

import { useMutation } from "@tanstack/react-query";
import { Pencil, Star, Tag } from "lucide-react";
import { uniq } from "es-toolkit";
import { useState } from "react";
import { Link } from "react-router";
import { about, http } from "@/api/client";
import type { Job, Sweep } from "@/api/schema";
import { to } from "@/app/links";
import { useCaller } from "@/app/session";
import { IconButton } from "@/ui/Button";
import { Dialog, DialogButton } from "@/ui/Dialog";
import { Problem } from "@/ui/feedback";
import { Field, splitList, TextInput } from "@/ui/inputs";
import { type Column, unseen } from "@/ui/Table";
import "./annotations.css";

type Subject = Sweep | Job;

function annotate(
  subject: Subject,
  body: Partial<Pick<Subject, "tags" | "note" | "starred">>,
): Promise<unknown> {
  return "kind" in subject
    ? http.PATCH("/api/v1/jobs/{job}", { ...about({ job: subject.id }), body })
    : http.PATCH("/api/v1/sweeps/{sweep}", { ...about({ sweep: String(subject.id) }), body });
}

export function StarButton({ subject }: { subject: Subject }) {
  const { mayWrite } = useCaller();
  const toggle = useMutation({
    mutationFn: () => annotate(subject, { starred: !subject.starred }),
  });
  return (
    <>
      <IconButton
        className="star"
        icon={Star}
        label={`Star ${"kind" in subject ? `job ${subject.id}` : subject.name}`}
        aria-pressed={subject.starred}
        disabled={!mayWrite}
        onClick={() => toggle.mutate()}
      />
      <Problem error={toggle.error} />
    </>
  );
}

export function starColumn<Row extends Subject>(): Column<Row> {
  return {
    id: "star",
    header: unseen("Star"),
    look: "tight",
    cell: (subject) => <StarButton subject={subject} />,
  };
}

export function Tags({ tags }: { tags: string[] }) {
  return tags.map((tag) => (
    <Link key={tag} className="chip tag" to={to.tag(tag)}>
      <Tag />
      <span>{tag}</span>
    </Link>
  ));
}

export function Note({ subject: { note } }: { subject: Subject }) {
  return note !== "" && <p className="note prose">{note}</p>;
}

export function AnnotateButton({ subject }: { subject: Subject }) {
  return (
    useCaller().mayWrite && (
      <DialogButton icon={Pencil} label="Note and tags">
        <AnnotateDialog subject={subject} />
      </DialogButton>
    )
  );
}

function AnnotateDialog({ subject }: { subject: Subject }) {
  // Only what was typed in is sent, so a colleague's change to the other is not undone.
  const [changes, setChanges] = useState<{ note?: string; tags?: string[] }>({});
  const { note, tags } = { ...subject, ...changes };
  return (
    <Dialog title="Note and tags" action="Save" onSubmit={() => annotate(subject, changes)}>
      <Field label="Note" hint="The whole team sees it.">
        {(control) => (
          <textarea
            {...control}
            rows={6}
            value={note}
            onChange={({ target }) => setChanges({ ...changes, note: target.value })}
          />
        )}
      </Field>
      <Field label="Tags" hint="With commas between them.">
        {(control) => (
          <TextInput
            {...control}
            value={tags.join(", ")}
            onChange={(text) => setChanges({ ...changes, tags: uniq(splitList(text)) })}
          />
        )}
      </Field>
    </Dialog>
  );
}
