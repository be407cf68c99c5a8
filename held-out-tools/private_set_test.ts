import { describe, expect, it } from "vitest";
import { parseCode } from "../lib/curriculum/code.ts";
import { isInScope } from "../lib/curriculum/scope.ts";
import { loadBank } from "../lib/items/bank_file.ts";
import { generateBank } from "../lib/items/generate.ts";
import { wordingsOf } from "../lib/items/wordings.ts";
import { loadPinnedKey } from "../lib/sources/load_key.ts";
import { lacksRealData } from "../lib/testing/real_data.ts";
import { poolsOf } from "./draw.ts";
import { commitmentOf, drawSet, newSecret, privateBank, REHEARSAL_SECRET } from "./private_set.ts";
import { V2_SIZES, V3_SIZES } from "./simulate.ts";
import { key, publicBank, TEST_SECRET } from "./testing/trial.ts";
import { publishedBanksBesides } from "./vault.ts";

const otherBank = generateBank(key, { design: "v2", seed: 2 });
const set = drawSet(TEST_SECRET, key, publicBank, [otherBank]);
const codes = set.itens.map(({ codigo }) => codigo);
const inStratum = (prefix: string) =>
  set.itens.filter(({ estrato }) => estrato.startsWith(prefix))
    .map(({ codigo }) => parseCode(codigo)!);

describe("a private set", () => {
  it("has 300 distinct items, the same for one secret and others for another", () => {
    expect(new Set(codes).size).toBe(300);
    expect(drawSet(TEST_SECRET, key, publicBank, [otherBank])).toEqual(set);
    const again = drawSet(newSecret(), key, publicBank, [otherBank]);
    expect(again.itens.filter(({ codigo }) => codes.includes(codigo)).length).toBeLessThan(150);
    expect(again.plano.estratos).toEqual(set.plano.estratos);
  });

  it("avoids every bank's codes, with their twins and named neighbours", () => {
    const named = [...publicBank.itens, ...otherBank.itens]
      .flatMap((item) => [item.codigo, item.vizinho].filter((code) => typeof code === "string"));
    const exposed = new Set([...named, ...named.flatMap((code) => key.twinsOf(code))]);
    const candidates = [...poolsOf(key, publicBank, [otherBank]).values()].flat();
    expect(candidates.filter(({ code }) => exposed.has(code))).toEqual([]);
    expect(codes.filter((code) => exposed.has(code))).toEqual([]);
  });

  it("avoids the twin of a public code, and a code that a note names", () => {
    const learning = publicBank.itens.find((item) => item.tarefa === "A")!;
    const item = { ...learning, codigo: "EF01CO01", nota: "Parece a EF02CO03." };
    const pool = [...poolsOf(key, { ...publicBank, itens: [item] }, []).values()].flat();
    const left = ["EF15CO01", "EF02CO03", "EF15CO02"].filter((c) => pool.some((p) => p.code === c));
    expect(left).toEqual(["EF15CO02"]);
  });

  it("keeps task B, and only it, away from what task C lists", () => {
    const scopes = publicBank.itens.flatMap((i) => i.tarefa === "C" ? [i.pedido.escopo] : []);
    const listed = (prefix: string) =>
      inStratum(prefix).filter((code) => scopes.some((scope) => isInScope(code, scope))).length;
    expect([listed("b-real"), listed("falso")]).toEqual([0, 0]);
    expect(listed("a-")).toBeGreaterThan(0);
  });

  it("draws one false code per series and trap, from series with no public one", () => {
    const taken = publicBank.itens.filter(({ tipo }) => tipo.startsWith("falso"))
      .map(({ codigo }) => parseCode(String(codigo))!.prefix);
    for (const kind of ["falso-extensao", "falso-profundo", "falso-combinacao"]) {
      const prefixes = inStratum(kind).map(({ prefix }) => prefix);
      expect(prefixes.length).toBeGreaterThan(0);
      expect(new Set(prefixes).difference(new Set(taken)).size).toBe(prefixes.length);
    }
  });

  it("takes at most half of a pool, and records the strata that shrank or dropped out", () => {
    const crowded = generateBank(key, { design: "v2", seed: 3, sizes: { "falso-extensao": 105 } });
    const { estratos } = drawSet(TEST_SECRET, key, crowded).plano;
    expect(estratos.find(({ nome }) => nome === "falso-extensao"))
      .toMatchObject({ situacao: "excluido", privados: 0, peso: 0 });
    expect(set.plano.estratos.map(({ situacao }) => situacao)).toContain("reduzido");
    expect(estratos.reduce((sum, { peso }) => sum + peso, 0)).toBeCloseTo(1);
    for (const { privados, candidatos } of [...estratos, ...set.plano.estratos]) {
      expect(privados).toBeLessThanOrEqual(candidatos / 2);
    }
  });

  it("is worded as the bank that it mirrors, whatever those words are", () => {
    const itens = publicBank.itens
      .map((item) => ({ ...item, parafrases: item.parafrases.map((text) => `Oi! ${text}`) }));
    const reworded = { ...publicBank, itens };
    const { A, B, D } = wordingsOf(reworded);
    const hidden = privateBank(drawSet(TEST_SECRET, key, reworded), key, reworded);
    expect(wordingsOf(hidden)).toEqual({ A, B, D });
  });

  it("commits to its items and plan, under a salt", () => {
    const plano = { ...set.plano, estratos: set.plano.estratos.slice(1) };
    const commitments = [
      commitmentOf(TEST_SECRET, set),
      commitmentOf(TEST_SECRET, { ...set, itens: set.itens.slice(1) }),
      commitmentOf(TEST_SECRET, { ...set, plano }),
      commitmentOf(REHEARSAL_SECRET, set),
    ];
    expect(commitments[0]).toBe(set.compromisso);
    expect(new Set(commitments).size).toBe(4);
  });

  it("refuses to be built beside another bank", () => {
    expect(() => privateBank(set, key, otherBank)).toThrow("asks other questions");
  });
});

describe.skipIf(lacksRealData)("a private set of the real curriculum", () => {
  it("has the sizes that the simulations assume, and nothing of v1", async () => {
    const key = await loadPinnedKey();
    const [v1, v2] = [await loadBank("v1", key), await loadBank("v2", key)];
    const { plano, itens } = drawSet(newSecret(), key, v2, [v1]);
    const sizes = plano.estratos.map((
      { nome, publicos, privados },
    ) => [nome, [publicos, privados]]);
    expect(Object.fromEntries(sizes)).toEqual(V2_SIZES);
    const published = new Set(v1.itens.map(({ codigo }) => codigo));
    expect(itens.filter(({ codigo }) => published.has(codigo))).toEqual([]);
  });

  it("mirrors v3: its sizes, wordings and depths, and no code that a published bank names", async () => {
    const key = await loadPinnedKey();
    const v3 = await loadBank("v3", key);
    const others = await publishedBanksBesides(v3, key, false);
    const set = drawSet(TEST_SECRET, key, v3, others);
    const sizes = set.plano.estratos.filter(({ privados }) => privados > 0)
      .map(({ nome, publicos, privados }) => [nome, [publicos, privados]]);
    expect(Object.fromEntries(sizes)).toEqual(V3_SIZES);
    expect(set.plano).toMatchObject({ avaliador_versao: "4", dataset_versao: "dados-2026.07.1" });
    expect(others.map(({ versao }) => versao)).toEqual(["v1", "v2"]);
    const named = new Set(
      [v3, ...others].flatMap(({ itens }) =>
        itens.flatMap((one) => [one.codigo, one.gabarito.codigo])
      ),
    );
    expect(set.itens.filter(({ codigo }) => named.has(codigo))).toEqual([]);

    const hidden = privateBank(set, key, v3);
    expect(wordingsOf(v3)).toMatchObject(wordingsOf(hidden));
    expect(new Set(hidden.itens.map(({ rotacao }) => rotacao))).toEqual(new Set([0, 1, 2]));
    const deep = hidden.itens.filter(({ tipo }) => tipo === "falso-profundo");
    for (const { prefix, number } of deep.map(({ codigo }) => parseCode(codigo))) {
      expect(key.learnings.filter((one) => one.prefix === prefix).length + 9).toBeLessThanOrEqual(
        number,
      );
    }
  });

  it("keeps a real set that mirrors v2 away from v3, and a rehearsal as it was", async () => {
    const key = await loadPinnedKey();
    const v2 = await loadBank("v2", key);
    const names = async (isRehearsal) =>
      (await publishedBanksBesides(v2, key, isRehearsal)).map(({ versao }) => versao);
    expect([await names(false), await names(true)]).toEqual([["v1", "v3"], ["v1"]]);
  });
});
