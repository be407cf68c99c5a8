// Which question of a bank each row of a user's file answers.
import { InputError } from "../base/errors.ts";
import type { Bank, Item } from "../records/bank.ts";
import type { AnswerRow } from "./import_rows.ts";

const OTHER_BANK = "If the file was made from another bank, pass that one as --itens";

/** One wording of one item. */
export interface Asked {
  item: Item;
  paraphrase: number;
  prompt: string;
}

/**
 * Finds a row's question by `item_id`, by `prompt`, or by both. Banks share ids, so a prompt that
 * comes with an id must agree with it: nothing else shows that a file belongs to another bank.
 */
export function questionFinder(bank: Bank): (row: AnswerRow) => Asked {
  const questions = bank.itens.flatMap((item) =>
    item.parafrases.map((prompt, paraphrase): Asked => ({ item, paraphrase, prompt }))
  );
  const byId = Map.groupBy(questions, ({ item }) => looseId(item.id));
  const byPrompt = Map.groupBy(questions, ({ prompt }) => loosePrompt(prompt));

  function candidatesFor({ cells: { item_id: id, prompt }, place }: AnswerRow): Asked[] {
    const ofItem = id === undefined ? undefined : byId.get(looseId(id));
    if (id !== undefined && !ofItem) {
      throw new InputError(
        `${place}: bank ${bank.versao} has no item "${brief(id)}". ${OTHER_BANK}`,
      );
    }
    if (prompt === undefined) {
      if (ofItem) return ofItem;
      throw new InputError(`${place}: this row has neither item_id nor prompt. Add one`);
    }
    const found = byPrompt.get(loosePrompt(prompt))?.filter((q) => ofItem?.includes(q) ?? true);
    if (found?.length) return found;
    const owner = id === undefined ? "" : `item ${id} of `;
    throw new InputError(
      `${place}: "${brief(prompt)}" is not a prompt of ${owner}bank ${bank.versao}. ${OTHER_BANK}`,
    );
  }

  return (row) => {
    const candidates = candidatesFor(row);
    const paraphrase = paraphraseOf(row) ?? (row.cells.prompt === undefined ? 0 : undefined);
    const [found, rival] = candidates.filter((q) => q.paraphrase === (paraphrase ?? q.paraphrase));
    if (found && !rival) return found;
    if (found && rival) {
      throw new InputError(
        `${row.place}: this row fits both ${found.item.id}#${found.paraphrase} and ` +
          `${rival.item.id}#${rival.paraphrase}. Give its item_id and parafrase`,
      );
    }
    const fitting = candidates.map((question) => question.paraphrase).join(", ");
    throw new InputError(
      `${row.place}: parafrase is ${paraphrase}, but this row can only be ${fitting}. ` +
        "Wordings are counted from 0",
    );
  };
}

function paraphraseOf({ cells: { parafrase }, place }: AnswerRow): number | undefined {
  if (parafrase === undefined) return undefined;
  // Spreadsheets and data frames turn 1 into 1,00, 1.0 or 1E+00.
  if (/^\d+([.,]0+)?(e\+?0+)?$/i.test(parafrase)) return parseInt(parafrase);
  throw new InputError(
    `${place}: parafrase is "${brief(parafrase)}". Write a whole number, from 0`,
  );
}

/** Word processors change hyphens to dashes, and pasting brings invisible characters. */
function looseId(id: string): string {
  return id.toLowerCase().replace(/\p{Pd}/gu, "-").replace(/\p{Cf}/gu, "");
}

/** The same words, whatever became of their case, spacing, dashes and quotation marks. */
function loosePrompt(prompt: string): string {
  return looseId(prompt).replace(/[“”]/g, '"').replace(/[‘’]/g, "'").replace(/\s+/g, " ").trim();
}

function brief(text: string): string {
  return text.length > 60 ? `${text.slice(0, 60)}…` : text;
}
