import { KeyRound, Trash2, UserPlus } from "lucide-react";
import { useState } from "react";
import { about, api, http } from "@/api/client";
import type { Role, User } from "@/api/schema";
import { useCaller } from "@/app/session";
import { Dialog, DialogButton } from "@/ui/Dialog";
import { Loaded } from "@/ui/feedback";
import { Field, Segments, TextInput } from "@/ui/inputs";
import { Card } from "@/ui/Page";
import { Table, unseen } from "@/ui/Table";
import type { Secret } from "./TeamPage";

interface Props {
  onSecret: (secret: Secret) => void;
}

export function UsersCard({ onSecret }: Props) {
  const { isAdmin, name: me } = useCaller();
  const users = api.useQuery("get", "/api/v1/users");
  const add = (
    <DialogButton icon={UserPlus} label="Add a user">
      <UserDialog onSecret={onSecret} />
    </DialogButton>
  );
  return (
    <Card title="Users" actions={isAdmin && add} flush>
      <Loaded query={users}>
        {(rows) => (
          <Table
            label="Users"
            rows={rows}
            rowKey={({ id }) => id}
            columns={[
              {
                id: "Name",
                cell: ({ name }) => (
                  <>
                    {name} {name === me && <span className="chip">you</span>}
                  </>
                ),
              },
              { id: "Role", value: ({ role }) => role },
              isAdmin && {
                id: "actions",
                header: unseen("Actions"),
                look: "tight",
                cell: (user) => user.name !== me && <UserActions user={user} onSecret={onSecret} />,
              },
            ]}
          />
        )}
      </Loaded>
    </Card>
  );
}

function UserActions({ user, onSecret }: Props & { user: User }) {
  return (
    <div className="row tight">
      <DialogButton icon={KeyRound} label={`Role and new link for ${user.name}`} look="icon">
        <UserDialog user={user} onSecret={onSecret} />
      </DialogButton>
      <DialogButton icon={Trash2} label={`Remove ${user.name}`} look="icon">
        <Dialog
          title={`Remove ${user.name}?`}
          action="Remove"
          danger
          onSubmit={() => http.DELETE("/api/v1/users/{user}", about({ user: user.name }))}
        >
          <p>Their tokens and sessions end. Their sweeps stay.</p>
        </Dialog>
      </DialogButton>
    </div>
  );
}

function UserDialog({ user, onSecret }: Props & { user?: User }) {
  const [name, setName] = useState(user?.name ?? "");
  const [role, setRole] = useState<Role>(user?.role ?? "member");
  const save = async () => {
    const { data } = await http.POST("/api/v1/users", { body: { name, role } });
    onSecret({ title: `Sign-in link for ${name}`, text: data?.link ?? "" });
  };
  return (
    <Dialog
      title={user ? `Role and new link for ${name}` : "Add a user"}
      action="Make a sign-in link"
      onSubmit={save}
    >
      {!user && (
        <Field label="Name">
          {(control) => <TextInput {...control} required value={name} onChange={setName} />}
        </Field>
      )}
      <div>
        <Segments
          label="Role"
          options={{ viewer: "Viewer", member: "Member", admin: "Admin" }}
          value={role}
          onChange={setRole}
        />
      </div>
    </Dialog>
  );
}
