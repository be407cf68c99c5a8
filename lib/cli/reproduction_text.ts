import type { Leaderboard } from "../aggregate/leaderboard.ts";
import type { LeaderboardRow } from "../aggregate/leaderboard_row.ts";
import { NOTA_RATES } from "../aggregate/measures.ts";
import { counted } from "../base/text.ts";
import type { Reproduction } from "../published/official.ts";
import type { PublishedFigures } from "../records/published.ts";
import { LATEST_EVALUATOR, PUBLISHED_EVALUATOR } from "../records/verdict.ts";
import { COLUMNS, type FigureField, type LeaderboardColumn } from "../report/leaderboard.ts";
import { TERMINAL_FORMATS } from "../report/numbers.ts";
import { HEADINGS_NOTE, rankedTable, terminalCaveats } from "./leaderboard_table.ts";

const { points, signed } = TERMINAL_FORMATS;

/** One official round: bncc.dev's leaderboard as reproduced, then this project's. */
export function formatReproduction({ round, leaderboards, figuresMatched }: Reproduction): string {
  const [published, own] = [leaderboards[PUBLISHED_EVALUATOR], leaderboards[LATEST_EVALUATOR]];
  const answers = counted(published.meta.total_respostas, "answer");
  const origin = round.raw
    ? `${answers}, scored from the raw files`
    : "from the committed results; THE RAW ANSWERS WERE NOT RECHECKED";
  return [
    `== ${round.name}: ${origin}`,
    `The published leaderboard (bncc.dev, evaluator ${PUBLISHED_EVALUATOR}): ` +
    `all ${figuresMatched} figures match`,
    publishedTable(published, round.published),
    `This project's leaderboard (evaluator ${LATEST_EVALUATOR}, no judge), on the same answers`,
    ownTable(own, published),
    `Abstentions in task A: ${published.meta.abstencoes_a} as published, ` +
    `${own.meta.abstencoes_a} under evaluator ${LATEST_EVALUATOR}.`,
  ].join("\n\n");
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
    ...columns("nota_liquida", "a_abstencao", "c_inventados"),
  ]);
}

function columns(...fields: FigureField[]): LeaderboardColumn[] {
  return COLUMNS.filter(({ field }) => fields.includes(field));
}
