// CSV text as records with their lines. What the records mean is left to sheet_reader.ts.
import { CsvError, parse } from "csv-parse/sync";
import { InputError } from "./errors.ts";
import type { Located } from "./json.ts";
import { LIMITS, mebibytes } from "./limits.ts";

const QUOTING = 'A cell that starts with " must end with one, and write any " inside it as ""';

/** The records that can be made out at the top of some text, whatever follows them. */
export function leadingRecords(text: string, delimiter: string): Located<string[]>[] {
  return scan(text.slice(0, 64 * 1024), delimiter, true).records;
}

/** All the records of some text. Empty lines are skipped. */
export function allRecords(text: string, delimiter: string, path: string): Located<string[]>[] {
  const strict = scan(text, delimiter, false);
  if (!strict.error) return strict.records;
  const refusal = (line: number, error?: CsvError): InputError =>
    new InputError(
      error?.code === "CSV_MAX_RECORD_SIZE"
        ? `${path}:${line}: this row is over the limit of ${mebibytes(LIMITS.lineBytes)}`
        : `${path}:${line}: the quotes of this row do not match. ${QUOTING}`,
    );
  if (strict.error.code === "CSV_MAX_RECORD_SIZE") throw refusal(strict.nextLine, strict.error);

  // Typed files have bare quotes inside cells. Those are harmless, unless one was left open and
  // has swallowed the rows after it.
  const lenient = scan(text, delimiter, true);
  const runaway = lenient.records
    .find(({ record }) => record.some((cell) => cell.startsWith('"') && cell.includes("\n")));
  if (runaway) throw refusal(runaway.line);
  if (lenient.error) throw refusal(lenient.nextLine, lenient.error);
  return lenient.records;
}

interface Scan {
  records: Located<string[]>[];
  error?: CsvError;
  /** The line after the last record. */
  nextLine: number;
}

function scan(text: string, delimiter: string, allowBareQuotes: boolean): Scan {
  const result: Scan = { records: [], nextLine: 1 };
  try {
    parse(text, {
      delimiter,
      record_delimiter: "\n",
      ltrim: true,
      rtrim: !allowBareQuotes,
      skip_empty_lines: true,
      relax_column_count: true,
      relax_quotes: allowBareQuotes,
      max_record_size: LIMITS.lineBytes,
      on_record(record, { lines: lastLine }) {
        const lineBreaks = record.join("").split("\n").length - 1;
        result.records.push({ record, line: lastLine - lineBreaks });
        result.nextLine = lastLine + 1;
        return null;
      },
    });
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    result.error = error;
  }
  return result;
}
