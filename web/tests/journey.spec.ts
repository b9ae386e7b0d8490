import { expect } from "@playwright/test";
import type { Report } from "@/api/schema";
import {
  button,
  downloaded,
  expectAccessible,
  heading,
  link,
  rowsOf,
  sampleFile,
  stateOf,
  test,
} from "./fixtures";

test("from signing in to a table for the paper, while a colleague watches", async ({
  service,
  visit,
}) => {
  const page = await visit(await service.linkFor("author", "member"));
  const colleague = await visit(await service.linkFor("colleague", "viewer"));
  await expect(heading(page)).toHaveText("Home");
  expect(page.url()).not.toContain("token");

  await test.step("upload a dataset", async () => {
    await link(page, "Datasets").click();
    await button(page, "Upload a dataset").click();
    await page.getByLabel("File").setInputFiles(sampleFile);
    await button(page, "Check it first").click();
    await expect(page.getByRole("dialog")).toContainText("Labels: anger");
    await expectAccessible(page);
    await button(page, "Upload").click();
    await expect(heading(page)).toHaveText("sample");
  });

  await test.step("fill in the form", async () => {
    await link(page, "New sweep").click();
    await page.getByLabel("Name", { exact: true }).fill("first-try");
    const settings = {
      "encoder.name": "ngrams",
      "encoder.dim": "32",
      hidden_size: "16",
      epochs: "4",
    };
    for (const [name, value] of Object.entries(settings)) {
      await page.getByLabel(name, { exact: true }).fill(value);
    }
    await page.getByLabel("Mode of lr").getByLabel("List").check();
    await page.getByLabel("lr", { exact: true }).fill("1e-3, 1e-2");
    await page.getByRole("checkbox", { name: "softmax" }).check();
    await page.getByLabel("Seeds").fill("2");
    await page.getByLabel("Dataset").selectOption("sample");
    await expect(page.getByText("8 jobs")).toBeVisible();
    await expect(page.getByLabel("Sweep file")).toHaveValue(/lr: {values: \[1e-3, 1e-2\]}/);
    await expectAccessible(page);
    await button(page, "Submit").click();
  });

  await test.step("both watch it finish, and neither reloads", async () => {
    await link(colleague, "first-try").first().click();
    for (const watcher of [page, colleague]) {
      await expect(stateOf(watcher)).toHaveText("succeeded", { timeout: 240_000 });
      await expect(watcher.getByText("8 of 8")).toBeVisible();
      await expect(watcher.getByTitle(/^Job \d+, succeeded$/)).toHaveCount(8);
      await expect(rowsOf(watcher, "Leaderboard").filter({ hasText: "±" })).toHaveCount(4);
      await expect(watcher.locator(".recharts-line-curve")).toHaveCount(3 * 4);
    }
    await expect(rowsOf(colleague, "Leaderboard")).toHaveText(
      await rowsOf(page, "Leaderboard").allTextContents(),
    );
    await expect(button(colleague, "Extend")).toBeHidden();
  });

  await test.step("compare two jobs", async () => {
    for (const variant of ["full", "softmax"]) {
      await rowsOf(page, "Leaderboard")
        .filter({ hasText: variant })
        .first()
        .getByRole("checkbox")
        .click();
    }
    await link(page, "Compare 2").click();
    await expect(rowsOf(page, "Settings").filter({ hasText: "decoder" })).toHaveText(
      "decoderskipcrfsoftmax",
    );
    await expect(page.locator(".recharts-line-curve")).toHaveCount(3 * 2);
    await page.goBack();
  });

  await test.step("export the table", async () => {
    await link(page, "Ablation").click();
    const { rows } = await service.call<Report>("GET", "sweeps/first-try/report");
    const means = rows.map(({ mean }) => (Number(mean) * 100).toFixed(2));
    await expect(rowsOf(page, "Variants")).toContainText(means);
    const latex = await downloaded(link(page, "LaTeX"));
    for (const part of ["\\toprule", "softmax", ...means]) {
      expect(latex).toContain(part);
    }
    expect(await downloaded(link(page, "CSV"))).toContain("softmax");
  });
});
