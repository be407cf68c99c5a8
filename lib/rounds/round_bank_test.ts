import { join } from "node:path";
import { afterAll, describe, expect, it } from "vitest";
import { loadBank, saveBank, serializeBank } from "../items/bank_file.ts";
import { generateBank } from "../items/generate.ts";
import { bankDigest, bankIdentity } from "../items/identity.ts";
import { findModels } from "../providers/registry.ts";
import { runRound } from "../run/run_round.ts";
import { loadPinnedKey } from "../sources/load_key.ts";
import { inventedKey } from "../testing/invented_curriculum.ts";
import { lacksRealData } from "../testing/real_data.ts";
import {
  listRawAnswerFiles,
  openRound,
  rawAnswerFile,
  roundFile,
  updateManifest,
} from "./folder.ts";
import { loadRoundBank, OtherBankError, resolveBank, roundBankReference } from "./round_bank.ts";

const key = inventedKey();
const bank = generateBank(key, {
  design: "v2",
  sizes: { a: 5, "b-real": 5, c: 2, d: 5, especial: 0 },
});
const cut = { ...bank, itens: bank.itens.slice(0, 10) };
const editedName = (edited) => `editado-${bankDigest(edited).slice(0, 12)}`;
const triaged = {
  ...bank,
  itens: bank.itens.map((item) =>
    item.verificacao_antivexame
      ? { ...item, verificacao_antivexame: { status: "ok", categoria: "limpo" } }
      : item
  ),
};

describe("a bank's name and a round's bank", () => {
  const folder = Deno.makeTempDirSync();
  afterAll(() => Deno.removeSync(folder, { recursive: true }));

  function byHand(edited, path = join(folder, `${crypto.randomUUID()}.json`)) {
    Deno.writeTextFileSync(path, serializeBank(edited));
    return path;
  }

  function answered(itens_versao, copy, configuracao) {
    const round = openRound(crypto.randomUUID(), folder);
    const answer = { item_id: "a-001", modelo: "m", parafrase: 0, modo: "seco", resposta: "?" };
    Deno.mkdirSync(round.folder);
    Deno.writeTextFileSync(
      rawAnswerFile(round, "m", "seco"),
      JSON.stringify({ ...answer, itens_versao, configuracao }) + "\n",
    );
    if (copy) byHand(copy, roundFile(round, "bank"));
    return round;
  }

  it("renames a bank that was cut, reordered or reworded, or that took a released name", async () => {
    const reworded = bank.itens.with(0, { ...bank.itens[0], parafrases: ["Outra pergunta?"] });
    for (
      const edited of [
        cut,
        { ...bank, itens: bank.itens.toReversed() },
        { ...bank, itens: reworded },
        ...["v1", "V1-rc", "v2", editedName(cut)].map((versao) => ({ ...bank, versao })),
      ]
    ) {
      const renamed = { versao: editedName(edited), editado_de: edited.versao };
      const said = [];
      expect(await loadBank(byHand(edited), key, { onProgress: (line) => said.push(line) }))
        .toMatchObject(renamed);
      expect(said).toEqual([expect.stringContaining(`so it is called ${renamed.versao}`)]);
      expect(await loadBank(edited, key)).toMatchObject(renamed);
      const saved = join(folder, "salvo.json");
      saveBank(saved, edited, { overwrite: true });
      expect(JSON.parse(Deno.readTextFileSync(saved))).toMatchObject(renamed);
    }
  });

  it("keeps a user's own name, and a name through triage, which has its own digest", async () => {
    expect((await loadBank({ ...cut, versao: "meu" }, key)).versao).toBe("meu");
    expect((await loadBank(triaged, key)).versao).toBe(bank.versao);
    const { triagem_sha256, ...rest } = bankIdentity(bank, key);
    expect(bankIdentity(triaged, key)).toMatchObject(rest);
    expect(bankIdentity(triaged, key).triagem_sha256).not.toBe(triagem_sha256);
  });

  it("leaves an edited bank the name that its round has already recorded", async () => {
    const round = answered(bank.versao, cut);
    for (const reference of [undefined, byHand(cut)]) {
      for (const toAnswer of [false, true]) {
        expect((await resolveBank(round, key, { reference, toAnswer })).bank.versao)
          .toBe(bank.versao);
      }
    }
    expect((await loadRoundBank(answered(undefined, cut), key)).versao).toBe(editedName(cut));

    const noCopy = answered(bank.versao);
    expect((await loadRoundBank(noCopy, key, { reference: cut })).versao).toBe(editedName(cut));
    const evaluation = { avaliado_em: "", avaliador_versao: "3", itens_versao: bank.versao };
    updateManifest(noCopy, ({ avaliacoes }) => avaliacoes.push(evaluation));
    expect((await loadRoundBank(noCopy, key, { reference: cut })).versao).toBe(bank.versao);
  });

  it("takes a bank in memory as it takes a file, and copies it into the round", async () => {
    const round = openRound("nova", folder);
    (await resolveBank(round, key, { reference: bank, toAnswer: true })).keep();
    expect(await loadRoundBank(round, key)).toEqual(bank);
  });

  it("scores with another triage, adds answers under its own, and refuses other questions", async () => {
    const round = answered(bank.versao, bank);
    const resolve = (reference, toAnswer) => resolveBank(round, key, { reference, toAnswer });
    expect((await resolve(triaged, false)).bank).toEqual(triaged);
    expect((await resolve(triaged, true)).bank).toEqual(bank);
    await expect(resolve(cut, false)).rejects.toThrow(OtherBankError);
    await expect(resolve(cut, true)).rejects.toThrow(OtherBankError);
    await expect(resolveBank(answered("outro"), key, { reference: bank, toAnswer: true }))
      .rejects.toThrow("is from bank outro");
  });

  it("takes back the bank that the answers were run on, in place of a wrong copy", async () => {
    for (const toAnswer of [false, true]) {
      const round = answered(bank.versao, cut, { banco: bankDigest(bank).slice(0, 16) });
      const resolve = (reference) => resolveBank(round, key, { reference, toAnswer });
      await expect(resolve({ ...bank, itens: bank.itens.slice(1) })).rejects.toThrow(
        OtherBankError,
      );
      (await resolve(bank)).keep();
      expect(await loadRoundBank(round, key)).toEqual(bank);
    }
  });

  it("adds no answer to a round whose answers name no bank, unless told which", async () => {
    await expect(resolveBank(answered(undefined), key, { toAnswer: true })).rejects
      .toThrow("name no known bank. Pass --itens");
  });

  describe.skipIf(lacksRealData)("on the pinned key", () => {
    it("gives v3 to a new round, and to any other the bank that it began with", async () => {
      const pinned = await loadPinnedKey();
      const [fresh, begun] = ["vazia", "iniciada"].map((name) => openRound(name, folder));
      const models = findModels(["base-sim"]);
      await runRound({ round: begun, key: pinned, bank: "v2", models, limit: 1 });
      for (const file of listRawAnswerFiles(begun)) Deno.removeSync(file);
      const bankOf = async (round) =>
        (await resolveBank(round, pinned, { toAnswer: true })).reference;
      expect(await Promise.all([fresh, begun, answered("v2")].map(bankOf))).toEqual([
        "v3",
        "v2",
        "v2",
      ]);
    });
  });

  it("takes a release candidate's answers for its release's", () => {
    expect(["v1-rc", "v2", "outro"].map((name) => roundBankReference(answered(name))))
      .toEqual(["v1", "v2", undefined]);
  });
});
