// Tells a file that an export wrote, and that can be written again, from someone's work.
import { Buffer } from "node:buffer";
import { z } from "zod";
import { InputError } from "../base/errors.ts";
import { readJsonLines } from "../base/json.ts";
import { parseSheet } from "../base/sheet.ts";
import { PARQUET_MARK, WORKBOOK_MARK } from "../base/sheet_writer.ts";
import { readUserText } from "../base/user_text.ts";
import { PROMPT_COLUMNS } from "./prompt_sheet.ts";
import { PNG_MARK } from "../figures/png.ts";
import { FIGURE_CLASS } from "../figures/theme.ts";
import { TABLE_COLUMNS } from "./sheets.ts";

/** The first line of an exported Markdown or LaTeX file. */
export const TEXT_MARKS = {
  md: "<!-- Written by bncc-benchmark, which may replace this file. -->\n",
  tex: "% Written by bncc-benchmark, which may replace this file. Needs booktabs and graphicx.\n",
};

const OPENINGS = [
  ...Object.values(TEXT_MARKS),
  `<svg xmlns="http://www.w3.org/2000/svg" class="${FIGURE_CLASS}"`,
];

/** How quoted figures, a leaderboard, a study and a held-out result begin. */
const JSON_OPENING =
  /^\{\s*("avisos":\s*\[\s*\{\s*"tipo"|"meta":\s*\{\s*"rodada"|"rodada":\s*"[^"]*",\s*"origem"|"formato":\s*1,\s*"rodada":\s*"[^"]*",\s*"ensaio")/;

/**
 * Whether a file is an export to which nothing was added: it has an export's mark, or a table's
 * columns and no other, or is a sheet of prompts with no answer.
 */
export function isEarlierExport(path: string): boolean {
  try {
    return looksUntouched(path);
  } catch (error) {
    if (error instanceof InputError) return false;
    throw error;
  }
}

function looksUntouched(path: string): boolean {
  const [head, tail] = [excerpt(path, 0, 1 << 20), excerpt(path, -256, 256)];
  const start = head.slice(0, 256);
  if (start.includes(WORKBOOK_MARK) || start.includes(PNG_MARK)) return true;
  if (start.startsWith("PAR1")) return tail.includes(PARQUET_MARK);
  if (OPENINGS.some((opening) => start.startsWith(opening)) || JSON_OPENING.test(start)) {
    return true;
  }
  const columns = columnsIn(head.split(/\r?\n/, 1)[0] ?? "");
  if (columns.join() === PROMPT_COLUMNS.join()) return isUnanswered(path);
  const isKnown = columns.join() === "id,input,target,metadata" ||
    Object.values(TABLE_COLUMNS).some((known) =>
      known.slice(0, 8).every((column, at) => column === columns[at]) &&
      columns.every((column) => known.includes(column))
    );
  return isKnown && (!start.startsWith("{") || hasOnlyFields(path, columns));
}

/** JSON lines have no header, so an answer or a note may have been added to any of them. */
function hasOnlyFields(path: string, fields: readonly string[]): boolean {
  return readJsonLines(z.record(z.string(), z.unknown()), path)
    .every(({ record }) => Object.keys(record).every((name) => fields.includes(name)));
}

function excerpt(path: string, offset: number, length: number): string {
  const file = Deno.openSync(path);
  try {
    if (offset < 0) file.seekSync(Math.max(0, file.statSync().size + offset), Deno.SeekMode.Start);
    const bytes = Buffer.alloc(length);
    return bytes.toString("utf8", 0, file.readSync(bytes) ?? 0).replace(/^\ufeff/, "");
  } finally {
    file.close();
  }
}

/** The names in the first line of a CSV or JSONL file. */
function columnsIn(line: string): string[] {
  try {
    return Object.keys(JSON.parse(line));
  } catch {
    return line.split(/[;,]/);
  }
}

function isUnanswered(path: string): boolean {
  const layout = { columns: PROMPT_COLUMNS, required: [["resposta"]] };
  const { rows, warnings } = parseSheet(readUserText(path), layout, path);
  return warnings.length === 0 && rows.every(({ cells }) => cells.prompt && !cells.resposta);
}
