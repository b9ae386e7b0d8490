import { Lock } from "lucide-react";
import { useState } from "react";
import { about, api, http } from "@/api/client";
import type { Project } from "@/api/schema";
import { toggled } from "@/app/view";
import { Dialog, DialogButton } from "@/ui/Dialog";
import { Check, Field, TextInput } from "@/ui/inputs";

export function describeAccess({ limited, members }: Project): string {
  return limited ? `Limited to ${[...members, "the admins"].join(", ")}` : "Open to all users";
}

/** Without a project it makes a limited one, ready for data that not everybody may see. */
export function AccessButton({ project }: { project?: Project }) {
  return (
    <DialogButton icon={Lock} label={project ? "Access" : "New limited project"}>
      <AccessDialog project={project} />
    </DialogButton>
  );
}

function AccessDialog({ project }: { project?: Project }) {
  const users = api.useQuery("get", "/api/v1/users").data ?? [];
  const [name, setName] = useState(project?.name ?? "");
  const [isLimited, setLimited] = useState(project?.limited ?? true);
  const [members, setMembers] = useState(project?.members ?? []);
  const path = "/api/v1/projects/{project}/members";
  const save = (): Promise<unknown> =>
    isLimited
      ? http.POST(path, { ...about({ project: name }), body: { members } })
      : http.DELETE(path, about({ project: name }));
  return (
    <Dialog
      title="Who sees the project"
      action="Save"
      onSubmit={save}
      disabled={!isLimited && !project?.limited}
    >
      {project ? (
        <Check checked={isLimited} onChange={setLimited}>
          Limit its sweeps and datasets to its members and the admins
        </Check>
      ) : (
        <Field label="Name">
          {(control) => <TextInput {...control} required value={name} onChange={setName} />}
        </Field>
      )}
      <fieldset className="columns narrow" disabled={!isLimited}>
        <legend className="hint">Members</legend>
        {users.map((user) => (
          <Check
            key={user.id}
            checked={members.includes(user.name)}
            onChange={() => setMembers(toggled(members, user.name))}
          >
            {user.name}
          </Check>
        ))}
      </fieldset>
    </Dialog>
  );
}
