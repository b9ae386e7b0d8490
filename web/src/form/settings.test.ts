import { expect, test } from "vitest";
import type { ModelSpec, SettingSpec } from "@/api/schema";
import { Draft } from "./draft";
import { modeOf, relevantSettings, straySettings, valuesOf, withMode } from "./settings";
import { usualValues } from "./usual";

const spec = (name: string, rest: Partial<SettingSpec> = {}): SettingSpec => ({
  name,
  type: "real",
  default: 0.001,
  help: "",
  unless: [],
  ...rest,
});
const lr = spec("encoder.lr");
const decoder = spec("decoder", { type: "choice", default: "crf" });
const crfRate = spec("crf_lr", { applies: { setting: "decoder", values: ["crf"] } });
const encoder = spec("encoder.name", { type: "encoder", default: "roberta-large" });
const model: ModelSpec = {
  name: "m",
  settings: [encoder, spec("encoder.dim"), lr, decoder, crfRate],
  presets: {
    plain: { decoder: "softmax" },
    crf: {},
    small: { "encoder.name": "roberta-base", "encoder.lr": 2e-5 },
  },
  ablations: [],
};

test.each([
  ["settings: {encoder.lr: 2}", "fixed", ["2"]],
  ["settings: {encoder: {lr: 2}}", "fixed", ["2"]],
  ["parameters: {encoder.lr: {value: 2}}", "fixed", ["2"]],
  ["parameters: {encoder: {parameters: {lr: {values: [2, 3]}}}}", "list", ["2", "3"]],
  ["parameters: {encoder.lr: {min: 2, max: 3}}", "range", []],
])("%s is read, and a change of mode leaves no trace of it", (text, mode, values) => {
  const draft = new Draft(text);
  expect([modeOf(draft, lr.name), valuesOf(draft, lr.name, "")]).toEqual([mode, values]);
  expect(straySettings(draft, model)).toEqual([]);
  expect(withMode(draft, lr, "2", "list").text).toBe("parameters:\n  encoder.lr: {values: [2]}\n");
});

test("a rate's range is logarithmic, and is searched at random", () => {
  const { text } = withMode(new Draft(""), lr, "0.001", "range");
  expect(text).toContain("encoder.lr: {distribution: log_uniform_values, min: 1e-4, max: 0.01}\n");
  expect(text).toContain("method: random\n");
});

test.each([
  ["", true],
  ["settings: {decoder: softmax}", false],
  ["settings: {decoder: softmax, crf_lr: 1}", true],
  ["settings: {decoder: softmax}\nvariants: {a: {decoder: crf}}", true],
  ["parameters: {decoder: {values: [softmax, crf]}}", true],
  ["preset: plain", false],
  ["preset: plain\nvariants: {a: {preset: crf}}", true],
  ["settings: {decoder: softmax}\nvariants: {a: {preset: crf}}", false],
])("with %j, whether crf_lr is shown is %s", (text, isShown) => {
  const shown = relevantSettings(new Draft(text), model, usualValues(model, false));
  expect(shown.includes(crfRate)).toBe(isShown);
});

test("a preset comes before the dataset's vectors, and they before the default", () => {
  const usual = usualValues(model, true);
  expect([usual(encoder, "small"), usual(lr, "small")]).toEqual(["roberta-base", "2e-5"]);
  expect([usual(encoder, "plain"), usual(lr, "plain")]).toEqual(["imported", "1e-3"]);
  expect(usualValues(model, false)(encoder, "")).toBe("roberta-large");
});
