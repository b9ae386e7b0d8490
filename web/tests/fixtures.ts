import { readFileSync } from "node:fs";
import { text } from "node:stream/consumers";
import { AxeBuilder } from "@axe-core/playwright";
import { test as base, expect, type Locator, type Page } from "@playwright/test";
import type { Job, Sweep } from "@/api/schema";
import { Service } from "./service";

export const sampleFile = "../examples/sample.csv";

/** Were this ever taken for markup, the page would have an element that tests look for. */
export const markup = "<img src=x id=planted><b>bold</b>";

interface Shared {
  /** It has the dataset `talk`: the sample, with markup in every utterance. */
  service: Service;
  /** A sweep that has ended: two variants, two rates and two seeds. */
  ablation: Sweep & { jobs: Job[] };
}

interface Own {
  /** Console errors that the test provokes. Any other fails it. */
  expectedErrors: RegExp[];
  /** Opens a link in a browser of its own, as a colleague would. */
  visit: (link: string) => Promise<Page>;
  /** Signed in, and at the home page. */
  admin: Page;
}

export const test = base.extend<Own, Shared>({
  service: [
    async ({}, use) => {
      const service = new Service();
      await service.start();
      const table = readFileSync(sampleFile, "utf8").replace(/^(\d+,\w+,"?)/gm, `$1${markup} `);
      await service.call("PUT", "datasets/talk?file=talk.csv", new Blob([table]));
      await use(service);
      await service.remove();
    },
    { scope: "worker" },
  ],

  ablation: [
    async ({ service }, use) => {
      const sweep = await service.submit({
        name: "ablation",
        project: "erc",
        description: markup,
        parameters: { lr: { values: [0.002, 0.02] } },
        variants: { full: {}, softmax: { decoder: "softmax" } },
        seeds: 2,
        keep_weights: "all",
      });
      await service.finish(sweep);
      const jobs = await service.call<Job[]>("GET", `jobs?sweep=${sweep.id}`);
      await use({ ...sweep, jobs: jobs.filter(({ kind }) => kind === "train") });
    },
    { scope: "worker" },
  ],

  expectedErrors: ({}, use) => use([]),

  visit: async ({ browser, service, expectedErrors }, use) => {
    const errors: string[] = [];
    await use(async (link) => {
      const context = await browser.newContext({ baseURL: service.url });
      context.on("weberror", (error) => errors.push(String(error.error())));
      context.on("console", (message) => {
        if (message.type() === "error") {
          errors.push(`${message.text()} ${message.location().url}`);
        }
      });
      const page = await context.newPage();
      await page.goto(link);
      return page;
    });
    await Promise.all(browser.contexts().map((context) => context.close()));
    expect(errors.filter((error) => !expectedErrors.some((form) => form.test(error)))).toEqual([]);
  },

  admin: async ({ service, visit }, use) => {
    const page = await visit(`/#token=${service.token}`);
    await expect(heading(page)).toHaveText("Home");
    await use(page);
  },
});

export function heading(page: Page) {
  return page.getByRole("heading", { level: 1 });
}

export function button(page: Page, name: string) {
  return page.getByRole("button", { name, exact: true });
}

export function link(page: Page, name: string) {
  return page.getByRole("link", { name, exact: true });
}

export function rowsOf(page: Page, table: string) {
  return page.getByRole("table", { name: table, exact: true }).locator("tbody tr");
}

export function stateOf(page: Page) {
  return page.locator("h1 ~ .state");
}

export async function downloaded(control: Locator): Promise<string> {
  const download = control.page().waitForEvent("download");
  await control.click();
  return text(await (await download).createReadStream());
}

/** No serious finding of axe. Of its rules, only contrast can differ between the themes. */
export async function expectAccessible(page: Page) {
  await expect(page.getByRole("status", { name: "Loading" })).toHaveCount(0);
  for (const colorScheme of ["dark", "light"] as const) {
    await page.emulateMedia({ colorScheme });
    const axe = new AxeBuilder({ page }).setLegacyMode().options({ resultTypes: ["violations"] });
    const { violations } = await (
      colorScheme === "dark" ? axe.withRules("color-contrast") : axe
    ).analyze();
    const findings = violations
      .filter(({ impact }) => impact === "serious" || impact === "critical")
      .flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
    expect(findings, `${page.url()} in ${colorScheme}`).toEqual([]);
  }
}
