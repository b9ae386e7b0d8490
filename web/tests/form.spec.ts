import { expect } from "@playwright/test";
import type { ModelSpec } from "@/api/schema";
import { button, heading, link, stateOf, test } from "./fixtures";

const file = `dataset: talk
model: emotionic
program: train.py # from W&B
settings:
  encoder: {name: ngrams}
parameters:
  lr: {values: [1e-4, 1e-3]}
`;

test("the form follows pasted YAML, puts an error beside its field, and outlasts a reload", async ({
  admin: page,
  expectedErrors,
}) => {
  expectedErrors.push(/status of 4\d\d.*dry_run=true/);
  await link(page, "New sweep").click();
  const yaml = page.getByLabel("Sweep file");
  await yaml.fill(file);
  await expect(page.getByLabel("lr", { exact: true })).toHaveValue("1e-4, 1e-3");
  await expect(page.getByText("2 jobs")).toBeVisible();
  await expect(page.getByText(/program: ignored/)).toBeVisible();

  const dropout = page.getByLabel("dropout", { exact: true });
  await dropout.fill("7");
  await expect(dropout).toHaveAccessibleDescription("must be from 0 to 0.99, not 7");
  await dropout.fill("");
  await expect(yaml).toHaveValue(file);

  await page.getByLabel("Mode of dropout").getByLabel("Range").check();
  await page.getByLabel("Most configs").fill("5");
  await expect(page.getByText("5 jobs")).toBeVisible();
  await expect(page).toHaveURL(/run_cap/);
  await page.reload();
  await expect(page.getByLabel("max of dropout")).toHaveValue("0.45");

  await yaml.fill("a: [");
  await expect(yaml).toHaveAccessibleDescription(/line 1/);
  await expect(page.getByLabel("Seeds")).toBeDisabled();
});

test("each of the API's presets is on offer, and shows its values", async ({
  service,
  admin: page,
}) => {
  const models = await service.call<ModelSpec[]>("GET", "models");
  const { presets = {}, settings = [] } = models.find(({ name }) => name === "emotionic") ?? {};
  const sizes = settings.filter(({ name }) => name === "batch_size" || name === "hidden_size");
  expect(presets).toHaveProperty("meld");
  expect(sizes).toHaveLength(2);
  await link(page, "New sweep").click();
  for (const [preset, values] of Object.entries(presets)) {
    await page.getByLabel("Preset", { exact: true }).selectOption(preset);
    await expect(page.getByLabel("Sweep file")).toHaveValue(new RegExp(`^preset: ${preset}$`, "m"));
    for (const { name, default: fallback } of sizes) {
      const usual = String(values[name] ?? fallback);
      await expect(page.getByLabel(name, { exact: true })).toHaveAttribute("placeholder", usual);
    }
  }
});

test("a clone of a sweep is submitted, extended, archived and deleted", async ({
  ablation,
  admin: page,
  expectedErrors,
}) => {
  // A poll may cross the deletion.
  expectedErrors.push(/status of 404.*\/sweeps\//);
  await page.goto(`/sweeps/${ablation.id}`);
  await link(page, "Clone").click();
  await expect(page.getByText("8 jobs")).toBeVisible();
  await page.getByLabel("Name", { exact: true }).fill("clone");
  await button(page, "Remove softmax").click();
  await page.getByLabel("Seeds").fill("1");
  await button(page, "Submit").click();
  await expect(heading(page)).toHaveText("clone");
  await expect(page.getByText("2 of 2")).toBeVisible();

  await button(page, "Extend").click();
  const dialog = page.getByRole("dialog");
  await dialog.getByLabel("Seeds").fill("2");
  await expect(dialog).toContainText("2 jobs");
  await dialog.getByRole("button", { name: "Extend" }).click();
  await expect(page.getByText("4 of 4")).toBeVisible();
  await expect(stateOf(page)).toHaveText("succeeded");

  await button(page, "Archive").click();
  await expect(button(page, "Unarchive")).toBeVisible();
  await page.goto("/sweeps?archived=true");
  await link(page, "clone").click();
  await button(page, "Delete").click();
  await button(page, "Delete for good").click();
  await expect(heading(page)).toHaveText("Sweeps");
  await page.goto("/sweeps?archived=true");
  await expect(page.getByText("No sweep matches")).toBeVisible();
});
