import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import { projectPath } from "../base/files.ts";
import { parseCode } from "../curriculum/code.ts";
import { parseCurriculumPart } from "../curriculum/part.ts";
import { CORRECTED_KEY, loadPinnedKey } from "../sources/load_key.ts";
import { inventedKey } from "../testing/invented_curriculum.ts";
import { lacksRealData } from "../testing/real_data.ts";
import { createWorkspace } from "../testing/workspace.ts";
import { loadBank, saveBank, serializeBank } from "./bank_file.ts";
import { generateBank } from "./generate.ts";
import { bankIdentity, RELEASED_BANKS } from "./identity.ts";
import { shuffledQuestions } from "./select.ts";
import { wordingsOf } from "./wordings.ts";

const key = inventedKey();
const draw = (seed, more = {}) =>
  generateBank(key, { design: "v3", seed, sizes: { c: 30, plano: 30 }, ...more });
const ofTask = (bank, task) => bank.itens.filter(({ tarefa }) => tarefa === task);
const forAnySeed = (check) =>
  fc.assert(fc.property(fc.nat(), (seed) => void check(draw(seed))), { numRuns: 8, seed: 3 });

describe("a bank of design v3", () => {
  it("asks for false codes' statements exactly as for real ones'", () => {
    forAnySeed((bank) => {
      const shapes = (task) =>
        new Set(
          ofTask(bank, task).map((item) =>
            `${item.id[0]} ${item.parafrases[0].replace(item.codigo, "")}`
          ),
        );
      expect(shapes("E").difference(shapes("A")).size).toBe(0);
      expect(ofTask(bank, "E").filter(({ codigo }) => key.get(codigo) || !parseCode(codigo)))
        .toEqual([]);
      expect(ofTask(bank, "E")).toHaveLength(70);
    });
  });

  it("shows a neighbour's statement in half of its pairs, in every wording alike", () => {
    forAnySeed((bank) => {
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
    forAnySeed((bank) => {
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
    await space.run("avaliar", "--rodada", "r");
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
