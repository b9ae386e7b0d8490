import { type ChildProcess, spawn } from "node:child_process";
import { hash } from "node:crypto";
import { once } from "node:events";
import { chmodSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";
import { expect } from "@playwright/test";
import type { AddedUser, Role, Sweep } from "@/api/schema";

/** A real `emosweep up`, in a folder of its own. */
export class Service {
  url = "";
  token = "";
  readonly #folder = mkdtempSync(`${tmpdir()}/emosweep-web-`);
  #process?: ChildProcess;

  /** Started again, it takes the same port. */
  async start() {
    chmodSync(this.#folder, 0o711); // For PostgreSQL, should it have to run as another user.
    const port = this.url ? new URL(this.url).port : "0";
    const child = spawn(
      process.env.EMOSWEEP ?? "../build/bin/emosweep",
      ["up", "--json", "--slots", "2", "--port", port, "--dir", `${this.#folder}/data`],
      { env: { ...process.env, XDG_CONFIG_HOME: `${this.#folder}/config` } },
    );
    this.#process = child;
    const log = text(child.stderr);
    for await (const line of createInterface(child.stdout)) {
      const { url, token_file } = JSON.parse(line) as { url: string; token_file: string };
      this.url = url;
      this.token = readFileSync(token_file, "utf8").trim();
      return;
    }
    throw new Error(`emosweep up ended: ${await log}`);
  }

  async stop() {
    if (this.#process?.kill()) {
      await once(this.#process, "exit");
    }
  }

  async remove() {
    await this.stop();
    rmSync(this.#folder, { recursive: true });
  }

  storedFile(digest: string): string {
    return `${this.#folder}/data/files/${digest}`;
  }

  /** As the admin. A Blob is sent as it is, and anything else as JSON. */
  async call<Answer>(method: string, path: string, body?: object): Promise<Answer> {
    const response = await fetch(this.url + (path.startsWith("/") ? path : `/api/v1/${path}`), {
      method,
      headers: { Authorization: `Bearer ${this.token}`, Connection: "close" },
      body: body instanceof Blob ? body : JSON.stringify(body),
    });
    expect(response.ok, await response.clone().text()).toBe(true);
    return (await response.json()) as Answer;
  }

  /** The tests' own tiny RoBERTa, under the name `tiny`. */
  async addEncoder() {
    const files: Record<string, string> = {};
    for (const name of ["config.json", "tokenizer.json", "model.safetensors"]) {
      const content = readFileSync(`../tests/vectors/tiny-roberta/${name}`);
      files[name] = hash("sha256", content);
      await this.call("PUT", `files/${files[name]}`, new Blob([content]));
    }
    await this.call("POST", "encoders", { name: "tiny", files });
  }

  async linkFor(name: string, role: Role): Promise<string> {
    return (await this.call<AddedUser>("POST", "users", { name, role })).link;
  }

  /** A sweep of a tiny model on the dataset `talk`. */
  submit(file: object, settings: object = {}): Promise<Sweep> {
    const tiny = { "encoder.name": "ngrams", "encoder.dim": 32, hidden_size: 16, epochs: 3 };
    const layers = { attention_layers: 1, recurrence_layers: 1 };
    return this.call("POST", "sweeps", {
      dataset: "talk",
      model: "emotionic",
      settings: { ...tiny, ...layers, ...settings },
      ...file,
    });
  }

  async finish({ id }: Sweep) {
    const state = async () => (await this.call<Sweep>("GET", `sweeps/${id}`)).state;
    await expect.poll(state, { timeout: 240_000, intervals: [250] }).toBe("succeeded");
  }
}
