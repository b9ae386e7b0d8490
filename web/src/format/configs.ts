import { uniq } from "es-toolkit";
import type { Job, Settings } from "@/api/schema";
import { setting } from "./numbers";

/** The settings that take more than one value. A config that lacks one does not count for it. */
export function differing(configs: { settings: Settings }[]): string[] {
  const names = uniq(configs.flatMap(({ settings }) => Object.keys(settings))).sort();
  return names.filter(
    (name) => uniq(configs.flatMap(({ settings }) => settings[name] ?? [])).length > 1,
  );
}

export function describeSettings(settings: Settings, names: string[]): string {
  return names
    .filter((name) => name in settings)
    .map((name) => `${name} ${setting(settings[name])}`)
    .join(", ");
}

/** Short names that tell configs apart: the variant, and what differs within it. */
export function configNames(configs: { variant: string | null; settings: Settings }[]): string[] {
  const hasVariants = uniq(configs.map(({ variant }) => variant)).length > 1;
  return configs.map(({ variant, settings }) => {
    const own = describeSettings(
      settings,
      differing(configs.filter((other) => other.variant === variant)),
    );
    return [(hasVariants || !own) && variant, own].filter(Boolean).join(" · ");
  });
}

export function jobName({ kind, name, variant, seed }: Job): string {
  return name ?? (kind === "encode" ? "encode" : `${variant ?? "default"} · seed ${seed ?? 0}`);
}
