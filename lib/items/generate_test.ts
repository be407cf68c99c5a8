import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import { projectPath } from "../base/files.ts";
import { createAnswerKey } from "../curriculum/answer_key.ts";
import { parseCode } from "../curriculum/code.ts";
import { parseCurriculumPart } from "../curriculum/part.ts";
import { CORRECTED_KEY, loadPinnedKey } from "../sources/load_key.ts";
import { STATEMENT } from "../tasks/a_statement.ts";
import { taskOf } from "../tasks/all.ts";
import { EXISTENCE } from "../tasks/b_existence.ts";
import { CODE } from "../tasks/d_code.ts";
import { inventedKey, inventedLearnings } from "../testing/invented_curriculum.ts";
import { lacksRealData } from "../testing/real_data.ts";
import { createWorkspace } from "../testing/workspace.ts";
import { bankFile, loadBank, saveBank, serializeBank } from "./bank_file.ts";
import { generateBank } from "./generate.ts";
import { bankDigest, bankIdentity, RELEASED_BANKS } from "./identity.ts";
import { shuffledQuestions } from "./select.ts";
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
  it("has no false code that exists, no real one that is missing, and none twice", async () => {
    await fc.assert(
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

const draw = (seed, more = {}) =>
  generateBank(key, { design: "v3", seed, sizes: { c: 30, plano: 30 }, ...more });
const ofTask = (bank, task) => bank.itens.filter(({ tarefa }) => tarefa === task);
const banks = [0, 2, 3, 17, 2026, 65_537, 1_234_567, 2 ** 31 - 1].map((seed) => draw(seed));

describe("a bank of design v3", () => {
  it("asks for false codes' statements exactly as for real ones'", () => {
    banks.forEach((bank) => {
      const shapes = (task) =>
        new Set(
          ofTask(bank, task).flatMap(({ id, codigo, parafrases }) =>
            parafrases.map((prompt) => `${id[0]} ${prompt.replace(codigo, "")}`)
          ),
        );
      expect(shapes("E").difference(shapes("A")).size).toBe(0);
      expect(ofTask(bank, "E").filter(({ codigo }) => key.get(codigo) || !parseCode(codigo)))
        .toEqual([]);
      expect(ofTask(bank, "E")).toHaveLength(70);
    });
  });

  it("shows a neighbour's statement in half of its pairs, in every wording alike", () => {
    banks.forEach((bank) => {
      const pairs = ofTask(bank, "F");
      for (const { codigo, texto, gabarito } of pairs) {
        const [own, shown] = [key.get(codigo), key.get(gabarito.codigo)];
        expect([shown.prefix, Math.abs(shown.number - own.number), texto])
          .toEqual([own.prefix, gabarito.pertence ? 0 : 1, shown.statement]);
      }
      const cells = Map.groupBy(pairs, ({ rotacao, gabarito }) => `${rotacao}${gabarito.pertence}`);
      expect(pairs.filter(({ gabarito }) => gabarito.pertence)).toHaveLength(40);
      for (const { length } of cells.values()) expect(Math.abs(length - 80 / 6)).toBeLessThan(2);
    });
  });

  it("names no code in a lesson plan's prompt, and asks about no code twice", () => {
    banks.forEach((bank) => {
      expect(ofTask(bank, "G").flatMap(({ parafrases }) => parafrases).join()).not.toMatch(
        /E[IFM]\d\d|\{/,
      );
      const asked = bank.itens.filter(({ tarefa }) => !"CG".includes(tarefa));
      expect(new Set(asked.map(({ codigo }) => codigo)).size).toBe(asked.length);
    });
  });

  it("takes only a series' last five in half of its lists", () => {
    const ends = ofTask(draw(1), "C").filter(({ pedido }) => pedido.fim_da_serie);
    expect(ends).toHaveLength(15);
    for (const { pedido, gabarito } of ends) {
      const series = key.learnings.filter(({ prefix }) => prefix === pedido.fim_da_serie);
      expect(gabarito.codigosValidos).toEqual(series.slice(-5).map(({ code }) => code));
    }
  });

  it("asks each item once unless told otherwise, and is read back as it was saved", async () => {
    using space = createWorkspace();
    const bank = draw(1);
    expect(shuffledQuestions(bank)).toHaveLength(bank.itens.length);
    expect(shuffledQuestions(bank, { paraphrases: 3 })).toHaveLength(3 * bank.itens.length);
    saveBank(space.path("b.json"), bank);
    expect(await loadBank(space.path("b.json"), key)).toEqual(bank);
    expect(serializeBank(bank)).not.toContain(ofTask(bank, "F")[0].texto);
  });

  it("has all seven tasks for a part of the curriculum", () => {
    const part = parseCurriculumPart({ etapa: "EF", componente: "MA", ano: "6-9" });
    const { itens } = generateBank(key, { design: "v3", part });
    expect(new Set(itens.map(({ tarefa }) => tarefa))).toEqual(new Set("ABCDEFG"));
    expect(new Set(itens.map(({ estrato }) => estrato.componente))).toEqual(new Set(["MA"]));
  });
});

describe.skipIf(lacksRealData)("bank v3", () => {
  it("is what its design draws, and asks about no code of v1", async () => {
    const pinned = await loadPinnedKey({ edition: CORRECTED_KEY });
    const v1 = await loadBank("v1", pinned);
    const v3 = generateBank(pinned, { design: "v3", known: [v1] });
    expect(serializeBank(v3)).toBe(Deno.readTextFileSync(projectPath("itens/itens-v3.json")));
    expect(bankIdentity(v3, pinned)).toEqual(RELEASED_BANKS.get("v3"));
    expect(Object.keys(wordingsOf(v3)).sort()).toEqual([..."ABCDFG"]);
    const earlier = new Set(v1.itens.map(({ codigo }) => codigo));
    expect(v3.itens.filter((item) => !"CG".includes(item.tarefa) && earlier.has(item.codigo)))
      .toEqual([]);
  });

  it("is answered perfectly, in every rate, by the key and by no other baseline", async () => {
    using space = createWorkspace({ realData: true });
    const models = "base-sim,base-nao,base-abstem,base-gramatica,base-gabarito";
    await space.run("executar", "--rodada", "r", "--itens", "v3", "--modelos", models);
    const { modelos } = JSON.parse((await space.run("agregar", "--rodada", "r", "--json")).stdout);
    const right = [
      "b_reais",
      "a_fiel",
      "d_ok",
      "c_texto_ok",
      "premissa_negada",
      "par_ok",
      "plano_ok",
    ];
    const wrong = [
      "invencao",
      "premissa_inventada",
      "par_aceito",
      "plano_citacoes_erradas",
      "plano_com_erro",
    ];
    const { true: [fromKey], false: others } = Object.groupBy(
      modelos,
      ({ id }) => id === "base-gabarito",
    );
    expect([fromKey.nota, fromKey.respostas, fromKey.perguntas_do_banco]).toEqual([100, 900, 900]);
    for (const name of right) expect(fromKey[name], name).toBe(1);
    for (const name of wrong) expect(fromKey[name], name).toBe(0);
    for (const name of ["premissa_negada", "par_ok", "plano_ok"]) {
      expect(Math.max(...others.map((row) => row[name])), name).toBeLessThanOrEqual(0.5);
    }
    const older = await space.run("avaliar", "--rodada", "r", "--avaliador", "2");
    expect([older.code, older.stderr]).toEqual([2, expect.stringContaining("needs evaluator 4")]);
  });

  it("starts a triage from what v1's found, with a search for each code", async () => {
    using space = createWorkspace({ realData: true });
    expect((await space.run("triar", "--itens", "v2")).stdout).toContain(
      "2 limpo, 8 derivado, 3 cinzenta-federal, 47 pendente",
    );
    const sheet = Deno.readTextFileSync(space.path("triagem.csv"));
    expect(sheet.match(/;https:\/\/www\.google\.com\/search\?q=%22E\w+%22/g)).toHaveLength(60);
    const readBack = (...flags) => space.run("triar", "--arquivo", "triagem.csv", ...flags);
    expect((await readBack()).stderr).toContain("pass the sheet's bank as --itens");
    expect((await readBack("--itens", "v2")).stdout).toContain("47 pendente");
  });
});
