// Runs docs/official-round.md as it is written, on bank v3 and loopback models.
import { cpSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { main as roundList } from "../.github/round_list.ts";
import { projectPath, writeAtomically } from "../lib/base/files.ts";
import { writeJson } from "../lib/base/json.ts";
import { main } from "../lib/cli/main.ts";
import { textsUnder, writeAnsweredRound } from "../lib/testing/answered_round.ts";
import { STAND_IN_KEY, startApiStandIn } from "../lib/testing/api_stand_in.ts";
import { copyShippedRounds } from "../lib/testing/checkout.ts";
import { lacksRealData } from "../lib/testing/real_data.ts";
import {
  callInProcess,
  createWorkspace,
  environmentWithoutKeys,
  hideRawAnswers,
} from "../lib/testing/workspace.ts";

const PAGE = Deno.readTextFileSync(projectPath("docs/official-round.md"));
const COMMANDS = [...PAGE.matchAll(/```sh\n([^`]+)```/g)]
  .flatMap(([, block]) => block.trim().split("\n"))
  .map((line) => line.match(/"[^"]*"|\S+/g).map((word) => word.replaceAll('"', "")));

/** A clone's own files, with one commit. */
function cloneOfProject(options) {
  const space = createWorkspace(options);
  for (const name of ["README.md", "LEIAME.md", ".gitignore", ".github/round_list.ts"]) {
    cpSync(projectPath(name), space.path(name));
  }
  const git = (...args) => {
    const identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"];
    const { code, stdout } = new Deno.Command("git", {
      args: [...identity, ...args],
      cwd: space.folder,
    })
      .outputSync();
    return { code, stdout: new TextDecoder().decode(stdout), stderr: "" };
  };
  if (options?.realData) copyShippedRounds(space);
  git("init");
  git("add", ".");
  git("commit", "-m", "base");
  const call = (program, ...args) =>
    callInProcess(() => program(args), space.folder, { ...environmentWithoutKeys(), ...space.env });
  return { ...space, git, call };
}

describe.skipIf(lacksRealData)("the page on an official round", () => {
  it("commits the round in eight commands, each naming the next, and nothing else", async () => {
    using space = cloneOfProject({ realData: true });
    using home = createWorkspace();
    await using api = startApiStandIn(() =>
      "Sim. EF01MA01: Reconhecer muitas coisas importantes para a vida em sociedade."
    );
    hideRawAnswers(space);
    Object.assign(space.env, {
      HOME: home.folder,
      ANTHROPIC_BASE_URL: api.url,
      ANTHROPIC_API_KEY: STAND_IN_KEY,
    });
    writeAtomically(space.path("modelos.json"), /```json([^`]+)/.exec(PAGE)[1]);
    await space.run("executar", "--rodada", "rascunho", "--modelos", "base-sim", "--limite", "4");
    const read = (...path) => Deno.readTextFileSync(space.path(...path));
    const run = ([program, kind, ...rest]) => {
      if (program === "git") return space.git(kind, ...rest);
      if (kind === "run") {
        expect(rest[1]).toBe(".github/round_list.ts");
        return space.call(roundList, ...rest.slice(2));
      }
      return rest[0] === "site" ? space.call(main, ...rest) : space.run(...rest);
    };

    expect(COMMANDS).toHaveLength(8);
    let estimate;
    for (const [at, command] of COMMANDS.entries()) {
      // It would store its outputs in the project's own notebooks. CI runs them.
      if (command.includes("notebooks")) continue;
      if (command.includes("executar")) {
        // A third of the calls.
        command.push("--parafrases", "1");
        estimate = (await run([...command, "--estimar"])).stdout;
      }
      const { code, stderr } = await run(command);
      expect(code, `${command.join(" ")}\n${stderr}`).toBe(0);
      const next = COMMANDS[at + 1]?.join(" ").replace("deno task ", "");
      if (next) expect(/Next.*/.exec(stderr)?.[0]).toContain(next.split(" --")[0]);
    }
    expect(estimate).toContain(`Total: ${api.calls.length.toLocaleString("en-US")} calls`);
    expect(JSON.parse(read("resultados/2027-01/held-out.json")).modelos.map(({ id }) => id))
      .toEqual(["claude-haiku", "novo"]);
    const committed = space.git("show", "--name-only", "--format=").stdout.trim().split("\n");
    expect(committed.sort()).toEqual([
      ".gitignore",
      "LEIAME.md",
      "README.md",
      ...Object.keys(textsUnder(space.path("resultados/2027-01")))
        .map((file) => `resultados/2027-01/${file}`).sort(),
      "resultados/rodadas.sha256",
    ]);
    expect(space.git("status", "--short", "resultados").stdout).toBe("");
    expect((await space.call(roundList, "check", "HEAD~")).code).toBe(0);
    expect(read("README.md")).toContain("Claude Haiku 4.5");
    expect(read("saida/site/index.html")).toContain("rodada-2027-01.html");
  }, 600_000);
});

describe("listing a round", () => {
  it("changes nothing if a file of it would leak", async () => {
    using space = cloneOfProject();
    const { round } = writeAnsweredRound(space);
    writeJson(`${round.folder}/notas.json`, { segredo: "ab".repeat(32) });
    await space.run("publicar", "--rodada", "r");
    const before = space.git("status", "--short").stdout;
    expect(await space.call(roundList, "add", "r"))
      .toMatchObject({ code: 1, stderr: expect.stringContaining("notas.json: holds a secret") });
    expect(space.git("status", "--short").stdout).toBe(before);
  }, 120_000);
});
