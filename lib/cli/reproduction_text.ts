import type { Leaderboard } from "../aggregate/leaderboard.ts";
import { counted } from "../base/text.ts";
import type { Reproduction } from "../pipeline/official_leaderboards.ts";
import type { PublishedFigures } from "../records/published.ts";
import {
  HEADINGS_NOTE,
  percent,
  points,
  range,
  rateCells,
  rateHeadings,
  signed,
  TALLY_NOTE,
  tallyMark,
} from "./leaderboard_table.ts";
import { formatTable } from "./output.ts";

/** One official round: bncc.dev's leaderboard as reproduced, then this project's. */
export function formatReproduction({ round, leaderboards, figuresMatched }: Reproduction): string {
  const answers = counted(leaderboards[2].meta.total_respostas, "answer");
  const origin = round.raw
    ? `${answers}, scored from the raw files`
    : "from the committed results; THE RAW ANSWERS WERE NOT RECHECKED";
  const abstentions = (version: "2" | "3"): number => leaderboards[version].meta.abstencoes_a;
  return [
    `== ${round.name}: ${origin}`,
    `The published leaderboard (bncc.dev, evaluator 2): all ${figuresMatched} figures match`,
    publishedTable(leaderboards[2], round.published),
    "This project's leaderboard (evaluator 3, no judge), on the same answers",
    ownTable(leaderboards[3], leaderboards[2]),
    `Abstentions in task A: ${abstentions("2")} as published, ${
      abstentions("3")
    } under evaluator 3.`,
  ].join("\n\n");
}

/** What the tables' marks and headings mean. */
export function formatLegend(reproductions: readonly Reproduction[]): string {
  const isTallied = reproductions.some(({ round }) => round.results[2].judgeTallies);
  return [
    HEADINGS_NOTE,
    "Ranks: the 95% interval of the rank. Moved, Was: against the published leaderboard.",
    ...isTallied ? [TALLY_NOTE] : [],
  ].join("\n");
}

function publishedTable({ modelos }: Leaderboard, published: PublishedFigures): string {
  const notas = new Map(published.modelos.map(({ id, nota }) => [id, nota]));
  return formatTable([
    ["#", "Model", "Published", "Reproduced", ...rateHeadings],
    ...modelos.map((row) => [
      String(row.posicao),
      row.id,
      points(notas.get(row.id) ?? null),
      tallyMark(row, "nota") + points(row.nota),
      ...rateCells(row),
    ]),
  ], 2);
}

function ownTable(own: Leaderboard, published: Leaderboard): string {
  const before = new Map(published.modelos.map((row) => [row.id, row]));
  return formatTable([
    ["#", "Model", "Nota", "95% CI", "Ranks", "Moved", "Was", "Net", "A abstains", "C invented"],
    ...own.modelos.map((row) => {
      const { nota, posicao } = before.get(row.id) ?? row;
      return [
        String(row.posicao),
        row.id,
        points(row.nota),
        range(row.nota_ic95),
        range(row.posicao_ic95, 0),
        signed((row.nota ?? NaN) - (nota ?? NaN)),
        posicao === row.posicao ? "" : `#${posicao}`,
        points(row.nota_liquida),
        percent(row.a_abstencao),
        percent(row.c_inventados),
      ];
    }),
  ], 2);
}
