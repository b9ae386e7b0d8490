import { expect, type Locator } from "@playwright/test";
import { button, downloaded, expectAccessible, link, markup, rowsOf, test } from "./fixtures";

test("every page is accessible, fits a phone, and shows users' text as text", async ({
  service,
  ablation,
  admin: page,
}) => {
  const sweep = `sweeps/${ablation.id}`;
  const [one = 0, other = 0] = ablation.jobs.map(({ id }) => id);
  for (const subject of [sweep, `jobs/${one}`]) {
    await service.call("PATCH", subject, { note: markup, tags: [markup], starred: true });
  }
  // Each with what it must show.
  const pages = {
    "": markup,
    [`sweeps?tag=${encodeURIComponent(markup)}`]: "Jobs with this tag",
    [sweep]: "validation loss",
    [`${sweep}/ablation`]: "F1 by class",
    [`${sweep}/search`]: "Best within the handles",
    [`${sweep}/jobs`]: markup,
    [`${sweep}/file`]: "keep_weights",
    [`jobs/${one}`]: "Confusion matrix",
    [`jobs/${one}/log`]: "Attempt 1",
    [`jobs/${one}/provenance`]: "hidden_size: 16",
    [`compare?job=${one}&job=${other}`]: "Test F1 by class",
    [`compare/dialogues?job=${one}&job=${other}&gold=joy`]: markup,
    projects: "Open to all users",
    [`projects/${encodeURIComponent(markup)}`]: markup,
    datasets: "talk",
    "datasets/talk": "ablation",
    "datasets/talk/description": "Commonest label",
    cluster: "Memory reserved",
    team: "Tokens",
    "reference?open=submit_sweep": "Idempotency-Key",
    nowhere: "There is no page",
  };
  for (const [address, shown] of Object.entries(pages)) {
    await test.step(`/${address}`, async () => {
      await page.setViewportSize({ width: 1440, height: 900 });
      await page.goto(`/${address}`);
      await expect(page.getByRole("main")).toContainText(shown);
      await expectAccessible(page);
      await expect(page.locator("#planted, b")).toHaveCount(0);
      await page.setViewportSize({ width: 390, height: 800 });
      await expect.poll(() => page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
    });
  }
});

test("a link restores a leaderboard's order, filters, ticks and charts", async ({
  ablation,
  admin: page,
}) => {
  await page.goto(`/sweeps/${ablation.id}`);
  await page.getByLabel("Variant", { exact: true }).selectOption("softmax");
  const byRate = page.getByRole("button", { name: "lr", exact: true });
  await byRate.click();
  await byRate.click();
  const expected = [/softmax.*0\.02$/, /softmax.*2e-3$/];
  await expect(rowsOf(page, "Leaderboard")).toHaveText(expected);
  await rowsOf(page, "Leaderboard").last().getByRole("checkbox").click();
  await page.getByLabel("Metric of chart 2").selectOption("validation.accuracy");

  const again = await page.context().newPage();
  await again.goto(page.url());
  await expect(rowsOf(again, "Leaderboard")).toHaveText(expected);
  await expect(rowsOf(again, "Leaderboard").last().getByRole("checkbox")).toBeChecked();
  await expect(again.getByLabel("Metric of chart 2")).toHaveValue("validation.accuracy");
  await expect(again.locator(".recharts-line-curve")).toHaveCount(3);

  await again.getByLabel("Where").fill("lr < 1e-2");
  await expect(rowsOf(again, "Leaderboard")).toHaveText(expected.slice(1));
  await expect(again.getByRole("button", { name: /^test/ })).toHaveCount(0);
});

test("a job gives its model and log, and the utterances of a confusion matrix's cell", async ({
  ablation,
  admin: page,
}) => {
  await page.goto(`/jobs/${ablation.jobs[0]?.id ?? 0}`);
  expect(await downloaded(link(page, "Download the model"))).toContain("model.json");
  await link(page, "Log").click();
  expect(await downloaded(button(page, "Download all"))).toContain("epoch 3/3");
  await page.goBack();

  const cell = page
    .getByLabel("Confusion matrix")
    .getByRole("link", { name: /^[1-9]/ })
    .first();
  const [, gold = "", predicted = "", count = ""] =
    /(\w+) taken for (\w+): (\d+)/.exec((await cell.getAttribute("title")) ?? "") ?? [];
  await cell.click();
  await expect(page.getByText(new RegExp(`^${count} utterances? in`))).toBeVisible();
  await expect(page.locator("tr.marked").first()).toHaveText(new RegExp(gold + predicted));
});

test("the keyboard opens a sweep, writes a note, reads a curve and narrows an axis", async ({
  ablation,
  admin: page,
}) => {
  const tabTo = async (target: Locator) => {
    await expect(target).toBeVisible();
    while (!(await target.evaluate((element) => element === document.activeElement))) {
      await page.keyboard.press("Tab");
    }
  };
  const press = async (target: Locator, ...keys: string[]) => {
    await tabTo(target);
    for (const key of keys) {
      await page.keyboard.press(key);
    }
  };
  await press(link(page, "Skip to the content"), "Enter");
  await press(link(page, ablation.name).first(), "Enter");

  const annotate = page.getByRole("button", { name: "Note and tags" });
  await press(annotate, "Enter");
  await page.keyboard.insertText("by keyboard");
  await press(page.getByRole("button", { name: "Save" }), "Enter");
  await expect(page.locator(".note")).toContainText("by keyboard");
  await expect(annotate).toBeFocused();

  await press(page.getByRole("application").first(), "ArrowRight");
  await expect(page.getByText("Epoch 2")).toBeVisible();

  await press(link(page, "Search"), "Enter");
  await expect(rowsOf(page, "Configs within the handles")).toHaveCount(4);
  await press(page.getByLabel("Lowest lr"), "PageUp", "PageUp", "PageUp");
  await expect(rowsOf(page, "Configs within the handles")).toHaveText([/0\.02$/, /0\.02$/]);
});
