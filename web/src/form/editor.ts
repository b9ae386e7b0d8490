import { createContext, use } from "react";
import { Refusal } from "@/api/client";
import { Draft, type Path } from "./draft";

interface Editor {
  draft: Draft;
  edit: (draft: Draft) => void;
  /** Why the scheduler would refuse the draft. */
  refusal: unknown;
}

export const EditorContext = createContext<Editor>({
  draft: new Draft(""),
  edit: () => undefined,
  refusal: null,
});

export function useEditor() {
  const { draft, edit, refusal } = use(EditorContext);
  return {
    draft,
    edit,
    /** The refusal, less its place in the file, if it is of one of these keys or of one below. */
    errorAt: (...paths: Path[]) => {
      if (!(refusal instanceof Refusal) || refusal.field === undefined) {
        return undefined;
      }
      const { field, message } = refusal;
      return paths.some((path) => `${field}.`.startsWith(`${path.join(".")}.`))
        ? message.split(`: ${field}: `).at(-1)
        : undefined;
    },
  };
}
