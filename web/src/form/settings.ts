// How a setting is spelled in a sweep file: fixed under `settings`, or searched under `parameters`.

import type { Condition, ModelSpec, SettingSpec } from "@/api/schema";
import { brief } from "@/format/numbers";
import type { Draft, Path, Value } from "./draft";
import type { Usual } from "./usual";

type Mode = "fixed" | "list" | "range";

/** `encoder.dim` may be written inside a group `encoder`. It is edited where it is. */
export function placesOf(draft: Draft, name: string): { fixed: Path; searched: Path } {
  const parts = name.split(".");
  const fixed = ["settings", ...parts];
  const searched = parts.flatMap((part) => ["parameters", part]);
  return {
    fixed: draft.has(fixed) ? fixed : ["settings", name],
    searched: draft.has(searched) ? searched : ["parameters", name],
  };
}

export function isMentioned(draft: Draft, name: string): boolean {
  return Object.values(placesOf(draft, name)).some((path) => draft.has(path));
}

export function modeOf(draft: Draft, name: string): Mode {
  const { searched } = placesOf(draft, name);
  if (draft.has([...searched, "values"])) {
    return "list";
  }
  return draft.has(searched) && !draft.has([...searched, "value"]) ? "range" : "fixed";
}

/** Where a fixed setting's value is, or would go. */
export function fixedPath(draft: Draft, name: string): Path {
  const { fixed, searched } = placesOf(draft, name);
  return draft.has([...searched, "value"]) ? [...searched, "value"] : fixed;
}

export function withoutSetting(draft: Draft, name: string): Draft {
  const { fixed, searched } = placesOf(draft, name);
  return draft.without(fixed).without(searched);
}

/** The values that the file names for it, or else the usual one. A range names none. */
export function valuesOf(draft: Draft, name: string, usual: string): string[] {
  if (modeOf(draft, name) === "fixed") {
    return [draft.scalar(fixedPath(draft, name)) || usual];
  }
  return draft.list([...placesOf(draft, name).searched, "values"]) ?? [];
}

/** The new mode starts from the value that the setting had. */
export function withMode(draft: Draft, setting: SettingSpec, usual: string, mode: Mode): Draft {
  const value = valuesOf(draft, setting.name, usual)[0] ?? usual;
  const cleared = withoutSetting(draft, setting.name);
  if (mode === "fixed") {
    return value === usual ? cleared : cleared.with(["settings", setting.name], value);
  }
  const path = ["parameters", setting.name];
  if (mode === "list") {
    return cleared.with(path, { values: [value] });
  }
  const ranged = cleared.with(path, rangeAround(Number(value) || 0, setting));
  // A grid cannot take a range of real numbers.
  return setting.type === "real" && !draft.has(["method"])
    ? ranged.with(["method"], "random")
    : ranged;
}

function rangeAround(value: number, { type, min = -Infinity, max = Infinity }: SettingSpec): Value {
  const isWhole = type === "integer";
  const isRate = !isWhole && value > 0 && value < 0.01;
  const reach = Math.abs(value) / 2 || 1;
  const [low, high] = isRate ? [value / 10, value * 10] : [value - reach, value + reach];
  const end = (wanted: number) =>
    brief(Math.min(Math.max(isWhole ? Math.ceil(wanted) : wanted, min), max));
  const scale = isRate ? "log_uniform_values" : "uniform";
  return { distribution: isWhole ? "int_uniform" : scale, min: end(low), max: end(high) };
}

/** Those that matter to some config of the sweep, and those that the file mentions anyway. */
export function relevantSettings(draft: Draft, model: ModelSpec, usual: Usual) {
  const variants = draft.keys(["variants"]).map((name) => draft.flat(["variants", name]));
  const presets = [draft.scalar(["preset"]), ...variants.flatMap(({ preset }) => preset ?? [])];
  const possible = new Map<string, string[]>();
  const mayHold = ({ setting, values }: Condition) =>
    possible.get(setting)?.some((value) => values.includes(value));
  const mustHold = ({ setting, values }: Condition) =>
    mayHold({ setting, values }) && possible.get(setting)?.every((value) => values.includes(value));
  for (const setting of model.settings) {
    if ((!setting.applies || mayHold(setting.applies)) && !setting.unless.some(mustHold)) {
      const values = presets.flatMap((preset) =>
        valuesOf(draft, setting.name, usual(setting, preset)),
      );
      const overrides = variants.flatMap((variant) => variant[setting.name] ?? []);
      possible.set(setting.name, [...values, ...overrides]);
    }
  }
  return model.settings.filter(({ name }) => possible.has(name) || isMentioned(draft, name));
}

/** What the file sets or searches, but the model does not have. */
export function straySettings(draft: Draft, model: ModelSpec): string[] {
  const names = new Set([...Object.keys(draft.flat(["settings"])), ...draft.keys(["parameters"])]);
  return [...names].filter(
    (name) => !model.settings.some((setting) => `${setting.name}.`.startsWith(`${name}.`)),
  );
}
