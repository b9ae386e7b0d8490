import { Plus, X } from "lucide-react";
import { useId, useState } from "react";
import type { ModelSpec } from "@/api/schema";
import { Button, IconButton } from "@/ui/Button";
import { TextInput } from "@/ui/inputs";
import { Card } from "@/ui/Page";
import { Ablations } from "./Ablations";
import { useEditor } from "./editor";
import { readOverrides, unusedName, withBaseline, writeOverrides } from "./variants";

export function VariantsCard({ model }: { model?: ModelSpec }) {
  const { draft, edit } = useEditor();
  const names = draft.keys(["variants"]);
  return (
    <Card
      title="Variants"
      hint="Each is compared with the first."
      actions={
        <Button
          icon={Plus}
          onClick={() => edit(withBaseline(draft).with(["variants", unusedName(draft)], {}))}
        >
          Add a variant
        </Button>
      }
    >
      <Ablations ablations={model?.ablations ?? []} prepare={withBaseline} />
      {names.length > 0 && (
        <div className="stack tight">
          {names.map((name, index) => (
            <VariantRow key={index} name={name} number={index + 1} />
          ))}
        </div>
      )}
    </Card>
  );
}

function VariantRow({ name, number }: { name: string; number: number }) {
  const { draft, edit, errorAt } = useEditor();
  const note = useId();
  const [isTaken, setTaken] = useState(false);
  const path = ["variants", name];
  const error = isTaken ? "Another variant has that name." : errorAt(path);
  const rename = (wanted: string) => {
    const clashes = wanted !== name && draft.has(["variants", wanted]);
    setTaken(clashes);
    if (!clashes && wanted !== "") {
      edit(draft.renamed(path, wanted));
    }
  };
  return (
    <div className="variant">
      <TextInput
        aria-label={`Name of variant ${number}`}
        value={name}
        onChange={rename}
        onBlur={() => setTaken(false)}
      />
      <TextInput
        className="mono"
        aria-label={`Settings of variant ${number}`}
        aria-describedby={note}
        aria-invalid={error !== undefined}
        placeholder={number === 1 ? "the baseline" : "setting: value, setting: value"}
        value={writeOverrides(draft.flat(path))}
        onChange={(text) => edit(draft.with(path, readOverrides(text)))}
      />
      <IconButton icon={X} label={`Remove ${name}`} onClick={() => edit(draft.without(path))} />
      <span id={note} className="field-error">
        {error}
      </span>
    </div>
  );
}
