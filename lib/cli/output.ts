import { constants } from "node:os";
import { BenchmarkError } from "../base/errors.ts";
import { printable } from "../base/text.ts";
import type { Table } from "../tables/table.ts";

/** A result, on stdout. */
export function print(text: string): void {
  console.log("%s", printable(text));
}

/** A result as JSON, on stdout. */
export function printJson(value: unknown): void {
  console.log("%s", JSON.stringify(value, null, 2));
}

/** Progress or a warning, on stderr. */
export function progress(text: string): void {
  console.error("%s", printable(text));
}

/** Says that a flag was given where it changes nothing. */
export function warnOfIdleFlag(name: string, when: string): void {
  progress(`warning: --${name} has no effect ${when}`);
}

/** Rows as aligned columns: the first `leftAligned` to the left, the others to the right. */
export function formatTable(rows: readonly (readonly string[])[], leftAligned = 1): string {
  const widths =
    rows[0]?.map((_, column) => Math.max(...rows.map((row) => row[column]?.length ?? 0))) ?? [];
  const pad = (cell: string, column: number): string =>
    column < leftAligned ? cell.padEnd(widths[column] ?? 0) : cell.padStart(widths[column] ?? 0);
  return rows.map((row) => row.map(pad).join("  ").trimEnd()).join("\n");
}

/**
 * Tables with the same columns, one under another and as wide as each other. Counts and intervals
 * get columns of their own, and a cell's note goes at the end of its line.
 */
export function formatTables(...tables: Table[]): string {
  const rows = tables.flatMap((table) => table.rows);
  const partsOf =
    tables[0]?.columns.map((_, at) =>
      (["counts", "interval"] as const).filter((part) => rows.some((row) => row[at]![part]))
    ) ?? [];
  const headings = { counts: "Counts", interval: "95% CI" };
  const lines = tables.flatMap(({ columns, rows }) => [
    { texts: [], notes: "" },
    {
      texts: columns.flatMap(({ heading }, at) => [
        heading,
        ...partsOf[at]!.map((part) => headings[part]),
      ]),
      notes: "",
    },
    ...rows.map((row) => ({
      texts: row.flatMap((
        cell,
        at,
      ) => [(cell.mark ?? "") + cell.text, ...partsOf[at]!.map((part) => cell[part] ?? "—")]),
      notes: row.flatMap(({ note }) => note || []).join(", "),
    })),
  ]).slice(1);
  return formatTable(lines.map(({ texts }) => texts), (tables[0]?.nameAt ?? 0) + 1).split("\n")
    .map((line, at) => lines[at]?.notes ? `${line}  (${lines[at].notes})` : line).join("\n");
}

/** A sentence broken into lines of at most 100 columns, the later ones indented. */
export function wrap(text: string): string {
  return text.length <= 100 ? text : text.match(/\S.{0,97}(?= |$)|\S+/g)!.join("\n  ");
}

/** Runs a program and returns its exit code. An expected failure prints no stack trace. */
export async function exitCodeOf(program: () => Promise<number>): Promise<number> {
  try {
    return await program();
  } catch (error) {
    if (!(error instanceof BenchmarkError) && !isSystemError(error)) throw error;
    progress(`error: ${error.message}`);
    return error instanceof BenchmarkError ? error.exitCode : 2;
  }
}

/** The system's own refusals, such as a full disk, already name their cause and path. */
function isSystemError(error: unknown): error is Error {
  if (error instanceof Deno.errors.NotCapable) return true;
  return error instanceof Error && "code" in error &&
    Object.hasOwn(constants.errno, String(error.code));
}
