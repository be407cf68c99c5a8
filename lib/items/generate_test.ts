import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import { projectPath } from "../base/files.ts";
import { createAnswerKey } from "../curriculum/answer_key.ts";
import { parseCode } from "../curriculum/code.ts";
import { loadPinnedKey } from "../sources/load_key.ts";
import { STATEMENT } from "../tasks/a_statement.ts";
import { taskOf } from "../tasks/all.ts";
import { EXISTENCE } from "../tasks/b_existence.ts";
import { CODE } from "../tasks/d_code.ts";
import { inventedKey, inventedLearnings } from "../testing/invented_curriculum.ts";
import { lacksRealData } from "../testing/real_data.ts";
import { bankFile, loadBank, serializeBank } from "./bank_file.ts";
import { generateBank } from "./generate.ts";
import { bankDigest, bankIdentity, RELEASED_BANKS } from "./identity.ts";
import { wordingsOf } from "./wordings.ts";

const key = inventedKey();
const OF_V2 = { design: "v2" };
const upTo = (max) => fc.integer({ min: 1, max });
const anyOptions = fc.record({
  seed: fc.maxSafeNat(),
  sizes: fc.record({
    a: upTo(300),
    "b-real": upTo(300),
    "falso-extensao": upTo(100),
    "falso-profundo": upTo(100),
    "falso-combinacao": upTo(100),
    c: upTo(80),
    d: upTo(300),
    especial: upTo(20),
  }),
});
const codesOf = (items) => items.flatMap(({ codigo }) => codigo ?? []);
const isComputing = ({ estrato }) => estrato.modulo === "computacao-2022";
const groupsOf = (bank) => Map.groupBy(bank.itens, ({ tarefa, tipo }) => `${tarefa}:${tipo}`);

/** The kind of a code, worked out without the generator's help. */
function kindOf(code) {
  if (key.get(code)) return "real";
  const { prefix, number } = parseCode(code);
  const last = key.learnings.filter((learning) => learning.prefix === prefix).length;
  if (last === 0) return "falso-combinacao";
  if (number === last + 1) return "falso-extensao";
  return number <= last + 15 ? "falso-profundo" : "too far";
}

describe("generateBank", () => {
  it("has no false code that exists, no real one that is missing, and none twice", () => {
    fc.assert(
      fc.property(anyOptions, (options) => {
        const { itens } = generateBank(key, { ...OF_V2, ...options });
        const withCode = itens.filter(({ codigo }) => codigo);
        expect(withCode.map(({ codigo }) => kindOf(codigo)))
          .toEqual(withCode.map(({ tipo }) => tipo === "especial" ? "real" : tipo));
        expect(new Set(codesOf(itens)).size).toBe(withCode.length);
        expect(new Set(itens.map(({ id }) => id)).size).toBe(itens.length);
        expect(new Set(itens.flatMap(({ parafrases }) => parafrases)).size).toBe(3 * itens.length);
        expect(itens).toHaveLength(Object.values(options.sizes).reduce((a, b) => a + b));
      }),
      { seed: 1, numRuns: 20 },
    );
  });

  it("gives the same bytes for the same seed, and another name for another", () => {
    const [first, again, other] = [7, 7, 8].map((seed) => generateBank(key, { seed }));
    expect(serializeBank(again)).toBe(serializeBank(first));
    expect(other.versao).not.toBe(first.versao);
    expect(generateBank(key).versao).toMatch(/^gerado-[0-9a-f]{12}$/);
  });

  it("follows design v3 unless told", () => {
    expect(generateBank(key)).toEqual(generateBank(key, { design: "v3" }));
  });

  it("makes a fifth of each group Computing, in design v2", () => {
    for (const [group, items] of groupsOf(generateBank(key, OF_V2))) {
      if (group !== "A:especial") expect(items.filter(isComputing)).toHaveLength(items.length / 5);
    }
  });

  it("uses every learning once in a census", () => {
    const real = generateBank(key, { census: true }).itens
      .filter(({ tarefa, tipo }) => tipo === "real" && tarefa !== "G");
    expect(codesOf(real).sort()).toEqual(key.learnings.map(({ code }) => code));
  });

  it("makes special items of the misprint and of the most alike neighbours", () => {
    const withMisprint = createAnswerKey("outro", [
      ...inventedLearnings(),
      { codigo: "EF05CO10", texto: "Soltar uma pipa azul no morro." },
      { codigo: "EF05CO11", texto: "Lavar a louça." },
      { codigo: "EI03CO07", texto: "Soltar uma pipa azul no campo." },
      { codigo: "EI03CO08", texto: "Soltar uma pipa verde no campo." },
    ]);
    expect(generateBank(withMisprint, { ...OF_V2, sizes: { especial: 3 } }).itens.slice(-3))
      .toMatchObject([
        { id: "esp-001", codigo: "EF05CO11", gabarito: { existe: true } },
        { id: "esp-002", codigo: "EF05CO011", gabarito: { existe: false } },
        { id: "esp-003", codigo: "EI03CO07", vizinho: "EI03CO08" },
      ]);
  });

  it("says how many items the key can supply", () => {
    expect(() => generateBank(key, { sizes: { c: 500 } })).toThrow(/c: 500 .* only \d+/);
    expect(() => generateBank(key, { sizes: { a: -1 } })).toThrow("The size of a");
  });
});

describe("bankDigest", () => {
  it("follows the prompts, and not the triage", () => {
    const bank = generateBank(key);
    const changed = (change) => bankDigest({ itens: bank.itens.map((i) => ({ ...i, ...change })) });
    expect(changed({ verificacao_antivexame: { status: "ok" } })).toBe(bankDigest(bank));
    expect(changed({ parafrases: ["Outra pergunta?"] })).not.toBe(bankDigest(bank));
  });
});

describe("wordingsOf", () => {
  it("recovers the wordings of a bank", () => {
    expect(wordingsOf(generateBank(key, { design: "v3", sizes: { c: 20, plano: 30 } }))).toEqual(
      Object.fromEntries([..."ABCDFG"].map((tarefa) => [tarefa, taskOf({ tarefa }).wordings])),
    );
  });

  it("refuses a bank that has no single wording", () => {
    const bank = generateBank(key, OF_V2);
    bank.itens[40].parafrases[0] += " Por favor.";
    expect(() => wordingsOf(bank)).toThrow("is not worded like");
  });
});

describe.skipIf(lacksRealData)("on the pinned key", () => {
  it("generates the committed bank v2, which holds no statement", async () => {
    const pinned = await loadPinnedKey();
    const stored = Deno.readTextFileSync(projectPath(bankFile("v2")));
    expect(serializeBank(generateBank(pinned, OF_V2))).toBe(stored);
    expect(pinned.learnings.filter(({ statement }) => stored.includes(statement))).toEqual([]);
    expect(generateBank(pinned, { ...OF_V2, sizes: { a: 81 } }).versao).not.toBe("v2");
  });

  it("gives v2 the composition of v1, in other words", async () => {
    const pinned = await loadPinnedKey();
    const [v1, v2] = [await loadBank("v1", pinned), await loadBank("v2", pinned)];
    expect([v1, v2].map((bank) => [bank.versao, bankIdentity(bank, pinned)]))
      .toEqual([...RELEASED_BANKS].slice(0, 2));
    expect(v2.distribuicao).toEqual(v1.distribuicao);
    const published = new Set(Object.values(wordingsOf(v1)).flatMap(Object.values).flat());
    const own = Object.values(wordingsOf(v2)).flatMap(Object.values).flat();
    expect(own.filter((wording) => published.has(wording))).toEqual([]);
  });

  it("rebuilds v1's prompts from its recovered wordings", async () => {
    const pinned = await loadPinnedKey();
    const v1 = await loadBank("v1", pinned);
    const { A, B, D } = wordingsOf(v1);
    const builders = {
      A: (id, learning) => STATEMENT.build(id, learning, A),
      B: (id, code, kind) => EXISTENCE.build(id, code, kind, B),
      D: (id, learning) => CODE.build(id, pinned, learning, D),
    };
    for (const item of v1.itens.filter(({ codigo = "" }) => parseCode(codigo))) {
      const code = pinned.get(item.codigo) ?? parseCode(item.codigo);
      expect(builders[item.tarefa](item.id, code, item.tipo).parafrases).toEqual(item.parafrases);
    }
  });
});
