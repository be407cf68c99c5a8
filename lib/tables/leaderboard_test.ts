import { describe, expect, it } from "vitest";
import { buildLeaderboard } from "../aggregate/leaderboard.ts";
import { formatLeaderboard } from "../cli/leaderboard_table.ts";
import { everyQuestion, outcomeOf, resultsOf } from "../testing/outcomes.ts";
import { notaFigure } from "../figures/round_figures.ts";
import { renderReport } from "../pages/render.ts";
import { localeOf } from "../language/labels.ts";
import { caveatsOf, COLUMNS } from "./leaderboard.ts";
import { leaderboardMarkdown } from "./markdown.ts";
import { leaderboardSheet } from "../export/sheets.ts";

const EN = { language: "en" };

function flawedLeaderboard() {
  const untriaged = { antivexame_categoria: undefined };
  const outcomes = everyQuestion(10, (kind, n) => [
    outcomeOf(kind, n, true, { ...untriaged, modelo: "base-sim" }),
    outcomeOf(kind, n, true, {
      modelo: "cortado",
      ...n === 0 && { veredito: "resposta_invalida" },
    }),
    outcomeOf(kind, n, true, {
      modelo: "espera",
      ...kind === "a" && { veredito: "pendente_juiz" },
    }),
    ...kind === "d" ? [] : [outcomeOf(kind, n, true, { modelo: "curto" })],
    ...n === 0 ? [] : [outcomeOf(kind, n, true, { modelo: "menos" })],
  ]);
  const plan = {
    modo: "seco",
    perguntas: 45,
    perguntas_do_banco: 50,
    importado: true,
    sistema: true,
  };
  const plans = [{ ...plan, id: "menos" }, { ...plan, id: "mudo" }];
  return buildLeaderboard(resultsOf(outcomes, { plans }), { replicates: 20 });
}

const renderings = async (leaderboard) => [
  formatLeaderboard(leaderboard, { wide: true }),
  leaderboardMarkdown(leaderboard, EN).text,
  (await renderReport({ round: "r", leaderboard }, "en")).replaceAll("&#39;", "'"),
];

describe("a leaderboard", () => {
  it("has the same caveats in the terminal, Markdown, the page and a figure", async () => {
    const leaderboard = flawedLeaderboard();
    const caveats = caveatsOf(leaderboard, localeOf(EN));
    expect(caveats).toEqual({
      untriaged: expect.stringContaining("not triaged"),
      baselines: expect.stringContaining("not models"),
      pending: expect.stringMatching(/judge.*: espera\.$/),
      fewerAnswers: expect.stringMatching(/: menos \(only 45 of 50\)\.$/),
      incomplete: expect.stringMatching(/: curto \(.* 40 of 40 .*: Finds the code\)\.$/),
      partial: expect.stringMatching(/: menos \(45 of 50\)\.$/),
      imported: expect.stringMatching(/: menos\.$/),
      systemPrompt: expect.stringMatching(/: menos\.$/),
      unanswered: expect.stringMatching(/no answer at all: mudo/),
      invalidAnswers: expect.stringMatching(/: cortado \(90\.0; invalid: 5 of 50\)\.$/),
    });
    const { description } = await notaFigure(leaderboard, EN);
    const short = formatLeaderboard(leaderboard);
    for (const text of [short, ...await renderings(leaderboard), description]) {
      for (const caveat of Object.values(caveats)) {
        expect(text.replace(/\s+/g, " ")).toContain(caveat.replace(" (no source).", ""));
      }
    }
  });

  it("gains a column everywhere from one entry", async () => {
    const leaderboard = flawedLeaderboard();
    for (const row of leaderboard.modelos) row.nova = 0.37;
    COLUMNS.push({ field: "nova", unit: "rate", short: "Fresh", heading: ["Nova", "Fresh"] });
    try {
      for (const text of await renderings(leaderboard)) expect(text).toMatch(/Fresh[^]*37(\.0)?%/);
      const { columns, rows } = leaderboardSheet(leaderboard);
      expect([columns.at(-1), rows[0].nova]).toEqual(["nova", 0.37]);
    } finally {
      COLUMNS.pop();
    }
  });
});
