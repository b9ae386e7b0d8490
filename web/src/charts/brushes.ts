import { useState } from "react";
import { useDebouncedCallback } from "use-debounce";
import { useView } from "@/app/view";

/** The part of an axis that is kept, in hundredths of its length. */
export type Brush = readonly [low: number, high: number];

/** They reach the address only when a drag rests, since browsers limit how often it may change. */
export function useBrushes(axes: string[]) {
  const view = useView();
  const keys = axes.map((name) => `in.${name}`);
  const [moved, setMoved] = useState<Record<string, Brush | readonly []>>({});
  const save = useDebouncedCallback(view.set, 200);
  const move = (changes: typeof moved) => {
    setMoved(changes);
    save(changes);
  };
  const brushes = keys.map((key): Brush => {
    const [low = 0, high = 100] = moved[key] ?? view.ids(key);
    return [low, high];
  });
  const isNarrowed = brushes.some(([low, high]) => high - low < 100);
  return {
    brushes,
    brush: (axis: number, brush: Brush) => move({ ...moved, [keys[axis] ?? ""]: brush }),
    reset: isNarrowed ? () => move(Object.fromEntries(keys.map((key) => [key, []]))) : undefined,
  };
}
