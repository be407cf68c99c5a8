import type { Leaderboard } from "../aggregate/leaderboard.ts";
import { localeOf } from "../language/labels.ts";
import type { LanguageOptions } from "../language/translate.ts";
import { documentTables, figureNotes } from "./leaderboard.ts";
import { withNote } from "./table.ts";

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
  const tables = documentTables(leaderboard, "latex", locale);
  const columns = tables[0]?.columns ?? [];
  const line = (cells: string[]): string => `${cells.join(" & ")} \\\\`;
  const headings = columns.map(({ heading, isName }) => {
    const lines = heading.match(/\S.{0,10}(?= |$)|\S+/g) ?? [];
    return isName
      ? escapeLatex(heading)
      : `\\shortstack[r]{${lines.map(escapeLatex).join("\\\\")}}`;
  });
  const body = tables.flatMap(({ heading, rows }) => [
    "\\midrule",
    ...heading
      ? [line([`\\multicolumn{${columns.length}}{l}{\\emph{${escapeLatex(heading)}}}`])]
      : [],
    ...rows.map((row) => line(row.map((cell) => escapeLatex(withNote(cell) + (cell.mark ?? ""))))),
  ]);
  return [
    "\\begin{table}",
    "\\resizebox{\\linewidth}{!}{%",
    `\\begin{tabular}{${columns.map(({ isName }) => isName ? "l" : "r").join("")}}`,
    "\\toprule",
    line(headings),
    ...body,
    "\\bottomrule",
    "\\end{tabular}}",
    `\\caption{${escapeLatex(figureNotes([leaderboard], locale, { mark: "†" }).join(" "))}}`,
    "\\end{table}\n",
  ].join("\n");
}
