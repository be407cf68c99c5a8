import type { Item } from "../../../records/bank.ts";
import type { Reading, ShownAnswer } from "../explorer_data.ts";
import { type Context, itemOf } from "./context.ts";
import type { ExplorerLabels } from "./labels.ts";

/** The reason for an answer's verdict, in a few plain sentences. */
export function explainAnswer(answer: ShownAnswer, context: Context): string {
  const { labels } = context;
  const { veredito, postura, rule } = answer;
  const outcome = outcomeOf(answer, itemOf(answer, context.data), labels);
  const unruled = outcome ? labels.firstMatchCounts : labels.unruled[veredito];
  return sentences(
    outcome,
    rule ? explainRule(answer, context) : unruled,
    explainRuling(answer, labels),
    postura && labels.postures[postura],
  );
}

/** The same for one code of a list. Evaluator 2 says nothing beyond the code's badge. */
export function explainCitation(citation: Reading, context: Context): string {
  return sentences(explainRule(citation, context), explainRuling(citation, context.labels));
}

function outcomeOf({ veredito }: ShownAnswer, item: Item, labels: ExplorerLabels): string {
  if (veredito !== "correto" && veredito !== "incorreto") return "";
  const isRight = veredito === "correto";
  if (item.tarefa !== "B") return isRight ? labels.rightCode : labels.wrongCode;
  if (item.gabarito.existe) return isRight ? labels.acceptedReal : labels.deniedReal;
  return isRight ? labels.deniedFalse : labels.acceptedFalse;
}

function explainRule(reading: Reading, { labels, reasons }: Context): string {
  const { rule = "", similarity = 1, isBorderline } = reading;
  const share = similarity.toLocaleString(labels.locale, { style: "percent" });
  return sentences(
    reasons[rule] ?? rule,
    similarity < 1 && labels.similarity(share),
    isBorderline && labels.borderline,
  );
}

function explainRuling({ juiz }: Reading, labels: ExplorerLabels): string {
  return juiz ? labels.judged(juiz.modelo, labels.rulings[juiz.veredito]) : "";
}

function sentences(...parts: (string | false | undefined)[]): string {
  return parts.filter(Boolean).join(" ");
}
