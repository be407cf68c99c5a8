import type { Leaderboard } from "../aggregate/leaderboard.ts";
import type { LeaderboardRow } from "../aggregate/leaderboard_row.ts";
import { type LanguageOptions, localeOf } from "../language/labels.ts";
import { cellText, columnsOf, figureNotes, groupRows, marksOf, tallyMark } from "./leaderboard.ts";

const COMMANDS: Readonly<Record<string, string>> = {
  "\\": "\\textbackslash{}",
  "~": "\\textasciitilde{}",
  "^": "\\textasciicircum{}",
  "<": "\\textless{}",
  ">": "\\textgreater{}",
  "|": "\\textbar{}",
  "[": "{[}",
  "*": "{*}",
  "−": "$-$",
  "–": "--",
  "—": "---",
  "†": "\\dag{}",
  "→": "$\\rightarrow$",
};

/** Text that LaTeX prints as it is, on one line. */
function escapeLatex(text: string): string {
  return text.replace(/[\s\p{Cc}]+/gu, " ").replace(
    /./gu,
    (character) => COMMANDS[character] ?? character.replace(/[#$%&_{}]/, "\\$&"),
  );
}

/**
 * A leaderboard as a LaTeX table, with the Markdown table's columns, its caveats and its source.
 * The document must load `booktabs` and `graphicx`.
 */
export function leaderboardLatex(leaderboard: Leaderboard, options?: LanguageOptions): string {
  const locale = localeOf(options);
  const columns = columnsOf("markdown", leaderboard.modelos);
  const nameAt = Number(columns[0]?.field === "posicao");
  const line = (name: string, cells: string[]): string =>
    `${cells.toSpliced(nameAt, 0, name).join(" & ")} \\\\`;
  const rowLine = (row: LeaderboardRow): string => {
    const marks = marksOf(row, locale).join(", ");
    return line(
      escapeLatex(marks ? `${row.nome} (${marks})` : row.nome),
      columns.map((column) => escapeLatex(cellText(row, column, locale) + tallyMark(row, column))),
    );
  };
  const headings = columns.map(({ heading }) => {
    const lines = locale.translate(heading).match(/\S.{0,10}(?= |$)|\S+/g) ?? [];
    return `\\shortstack[r]{${lines.map(escapeLatex).join("\\\\")}}`;
  });
  const body = groupRows(leaderboard, locale, rowLine).flatMap(({ heading, rows }) => [
    "\\midrule",
    ...heading
      ? [`\\multicolumn{${columns.length + 1}}{l}{\\emph{${escapeLatex(heading)}}} \\\\`]
      : [],
    ...rows,
  ]);
  return [
    "\\begin{table}",
    "\\resizebox{\\linewidth}{!}{%",
    `\\begin{tabular}{${columns.map(() => "r").toSpliced(nameAt, 0, "l").join("")}}`,
    "\\toprule",
    line(escapeLatex(locale.translate("model")), headings),
    ...body,
    "\\bottomrule",
    "\\end{tabular}}",
    `\\caption{${escapeLatex(figureNotes([leaderboard], locale, { mark: "†" }).join(" "))}}`,
    "\\end{table}\n",
  ].join("\n");
}
