import { useMutation } from "@tanstack/react-query";
import { LoaderCircle } from "lucide-react";
import { type ReactNode, useState } from "react";
import { api, Refusal } from "@/api/client";
import { Button } from "@/ui/Button";
import { Loaded, Problem } from "@/ui/feedback";
import { Field, TextInput } from "@/ui/inputs";
import { CallerContext, signIn } from "./session";
import "./Gate.css";

/** Lets in whoever is signed in, and says so while the scheduler does not answer. */
export function Gate({ linkError, children }: { linkError: unknown; children: ReactNode }) {
  const me = api.useQuery("get", "/api/v1/me", undefined, {
    refetchOnWindowFocus: ({ state }) => !state.error,
  });
  const error: unknown = me.error;
  if (error instanceof Refusal && [401, 403].includes(error.status)) {
    return <SignIn linkError={linkError} />;
  }
  return (
    <>
      <div role="status">
        {me.failureCount > 0 && (
          <div className="reconnecting state" data-state="running">
            <LoaderCircle /> The scheduler is not answering. Reconnecting…
          </div>
        )}
      </div>
      <Loaded query={{ data: me.data, error: me.data ? null : error }}>
        {(caller) => <CallerContext value={caller}>{children}</CallerContext>}
      </Loaded>
    </>
  );
}

function SignIn({ linkError }: { linkError: unknown }) {
  const [secret, setSecret] = useState("");
  const attempt = useMutation({
    mutationFn: async () => {
      await signIn(secret);
      // Whoever was signed in before may have left data in memory.
      location.reload();
    },
  });
  return (
    <main className="sign-in card">
      <title>Sign in · emosweep</title>
      <form
        className="stack"
        onSubmit={(event) => {
          event.preventDefault();
          attempt.mutate();
        }}
      >
        <img src="/icon.svg" alt="" width="36" height="36" />
        <h1>Sign in to emosweep</h1>
        <Field label="Token or sign-in link">
          {(control) => (
            <TextInput
              {...control}
              type="password"
              required
              autoFocus
              value={secret}
              onChange={setSecret}
            />
          )}
        </Field>
        <Problem error={attempt.isIdle ? linkError : attempt.error} />
        <Button type="submit" tone="primary" disabled={attempt.isPending}>
          Sign in
        </Button>
        <p className="hint">
          <code>emosweep up</code> prints a link for the first admin, who makes one for each
          colleague on the Team page.
        </p>
      </form>
    </main>
  );
}
