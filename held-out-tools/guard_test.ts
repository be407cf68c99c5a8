import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { projectPath, writeAtomically } from "../lib/base/files.ts";
import { writeJson } from "../lib/base/json.ts";
import { findModels } from "../lib/providers/registry.ts";
import { rawAnswerFile, roundFile } from "../lib/rounds/folder.ts";
import { editFile } from "../lib/testing/answered_round.ts";
import { createWorkspace } from "../lib/testing/workspace.ts";
import { findLeaks, guardPushes } from "./guard.ts";
import { commitmentOf, REHEARSAL_SECRET } from "./private_set.ts";
import { publishHeldOut } from "./publish.ts";
import { runHeldOut } from "./run.ts";
import { createRehearsal, createTrial, filesUnder, type Trial } from "./testing/trial.ts";
import { privateRound, vaultFile } from "./vault.ts";

const IDENTITY = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"];

function git(cwd: string, ...args: string[]): string {
  const { stdout } = new Deno.Command("git", { args, cwd }).outputSync();
  return new TextDecoder().decode(stdout);
}

async function published(trial: Trial): Promise<Trial> {
  await runHeldOut({ ...trial, models: findModels(["base-sim"]), paraphrases: 1 });
  await publishHeldOut(trial);
  return trial;
}

async function leaksIn({ folder, key }: Trial): Promise<string> {
  git(folder, "init");
  git(folder, "add", "--force", ".");
  return (await findLeaks(folder, key)).join("\n");
}

const answersOf = ({ vault, round }: Trial) =>
  rawAnswerFile(privateRound(vault, round), "base-sim", "seco");

describe("the guard", () => {
  let real: Trial;
  beforeAll(async () => void (real = await published(createTrial())));
  afterAll(() => real[Symbol.dispose]());

  it("accepts a rehearsal, and the allowlisted result of a real set", async () => {
    using trial = await published(createRehearsal());
    Deno.copyFileSync(roundFile(real.round, "heldOut"), trial.path("held-out.json"));
    expect(await leaksIn(trial)).toBe("");
  });

  it("accepts a rehearsal that committed to evaluator 3, and a result that names none", async () => {
    const place = { secret: REHEARSAL_SECRET, folder: "resultados/r1/ensaio" };
    using trial = await published(createTrial({ ...place, evaluator: "3" }));
    editFile(roundFile(trial.round, "heldOut"), (text) => text.replace(/ *"avaliador_.*\n/g, ""));
    expect(await leaksIn(trial)).toBe("");
  });

  it("refuses a real vault, even in a rehearsal's place", async () => {
    using trial = await published(createTrial());
    // The tool refuses to work there, so it is moved by hand.
    Deno.renameSync(trial.vault.folder, trial.path("resultados/r1/ensaio"));
    const leaks = await leaksIn(trial);
    expect(leaks).toContain("resultados/r1/ensaio/: a vault, and no provable rehearsal");
    expect(leaks).not.toContain(trial.hidden.itens[0]?.id);
  });

  it("knows a real vault's files under other names", async () => {
    using trial = createRehearsal();
    const files = (["secret", "set", "ledger"] as const).map((file) => vaultFile(real.vault, file));
    for (const [index, path] of [...files, answersOf(real)].entries()) {
      Deno.copyFileSync(path, trial.path(`${index}.txt`));
      writeJson(trial.path(`${index}.ipynb`), { output: Deno.readTextFileSync(path) });
    }
    expect((await leaksIn(trial)).match(/^\d\.\w+/gm)).toHaveLength(8);
  });

  it("finds what git would push of a file that has since been deleted", async () => {
    using trial = createRehearsal();
    const commit = () => git(trial.folder, ...IDENTITY, "commit", "-am", "a");
    const found = ["notas.txt: holds a secret, in the index or in a commit that is not yet pushed"];
    Deno.copyFileSync(vaultFile(real.vault, "secret"), trial.path("notas.txt"));
    git(trial.folder, "init");
    git(trial.folder, "add", "notas.txt");
    Deno.removeSync(trial.path("notas.txt"));
    expect(await findLeaks(trial.folder)).toEqual(found);

    // On no branch, since a tag or a bare commit can be pushed too.
    git(trial.folder, ...IDENTITY, "commit", "--only", "--allow-empty", "-m", "a");
    git(trial.folder, "checkout", "--detach");
    git(trial.folder, "checkout", "notas.txt");
    commit();
    Deno.removeSync(trial.path("notas.txt"));
    commit();
    expect(await findLeaks(trial.folder)).toEqual(found);
    // Once it is pushed there is nothing left to stop.
    git(trial.folder, "update-ref", "refs/remotes/origin/main", "HEAD~");
    expect(await findLeaks(trial.folder)).toEqual([]);
  });

  it("is run before each push, once a real vault is made in a clone", async () => {
    using trial = createTrial();
    using elsewhere = createWorkspace();
    const inClone = (...args) => git(trial.folder, ...IDENTITY, ...args);
    const guard = trial.path("held-out-tools/guard.ts");
    writeAtomically(guard, "Deno.exit(1);");
    inClone("init");
    const start = ["iniciar", "--itens", "itens.json", "--cofre", elsewhere.path("cofre")];
    expect((await trial.run("held-out", ...start)).stderr).toContain("before each push");
    expect(guardPushes(trial.folder)).toBeUndefined();

    git(elsewhere.folder, "init", "--bare", "remote.git");
    inClone("commit", "--allow-empty", "-m", "a");
    const push = () => {
      inClone("push", elsewhere.path("remote.git"), "HEAD:refs/heads/main");
      return git(elsewhere.path("remote.git"), "branch");
    };
    expect(push()).toBe("");
    writeAtomically(guard, "Deno.exit(0);");
    expect(push()).toContain("main");

    const hook = trial.path(".git/hooks/pre-push");
    const withNoDeno = () =>
      new Deno.Command(hook, { cwd: trial.folder, env: { PATH: elsewhere.folder } }).outputSync();
    expect(withNoDeno().code).toBe(0);
    editFile(hook, (text) => text.replace(/^PATH=.*/m, ""));
    const { code, stderr } = withNoDeno();
    expect([code, new TextDecoder().decode(stderr)]).toEqual([1, expect.stringContaining("npx")]);

    Deno.writeTextFileSync(hook, "mine");
    expect(guardPushes(trial.folder)).toContain("pushes are not guarded");
    expect(Deno.readTextFileSync(hook)).toBe("mine");
    inClone("config", "core.hooksPath", elsewhere.path("hooks"));
    expect(guardPushes(trial.folder)).toContain("pushes are not guarded");
  });

  it("refuses a rehearsal with a stray file or another set's answers", async () => {
    using trial = await published(createRehearsal());
    editFile(answersOf(trial), (text) => text.replace('"prompt":"', '"prompt":"Outro. '));
    expect(await leaksIn(trial)).toContain(":1 is not one of the rehearsal's prompts");
    Deno.copyFileSync(answersOf(real), answersOf(trial));
    expect(await leaksIn(trial)).toContain(":1 is not about the rehearsal's set");
    Deno.writeTextFileSync(`${trial.vault.folder}/notas.txt`, "");
    expect(await leaksIn(trial)).toContain("notas.txt is no part of a rehearsal");
  });

  it("refuses other codes dressed as a rehearsal", async () => {
    using trial = createRehearsal();
    const { set } = trial.vault;
    const itens = set.itens.map((item, n) => ({
      ...item,
      codigo: real.vault.set.itens[n]!.codigo,
    }));
    const compromisso = commitmentOf(REHEARSAL_SECRET, { ...set, itens });
    writeJson(vaultFile(trial.vault, "set"), { ...set, itens, compromisso });
    expect(await leaksIn(trial)).toContain("not the one that the public secret draws");
  });

  it("refuses a result with anything beyond the allowlist", async () => {
    using space = createWorkspace();
    const text = Deno.readTextFileSync(roundFile(real.round, "heldOut"));
    const additions = [
      ['"formato"', '"custo_usd": 1, "formato"'],
      ['"gap"', '"p": 0, "gap"'],
      ['"avaliador_versao": "4"', '"avaliador_versao": "escondido"'],
      ['"avaliador_versao": "4",', ""],
      ['"gap": 0', '"gap": 0.4'],
      ['"rodada"', '"rodada": "escondido", "rodada"'],
    ] as const;
    for (const [from, to] of additions) {
      writeAtomically(space.path("resultados/r1/held-out.json"), text.replace(from, to));
      expect(await leaksIn(space)).toBe(
        "resultados/r1/held-out.json: holds more than the allowlist",
      );
    }
  });

  it("is matched by ignore rules that let only a committed round's rehearsal through", () => {
    using trial = createTrial();
    git(trial.folder, "init");
    Deno.copyFileSync(projectPath(".gitignore"), trial.path(".gitignore"));
    const parts = [...filesUnder(real.vault.folder).keys()]
      .map((path) => path.slice(real.vault.folder.length));
    const ignoredIn = (folder: string) =>
      git(trial.folder, "check-ignore", ...parts.map((part) => folder + part)).match(/\n/g) ?? [];
    expect(ignoredIn("docs/anything")).toHaveLength(parts.length);
    expect(ignoredIn("resultados/local-2026-12/ensaio")).toHaveLength(0);
  });
});
