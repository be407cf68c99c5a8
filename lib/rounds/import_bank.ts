// Which bank a file of answers is to. Banks share their item ids, so ids alone never tell.
import { InputError, UnavailableError } from "../base/errors.ts";
import { clip } from "../base/text.ts";
import type { AnswerKey } from "../curriculum/answer_key.ts";
import { loadBank, NAMED_BANKS, OWN_BANKS } from "../items/bank_file.ts";
import type { SourceOptions } from "../sources/locations.ts";
import type { RoundFolder } from "./folder.ts";
import { asksEveryRow } from "./import_records.ts";
import type { ImportedRow } from "./import_rows.ts";
import { bankOfLastRun, roundBankReference } from "./round_bank.ts";

/**
 * The bank of an import that was given none, by name or path.
 *
 * @throws {InputError} Unless the round names it, or the file does, or the file's prompts show it.
 */
export async function bankToImport(
  round: RoundFolder,
  { path, rows }: { path: string; rows: readonly ImportedRow[] },
  key: AnswerKey,
  options: SourceOptions,
): Promise<string> {
  const bank = roundBankReference(round) ?? bankNamedIn(rows) ?? bankOfLastRun(round) ??
    await bankThatAsks(rows, key, options);
  if (bank !== undefined) return bank;
  throw new InputError(
    `${path}: nothing shows which bank these answers are to, and banks share their item ids. ` +
      "Pass --itens v1|v2|v3|FILE",
  );
}

/** The first name is enough, since every row is later held to the bank. */
function bankNamedIn(rows: readonly ImportedRow[]): string | undefined {
  const row = rows.find(({ cells }) => cells.itens_versao !== undefined);
  const name = row?.cells.itens_versao;
  if (!row || name === undefined) return undefined;
  if (NAMED_BANKS.includes(name.toLowerCase())) return name.toLowerCase();
  throw new InputError(
    `${row.place}: itens_versao is ${clip(name, 60)}, which is no bank known by name. ` +
      "Pass that bank's file as --itens",
  );
}

/** The one named bank that has every row's prompt. v2 and v3 have some prompts in common. */
async function bankThatAsks(
  rows: readonly ImportedRow[],
  key: AnswerKey,
  options: SourceOptions,
): Promise<string | undefined> {
  if (rows.length === 0 || rows.some(({ cells }) => cells.prompt === undefined)) return undefined;
  const asks = async (name: string): Promise<boolean> =>
    asksEveryRow(await loadBank(name, key, options), rows);
  try {
    const fitting: string[] = [];
    for (const name of OWN_BANKS) if (await asks(name)) fitting.push(name);
    // v1 shares no prompt with those, and may need a download.
    if (fitting.length === 0 && await asks("v1")) return "v1";
    return fitting.length === 1 ? fitting[0] : undefined;
  } catch (error) {
    // A bank that is out of reach, or of another key, can be neither chosen nor ruled out.
    if (error instanceof InputError || error instanceof UnavailableError) return undefined;
    throw error;
  }
}
