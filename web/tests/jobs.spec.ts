import { chmodSync, readFileSync, writeFileSync } from "node:fs";
import { expect } from "@playwright/test";
import type { Dataset, Job, Sweep } from "@/api/schema";
import {
  button,
  expectAccessible,
  heading,
  link,
  markup,
  rowsOf,
  sampleFile,
  stateOf,
  test,
} from "./fixtures";

test("a top-k job shows how often it chose each window", async ({ service, admin: page }) => {
  await service.addEncoder();
  const settings = { "encoder.name": "tiny", epochs: 1, max_window: 2, field_encoders: "shared" };
  const sweep = await service.call<Sweep>("POST", "sweeps", {
    name: "windows",
    dataset: "talk",
    model: "topk",
    settings,
  });
  await service.finish(sweep);
  await page.goto(`/sweeps/${sweep.id}`);
  await rowsOf(page, "Leaderboard").getByRole("link").click();
  await expect(heading(page)).toHaveText("topk · seed 1");
  const { details } = await service.call<Job>("GET", new URL(page.url()).pathname.slice(1));
  const chosen = details?.test?.windows?.map((use) => String(use.chosen)) ?? ["none"];
  await expect(page.locator(".histogram span")).toHaveText(chosen);
  await expectAccessible(page);
});

test("a run that MLflow's client logged is reached by its link, and is on the leaderboard", async ({
  service,
  admin: page,
}) => {
  const mlflow = <Answer>(path: string, body: object) =>
    service.call<Answer>("POST", `/api/2.0/mlflow/${path}`, body);
  const { experiment_id } = await mlflow<{ experiment_id: string }>("experiments/create", {
    name: "baselines",
  });
  const { run } = await mlflow<{ run: { info: { run_id: string } } }>("runs/create", {
    experiment_id,
    run_name: markup,
  });
  const { run_id } = run.info;
  await mlflow("runs/log-batch", {
    run_id,
    params: Object.entries({ dataset: "talk", model: "lstm", remark: markup }).map(
      ([key, value]) => ({ key, value }),
    ),
    metrics: [{ key: "validation.macro_f1", value: 0.9876, step: 1, timestamp: 1 }],
  });
  await service.call(
    "PUT",
    `/api/2.0/mlflow-artifacts/artifacts/${run_id}/plots/loss.txt`,
    new Blob(["falls"]),
  );
  await mlflow("runs/update", { run_id, status: "FINISHED" });

  const fresh = await page.context().newPage();
  await fresh.goto(`/#/experiments/${experiment_id}/runs/${run_id}`);
  await expect(heading(fresh)).toHaveText(markup);
  await link(fresh, "Files").click();
  await link(fresh, "plots/").click();
  await expect(rowsOf(fresh, "Files")).toHaveText("loss.txt5 B");
  await link(fresh, "talk").click();
  await expect(rowsOf(fresh, "Leaderboard").first()).toContainText(/lstm.*MLflow.*98\.76/);
  await rowsOf(fresh, "Leaderboard").getByRole("link").first().click();
  await expect(rowsOf(fresh, "Leaderboard")).toContainText([markup]);
});

test("a failed sweep says why, and succeeds when it is retried", async ({
  service,
  admin: page,
}) => {
  const table = new Blob([readFileSync(sampleFile, "utf8").replace("online", "out")]);
  const { digest } = await service.call<Dataset>("PUT", "datasets/frail?file=frail.csv", table);
  const file = service.storedFile(digest);
  const whole = readFileSync(file);
  chmodSync(file, 0o600);
  writeFileSync(file, "{}");
  const { id } = await service.submit({ name: "damaged", dataset: "frail" });

  await page.goto(`/sweeps/${id}`);
  await expect(stateOf(page)).toHaveText("failed");
  await link(page, "See why").click();
  await expect(rowsOf(page, "Jobs").first()).toContainText("not a stored dataset");
  await expectAccessible(page);

  writeFileSync(file, whole);
  await button(page, "Retry failed jobs").click();
  await expect(stateOf(page)).toHaveText("succeeded");
});
