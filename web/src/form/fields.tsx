// Controls that are bound to one key of the draft.

import { useId } from "react";
import { Field, Select, splitList, TextInput } from "@/ui/inputs";
import type { Draft, Path } from "./draft";
import { useEditor } from "./editor";

interface Bound {
  label: string;
  path: Path;
  hint?: string;
  /** What holds if the key is left out. */
  usual?: string;
}

export function TextField({
  label,
  path,
  hint,
  usual,
  suggestions,
}: Bound & { suggestions?: string[] }) {
  const { draft, edit, errorAt } = useEditor();
  const list = useId();
  return (
    <Field label={label} hint={hint} error={errorAt(path)}>
      {(control) => (
        <>
          <TextInput
            {...control}
            list={suggestions && list}
            placeholder={usual}
            value={draft.scalar(path)}
            onChange={(text) => edit(draft.with(path, text))}
          />
          <Suggestions id={list} values={suggestions} />
        </>
      )}
    </Field>
  );
}

export function Suggestions({ id, values }: { id: string; values?: string[] }) {
  return (
    <datalist id={id}>
      {values?.map((value) => (
        <option key={value} value={value} />
      ))}
    </datalist>
  );
}

interface ChoiceProps extends Bound {
  options: readonly string[];
  describe?: (option: string) => string;
  /** What else has to change with it. */
  also?: (draft: Draft, chosen: string) => Draft;
}

export function ChoiceField({
  label,
  path,
  hint,
  usual,
  options,
  describe,
  also = (draft) => draft,
}: ChoiceProps) {
  const { draft, edit, errorAt } = useEditor();
  return (
    <Field label={label} hint={hint} error={errorAt(path)}>
      {(control) => (
        <Select
          {...control}
          options={options}
          describe={describe}
          none={usual}
          value={draft.scalar(path)}
          onChange={(chosen) => edit(also(draft.with(path, chosen), chosen))}
        />
      )}
    </Field>
  );
}

export function SeedsField({ usual }: { usual: string }) {
  const { draft, edit, errorAt } = useEditor();
  const path = ["seeds"];
  // A list of one keeps its comma, or it would read as a count.
  const listed = draft
    .list(path)
    ?.join(", ")
    .replace(/^[^,]*$/, "$&,");
  return (
    <Field label="Seeds" hint="A count, or a list such as 7, 11." error={errorAt(path)}>
      {(control) => (
        <TextInput
          {...control}
          placeholder={usual}
          value={listed ?? draft.scalar(path)}
          onChange={(text) =>
            edit(draft.with(path, text.includes(",") ? splitList(text) : text.trim()))
          }
        />
      )}
    </Field>
  );
}
