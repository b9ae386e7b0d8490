import * as fc from "fast-check";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { Draft } from "./draft";

fc.configureGlobal({ seed: 1, numRuns: 300 });

const awkward = fc.constantFrom(
  "null",
  "~",
  "007",
  "1e-5",
  "no",
  "a: b",
  "# x",
  " a ",
  "[",
  "a\n b\n",
);
const text = fc.oneof(
  awkward,
  fc.string({ minLength: 1, unit: "grapheme" }),
  fc.string({ minLength: 1 }),
);
const key = fc.stringMatching(/^[a-z0-9][a-z0-9_.-]{0,6}$/);
const value = fc.oneof(text, fc.array(text), fc.dictionary(key, text, { noNullPrototype: true }));
const file = fc.dictionary(key, value, { noNullPrototype: true });

const read = ({ text }: Draft): unknown => parse(text, { schema: "failsafe" }) ?? {};

test("a change reads back as it was made, and every other key stays", async () => {
  await fc.assert(
    fc.property(file, key, text, (before, name, chosen) => {
      const draft = new Draft(JSON.stringify(before)).with(["SETTINGS", name], chosen);
      expect(draft.scalar(["SETTINGS", name])).toBe(chosen);
      expect(read(draft)).toEqual({ ...before, SETTINGS: { [name]: chosen } });
      expect(read(draft.without(["SETTINGS", name]))).toEqual(before);
    }),
  );
});

test("comments, order and the spelling of numbers stay", () => {
  const spelled = "# Mine\nname: 007\nsettings:\n  lr: 1e-5 # tuned\n  epochs: 3\n";
  expect(new Draft(spelled).with(["settings", "lr"], "2e-5").text).toBe(
    spelled.replace("1e-5", "2e-5"),
  );
});

test("a change does not travel through an alias or a merge key", () => {
  const draft = new Draft("a: &shared {x: 1}\nb: *shared\nc: {<<: *shared, y: 2}");
  expect(read(draft.with(["a", "x"], "9"))).toEqual({
    a: { x: "9" },
    b: { x: "1" },
    c: { x: "1", y: "2" },
  });
});

test("a renamed variant keeps its place, so the baseline stays first", () => {
  const draft = new Draft("variants: {a: {}, b: {}}").renamed(["variants", "a"], "z");
  expect(draft.keys(["variants"])).toEqual(["z", "b"]);
});

test.each(["a: [", "- 1", "a: &a [*a]", "a: *missing", "a: 1\na: 2"])(
  "%j cannot be edited, and is not lost",
  (broken) => {
    const draft = new Draft(broken);
    expect(draft.error).toBeDefined();
    expect(draft.with(["name"], "x").text).toBe(broken);
  },
);
