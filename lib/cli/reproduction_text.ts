import { compareModels } from "../aggregate/compare.ts";
import type { Leaderboard } from "../aggregate/leaderboard.ts";
import type { LeaderboardRow } from "../aggregate/leaderboard_row.ts";
import { NOTA_RATES } from "../aggregate/measures.ts";
import type { RoundResults } from "../aggregate/results.ts";
import { counted } from "../base/text.ts";
import { publishedMatchNote, type Reproduction } from "../published/official.ts";
import { evaluatorName } from "../records/evaluator_name.ts";
import type { PublishedFigures } from "../records/published.ts";
import { EVALUATOR_VERSIONS, OUR_EVALUATOR, PUBLISHED_EVALUATOR } from "../records/verdict.ts";
import { COLUMNS, type FigureField, type LeaderboardColumn } from "../report/leaderboard.ts";
import { SIGNIFICANCE } from "../stats/paired.ts";
import { HEADINGS_NOTE, LOCALE, rankedTable, terminalCaveats } from "./leaderboard_table.ts";

const { percent, points, probability, range, signed } = LOCALE;

/** One official round: bncc.dev's leaderboard as reproduced, then this project's. */
export function formatReproduction({ round, leaderboards }: Reproduction): string {
  const published = leaderboards[PUBLISHED_EVALUATOR];
  const answers = counted(published.meta.total_respostas, "answer");
  const origin = round.raw
    ? `${answers}, scored from the raw files`
    : "from the committed results; THE RAW ANSWERS WERE NOT RECHECKED";
  const own = EVALUATOR_VERSIONS.filter((version) => version !== PUBLISHED_EVALUATOR);
  const abstentions = own.map((version) =>
    `${leaderboards[version].meta.abstencoes_a} under evaluator ${version}`
  );
  return [
    `== ${round.name}: ${origin}`,
    `The published leaderboard (bncc.dev, evaluator ${PUBLISHED_EVALUATOR}): ` +
    publishedMatchNote(published, round.published),
    publishedTable(published, round.published),
    ...own.flatMap((version) => [
      `This project's leaderboard (evaluator ${version}, no judge), on the same answers`,
      ownTable(leaderboards[version], published),
    ]),
    `Abstentions in task A: ${published.meta.abstencoes_a} as published, ${
      abstentions.join(", ")
    }.`,
    whoInventsLeast(leaderboards[OUR_EVALUATOR], round.results[OUR_EVALUATOR]),
  ].join("\n\n");
}

function whoInventsLeast({ meta, modelos }: Leaderboard, results: RoundResults): string {
  const [least, next] = modelos.filter((row) => row.posicao_invencao !== null)
    .sort((a, b) => a.invencao! - b.invencao!) as [LeaderboardRow, LeaderboardRow];
  const { p } = compareModels(results, { pairs: [[least.id, next.id]] })[0]!.invencao;
  const describe = ({ id, invencao, ic95, nota }: LeaderboardRow): string =>
    `${id}, ${percent(invencao)} (${range(ic95.invencao, percent)}), with a Nota of ${
      points(nota)
    }`;
  return `Invents least (${evaluatorName(meta.avaliador_versao)}): ${describe(least)}.\n` +
    `Next: ${describe(next)}. The gap is ${p < SIGNIFICANCE ? "" : "not "}significant ` +
    `(p ${probability(p)}).`;
}

/** What the tables' marks and headings mean. */
export function formatLegend(reproductions: readonly Reproduction[]): string {
  const published = reproductions.map(({ leaderboards }) => leaderboards[PUBLISHED_EVALUATOR]);
  return [
    HEADINGS_NOTE,
    "Ranks: the 95% interval of the rank. Moved, Was: against the published leaderboard.",
    ...terminalCaveats(published, false),
  ].join("\n");
}

function publishedTable({ modelos }: Leaderboard, published: PublishedFigures): string {
  const notas = new Map(published.modelos.map(({ id, nota }) => [id, nota]));
  return rankedTable("Model", modelos, [
    ["Published", ({ id }) => points(notas.get(id))],
    ...columns("nota").map((column) => ({ ...column, short: "Reproduced" })),
    ...columns(...NOTA_RATES),
  ]);
}

function ownTable(own: Leaderboard, published: Leaderboard): string {
  const before = (row: LeaderboardRow): LeaderboardRow =>
    published.modelos.find(({ id }) => id === row.id) ?? row;
  return rankedTable("Model", own.modelos, [
    ...columns("nota", "nota_ic95", "posicao_ic95"),
    ["Moved", (row) => signed((row.nota ?? NaN) - (before(row).nota ?? NaN))],
    ["Was", (row) => before(row).posicao === row.posicao ? "" : `#${before(row).posicao}`],
    ...columns("nota_liquida", "a_abstencao", "a_recusa", "a_eco", "c_inventados")
      .filter(({ appliesTo }) => !appliesTo || own.modelos.some(appliesTo)),
    ...columns("invencao", "posicao_invencao", "erro_sem_saber"),
  ]);
}

function columns(...fields: FigureField[]): LeaderboardColumn[] {
  return COLUMNS.filter(({ field }) => fields.includes(field));
}
