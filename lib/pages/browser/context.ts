import type { Item } from "../../tasks/all.ts";
import type { ExplorerData, ShownAnswer } from "../explorer_data.ts";
import type { ExplorerLocale } from "./labels.ts";

/** What every part of the explorer reads. */
export interface ExplorerContext {
  data: ExplorerData;
  locale: ExplorerLocale;
  /** Each model's name by its id, in the leaderboard's order. A baseline's says what it is. */
  models: Map<string, string>;
  hasSeveralModes: boolean;
}

export function itemOf(answer: ShownAnswer, data: ExplorerData): Item {
  const item = data.items[answer.item];
  if (!item) throw new Error(`The page has no item ${answer.item}`);
  return item;
}

export function questionOf(answer: ShownAnswer, data: ExplorerData): string {
  return answer.prompt ?? itemOf(answer, data).parafrases[answer.parafrase] ?? "";
}

/** What a question is about, in a few words. */
export function subjectOf(item: Item): string {
  if (item.tarefa === "G") return item.pedido.tema;
  return item.tarefa === "C" ? item.pedido.descricao.replace(/^d[aeo]s? /, "") : item.codigo;
}
