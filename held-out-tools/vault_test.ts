import { describe, expect, it } from "vitest";
import { exists } from "../lib/base/files.ts";
import { editFile, writeAnsweredRound } from "../lib/testing/answered_round.ts";
import { moveHome } from "../lib/testing/workspace.ts";
import { appendToLedger } from "./ledger.ts";
import { REHEARSAL_SECRET } from "./private_set.ts";
import { createRehearsal, createTrial, filesUnder, key, TEST_SECRET } from "./testing/trial.ts";
import { openVault, startVault, vaultFile } from "./vault.ts";

describe("a vault", () => {
  it("is owner-only, with a secret of its own", async () => {
    using trial = createTrial();
    const start = (name: string) =>
      startVault({ folder: trial.path(name), key, bank: trial.path("itens.json") });
    const [one, two] = [await start("um"), await start("dois")];
    expect(one.set.compromisso).not.toBe(two.set.compromisso);
    expect(openVault(one.folder)).toEqual(one);
    for (const path of [one.folder, ...filesUnder(one.folder).keys()]) {
      expect(Deno.statSync(path).mode! & 0o077).toBe(0);
    }
    Deno.chmodSync(one.folder, 0o755);
    expect(() => openVault(one.folder)).toThrow("open to other users");
  });

  it("is never overwritten", async () => {
    using trial = createTrial();
    const before = filesUnder(trial.vault.folder);
    await expect(startVault({ folder: trial.vault.folder, key })).rejects.toThrow(
      "never overwrites",
    );
    expect(filesUnder(trial.vault.folder)).toEqual(before);
  });

  it("is refused inside a git work tree, even through a link, unless it is a rehearsal", async () => {
    using trial = createTrial();
    Deno.mkdirSync(trial.path("repo/.git"), { recursive: true });
    Deno.mkdirSync(trial.path("repo/docs"));
    Deno.symlinkSync(trial.path("repo/docs"), trial.path("link"));
    const options = { folder: trial.path("link/a/cofre"), key, bank: trial.path("itens.json") };
    await expect(startVault(options)).rejects.toThrow("inside the git work tree");
    expect(exists(trial.path("link/a"))).toBe(false);
    expect((await startVault({ ...options, isRehearsal: true })).set.ensaio).toBe(true);
    Deno.renameSync(trial.vault.folder, trial.path("repo/cofre"));
    expect(() => openVault(trial.path("repo/cofre"))).toThrow("inside the git work tree");
  });

  it("is refused inside a round, and a round that holds one is never sealed", async () => {
    using trial = createTrial();
    const { round } = writeAnsweredRound(trial);
    Deno.symlinkSync(round.folder, trial.path("link"));
    for (const folder of ["resultados/r/cofre", "link/a/cofre", "resultados/futura/cofre"]) {
      expect(await trial.run("held-out", "iniciar", "--itens", "itens.json", "--cofre", folder))
        .toMatchObject({ code: 2, stderr: expect.stringContaining("published with a round") });
      expect(exists(trial.path(folder))).toBe(false);
    }
    await trial.run("avaliar", "--rodada", "r");
    Deno.renameSync(trial.vault.folder, trial.path("resultados/r/.guardado"));
    const run = "executar --rodada r --cofre resultados/r/.guardado --modelos base-sim";
    expect((await trial.run("held-out", ...run.split(" "))).stderr).toContain("published with a");
    expect(await trial.run("publicar", "--rodada", "r"))
      .toMatchObject({ code: 1, stderr: expect.stringContaining("is a held-out vault") });
    expect(exists(trial.path("resultados/r/selo.json"))).toBe(false);
  });

  it("of a rehearsal may be sealed with its round, and is then never written to", async () => {
    using trial = createTrial({ secret: REHEARSAL_SECRET, folder: "resultados/r/ensaio" });
    writeAnsweredRound(trial);
    await trial.run("avaliar", "--rodada", "r");
    expect((await trial.run("publicar", "--rodada", "r")).code).toBe(0);
    const run = "executar --rodada outra --cofre resultados/r/ensaio --modelos base-sim";
    expect((await trial.run("held-out", ...run.split(" "))).stderr).toContain("is sealed");
  });

  it("is made in the home folder when its path starts with ~", async () => {
    using trial = createTrial();
    moveHome(trial);
    const start = [
      "iniciar",
      "--itens=~/itens.json",
      "--cofre=~/x",
      "--excluir=itens.json,~/cofre",
    ];
    expect((await trial.run("held-out", ...start)).code).toBe(0);
    expect([exists(trial.path("x/segredo.json")), exists(trial.path("~"))]).toEqual([true, false]);
  });

  it("is replaced by one that shares no code with it, and never by a rehearsal", async () => {
    using trial = createTrial();
    const options = { key, bank: trial.path("itens.json"), avoid: [trial.vault.folder] };
    const next = await startVault({ ...options, folder: trial.path("novo") });
    const old = new Set(trial.vault.set.itens.map(({ codigo }) => codigo));
    expect(next.set.itens.length).toBeGreaterThan(200);
    expect(next.set.itens.filter(({ codigo }) => old.has(codigo))).toEqual([]);
    await expect(startVault({ ...options, folder: trial.path("ensaio"), isRehearsal: true }))
      .rejects.toThrow("by what it skips");
  });

  it("avoids, untold, a vault beside it whose set a model has seen, and no other", async () => {
    using trial = createTrial();
    const start = (name) => trial.run("held-out", "iniciar", "--itens=itens.json", "--cofre", name);
    const send = (id) => {
      const modelos = [{ id, modelo: id, provedor: "qualquer", endereco: null }];
      appendToLedger(trial.vault, { evento: "envio", rodada: "r1", parafrases: 1, modelos });
    };
    send("base-sim");
    expect((await start("nunca-usado")).stderr).not.toContain("Avoiding");
    send("m");
    expect((await start("novo")).stderr.match(/Avoiding.*/g))
      .toEqual([`Avoiding the codes of ${trial.vault.folder}`]);
    const old = new Set(trial.vault.set.itens.map(({ codigo }) => codigo));
    expect(openVault(trial.path("novo")).set.itens.filter(({ codigo }) => old.has(codigo)))
      .toEqual([]);
  });

  it("does not open once its set, plan, secret or mark has changed", () => {
    using trial = createTrial();
    const changes = [
      ["set", trial.vault.set.itens[0]!.codigo, "EF01MA99"],
      ["set", '"peso": 0.25', '"peso": 0.5'],
      ["set", '"ensaio": false', '"ensaio": true'],
      ["secret", TEST_SECRET, "0".repeat(64)],
    ] as const;
    for (const [file, from, to] of changes) {
      const path = vaultFile(trial.vault, file);
      const original = Deno.readTextFileSync(path);
      editFile(path, (text) => text.replace(from, to));
      expect(() => openVault(trial.vault.folder)).toThrow("does not match its commitment");
      editFile(path, () => original);
    }
    editFile(vaultFile(trial.vault, "secret"), (text) => text.replace(TEST_SECRET, "5eed"));
    expect(() => openVault(trial.vault.folder)).toThrow("segredo.json: missing, damaged");
  });

  it("holds no statement and no path of this machine", () => {
    using trial = createRehearsal();
    const text = [...filesUnder(trial.vault.folder).values()].join();
    expect(text).not.toContain(trial.folder);
    expect(key.learnings.filter(({ statement }) => text.includes(statement))).toEqual([]);
  });
});
