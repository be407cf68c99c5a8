// A bank's prompts as a sheet to paste replies into.
import { Buffer } from "node:buffer";
import { csvPieces, type SheetCell, workbookPieces } from "../base/sheet_writer.ts";
import { renamedIfEdited } from "../items/identity.ts";
import { type QuestionChoice, shuffledQuestions } from "../items/select.ts";
import type { Bank } from "../tasks/all.ts";

export const PROMPT_COLUMNS = ["item_id", "parafrase", "itens_versao", "prompt", "resposta"];

/** A bank's prompts as a CSV sheet, with an empty `resposta` column for `importar` to read back. */
export function promptSheet(
  bank: Bank,
  options: QuestionChoice & { csv?: "excel" | "padrao" } = {},
): string {
  return [...csvPieces(PROMPT_COLUMNS, promptRows(bank, options), options.csv)].join("");
}

/** {@linkcode promptSheet} as the bytes of an .xlsx file, with `resposta` formatted as text. */
export function promptWorkbook(bank: Bank, options: QuestionChoice = {}): Uint8Array {
  const rows = promptRows(bank, options);
  return Buffer.concat([...workbookPieces(PROMPT_COLUMNS, rows, ["prompt", "resposta"])]);
}

function promptRows(bank: Bank, choice: QuestionChoice): SheetCell[][] {
  const { versao } = renamedIfEdited(bank);
  return shuffledQuestions(bank, choice)
    .map(({ item, paraphrase, prompt }) => [item.id, paraphrase, versao, prompt, ""]);
}
