// What `reproduzir` prints. It fits one screen: 50 lines of 100 columns.
import { counted } from "../base/text.ts";
import { evaluatorName } from "../records/evaluator_name.ts";
import { PUBLISHED_EVALUATOR } from "../records/verdict.ts";
import { findingsOf } from "../analysis/findings.ts";
import type { Round } from "../rounds/round.ts";
import { LOCALE, MAIN_COLUMNS, MEANINGS, rankedTables } from "./leaderboard_table.ts";
import { wrap } from "./output.ts";

/** An official round: bncc.dev's Notas, reproduced, beside this project's figures. */
export function formatReproduction(round: Round, matches: string): string {
  const [ours, reproduced] = [round.leaderboard(), round.leaderboard(PUBLISHED_EVALUATOR)];
  const notaIn = (rows: readonly { id: string; nota: number | null }[], id: string): string =>
    LOCALE.points(rows.find((row) => row.id === id)?.nota);
  const table = rankedTables([["Model", ours.modelos]], [
    ["Published", ({ id }) => notaIn(round.published!.modelos, id)],
    ["Reproduced", ({ id }) => notaIn(reproduced.modelos, id)],
    ...MAIN_COLUMNS,
  ]);
  const [least] = findingsOf(round.results(), ours, { language: "en" });
  const notes = [
    `Published, Reproduced: bncc.dev's Nota. ${matches}.`,
    `The other columns are by ${evaluatorName(ours.meta)}, on the same answers. Unlike ` +
    "bncc.dev's, it tells a refusal from an invention, and needs no judge.",
    MEANINGS,
    ...least ? [`${least.title}: ${least.headline}. ${least.text}`] : [],
  ];
  return [wrap(`${round.name}: ${basisOf(round)}`), table, notes.map(wrap).join("\n")].join("\n\n");
}

export function basisOf(round: Round): string {
  const answers = counted(round.results().outcomes.length, "answer");
  return round.hasAnswers
    ? `${answers}, scored from the raw files`
    : `stored verdicts on ${answers}; THE RAW ANSWERS WERE NOT RECHECKED`;
}
