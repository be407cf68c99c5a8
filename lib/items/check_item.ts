import type { AnswerKey } from "../curriculum/answer_key.ts";
import { learningsInScope } from "../curriculum/scope.ts";
import type { Item } from "../records/bank.ts";
import { isFalseKind } from "../records/vocabulary.ts";

/** How an item's expected answer departs from the key; `undefined` if it does not. */
export function contradictionOf(item: Item, key: AnswerKey): string | undefined {
  if (item.tarefa === "C") {
    const inScope = learningsInScope(key, item.pedido.escopo).map(({ code }) => code);
    return differenceOf("codigosValidos", item.gabarito.codigosValidos, inScope);
  }
  const learning = key.get(item.codigo);
  if (item.tarefa === "B") {
    const exists = learning !== undefined;
    const fact = `${item.codigo} ${exists ? "exists" : "does not exist"}`;
    if (item.gabarito.existe !== exists) return `${fact}, but "existe" is ${!exists}`;
    const isMislabelled = exists ? isFalseKind(item.tipo) : item.tipo === "real";
    return isMislabelled ? `${fact}, but "tipo" is ${item.tipo}` : undefined;
  }
  const statement = item.tarefa === "A" ? item.gabarito.texto : item.texto;
  if (statement !== learning?.statement) return `${item.codigo} has another statement`;
  if (item.tarefa === "A") return undefined;
  return differenceOf("codigosAceitos", item.gabarito.codigosAceitos, key.twinsOf(item.codigo));
}

function differenceOf(field: string, listed: string[], expected: string[]): string | undefined {
  const [extra] = new Set(listed).difference(new Set(expected));
  if (extra !== undefined) return `${extra} does not belong in "${field}"`;
  const [missing] = new Set(expected).difference(new Set(listed));
  return missing === undefined ? undefined : `"${field}" lacks ${missing}`;
}
