// Tables and sentences as a terminal shows them.
import { clipToFit } from "../base/text.ts";
import { type Locale, localeOf } from "../language/labels.ts";
import type { Table } from "./table.ts";

/** English, with each mode under the name that `--modo` takes. */
export const TERMINAL: Locale = localeOf({ language: "en" }, {
  seco: ["seco", "seco"],
  contexto: ["contexto", "contexto"],
  grounded: ["grounded", "grounded"],
});

/** Rows as aligned columns: the first `leftAligned` to the left, the others to the right. */
export function formatTable(rows: readonly (readonly string[])[], leftAligned = 1): string {
  const widths =
    rows[0]?.map((_, column) => Math.max(...rows.map((row) => row[column]?.length ?? 0))) ?? [];
  const pad = (cell: string, column: number): string =>
    column < leftAligned ? cell.padEnd(widths[column] ?? 0) : cell.padStart(widths[column] ?? 0);
  return rows.map((row) => row.map(pad).join("  ").trimEnd()).join("\n");
}

const PARTS = [["counts", "Counts"], ["interval", "95% CI"]] as const;

/**
 * Tables with the same columns, one under another and as wide as each other. Counts and intervals
 * get columns of their own, and a cell's note goes at the end of its line.
 */
export function formatTables(...tables: Table[]): string {
  const all = tables.flatMap(({ rows }) => rows);
  if (all.length === 0) return "";
  const partsAt = all[0]!.map((_, at) =>
    PARTS.filter(([part]) => all.some((row) => row[at]![part]))
  );
  const lines = tables.flatMap(({ columns, rows }) => [
    [],
    columns.flatMap(({ heading }, at) => [heading, ...partsAt[at]!.map(([, name]) => name)]),
    ...rows.map((row) =>
      row.flatMap((
        cell,
        at,
      ) => [(cell.mark ?? "") + cell.text, ...partsAt[at]!.map(([part]) => cell[part] ?? "—")])
    ),
  ]).slice(1);
  const notes = tables.flatMap(({ rows }) => [[], [], ...rows]).slice(1)
    .map((row) => row.flatMap(({ note }) => note || []).join(", "));
  return formatTable(lines, tables[0]!.nameAt + 1).split("\n")
    .map((line, at) => notes[at] ? `${line}  (${notes[at]})` : line).join("\n");
}

/** Texts and tables with a blank line between them. Those with nothing to show are left out. */
export function paragraphs(...parts: (string | Table | false | undefined)[]): string {
  return parts.map((part) => typeof part === "object" ? formatTables(part) : part)
    .filter(Boolean).join("\n\n");
}

/** A sentence broken into lines of at most 100 columns, the later ones indented. */
export function wrap(text: string): string {
  return text.length <= 100 ? text : text.match(/\S.{0,97}(?= |$)|\S+/g)!.join("\n  ");
}

/** A model's text on one line, so that it cannot pass for a line of the output. */
export function oneLine(text: string, length: number): string {
  return clipToFit(text.replace(/\s+/g, " ").trim(), length);
}
