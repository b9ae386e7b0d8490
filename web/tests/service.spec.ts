import { expect } from "@playwright/test";
import { button, expectAccessible, heading, link, markup, rowsOf, stateOf, test } from "./fixtures";

test("an admin invites a user, who shares notes and stars, and is signed out when removed", async ({
  ablation,
  admin,
  visit,
  expectedErrors,
}) => {
  expectedErrors.push(/status of 401/);
  await link(admin, "Team").click();
  await button(admin, "Add a user").click();
  await admin.getByRole("dialog").getByLabel("Name").fill("guest");
  await button(admin, "Make a sign-in link").click();
  const invitation = await admin.getByLabel("Secret").innerText();

  const address = `/jobs/${ablation.jobs.at(-1)?.id ?? 0}`;
  const guest = await visit(address);
  await guest.getByLabel("Token or sign-in link").fill("wrong");
  await button(guest, "Sign in").click();
  await expect(guest.getByRole("alert")).toBeVisible();
  await expectAccessible(guest);
  await guest.getByLabel("Token or sign-in link").fill(invitation);
  await button(guest, "Sign in").click();

  await admin.goto(address);
  await guest.getByRole("button", { name: "Star" }).click();
  await button(guest, "Note and tags").click();
  await guest.getByRole("textbox", { name: "Note" }).fill(markup);
  await guest.getByRole("textbox", { name: "Tags" }).fill("paper, keep");
  await button(guest, "Save").click();
  await expect(admin.locator(".note")).toHaveText(markup);
  await expect(admin.getByRole("button", { name: "Star", pressed: true })).toBeVisible();
  await expect(link(admin, "keep")).toBeVisible();
  expect(await guest.evaluate(() => document.cookie)).toBe("");

  await link(admin, "Team").click();
  await button(admin, "Remove guest").click();
  await button(admin, "Remove").click();
  await expect(heading(guest)).toHaveText("Sign in to emosweep");
  await button(admin, "Sign out").click();
  await expect(heading(admin)).toHaveText("Sign in to emosweep");
});

test("a sweep is paused, resumed and cancelled, and its page outlives the scheduler", async ({
  service,
  admin: page,
  expectedErrors,
}) => {
  expectedErrors.push(/net::ERR_|status of 503/);
  await service.submit({ name: "endless", seeds: 3 }, { epochs: 100_000, patience: 0 });
  await link(page, "endless").click();
  await expect(stateOf(page)).toHaveText("running");
  await button(page, "Pause").click();
  await expect(stateOf(page)).toHaveText("paused");
  await link(page, "Jobs").click();
  await expect(rowsOf(page, "Jobs").last()).toContainText(/queued.*paused/);

  await service.stop();
  const banner = page.getByText("The scheduler is not answering");
  await expect(banner).toBeVisible();
  await expect(stateOf(page)).toHaveText("paused");
  await service.start();
  await expect(banner).toBeHidden();

  await button(page, "Resume").click();
  await expect(stateOf(page)).toHaveText("running");
  await button(page, "Cancel").click();
  await button(page, "Cancel the sweep").click();
  await expect(stateOf(page)).toHaveText("cancelled");
});

test("an admin limits a project, drains a worker, and makes and revokes a token", async ({
  service,
  ablation,
  admin,
  visit,
}) => {
  const outsider = await visit(await service.linkFor("outsider", "member"));
  await expect(link(outsider, ablation.name).first()).toBeVisible();
  await admin.goto(`/projects/${ablation.project}`);
  await button(admin, "Access").click();
  await admin.getByLabel("Limit its sweeps").check();
  await button(admin, "Save").click();
  await expect(link(outsider, ablation.name)).toHaveCount(0);
  await button(admin, "Access").click();
  await admin.getByRole("checkbox", { name: "outsider" }).check();
  await button(admin, "Save").click();
  await expect(link(outsider, ablation.name).first()).toBeVisible();

  await link(admin, "Cluster").click();
  await button(admin, "Drain").click();
  await button(admin, "Put back to work").click();
  await expect(button(admin, "Drain")).toBeVisible();

  await link(outsider, "Team").click();
  await button(outsider, "New token").click();
  await outsider.getByRole("dialog").getByLabel("Name").fill("laptop");
  await button(outsider, "Make the token").click();
  const headers = { Authorization: `Bearer ${await outsider.getByLabel("Secret").innerText()}` };
  const status = async () => (await fetch(`${service.url}/api/v1/me`, { headers })).status;
  expect(await status()).toBe(200);
  await button(outsider, "Revoke laptop").click();
  await button(outsider, "Revoke").click();
  await expect.poll(status).toBe(401);
});
