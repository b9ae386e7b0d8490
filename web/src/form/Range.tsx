import { difference } from "es-toolkit";
import type { AriaAttributes } from "react";
import type { Parameter } from "@/api/schema";
import { Select, TextInput } from "@/ui/inputs";
import { useEditor } from "./editor";
import { placesOf } from "./settings";

type Distribution = Exclude<
  Parameter["distribution"],
  "constant" | `categorical${string}` | undefined
>;

const ends = ["min", "max"];
const bell = ["mu", "sigma"];

const distributions: Record<string, string[]> = {
  uniform: ends,
  log_uniform_values: ends,
  int_uniform: ends,
  q_uniform: [...ends, "q"],
  q_log_uniform_values: [...ends, "q"],
  inv_log_uniform_values: ends,
  normal: bell,
  q_normal: [...bell, "q"],
  log_normal: bell,
  q_log_normal: [...bell, "q"],
  beta: ["a", "b"],
  q_beta: ["a", "b", "q"],
  log_uniform: ends,
  q_log_uniform: [...ends, "q"],
  inv_log_uniform: ends,
} satisfies Record<Distribution, string[]>;

/** A distribution, and the numbers that it takes. */
export function Range({ name, control }: { name: string; control: AriaAttributes }) {
  const { draft, edit } = useEditor();
  const at = (key: string) => [...placesOf(draft, name).searched, key];
  const distribution = draft.scalar(at("distribution"));
  const keys = distributions[distribution] ?? ends;
  const choose = (chosen: string) => {
    const unused = difference(keys, distributions[chosen] ?? ends);
    edit(
      unused.reduce((rest, key) => rest.without(at(key)), draft.with(at("distribution"), chosen)),
    );
  };
  return (
    <>
      <Select
        aria-label={`Distribution of ${name}`}
        options={Object.keys(distributions)}
        none="by the setting's type"
        value={distribution}
        onChange={choose}
      />
      <div className="row tight">
        {keys.map((key) => (
          <label key={key} className="row tight hint">
            {key}
            <TextInput
              {...control}
              aria-label={`${key} of ${name}`}
              value={draft.scalar(at(key))}
              onChange={(text) => edit(draft.with(at(key), text.trim()))}
            />
          </label>
        ))}
      </div>
    </>
  );
}
