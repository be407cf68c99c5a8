import type { Leaderboard } from "../aggregate/leaderboard.ts";
import type { LeaderboardRow } from "../aggregate/leaderboard_row.ts";
import { NOTA_RATES } from "../aggregate/measures.ts";
import { groupRows, judgeCaveat, notaCaveats, starredName } from "./entrants.ts";
import { type LanguageOptions, localeOf } from "./labels.ts";
import { Markdown, markdown, markdownTable, type MarkdownValue } from "./markdown.ts";

/**
 * A leaderboard as Markdown: rank, Nota, its interval and its five rates. Each mode, and its
 * baselines, gets a table of its own.
 *
 * @example
 * ```ts
 * import { expect } from "vitest";
 * import { buildLeaderboard, leaderboardMarkdown, readCommittedResults } from "bncc-benchmark";
 *
 * const leaderboard = buildLeaderboard(readCommittedResults("oficial-seca-2026-08", "2"));
 * const { text } = leaderboardMarkdown(leaderboard, { language: "en" });
 * expect(text).toContain("| 1 | GPT-5.6 Sol | **86.4** |");
 * ```
 */
export function leaderboardMarkdown(leaderboard: Leaderboard, options?: LanguageOptions): Markdown {
  const locale = localeOf(options);
  const { say, number, points, range, percent } = locale;
  const hasIntervals = leaderboard.modelos.some(({ nota_ic95 }) => nota_ic95);
  const tableOf = (rows: readonly LeaderboardRow[]): Markdown => {
    const columns: Record<string, (row: LeaderboardRow) => MarkdownValue> = {
      [say("rank")]: (row) => number(row.posicao),
      [say(rows[0]?.linha_de_base ? "baseline" : "model")]: starredName,
      [say("nota")]: (row) => markdown`**${points(row.nota)}**`,
    };
    if (hasIntervals) columns[say("interval")] = (row) => range(row.nota_ic95);
    for (const rate of NOTA_RATES) columns[say(rate)] = (row) => percent(row[rate], 0);
    return markdownTable(rows, columns);
  };

  const tables = groupRows(leaderboard, locale, (row) => row).flatMap(({ heading, rows }) => [
    ...heading ? [markdown`**${heading}**`] : [],
    tableOf(rows),
  ]);
  const notes = [...notaCaveats(leaderboard, locale), judgeCaveat([leaderboard], locale)]
    .flatMap((note) => note ? markdown`${note}` : []);
  return new Markdown([...tables, ...notes].join("\n\n"));
}
