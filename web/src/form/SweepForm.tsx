import { useMutation } from "@tanstack/react-query";
import { Play } from "lucide-react";
import { useState } from "react";
import { Link, useNavigate } from "react-router";
import { useDebouncedCallback } from "use-debounce";
import { api, http, once, slowly, verbatim } from "@/api/client";
import { to } from "@/app/links";
import { useCaller } from "@/app/session";
import { Button } from "@/ui/Button";
import { Notice, Problem, Warnings } from "@/ui/feedback";
import { CopyButton } from "@/ui/marks";
import { Card } from "@/ui/Page";
import { BasicsCard, ResourcesCard, SearchCard } from "./cards";
import { Draft } from "./draft";
import { EditorContext } from "./editor";
import { JobCount, usePreview } from "./preview";
import { SettingsCard } from "./SettingsCard";
import { VariantsCard } from "./VariantsCard";
import { YamlEditor } from "./YamlEditor";
import "./form.css";

function post(text: string, query: { dry_run?: boolean; limit?: number }, header = {}) {
  return http.POST("/api/v1/sweeps", {
    params: { query: { file: "sweep.yaml", ...query }, header },
    ...verbatim(text, "application/yaml"),
  });
}

/** With a key, submitting again after a lost answer does not make a second sweep. */
function keyed(draft: Draft) {
  return { draft, key: crypto.getRandomValues(new Uint32Array(4)).join("-") };
}

export function SweepForm({ start }: { start: string }) {
  const { mayWrite } = useCaller();
  const navigate = useNavigate();
  const [{ draft, key }, setDraft] = useState(() => keyed(new Draft(start)));
  const datasets = api.useQuery("get", "/api/v1/datasets", undefined, slowly).data;
  const models = api.useQuery("get", "/api/v1/models", undefined, once).data ?? [];
  const dataset = datasets?.find(({ name }) => name === draft.scalar(["dataset"]));
  const model = models.find(({ name }) => name === draft.scalar(["model"]));

  const isReady = mayWrite && draft.has(["dataset"]);
  const { preview, refusal } = usePreview("new", draft, isReady, (text) =>
    post(text, { dry_run: true, limit: 0 }),
  );
  const submit = useMutation({
    mutationFn: async () => (await post(draft.text, {}, { "Idempotency-Key": key })).data,
    onSuccess: (sweep) => sweep && "id" in sweep && navigate(to.sweep(sweep.id)),
  });

  // The address keeps the draft. Going through the router would start the form afresh.
  const remember = useDebouncedCallback((file: string) => {
    history.replaceState(history.state, "", to.draft(file));
  }, 250);
  const edit = (changed: Draft) => {
    setDraft(keyed(changed));
    remember(changed.text);
    submit.reset();
  };

  return (
    <EditorContext value={{ draft, edit, refusal: submit.error ?? refusal }}>
      {!mayWrite && (
        <Notice tone="info">A viewer can write a sweep file, but not submit it.</Notice>
      )}
      {datasets?.length === 0 && (
        <Notice tone="info">
          <p>
            There is no dataset yet. <Link to="/datasets">Upload one</Link> first.
          </p>
        </Notice>
      )}
      <div className="with-aside sweep-form">
        <fieldset className="stack" disabled={draft.error !== undefined}>
          <BasicsCard datasets={datasets ?? []} models={models} model={model} />
          <VariantsCard model={model} />
          <SearchCard dataset={dataset} />
          {model && <SettingsCard model={model} dataset={dataset} />}
          <ResourcesCard />
        </fieldset>
        <Card
          title="YAML"
          hint="Edit or paste it, and the form follows."
          actions={<CopyButton label="Copy the file" text={draft.text} />}
        >
          <YamlEditor rows={18} />
          <Problem error={submit.error ?? refusal} />
          <Warnings warnings={preview?.warnings} />
          <div className="row tight">
            <JobCount
              preview={preview}
              otherwise={isReady ? "Once the file is right." : "Choose a dataset."}
            />
            <span className="push" />
            <Button
              icon={Play}
              tone="primary"
              disabled={!isReady || submit.isPending}
              onClick={() => submit.mutate()}
            >
              {submit.isPending ? "Submitting…" : "Submit"}
            </Button>
          </div>
        </Card>
      </div>
    </EditorContext>
  );
}
