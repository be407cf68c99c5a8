import { describe, expect, it } from "vitest";
import { buildLeaderboard } from "../aggregate/leaderboard.ts";
import { computeStudy } from "../aggregate/study.ts";
import { formatLeaderboard } from "../cli/leaderboard_table.ts";
import { leaderboardSheet } from "../export/sheets.ts";
import { notaFigure } from "../figures/round_figures.ts";
import { localeOf } from "../language/labels.ts";
import { numberFormats } from "../language/numbers.ts";
import { translatorOf } from "../language/translate.ts";
import { PAGE_LABELS } from "../pages/labels.ts";
import { htmlTable } from "../pages/pieces.ts";
import { renderReport } from "../pages/render.ts";
import { assertStudyMatchesPublished, quotedStudy } from "../published/figures.ts";
import { loadRound } from "../rounds/round.ts";
import { writeAnsweredRound } from "../testing/answered_round.ts";
import { everyQuestion, outcomeOf, resultsOf } from "../testing/outcomes.ts";
import { createWorkspace, useWorkspaceKey } from "../testing/workspace.ts";
import { caveatsOf, COLUMNS } from "./leaderboard.ts";
import { escapeMarkdown, leaderboardMarkdown, markdown, markdownTable } from "./markdown.ts";
import { originNote, table } from "./notebook.ts";
import { formatStudy } from "./study.ts";
import { tableOf } from "./table.ts";
import { formatTables } from "./terminal.ts";

describe("a table", () => {
  const table = tableOf(["<b>", "m"], [
    ["Model", (name) => ({ text: name, note: name === "m" ? "partial" : "" })],
    false,
    ["Rate", (name) => name === "m" ? "—" : { text: "25%", counts: "1 of 4", interval: "5–70" }],
  ], { notes: ["a & b"] });

  it("gives counts and intervals columns of their own in a terminal", () => {
    expect(formatTables(table).split("\n")).toEqual([
      "Model  Rate  Counts  95% CI",
      "<b>     25%  1 of 4    5–70",
      "m         —       —       —  (partial)",
    ]);
  });

  it("has them under the figure in a page, where every part stays text", () => {
    const { html } = htmlTable(table, { name: "Rates" }, localeOf({}, PAGE_LABELS));
    expect(html).toContain('<td>25% <small class="counts">1 of 4</small><small>5–70</small></td>');
    expect(html).toContain(">&lt;b&gt;</th>");
    expect(html).toContain("<li>a &amp; b</li>");
  });
});

describe("a translation", () => {
  it("agrees with its count, writes numbers as its language does, and leaves values alone", () => {
    const labels = {
      found: ["{count} erro em {name}|{count} erros em {name}", "{count} in {name}"],
    };
    const [pt, en] = [translatorOf("pt", labels), translatorOf("en", labels)];
    expect(pt("found", { count: 1, name: "a|{count}" })).toBe("1 erro em a|{count}");
    expect(pt("found", { count: 1200, name: "a" })).toBe("1.200 erros em a");
    expect(en("found", { count: 1200, name: "a" })).toBe("1,200 in a");
  });
});

describe("a study in the terminal", () => {
  it("gives counts, and no rate, for a model with too few valid answers", () => {
    const outcomes = ["m", "n", "o", "cortado"].flatMap((modelo) =>
      [0, 1, 2, 3].map((n) =>
        outcomeOf("a", n, n < 2, {
          modelo,
          ...modelo === "cortado" && n > 1 && { veredito: "resposta_invalida" },
        })
      )
    );
    const text = formatStudy(computeStudy({ round: "r", outcomes }));
    expect(text).toMatch(/^m +50\.0% +2 of 4$/m);
    expect(text).toMatch(/^cortado +— +0 of 2$/m);
  });
});

describe("Markdown", () => {
  it("keeps markup, links and formulas as text", () => {
    expect(escapeMarkdown("<b>[a](b)</b> *c* _d_ `e` $f$ &amp;")).toBe(
      "&#60;b&#62;\\[a\\](b)&#60;/b&#62; \\*c\\* \\_d\\_ \\`e\\` &#36;f&#36; &#38;amp;",
    );
    expect(escapeMarkdown("http://a www.b")).toBe("http\\://a www\\.b");
    expect(["# a", "- a", "1. a"].map(escapeMarkdown)).toEqual(["\\# a", "\\- a", "1\\. a"]);
  });

  it("leaves ordinary names alone", () => {
    expect(escapeMarkdown("GPT-5.6 fiel_exato +1.5")).toBe("GPT-5.6 fiel_exato +1.5");
  });

  it("keeps a value in its cell, and nests without escaping twice", () => {
    const table = markdownTable(["A", "B"], [["a|b\nc\\", markdown`**${1}**`]]);
    expect(markdown`${table}`.text).toBe("| A | B |\n| :-- | --: |\n| a\\|b c\\\\ | **1** |");
  });

  it("sets baselines apart from models, with no rank", () => {
    const outcomes = everyQuestion(
      2,
      (kind, n) => ["m", "base-sim"].map((modelo) => outcomeOf(kind, n, true, { modelo })),
    );
    const { text } = leaderboardMarkdown(buildLeaderboard(resultsOf(outcomes), { replicates: 50 }));
    expect(text).toMatch(/\| 1 \| m \| \*\*100,0\*\*[^]*não são modelos[^]*\| — \| base-sim \|/);
  });
});

describe("numberFormats", () => {
  it("writes missing figures, zero and intervals without a misleading sign", () => {
    const { number, signed, range, points } = numberFormats("pt");
    expect([number(17100), points(null), points(-0.01), signed(0.01)])
      .toEqual(["17.100", "—", "0,0", "0,0"]);
    expect(range([0, 2], signed)).toBe("0,0 a +2,0");
    expect([range([1, 2]), range([-1, 2]), range([3, 3], number)])
      .toEqual(["1,0–2,0", "−1,0 a 2,0", "3"]);
  });
});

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
  (await renderReport({ round: "r", leaderboard }, "en")).join("").replaceAll("&#39;", "'"),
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

const rows = [
  { modelo: "<b>|um", taxa: 0.25, n: 1200, custo: 0.00004 },
  { modelo: "dois", taxa: null, n: 0, custo: 1.5 },
];

describe("table", () => {
  it("shows every field, with text as text, rates as percentages and gaps as dashes", () => {
    expect(table(rows).text.split("\n")).toEqual([
      "| modelo | taxa | n | custo |",
      "| :-- | --: | --: | --: |",
      "| &#60;b&#62;\\|um | 25.0% | 1,200 | 0.000040 |",
      "| dois | — | 0 | 1.500 |",
    ]);
  });

  it("keeps its columns' order when a field is named by a number", () => {
    expect(table([{ nome: "a", 2026: 1 }], ["nome", "2026"]).text).toMatch(/^\| nome \| 2026 \|/);
  });

  it("says how many rows it leaves out, and cuts a long text", () => {
    const { text } = table(rows, { Model: "modelo" }, { limit: 1, width: 2 });
    expect(text).toBe("| Model |\n| :-- |\n| &#60;b… |\n\n*The first 1 of 2 rows.*");
  });

  it("names what is wrong with its input", () => {
    expect(table([]).text).toBe("*No rows.*");
    expect(() => table(rows, ["model"])).toThrow('no field "model". They have: modelo, taxa');
    expect(() => table(Promise.resolve(rows))).toThrow("await");
    expect(() => table(["a", "b"])).toThrow("array of rows");
    expect(() => table(rows, "modelo")).toThrow("columns, then options");
    expect(() => table(rows, { limit: 1 })).toThrow("columns, then options");
  });
});

describe("what a notebook rests on", () => {
  it("is said of each round: raw answers, stored verdicts or published figures", async () => {
    using space = createWorkspace();
    using _key = useWorkspaceKey(space);
    const { round, bank } = writeAnsweredRound(space);
    const noData = { cache: space.path("cache"), mirror: "", baseUrl: space.env.BNCC_URL_BASE };
    const rounds = await Array.fromAsync(
      [round, "oficial-seca-2026-08", "oficial-seca-2026-11"],
      (one) => loadRound(one, noData),
    );
    expect(originNote(...rounds).text.split("\n>\n")).toEqual([
      `> **r** ran from its ${2 * bank.itens.length} raw answers.`,
      expect.stringMatching(/08\*\* ran from stored verdicts: no raw .* run `deno task dados`/),
      expect.stringContaining("2026-11** ran from bncc.dev's published figures: no raw answer"),
    ]);
  });

  it("holds the study to its three announced rates", () => {
    const study = structuredClone(quotedStudy());
    expect(assertStudyMatchesPublished(study)).toBe(3);
    study.condicoes[2].taxa = 0.012;
    expect(() => assertStudyMatchesPublished(study)).toThrow("grounded rate is 2.3%, not 1.2%");
  });
});
