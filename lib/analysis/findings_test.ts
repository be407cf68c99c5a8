import { describe, expect, it } from "vitest";
import { buildLeaderboard } from "../aggregate/leaderboard.ts";
import { placeBeside } from "../aggregate/side_by_side.ts";
import { formatLeaderboard } from "../cli/leaderboard_table.ts";
import { leaderboardSheet } from "../export/sheets.ts";
import { inventionRankFigure } from "../figures/round_figures.ts";
import { leaderboardMarkdown } from "../tables/markdown.ts";
import { everyQuestion, outcomeOf, resultsOf } from "../testing/outcomes.ts";
import { findingsOf } from "./findings.ts";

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

describe("a round's findings", () => {
  it("name one model only if the test separates it", () => {
    expect(roundOf([model("x", 2), model("y", 16)]).titled("Who invents least").ids).toEqual(["x"]);
    expect(roundOf([model("x", 2), model("y", 3)]).named).toEqual([]);
    const { titled } = roundOf([model("x", 2), model("y", 3), model("z", 16)]);
    expect(titled("Who invents least").headline).toBe("x and y");
    expect(titled("Who knows most").ids).toEqual(["x", "y"]);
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
