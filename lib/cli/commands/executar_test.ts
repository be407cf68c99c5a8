import { describe, expect, it } from "vitest";
import { writeJson } from "../../base/json.ts";
import {
  listRawAnswerFiles,
  openRound,
  readManifest,
  readRawAnswers,
} from "../../rounds/folder.ts";
import { seededRandom } from "../../stats/random.ts";
import { apiError, STAND_IN_KEY, startApiStandIn } from "../../testing/api_stand_in.ts";
import { writeInventedBank } from "../../testing/trial_round.ts";
import { createWorkspace, outcomeOf } from "../../testing/workspace.ts";

/** A workspace whose `.env` and registry point at the stand-in. */
function workspaceOn(api) {
  const workspace = createWorkspace();
  writeJson(workspace.path("modelos.json"), [api.model()]);
  Deno.writeTextFileSync(
    workspace.path(".env"),
    `STAND_IN_KEY=${STAND_IN_KEY}\nANTHROPIC_API_KEY=${STAND_IN_KEY}\nANTHROPIC_BASE_URL=${api.url}\n`,
  );
  const bank = writeInventedBank(workspace.folder);
  const round = openRound("r", workspace.path("resultados"));
  const spawn = (flags) =>
    workspace.spawn(
      "executar",
      ...`--rodada r --registro modelos.json ${flags}`.split(" "),
      "--itens",
      bank,
    );
  return {
    ...workspace,
    round,
    spawn,
    execute: (flags) => outcomeOf(spawn(flags)),
    answers: () => readRawAnswers(listRawAnswerFiles(round)),
  };
}

describe("executar", () => {
  it("estimates, then runs a built-in model and a baseline, in plain lines", async () => {
    await using api = startApiStandIn();
    using workspace = workspaceOn(api);
    const flags = "--modelos claude-haiku,base-gabarito --limite 10";
    expect((await workspace.execute(`${flags} --estimar`)).stdout).toMatch(
      /60 calls, about US\$ 0\.0/,
    );
    expect(api.calls).toEqual([]);

    const { code, stdout, stderr } = await workspace.execute(flags);
    expect(code, stderr).toBe(0);
    expect(stdout).toMatch(/claude-haiku +complete +30\/30 +US\$ 0\.001/);
    expect(stderr).not.toContain("\x1b");
    expect(workspace.answers()).toHaveLength(60);
  });

  it("does not advise resuming a model that is gone", async () => {
    await using api = startApiStandIn(() => api.calls.length > 1 ? apiError(410, "Gone") : "Sim.");
    using workspace = workspaceOn(api);
    const { code, stderr } = await workspace.execute(
      "--modelos openai-compat --limite 2 --concorrencia 1",
    );
    expect(code).toBe(1);
    expect(stderr).toContain("whether it was retired");
    expect(stderr).not.toContain("to resume");
  });

  it("names all missing keys before any call", async () => {
    await using api = startApiStandIn();
    using workspace = workspaceOn(api);
    const { code, stderr } = await workspace.execute("--modelos claude-haiku,opus-5,sabia-4");
    expect([code, api.calls]).toEqual([2, []]);
    expect(stderr).toMatch(/OPENROUTER_API_KEY.*MARITACA_API_KEY/s);
    const listing = await workspace.run("modelos");
    expect(listing.stdout).toMatch(/ANTHROPIC_API_KEY is set.*OPENROUTER_API_KEY is missing/s);
  });

  it("finishes the other models when a key is wrong, and never shows the key", async () => {
    await using api = startApiStandIn();
    using workspace = workspaceOn(api);
    workspace.env.ANTHROPIC_API_KEY = "sk-wrong-key";
    const { code, stdout, stderr } = await workspace.execute(
      "--modelos claude-haiku,openai-compat --limite 2",
    );
    expect(code).toBe(1);
    expect(stdout).toMatch(/claude-haiku +incomplete +0\/6.*openai-compat +complete/s);
    expect(stderr).toContain("provided: [key]. Check the key and its account");
  });

  it("saves on Ctrl-C, and says how to resume", async () => {
    const [stuck, release] = [Promise.withResolvers(), Promise.withResolvers()];
    await using api = startApiStandIn(() =>
      api.calls.length <= 4 ? "Sim." : (stuck.resolve(), release.promise)
    );
    using workspace = workspaceOn(api);
    const child = workspace.spawn("--modelos openai-compat --concorrencia 1");
    await Promise.race([stuck.promise, child.status]);
    child.kill("SIGINT");
    const { code, stderr } = await outcomeOf(child);
    release.resolve("Tarde demais.");
    expect(code).toBe(130);
    expect(stderr).toContain("Run the same command again to resume");
    expect(workspace.answers()).toHaveLength(4);
  });

  it("ends with 900 distinct records though killed twice amid failures", async () => {
    const CONCURRENCY = 32;
    const random = seededRandom(1);
    const failures = [
      () => apiError(429, "Slow down", { "retry-after-ms": "5" }),
      () => apiError(500, "Oops"),
      () => Response.json({ error: { code: 502, message: "Upstream failed" } }),
    ];
    let child;
    let answered = [];
    const killAt = [250, 300];
    await using api = startApiStandIn(({ prompt }) => {
      const failure = failures[Math.floor(random() * 30)];
      if (failure) return failure();
      if (answered.push(prompt) === killAt[0]) child.kill("SIGKILL");
      return "Sim.";
    });
    using workspace = workspaceOn(api);

    for (const expectedCode of [137, 137, 0]) {
      const stored = new Set(workspace.answers().map(({ prompt }) => prompt));
      child = workspace.spawn(`--modelos openai-compat --concorrencia ${CONCURRENCY}`);
      expect((await outcomeOf(child)).code).toBe(expectedCode);
      expect(answered.filter((prompt) => stored.has(prompt))).toEqual([]);
      const lost = answered.length - (workspace.answers().length - stored.size);
      expect(lost).toBeLessThanOrEqual(CONCURRENCY);
      answered = [];
      killAt.shift();
    }
    // Reading refuses a duplicate.
    expect(workspace.answers().map(({ resposta }) => resposta)).toEqual(Array(900).fill("Sim."));
    expect(readManifest(workspace.round).execucoes).toHaveLength(3);
    const calls = api.calls.length;
    expect((await workspace.execute("--modelos openai-compat")).code).toBe(0);
    expect(api.calls).toHaveLength(calls);
  });
});
