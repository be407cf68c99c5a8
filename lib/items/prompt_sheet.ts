import { sha256 } from "../base/hash.ts";
import { formatSheet } from "../base/sheet_writer.ts";
import { byText } from "../base/text.ts";
import type { Bank } from "../records/bank.ts";
import { selectItems } from "./select.ts";

/**
 * A bank's prompts as a CSV sheet, with an empty `resposta` column for `importar` to read back.
 *
 * @param options `limit` items (default: all), in their first `paraphrases` wordings (default: all).
 */
export function promptSheet(
  bank: Bank,
  options: { limit?: number; paraphrases?: number } = {},
): string {
  // Both a bank's order and a selection's can tell real codes from false ones; a hash's cannot.
  const rows = selectItems(bank, options.limit)
    .map((item) => ({ item, rank: sha256(item.id) }))
    .sort((a, b) => byText(a.rank, b.rank))
    .flatMap(({ item }) =>
      item.parafrases.slice(0, options.paraphrases)
        .map((prompt, paraphrase) => [item.id, paraphrase, bank.versao, prompt, ""])
    );
  return formatSheet(["item_id", "parafrase", "itens_versao", "prompt", "resposta"], rows);
}
