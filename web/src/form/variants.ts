import type { Settings } from "@/api/schema";
import { splitList } from "@/ui/inputs";
import type { Draft } from "./draft";

/** The first variant is the baseline, so the unchanged model goes in before any other. */
export function withBaseline(draft: Draft): Draft {
  return draft.keys(["variants"]).length === 0 ? draft.with(["variants", "full"], {}) : draft;
}

export function unusedName(draft: Draft): string {
  let number = 1;
  while (draft.has(["variants", `variant-${number}`])) {
    number += 1;
  }
  return `variant-${number}`;
}

export function writeOverrides(overrides: Settings): string {
  return Object.entries(overrides)
    .map(([name, value]) => `${name}: ${String(value)}`)
    .join(", ");
}

export function readOverrides(text: string): Record<string, string> {
  return Object.fromEntries(
    splitList(text).map((item) => {
      const [name = "", ...value] = item.split(/[:=]/);
      return [name.trim(), value.join(":").trim()];
    }),
  );
}
