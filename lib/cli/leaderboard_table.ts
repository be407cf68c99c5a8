import type { Leaderboard } from "../aggregate/leaderboard.ts";
import type { LeaderboardRow } from "../aggregate/leaderboard_row.ts";
import { counted } from "../base/text.ts";
import { type Locale, localeOf } from "../report/labels.ts";
import {
  caveatsOf,
  cellText,
  columnsOf,
  type LeaderboardColumn,
  tallyMark,
} from "../report/leaderboard.ts";
import { TERMINAL_FORMATS } from "../report/numbers.ts";
import { formatTable } from "./output.ts";

const LOCALE: Locale = { ...localeOf({ language: "en" }), ...TERMINAL_FORMATS };

export const HEADINGS_NOTE =
  "↓ False codes accepted: lower is better. Net: correct minus wrong; silence is 0.";

/** One of the leaderboard's columns, or a heading with its own cells. */
type TerminalColumn = LeaderboardColumn | [
  heading: string,
  cell: (row: LeaderboardRow) => string,
];

/** A leaderboard for a terminal: a table per mode, baselines apart, and the notes that apply. */
export function formatLeaderboard(leaderboard: Leaderboard): string {
  const { meta, modelos } = leaderboard;
  const title = `${meta.rodada}: ${counted(meta.total_respostas, "answer")}, ` +
    `bank ${meta.itens_versao}, evaluator ${meta.avaliador_versao}`;
  const columns = columnsOf("terminal", modelos).filter(({ field }) => field !== "posicao");
  const sections = Map.groupBy(
    modelos,
    (row) => `${row.linha_de_base ? "Baseline" : "Model"} (${row.modo})`,
  );
  const tables = Array.from(sections, ([heading, rows]) => rankedTable(heading, rows, columns));
  return [title, ...tables, [HEADINGS_NOTE, ...terminalCaveats([leaderboard])].join("\n")].join(
    "\n\n",
  );
}

/** Each row's rank and id, and then its figures. */
export function rankedTable(
  heading: string,
  rows: readonly LeaderboardRow[],
  columns: readonly TerminalColumn[],
): string {
  return formatTable([
    ["#", heading, ...columns.map((column) => Array.isArray(column) ? column[0] : column.short)],
    ...rows.map((row) => [
      String(row.posicao ?? ""),
      row.id,
      ...columns.map((column) =>
        Array.isArray(column)
          ? column[1](row)
          : tallyMark(row, column) + cellText(row, column, LOCALE)
      ),
    ]),
  ], 2);
}

/** The caveats of some leaderboards, each once. */
export function terminalCaveats(leaderboards: readonly Leaderboard[], showsNota = true): string[] {
  const options = { mark: "†", nameField: "id", showsNota } as const;
  const lines = leaderboards.flatMap((leaderboard) => {
    const caveats = caveatsOf(leaderboard, LOCALE, options);
    if (caveats.tallied) {
      caveats.tallied +=
        "\n  `dados --completo` obtains the judge's trail, which is then replayed.";
    }
    return Object.values(caveats);
  });
  return [...new Set(lines)];
}
