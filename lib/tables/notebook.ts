// What a notebook shows besides figures: any rows as a table, and what its rounds rest on.
import { InputError } from "../base/errors.ts";
import { assertFields, assertRows } from "../base/row_checks.ts";
import { counted } from "../base/text.ts";
import { numberFormats } from "../language/numbers.ts";
import { PUBLISHED_EVALUATOR } from "../records/verdict.ts";
import type { Round } from "../rounds/round.ts";
import { Markdown, markdown, markdownTable, type MarkdownValue } from "./markdown.ts";

/** A field's name, or a function of the row. */
export type TableColumn<Row> = (keyof Row & string) | ((row: Row) => unknown);

/** What {@linkcode table} takes. */
export interface TableOptions {
  /** The most rows to show. A line under the table counts the rest. Default: 25. */
  limit?: number;
  /** The most characters in a cell. Default: 120. */
  width?: number;
}

const { number, percent } = numberFormats("en");

/** The fields that `rateBy` fills with a share from 0 to 1. */
const RATE_FIELDS = ["taxa", "ic95_min", "ic95_max"];

/**
 * Rows as a table, in English as the notebooks are. As a cell's last value it shows itself.
 *
 * @param columns The fields to show, or a column under each heading. Default: every field.
 * @throws {InputError} If no row has a field.
 *
 * @example
 * ```ts
 * import { expect } from "vitest";
 * import { table } from "bncc-benchmark";
 *
 * const rows = [{ modelo: "m", taxa: 0.25, n: 72 }];
 * expect(table(rows, ["modelo", "taxa"]).text).toContain("| m | 25.0% |");
 * expect(table(rows, { Model: "modelo", Half: (row) => row.n / 2 }).text).toContain("| m | 36 |");
 * ```
 */
export function table<Row extends object>(
  rows: readonly Row[],
  columns?: readonly (keyof Row & string)[] | Readonly<Record<string, TableColumn<Row>>>,
  { limit = 25, width = 120 }: TableOptions = {},
): Markdown {
  assertRows(rows, "table");
  if (rows.length === 0) return new Markdown("*No rows.*");
  const shown: Row[] = rows.slice(0, limit);
  const chosen = columns ?? [...new Set(shown.flatMap(Object.keys))] as (keyof Row & string)[];
  const headed: [string, TableColumn<Row>][] = Array.isArray(chosen)
    ? chosen.map((field) => [field, field])
    : Object.entries(chosen);
  const isColumn = (column: unknown): boolean => ["string", "function"].includes(typeof column);
  if (typeof chosen === "string" || !headed.every(([, column]) => isColumn(column))) {
    throw new InputError('table takes columns, then options: table(rows, ["nome"], { limit: 5 })');
  }
  assertFields(rows, headed.flatMap(([, column]) => typeof column === "string" ? column : []));

  const cells = headed.map(([, column]) => {
    const values = shown.map((row) => typeof column === "string" ? row[column] : column(row));
    const isWhole = values.every((value) => typeof value !== "number" || Number.isInteger(value));
    const writeNumber = RATE_FIELDS.some((field) => field === column)
      ? percent
      : (value: number) => isWhole ? number(value) : withDecimals(value);
    return values.map((value) => cellOf(value, writeNumber, width));
  });
  const lines = shown.map((_, at) => cells.map((column) => column[at]));
  const drawn = markdownTable(headed.map(([heading]) => heading), lines);
  if (shown.length === rows.length) return drawn;
  return new Markdown(`${drawn}\n\n*The first ${shown.length} of ${number(rows.length)} rows.*`);
}

/** Three decimals, or as many as keep a small value, such as one answer's cost, from reading 0. */
function withDecimals(value: number): string {
  const isSmall = value !== 0 && Math.abs(value) < 0.001;
  return isSmall ? value.toPrecision(2) : number(value, 3);
}

function cellOf(
  value: unknown,
  writeNumber: (value: number) => string,
  width: number,
): MarkdownValue {
  if (value instanceof Markdown) return value;
  if (value === null || value === undefined || Number.isNaN(value)) return number(null);
  if (typeof value === "number") return writeNumber(value);
  const characters = [...typeof value === "object" ? JSON.stringify(value) : String(value)];
  return characters.slice(0, width).join("") + (characters.length > width ? "…" : "");
}

/** A line for each round, in English: whether it came from raw answers or from stored results. */
export function originNote(...rounds: Round[]): Markdown {
  const lines = rounds.map((round) => {
    const line = markdown`> **${round.name}** ran from ${originOf(round)}.`;
    if (round.hasAnswers || round.origin === "local") return line;
    const command = `deno task dados${round.origin === "quoted" ? " --completo" : ""}`;
    return `${line} To obtain the answers, run \`${command}\`, then run this notebook again.`;
  });
  return new Markdown(lines.join("\n>\n"));
}

function originOf(round: Round): string {
  if (!round.hasAnswers) {
    const source = round.origin === "quoted" ? "bncc.dev's published figures" : "stored verdicts";
    return `${source}: no raw answer was read`;
  }
  const answers = `its ${counted(round.results().outcomes.length, "raw answer")}`;
  if (!round.published) return answers;
  const judge = round.results(PUBLISHED_EVALUATOR).judgeTallies ? "published totals" : "rulings";
  return `${answers}, with the judge's ${judge} for evaluator ${PUBLISHED_EVALUATOR}`;
}
