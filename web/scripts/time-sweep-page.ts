// time-sweep-page.ts SIGN_IN_LINK SWEEP
// Times a sweep's page from an empty cache, until its leaderboard and its curves are drawn.

import { chromium } from "@playwright/test";
import { median } from "es-toolkit";

const [link = "", sweep = ""] = process.argv.slice(2);
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM });

const first = await browser.newPage();
await first.goto(link);
await first.getByRole("heading", { name: "Home" }).waitFor();
const storageState = await first.context().storageState();
await first.close();

const parts = { leaderboard: "table[aria-label=Leaderboard] tbody tr", curves: ".recharts-line" };
const runs: number[][] = [];
while (runs.length < 7) {
  const page = await browser.newPage({ storageState });
  await page.goto(new URL(`/sweeps/${sweep}`, link).href, { waitUntil: "commit" });
  const times = Object.values(parts).map(async (selector) => {
    const time = await page.waitForFunction(
      (wanted) => document.querySelector(wanted) && performance.now(),
      selector,
    );
    return Number(await time.jsonValue());
  });
  runs.push(await Promise.all(times));
  await page.close();
}
await browser.close();

Object.keys(parts).forEach((name, index) => {
  const times = runs.map((run) => Math.round(run[index] ?? NaN));
  console.log(`${name}: median ${median(times)} ms, worst ${Math.max(...times)} ms`);
});
