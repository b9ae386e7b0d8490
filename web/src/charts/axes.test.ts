import * as fc from "fast-check";
import { expect, test } from "vitest";
import { settingAxis } from "./axes";

test("an axis holds every value, and keeps numbers in their order", async () => {
  const number = fc.integer({ min: -1000, max: 1e7 }).map((whole) => whole / 1e4);
  const values = fc.array(
    fc.oneof({ arbitrary: number, weight: 20 }, fc.constantFrom("all", undefined)),
    { maxLength: 30 },
  );
  await fc.assert(
    fc.property(values, (data) => {
      const { place } = settingAxis("lr", data);
      const places = data
        .filter((value) => typeof value === "number")
        .sort((a, b) => a - b)
        .map(place);
      expect(places).toEqual(places.toSorted((a, b) => a - b));
      expect(data.map(place).filter((share) => !(share >= 0 && share <= 1))).toEqual([]);
    }),
    { seed: 1 },
  );
});
