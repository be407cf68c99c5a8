// Every figure of an invented round, against the SVG files in snapshots/. After a change that is
// meant: BNCC_ATUALIZAR=1 deno task test lib/figures/snapshots_test.ts
import { describe, expect, it } from "vitest";
import { computeStudy } from "../aggregate/study.ts";
import { listFolder, projectPath } from "../base/files.ts";
import * as library from "../mod.ts";
import { seededRandom } from "../stats/random.ts";
import { everyQuestion, outcomeOf, resultsOf } from "../testing/outcomes.ts";

const FOLDER = projectPath("lib/figures/snapshots");
const QUICK = { replicates: 200 };
const STRATA = [
  { etapa: "EI", modulo: "bncc-2018" },
  { etapa: "EF", modulo: "bncc-2018" },
  { etapa: "EM", modulo: "computacao-2022" },
];

/** Each model, by id, is right as often as its skill says. */
function outcomesOf(skills, changes = {}) {
  const random = seededRandom(7);
  return Object.entries(skills).flatMap(([modelo, skill]) =>
    everyQuestion(12, (kind, n) =>
      [0, 1].map((parafrase) => {
        const isRight = random() < skill;
        const refusal = kind === "a" && !isRight && n % 3 === 0 &&
          { veredito: "abstencao", motivo: "recusa_declarada" };
        const own = { modelo, parafrase, estrato: STRATA[n % 3], ...refusal, ...changes };
        return outcomeOf(kind, n, isRight, own);
      }))
  );
}

function leaderboardOf(skills, changes = {}) {
  const usage = Object.entries({ alfa: 12, beta: 0.8, gama: 0.03 })
    .map(([id, custo_usd]) => ({ id, modo: "seco", custo_usd, rotas: {} }));
  return library.buildLeaderboard(resultsOf(outcomesOf(skills), { usage, ...changes }), QUICK);
}

async function everyFigure() {
  const after = leaderboardOf({ alfa: 0.9, beta: 0.6, gama: 0.35, "base-sim": 0.2 });
  const earlier = { alfa: 0.8, beta: 0.7, delta: 0.4 };
  const rescored = { before: leaderboardOf(earlier, { evaluator: "2" }), after };
  const outcomes = [
    ...outcomesOf({ alfa: 0.7, beta: 0.4 }),
    ...outcomesOf({ alfa: 0.98, beta: 0.9 }, { modo: "contexto" }),
  ];
  const modelos = [
    { id: "alfa", gap: 1, ic95: [-4, 6], conclusao: "sem_evidencia" },
    { id: "beta", gap: 6, ic95: [-2, 14], conclusao: "inconclusivo" },
    { id: "base-decora", gap: 42, ic95: [35, 49], conclusao: "memorizacao" },
  ];
  const power = [[0, 0.02], [0.1, 0.3], [0.3, 0.9]].map(([share, flagged]) => ({ share, flagged }));
  return [
    ...await library.roundFigures(after),
    await library.roundsFigure({ before: leaderboardOf(earlier, { round: "q" }), after }),
    await library.evaluatorsFigure(rescored),
    await library.refusalsFigure(rescored),
    await library.studyFigure(computeStudy({ round: "r", outcomes }, QUICK)),
    await library.heldOutFigure({ rodada: "r", ensaio: true, itens: 300, modelos }),
    await library.powerFigure(power),
  ];
}

/** A figure has no ids, and its coordinates are rounded. One element a line makes diffs readable. */
const linesOf = (svg) => svg.replace(/><(?!\/|tspan)/g, ">\n<").split("\n");

describe("the figures", () => {
  it("match their snapshots, with no warning from Plot", async () => {
    const figures = await everyFigure();
    for (const { name, svg } of figures) {
      const path = `${FOLDER}/${name}.svg`;
      expect(svg).not.toMatch(/⚠|NaN| id=/);
      if (Deno.env.get("BNCC_ATUALIZAR")) Deno.writeTextFileSync(path, linesOf(svg).join("\n"));
      const stored = Deno.readTextFileSync(path).split("\n");
      linesOf(svg).forEach((line, at) => expect(line, `${name}.svg:${at + 1}`).toBe(stored[at]));
    }
    expect(listFolder(FOLDER).sort()).toEqual(figures.map(({ name }) => `${name}.svg`).sort());
    // Each exported function draws one figure, so a new one cannot go without a snapshot.
    expect(figures).toHaveLength(
      Object.keys(library).filter((name) => /Figure$/.test(name)).length,
    );
  });
});
