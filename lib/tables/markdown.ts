// Markdown in which every value stays text: no link, tag, formula or broken table comes of one.
import type { Leaderboard } from "../aggregate/leaderboard.ts";
import { localeOf } from "../language/labels.ts";
import type { LanguageOptions } from "../language/translate.ts";
import { caveatsOf, documentTables } from "./leaderboard.ts";
import { type Cell, type Table, withNote } from "./table.ts";

/** Deno's Jupyter kernel shows a value by calling this method, which returns it by MIME type. */
export const JUPYTER_DISPLAY: symbol = Symbol.for("Jupyter.display");

/** Finished Markdown. As the last value of a Jupyter cell, it shows itself. */
export class Markdown {
  constructor(readonly text: string) {
    Object.defineProperty(this, JUPYTER_DISPLAY, { value: () => ({ "text/markdown": text }) });
  }

  toString(): string {
    return this.text;
  }
}

/** What a template or a cell takes. Only {@linkcode Markdown} is not escaped. */
export type MarkdownValue = Markdown | string | number | null | undefined;

/** Text that reads the same once rendered, on one line. */
export function escapeMarkdown(text: string): string {
  return text.replace(/[\s\p{Cc}]+/gu, " ").trim()
    .replace(/[\\`*[\]|~#@]|(?<![\p{L}\d])_|_(?![\p{L}\d])/gu, "\\$&")
    .replace(/[&<>$]/g, (character) => `&#${character.charCodeAt(0)};`)
    .replace(/:(?=\/\/)|(?<=www)\./gi, "\\$&")
    .replace(/^[-+](?= )|(?<=^\d+)[.)](?= )/, "\\$&");
}

/**
 * A template tag: the template is Markdown, and its values are text.
 *
 * @example
 * ```ts
 * import { expect } from "vitest";
 * import { markdown } from "bncc-benchmark";
 *
 * expect(markdown`**${"a*b"}** leads`.text).toBe("**a\\*b** leads");
 * ```
 */
export function markdown(parts: TemplateStringsArray, ...values: MarkdownValue[]): Markdown {
  const lines = parts.map((part) => part.replace(/\n +/g, "\n"));
  return new Markdown(lines.map((part, index) => part + textOf(values[index])).join(""));
}

/** Rows of cells under some headings. Columns of figures are aligned to the right. */
export function markdownTable(headings: readonly string[], rows: MarkdownValue[][]): Markdown {
  const [header, cells] = [headings.map(escapeMarkdown), rows.map((row) => row.map(textOf))];
  const alignment = header.map((_, column) =>
    cells.every((row) => /^(\*\*)?([−+]?\d|&#60; \d|—|$)/.test(row[column] ?? "")) ? "--:" : ":--"
  );
  const lines = [header, alignment, ...cells].map((line) => `| ${line.join(" | ")} |`);
  return new Markdown(lines.join("\n"));
}

function textOf(value: MarkdownValue): string {
  return value instanceof Markdown ? value.text : escapeMarkdown(String(value ?? ""));
}

/**
 * A leaderboard as Markdown: rank, Nota, invention rate and the Nota's five rates. Each mode, and its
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
  const tables = documentTables(leaderboard, "markdown", locale).map(tableMarkdown);
  const notes = Object.values(caveatsOf(leaderboard, locale)).map(escapeMarkdown);
  return new Markdown([...tables, ...notes].join("\n\n"));
}

export function tableMarkdown({ heading, columns, rows }: Table): string {
  const cellOf = (cell: Cell): Markdown => {
    const text = cell.style === "strong" ? markdown`**${cell.text}**` : withNote(cell);
    return cell.interval ? markdown`${text} (${cell.interval})` : markdown`${text}`;
  };
  const table = markdownTable(
    columns.map((one) => one.heading),
    rows.map((row) => row.map(cellOf)),
  );
  return (heading ? markdown`**${heading}**\n\n${table}` : table).text;
}
