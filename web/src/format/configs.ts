import { groupBy, uniq } from "es-toolkit";
import type { Job, Settings } from "@/api/schema";
import { brief } from "./numbers";

interface Config {
  variant: string | null;
  settings: Settings;
}

/** The settings that take more than one value within a variant. */
export function searchedSettings(configs: Config[]): string[] {
  const variants = Object.values(groupBy(configs, ({ variant }) => variant ?? ""));
  const differs = (name: string) =>
    variants.some((own) => uniq(own.flatMap(({ settings }) => settings[name] ?? [])).length > 1);
  return uniq(configs.flatMap(({ settings }) => Object.keys(settings)))
    .filter(differs)
    .sort();
}

export function describeSettings(settings: Settings, names: string[]): string {
  return names
    .filter((name) => name in settings)
    .map((name) => `${name} ${brief(settings[name])}`)
    .join(", ");
}

/** Short names that tell configs apart: the variant, and what differs within it. */
export function configNames(configs: Config[]): string[] {
  const hasVariants = uniq(configs.map(({ variant }) => variant)).length > 1;
  const searched = searchedSettings(configs);
  return configs.map(({ variant, settings }) => {
    const own = describeSettings(settings, searched);
    return [(hasVariants || !own) && variant, own].filter(Boolean).join(" · ");
  });
}

/** A sweep without variants has one called `default`, and the model's name says more. */
export function variantName({ variant, model }: Pick<Job, "variant" | "model">): string {
  return (variant === "default" ? model : variant) ?? "default";
}

export function jobName(job: Job): string {
  return (
    job.name ?? (job.kind === "encode" ? "encode" : `${variantName(job)} · seed ${job.seed ?? 0}`)
  );
}
