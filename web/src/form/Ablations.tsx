import { mapValues } from "es-toolkit";
import type { ModelSpec } from "@/api/schema";
import { Check } from "@/ui/inputs";
import type { Draft } from "./draft";
import { useEditor } from "./editor";
import { writeOverrides } from "./variants";

interface AblationsProps {
  ablations: ModelSpec["ablations"];
  /** What has to be in the draft before one is added. */
  prepare?: (draft: Draft) => Draft;
}

/** A tick box for each, which adds it as a variant. */
export function Ablations({ ablations, prepare = (draft) => draft }: AblationsProps) {
  const { draft, edit } = useEditor();
  return (
    ablations.length > 0 && (
      <fieldset className="ablations">
        <legend className="hint">The paper's ablations</legend>
        {ablations.map(({ name, settings }) => {
          const path = ["variants", name];
          const tick = (isTicked: boolean) =>
            edit(
              isTicked
                ? prepare(draft).with(path, mapValues(settings, String))
                : draft.without(path),
            );
          return (
            <Check
              key={name}
              title={writeOverrides(settings)}
              checked={draft.has(path)}
              onChange={tick}
            >
              {name}
            </Check>
          );
        })}
      </fieldset>
    )
  );
}
