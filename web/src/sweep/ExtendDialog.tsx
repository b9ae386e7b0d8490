import { useState } from "react";
import { about, api, http, once, verbatim } from "@/api/client";
import type { Sweep } from "@/api/schema";
import { Ablations } from "@/form/Ablations";
import { Draft } from "@/form/draft";
import { EditorContext } from "@/form/editor";
import { SeedsField, TextField } from "@/form/fields";
import { JobCount, usePreview } from "@/form/preview";
import { YamlEditor } from "@/form/YamlEditor";
import { Dialog } from "@/ui/Dialog";
import { Problem, Warnings } from "@/ui/feedback";
import "@/form/form.css";

const example = "parameters:\n  lr: {values: [1e-4]}\nvariants:\n  wide: {hidden_size: 1024}";

export function ExtendDialog({ sweep }: { sweep: Sweep }) {
  const [draft, edit] = useState(() => new Draft(""));
  const current = new Draft(sweep.file ?? "");
  const models = api.useQuery("get", "/api/v1/models", undefined, once).data;
  const ablations = (models?.find(({ name }) => name === sweep.model)?.ablations ?? []).filter(
    ({ name }) => !sweep.variants.includes(name),
  );
  const extend = (text: string, dry_run: boolean) =>
    http.POST("/api/v1/sweeps/{sweep}/extend", {
      ...about({ sweep: String(sweep.id) }, { dry_run, file: "extension.yaml" }),
      ...verbatim(text, "application/yaml"),
    });
  const isReady = draft.text.trim() !== "";
  const { preview, refusal } = usePreview(String(sweep.id), draft, isReady, (text) =>
    extend(text, true),
  );
  return (
    <Dialog
      title="Extend the sweep"
      action="Extend"
      disabled={!isReady}
      onSubmit={() => extend(draft.text, false)}
    >
      <EditorContext value={{ draft, edit, refusal }}>
        <div className="columns narrow">
          <SeedsField
            usual={current.list(["seeds"])?.join(", ") ?? (current.scalar(["seeds"]) || "1")}
          />
          <TextField label="Most configs" path={["run_cap"]} usual={current.scalar(["run_cap"])} />
          <TextField
            label="Time budget"
            path={["time_budget"]}
            usual={current.scalar(["time_budget"])}
          />
        </div>
        <Ablations ablations={ablations} />
        <div className="stack tight">
          <span className="hint">Values and variants are added to those that it has.</span>
          <YamlEditor rows={6} placeholder={example} />
        </div>
      </EditorContext>
      <Problem error={refusal} />
      <Warnings warnings={preview?.warnings} />
      <JobCount preview={preview} otherwise="Only what is new will run." />
    </Dialog>
  );
}
