import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { buildLeaderboard } from "../aggregate/leaderboard.ts";
import { readCommittedResults } from "../published/cached_verdicts.ts";
import { quotedStudy } from "../published/figures.ts";
import { lacksChromium, launchChromium } from "../testing/browser.ts";
import { everyQuestion, outcomeOf, resultsOf } from "../testing/outcomes.ts";
import { heldOutFigure, refusalsFigure, roundsFigure, studyFigure } from "./comparisons.ts";
import { notaFigure, roundFigures } from "./round_figures.ts";
import { powerFigure } from "./scatters.ts";

const QUICK = { replicates: 200 };
const HOSTILE = '</text><script>alert(1)</script>&"\u0007';

const official = (month, evaluator) =>
  buildLeaderboard(readCommittedResults(`oficial-seca-2026-${month}`, evaluator), QUICK);

/** Each entrant, as `[id, mode]`, gets half of the questions right. */
function leaderboardOf(entrants, changes = {}) {
  const outcomes = everyQuestion(
    4,
    (kind, n) =>
      entrants.map(([modelo, modo]) => outcomeOf(kind, n, n % 2 === 0, { modelo, modo })),
  );
  return buildLeaderboard({ ...resultsOf(outcomes), ...changes }, QUICK);
}

const mixed = () =>
  leaderboardOf([["m", "seco"], ["m", "contexto"], ["base-sim", "seco"]], {
    names: new Map([["m", { nome: HOSTILE }]]),
  });

describe("figures", () => {
  it("draws only what a round has the data for", async () => {
    const figures = await roundFigures(leaderboardOf([["m", "seco"]]));
    expect(figures.map(({ name }) => name)).toEqual([
      "invencao",
      "nota",
      "dispersao",
      "respostas",
      "recortes",
    ]);
  });

  it("cuts a long name, and never the mode after it", async () => {
    const names = new Map([["m", { nome: "Um nome comprido ".repeat(4) }]]);
    const figures = await roundFigures(
      leaderboardOf([["m", "seco"], ["m", "contexto"]], { names }),
    );
    expect(figures.find(({ name }) => name === "dispersao").svg).toContain("…, lista no prompt<");
  });

  it("says when wordings were asked of different items, and compares none in a part", async () => {
    const outcomes = everyQuestion(
      4,
      (kind, n) => [outcomeOf(kind, n, true, { modelo: "m", redacao: n % 2 })],
    );
    const titleOf = async (changes) =>
      (await roundFigures(buildLeaderboard(resultsOf(outcomes, changes), QUICK)))
        .find(({ name }) => name === "parafrases")?.title;
    expect(await titleOf()).toBe("A Nota em cada redação");
    const plan = { id: "m", modo: "seco", perguntas: outcomes.length, perguntas_do_banco: 900 };
    expect(await titleOf({ plans: [plan] })).toBeUndefined();
  });

  it("says so when no model has a Nota", async () => {
    const outcomes = [outcomeOf("a", 1, false, { veredito: "pendente_juiz" })];
    const leaderboard = buildLeaderboard(resultsOf(outcomes), QUICK);
    expect(await roundFigures(leaderboard)).toEqual([]);
    expect((await notaFigure(leaderboard)).svg).toContain("Nada a mostrar");
  });

  it("writes each language's numbers, and names the judge's totals where used", async () => {
    const published = official("08", "2");
    const [pt, en] = [await notaFigure(published), await notaFigure(published, { language: "en" })];
    expect(pt.description).toContain("GPT-5.6 Sol: Nota 86,4.");
    expect(en.description).toContain("GPT-5.6 Sol: Nota 86.4.");
    expect(en.svg).toContain("published totals");
    expect((await notaFigure(mixed(), { language: "en" })).svg).not.toContain("published totals");
  });

  it("marks baselines, and keeps a name as text", async () => {
    for (const { name, svg } of await roundFigures(mixed(), { language: "en" })) {
      expect(svg).not.toMatch(/<script|NaN|undefined/);
      if (name !== "recortes") expect(svg).toMatch(/>[^<]*Baselines? \(not[^<]*<\/text>/);
    }
  });

  it("says how many cases are behind each rate, and draws none for an incomplete model", async () => {
    const outcomes = [
      ...everyQuestion(4, (kind, n) => [outcomeOf(kind, n, n % 2 === 0, { modelo: "m" })]),
      outcomeOf("a", 1, true, { modelo: "raro" }),
    ];
    const figures = await roundFigures(buildLeaderboard(resultsOf(outcomes), QUICK));
    const described = Object.fromEntries(figures.map((one) => [one.name, one.description]));
    expect(described.dispersao).toMatch(/texto fiel, 4; aceita código falso, 4/);
    expect(described.dispersao).toContain("por falta de dados: raro");
    expect(described.respostas).not.toContain("100%");
  });

  it("sets no automatic height, which CairoSVG takes for none", async () => {
    expect((await notaFigure(mixed())).svg).not.toMatch(/height\s*:\s*auto/);
  });

  it("shows itself in Jupyter", async () => {
    const figure = await notaFigure(mixed());
    expect(figure[Symbol.for("Jupyter.display")]()["image/svg+xml"]).toBe(figure.svg);
  });
});

describe.skipIf(lacksChromium)("figures in Chromium", () => {
  let browser;
  beforeAll(async () => void (browser = await launchChromium()));
  afterAll(() => browser.close());

  it("are valid XML, with no text over another, over a dot or outside the frame", async () => {
    const [july, published, august] = [
      official("07", "2"),
      official("08", "2"),
      official("08"),
    ];
    const modelos = [{ id: "m", gap: 12, ic95: [5, 19], conclusao: "memorizacao" }];
    const page = await browser.newPage();
    for (
      const options of [{ language: "pt" }, { language: "en" }, { language: "pt", narrow: true }]
    ) {
      const figures = [
        ...await roundFigures(july, options),
        ...await roundFigures(published, options),
        ...await roundFigures(august, options),
        ...await roundFigures(mixed(), options),
        await roundsFigure({ before: july, after: published }, options),
        await refusalsFigure({ before: published, after: august }, options),
        await studyFigure(quotedStudy(), options),
        await heldOutFigure({ rodada: "r", ensaio: true, itens: 300, modelos }, options),
        await powerFigure([{ share: 0, flagged: 0.01 }, { share: 0.3, flagged: 1 }], options),
      ];
      for (const { name, svg } of figures) {
        // Long names on one spot may not fit a phone, and the figure then lists them.
        if (!svg.includes("alert(1)")) expect(svg, name).not.toMatch(/No room|Sem espaço/);
        expect({ name, faults: await page.evaluate(layoutFaults, svg) }).toEqual({
          name,
          faults: [],
        });
      }
    }
  });

  it("follow a dark theme, and restyle nothing around them", async () => {
    const page = await browser.newPage({ colorScheme: "dark" });
    await page.setContent(`${(await notaFigure(mixed())).svg}<svg><rect fill="#ffffff"/></svg>`);
    const fills = await page.$$eval("rect", (rects) => rects.map((r) => getComputedStyle(r).fill));
    expect(fills).toEqual(["rgb(24, 28, 35)", "rgb(255, 255, 255)"]);
  });
});

/** Runs in the page, which knows the real size of each text. */
function layoutFaults(source) {
  const parsed = new DOMParser().parseFromString(source, "image/svg+xml");
  if (parsed.querySelector("parsererror")) return ["not XML"];
  const svg = parsed.documentElement;
  document.body.replaceChildren(svg);
  const measure = (selector) =>
    Array.from(svg.querySelectorAll(selector), (node) => [node, node.getBoundingClientRect()]);
  const meet = (a, b) =>
    Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 &&
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
  const frame = svg.getBoundingClientRect();
  const obstacles = measure("text, circle, path[transform]");
  return measure("text").filter(([text, box]) =>
    box.left < frame.left || box.right > frame.right || box.bottom > frame.bottom ||
    obstacles.some(([other, otherBox]) => other !== text && meet(box, otherBox))
  ).map(([text]) => text.textContent);
}
