import { useState } from "react";
import { Button } from "@/ui/Button";
import { Code } from "@/ui/marks";
import { Card, Page } from "@/ui/Page";
import { TokensCard } from "./TokensCard";
import { UsersCard } from "./UsersCard";

export interface Secret {
  title: string;
  text: string;
}

export function TeamPage() {
  const [secret, setSecret] = useState<Secret>();
  return (
    <Page
      title="Team"
      summary="Viewers read, members also submit, and admins manage users, projects and workers."
    >
      <div aria-live="polite" hidden={!secret}>
        {secret && (
          <Card
            title={secret.title}
            hint="Copy it now. It is a secret, and is never shown again."
            actions={<Button onClick={() => setSecret(undefined)}>Done</Button>}
          >
            <Code label="Secret" text={secret.text} />
          </Card>
        )}
      </div>
      <UsersCard onSecret={setSecret} />
      <TokensCard onSecret={setSecret} />
    </Page>
  );
}
