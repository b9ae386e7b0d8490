import { useId } from "react";
import { Draft } from "./draft";
import { useEditor } from "./editor";

export function YamlEditor({ rows, placeholder }: { rows: number; placeholder?: string }) {
  const { draft, edit } = useEditor();
  const note = useId();
  return (
    <div className="field">
      <textarea
        className="mono"
        aria-label="Sweep file"
        aria-describedby={note}
        aria-invalid={draft.error !== undefined}
        rows={rows}
        wrap="off"
        spellCheck={false}
        placeholder={placeholder}
        value={draft.text}
        onChange={({ target }) => edit(new Draft(target.value))}
      />
      <span id={note} className="field-error">
        {draft.error}
      </span>
    </div>
  );
}
