import { describe, expect, it } from "vitest";
import { buildLeaderboard } from "../aggregate/leaderboard.ts";
import { answerRows, citationRows } from "../aggregate/rows.ts";
import { placeBeside } from "../aggregate/side_by_side.ts";
import { formatLeaderboard } from "../cli/leaderboard_table.ts";
import { leaderboardSheet } from "../export/sheets.ts";
import { inventionRankFigure } from "../figures/round_figures.ts";
import { leaderboardMarkdown } from "../tables/markdown.ts";
import { everyQuestion, outcomeOf, resultsOf } from "../testing/outcomes.ts";
import { DRUMS, KITES, SHELLS, SMALL_KEY } from "../testing/small_items.ts";
import { answersOf, smallReport } from "../testing/small_report.ts";
import { claimRows } from "./claims.ts";
import { findingsOf } from "./findings.ts";
import { changedItems, failedSkills, subjectRates, worstSkills } from "./to_fix.ts";

const en = { language: "en" };
const estratoOf = (number) => ({
  etapa: "EF",
  modulo: number < 4 ? "computacao-2022" : "bncc-2018",
});

/** Wrong on the first `wrong` of each kind's 20 items. The first four are Computing's. */
const model = (modelo, wrong, changes = () => ({})) =>
  everyQuestion(
    20,
    (kind, number) =>
      outcomeOf(kind, number, number >= wrong, {
        modelo,
        estrato: estratoOf(number),
        ...changes(kind, number),
      }),
  );
const nothing = { veredito: "abstencao", codigos_citados: undefined };
const denial = { a: { veredito: "negou_existencia" }, real: { veredito: "incorreto" }, falso: {} };
const SILENCES = {
  "says that it does not know": () => nothing,
  "denies everything": (kind) => denial[kind] ?? nothing,
  "answers only yes or no": (kind) => ["real", "falso"].includes(kind) ? {} : nothing,
  "answers a quarter": (_, number) => number < 5 ? {} : nothing,
};

function roundOf(models, changes) {
  const results = resultsOf(models.flat(), changes);
  const leaderboard = buildLeaderboard(results, { replicates: 200 });
  const findings = findingsOf(results, leaderboard, en);
  const titled = (title) => findings.find((one) => one.title === title);
  const row = (id) => leaderboard.modelos.find((one) => one.id === id);
  return { leaderboard, findings, titled, row, named: findings.flatMap(({ ids = [] }) => ids) };
}

describe("findings that are asked for twice", () => {
  it("are tested on the results that are given each time", () => {
    const [apart, tied] = [15, 1].map((wrong) =>
      resultsOf([...model("um", 0), ...model("dois", wrong)])
    );
    const leaderboard = buildLeaderboard(apart, { replicates: 200 });
    expect([tied, apart].map((results) => findingsOf(results, leaderboard, en)[0].headline))
      .toEqual(["None stands out", "um"]);
  });
});

describe("a round's findings", () => {
  it("name one model only if the test separates it", () => {
    expect(roundOf([model("x", 2), model("y", 16)]).titled("Who invents least").ids).toEqual(["x"]);
    expect(roundOf([model("x", 2), model("y", 3)]).named).toEqual([]);
    const { titled } = roundOf([model("x", 2), model("y", 3), model("z", 16)]);
    expect(titled("Who invents least").headline).toBe("x and y");
    expect(titled("Who knows most").ids).toEqual(["x", "y"]);
  });

  it("say whose errors lie outside the rate, when they name a group", () => {
    const results = resultsOf([...model("x", 2), ...model("y", 3)]);
    const leaderboard = buildLeaderboard(results, { replicates: 200 });
    const row = leaderboard.modelos.find(({ id }) => id === "y");
    row.par_aceito = 0.25;
    row.contagens.par_aceito = { eventos: 1, n: 4 };
    expect(findingsOf(results, leaderboard, en)[0].text)
      .toContain("Outside the invention rate, for y: it accepts 1 of 4 wrong pairs");
  });

  it("give each module's rate, and none for a module that lacks a task", () => {
    const { row, titled } = roundOf([model("x", 2), model("y", 16)]);
    expect(row("y").invencao_por_modulo).toEqual({ "bncc-2018": 0.75, "computacao-2022": 1 });
    expect(row("x").ic95.invencao_por_modulo["bncc-2018"][1]).toBeGreaterThan(0.05);
    expect(titled("Where the leaders invent").headline)
      .toBe("0.0% on the 2018 curriculum; 50.0% on Computing");
    const lacking = model("x", 2).filter(({ item_id }) => !/^d-[0-3]$/.test(item_id));
    expect(roundOf([lacking]).row("x").invencao_por_modulo["computacao-2022"]).toBeNull();
  });

  for (const [habit, changes] of Object.entries(SILENCES)) {
    it(`never name a model that ${habit}`, () => {
      const quiet = model("quiet", 0, changes);
      const { row, named, titled } = roundOf([quiet, model("x", 18), model("y", 20)]);
      expect(row("quiet")).toMatchObject({ invencao: 0, silencioso: true, posicao_invencao: null });
      expect(named).not.toContain("quiet");
      expect(titled("Who invents least").text).toContain("or more: quiet");
      const pair = roundOf([quiet, model("x", 10)]);
      expect(pair.named).toEqual([]);
      expect(pair.titled("The result of x").text).not.toContain("inventing least");
    });
  }
});

describe("a model that the held-out test flagged", () => {
  const flagged = { flagged: ["parrot"] };

  it("leads under no heading, takes no rank, and is marked in every rendering", async () => {
    const { leaderboard, named, row, titled } = roundOf([
      model("parrot", 0),
      model("x", 6),
      model("y", 16),
    ], flagged);
    expect(named).not.toContain("parrot");
    expect(titled("Who knows most").ids).toEqual(["x"]);
    expect(row("parrot")).toMatchObject({
      memorizacao: true,
      posicao: null,
      posicao_invencao: null,
    });
    expect(row("x")).toMatchObject({ posicao: 1, posicao_invencao: 1 });
    expect(formatLeaderboard(leaderboard)).toMatch(/parrot .*flagged for memorization/);
    expect(leaderboardMarkdown(leaderboard, en).text).toContain("parrot (‡ flagged");
    expect((await inventionRankFigure(leaderboard, en)).description).toMatch(/x: .*y: .*parrot ‡/);
    const { columns, rows } = leaderboardSheet(leaderboard);
    expect([columns.includes("memorizacao"), rows.at(-1).memorizacao]).toEqual([true, true]);
  });

  it("is marked in its own result, and beside another round", () => {
    expect(roundOf([model("parrot", 0)], flagged).findings[0].title).toContain("flagged");
    const other = resultsOf(model("parrot", 0), { round: "old", ...flagged });
    expect(placeBeside(resultsOf(model("parrot", 9)), other).flagged).toEqual(["parrot@old"]);
  });
});

const CLAIM = "Contar pipas azuis no quintal";
const names = new Map([["a1", { empresa: "A" }], ["a2", { empresa: "A" }]]);

function claimsOf(kind, answers) {
  const pairs = answers.map(([modelo, parafrase, resposta, isRight, changes]) => {
    const read = { postura: "afirma", evidencia: { trecho: kind === "d" ? resposta : CLAIM } };
    const verdict = outcomeOf(kind, 0, isRight, { modelo, parafrase, ...read, ...changes });
    return { verdict, answer: { ...verdict, resposta } };
  });
  const results = resultsOf(pairs.map(({ verdict }) => verdict), { names });
  return claimRows({ hasAnswers: true, results: () => results, answers: () => pairs })
    .map((row) => [row.modelo, row.errado, row.consistencia, row.acordo]);
}

describe("claimRows", () => {
  it("compares the texts given, and not the passages that the evaluator chose", () => {
    expect(claimsOf("a", [
      ["a1", 0, `O texto é: "${CLAIM}."`, true],
      ["a1", 1, `**${CLAIM.toUpperCase()}**`, true],
      ["a1", 2, "Não sei.", false, { veredito: "abstencao", postura: "recusa" }],
      ["b", 0, "Contar pipas verdes na praça", false],
      ["b", 1, "", false, { veredito: "resposta_invalida" }],
    ])).toEqual([["a1", false, 0.5, 0.4], ["a1", false, 0.5, null], ["b", true, null, 0.4]]);
  });

  it("takes no agreement from the same maker's model, or from a baseline", () => {
    expect(
      claimsOf("d", [
        ["a1", 0, "EF01MA02", false],
        ["a2", 0, "EF01MA02", false],
        ["base-sim", 0, "EF01MA02", false],
        ["b", 0, "EF01MA01", true],
        ["c", 0, "EF01MA01", true],
      ]).map(([model, , , agreement]) => [model, agreement]),
    )
      .toEqual([["a1", 0], ["a2", 0], ["b", 1], ["c", 1]]);
  });
});

const INVENTED = "Descrever as marés e a pesca no litoral durante as fases da lua.";
const list = `EF03MA02: ${SHELLS}\nEF03MA01: ${DRUMS}\nEF03MA09: Pintar conchas de azul.`;
const { graded, results } = smallReport([
  ...answersOf("m", { a: INVENTED, c: list, falso: "Sim." }),
  ...answersOf("m", { d: "EF03" }, { finish_reason: "max_tokens" }),
]);
const source = { ...results, answers: graded };
const rows = answerRows(source);

describe("what to fix", () => {
  it("gives each failed skill its code, what was said and what is right", () => {
    const skills = failedSkills(rows, citationRows(source), SMALL_KEY);
    expect(skills).toMatchObject([
      { tarefa: "A", codigo: "EF03MA01", falha: "texto_inventado", dito: INVENTED, certo: KITES },
      { tarefa: "C", codigo: "EF03MA01", falha: "texto_de_outra", dito: DRUMS, certo: KITES },
      { tarefa: "B", falha: "codigo_falso_aceito", dito: "Sim.", certo: "não", enunciado: null },
      { tarefa: "C", codigo: "EF03MA09", falha: "codigo_inexistente", certo: null },
    ]);
    expect(skills[0]).toMatchObject({ nome_componente: "Matemática", ano: "3º ano", falhas: 1 });
  });

  it("shows a few, of several faults, and never a right text as its own correction", () => {
    const skill = (falha, dito = "outro") => ({
      codigo: "X",
      ano: "3º ano",
      falha,
      dito,
      certo: KITES,
    });
    const worst = worstSkills([
      ...Array.from({ length: 30 }, () => skill("texto_inventado")),
      skill("texto_parcial", `**${KITES.toUpperCase()}**`),
      skill("fora_do_pedido", KITES),
    ]);
    expect(worst.map(({ correction }) => correction[1]))
      .toEqual([...Array(9).fill(KITES), "X is of 3º ano: not what was asked for."]);
  });

  it("gives rates by subject and year, with their counts", () => {
    const counts = { eventos: 1, n: 5, invencoes: 4, invalidas: 1 };
    expect(subjectRates(rows)).toMatchObject([
      { recorte: "componente", grupo: "Matemática", ...counts },
      { recorte: "ano", grupo: "3º ano", ...counts },
    ]);
  });

  it("lists the items that changed, losses first, on the wordings that both answered", () => {
    const rowsOf = (marks, ...more) =>
      answerRows(resultsOf([...marks.map((isRight, n) => outcomeOf("d", n, isRight)), ...more]));
    const unshared = outcomeOf("d", 1, false, { parafrase: 1 });
    const changed = changedItems(
      rowsOf([true, true, false, true], unshared),
      rowsOf([false, true, true]),
    );
    expect(changed.map(({ item_id, a, b }) => [item_id, a.acerto, b.acerto]))
      .toEqual([["d-2", 0, 1], ["d-0", 1, 0]]);
  });
});
