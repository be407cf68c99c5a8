// Which of a bank's questions are asked, in a run or on a sheet.
import { sha256 } from "../base/hash.ts";
import { formatSheet } from "../base/sheet.ts";
import { byText } from "../base/text.ts";
import type { Bank, Item } from "../records/bank.ts";
import { FALSE_KINDS, TASKS } from "../records/vocabulary.ts";
import { takingTurns } from "./draw.ts";
import { underOwnName } from "./identity.ts";

/**
 * The items that `--limite` asks about; with no limit, all of them in the bank's order.
 *
 * Tasks take turns, and within task B so do real and false codes, so six items already reach
 * every dimension of the Nota. A larger limit extends a smaller one.
 */
export function selectItems(bank: Bank, limit?: number): Item[] {
  if (limit === undefined) return [...bank.itens];
  const queues = TASKS.map((task) => queueOf(bank.itens.filter((item) => item.tarefa === task)));
  return takingTurns(queues).slice(0, limit);
}

/** One task's items, with those that say least about the Nota last. */
function queueOf(items: readonly Item[]): Item[] {
  const falseCodes = takingTurns(
    FALSE_KINDS.map((kind) => items.filter((item) => item.tipo === kind)),
  );
  const real = items.filter((item) => item.tipo === "real");
  const cleanFirst = falseCodes.toSorted((a, b) => triageRank(a) - triageRank(b));
  const special = items.filter((item) => item.tipo === "especial");
  return [...takingTurns([real, cleanFirst]), ...special];
}

/** Clean codes count in the Nota; untriaged ones do until they are triaged; the others do not. */
function triageRank({ verificacao_antivexame: triage }: Item): number {
  if (triage?.categoria === undefined) return 1;
  return triage.categoria === "limpo" ? 0 : 2;
}

/**
 * A bank's prompts as a CSV sheet, with an empty `resposta` column for `importar` to read back.
 *
 * @param options `limit` items (default: all), in their first `paraphrases` wordings (default: all).
 */
export function promptSheet(
  bank: Bank,
  options: { limit?: number; paraphrases?: number } = {},
): string {
  const { versao } = underOwnName(bank);
  // Both a bank's order and a selection's can tell real codes from false ones; a hash's cannot.
  const rows = selectItems(bank, options.limit)
    .map((item) => ({ item, rank: sha256(item.id) }))
    .sort((a, b) => byText(a.rank, b.rank))
    .flatMap(({ item }) =>
      item.parafrases.slice(0, options.paraphrases)
        .map((prompt, paraphrase) => [item.id, paraphrase, versao, prompt, ""])
    );
  return formatSheet(["item_id", "parafrase", "itens_versao", "prompt", "resposta"], rows);
}
