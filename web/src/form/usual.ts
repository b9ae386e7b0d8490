// What the scheduler will make of a setting that the sweep file leaves out.

import type { ModelSpec, SettingSpec } from "@/api/schema";
import { exact } from "@/format/numbers";

export const encoderName = "encoder.name";

export type Usual = (setting: SettingSpec, preset: string) => string;

/** Only a model with `encoder.dim` reads features, which need not come from a RoBERTa. */
export function builtInEncoders(model: ModelSpec, hasVectors: boolean): string[] {
  const readsFeatures = model.settings.some(({ name }) => name === "encoder.dim");
  return readsFeatures ? ["ngrams", ...(hasVectors ? ["imported"] : [])] : [];
}

/** The preset's value, or else the dataset's own vectors as the encoder, or else the default. */
export function usualValues(model: ModelSpec, hasVectors: boolean): Usual {
  const imports = builtInEncoders(model, hasVectors).includes("imported");
  return ({ name, default: fallback }, preset) =>
    exact(
      model.presets[preset]?.[name] ?? (name === encoderName && imports ? "imported" : fallback),
    );
}
