import { KeyRound, Trash2 } from "lucide-react";
import { useState } from "react";
import { about, api, http } from "@/api/client";
import type { Token } from "@/api/schema";
import { useCaller } from "@/app/session";
import { Dialog, DialogButton } from "@/ui/Dialog";
import { Loaded } from "@/ui/feedback";
import { Check, Field, TextInput } from "@/ui/inputs";
import { When } from "@/ui/marks";
import { Card } from "@/ui/Page";
import { type Column, Table, unseen } from "@/ui/Table";
import type { Secret } from "./TeamPage";

interface Props {
  onSecret: (secret: Secret) => void;
}

const columns: Column<Token>[] = [
  { id: "Name", look: "wrap", value: ({ name }) => name },
  { id: "For", value: ({ user, worker }) => (worker ? "workers" : user) },
  { id: "Made", look: "minor", cell: ({ created_at }) => <When time={created_at} /> },
  {
    id: "actions",
    header: unseen("Actions"),
    look: "tight",
    cell: ({ id, name, worker }) => (
      <DialogButton icon={Trash2} label={`Revoke ${name}`} look="icon">
        <Dialog
          title={`Revoke ${name}?`}
          action="Revoke"
          danger
          onSubmit={() => http.DELETE("/api/v1/tokens/{token}", about({ token: id }))}
        >
          <p>
            {worker
              ? "The workers that joined with it are sent away."
              : "Whatever signed in with it is signed out, browsers too."}
          </p>
        </Dialog>
      </DialogButton>
    ),
  },
];

export function TokensCard({ onSecret }: Props) {
  const tokens = api.useQuery("get", "/api/v1/tokens");
  const add = (
    <DialogButton icon={KeyRound} label="New token">
      <TokenDialog onSecret={onSecret} />
    </DialogButton>
  );
  return (
    <Card
      title="Tokens"
      hint="For the command line, scripts and MLflow's client."
      actions={add}
      flush
    >
      <Loaded query={tokens}>
        {(rows) => <Table label="Tokens" rows={rows} columns={columns} rowKey={({ id }) => id} />}
      </Loaded>
    </Card>
  );
}

function TokenDialog({ onSecret }: Props) {
  const [name, setName] = useState("");
  const [worker, setWorker] = useState(false);
  const save = async () => {
    const { data } = await http.POST("/api/v1/tokens", { body: { name, worker } });
    onSecret({ title: `Token ${name}`, text: data?.token ?? "" });
  };
  return (
    <Dialog title="New token" action="Make the token" onSubmit={save}>
      <Field label="Name" hint="Where it will be used, such as laptop.">
        {(control) => <TextInput {...control} required value={name} onChange={setName} />}
      </Field>
      {useCaller().isAdmin && (
        <Check checked={worker} onChange={setWorker}>
          For workers, which may fetch every dataset
        </Check>
      )}
    </Dialog>
  );
}
