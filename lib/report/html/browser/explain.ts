import type { Item } from "../../../records/bank.ts";
import type { Reading, ShownAnswer } from "../explorer_data.ts";
import { type Context, itemOf } from "./context.ts";
import type { ExplorerVoice } from "./labels.ts";

/** The reason for an answer's verdict, in a few plain sentences. */
export function explainAnswer(answer: ShownAnswer, context: Context): string {
  const { voice } = context;
  const { veredito, postura, rule } = answer;
  const outcome = outcomeOf(answer, itemOf(answer, context.data), voice);
  const unruled = outcome ? voice.say("firstMatchCounts") : voice.sayIfKnown(`unruled.${veredito}`);
  return sentences(
    outcome,
    rule ? explainRule(answer, voice) : unruled,
    explainRuling(answer, voice),
    voice.sayIfKnown(`posture.${postura}`),
  );
}

/** The same for one code of a list. Evaluator 2 says nothing beyond the code's badge. */
export function explainCitation(citation: Reading, { voice }: Context): string {
  return sentences(explainRule(citation, voice), explainRuling(citation, voice));
}

function outcomeOf({ veredito }: ShownAnswer, item: Item, { say }: ExplorerVoice): string {
  if (veredito !== "correto" && veredito !== "incorreto") return "";
  const isRight = veredito === "correto";
  if (item.tarefa !== "B") return isRight ? say("rightCode") : say("wrongCode");
  if (item.gabarito.existe) return isRight ? say("acceptedReal") : say("deniedReal");
  return isRight ? say("deniedFalse") : say("acceptedFalse");
}

function explainRule(reading: Reading, { say, sayIfKnown, percent }: ExplorerVoice): string {
  const { rule = "", similarity = 1, isBorderline } = reading;
  return sentences(
    sayIfKnown(rule) ?? rule,
    similarity < 1 && say("similarity", { share: percent(similarity, 0) }),
    isBorderline && say("borderline"),
  );
}

function explainRuling({ juiz }: Reading, { say }: ExplorerVoice): string {
  if (!juiz) return "";
  return say("judged", { judge: juiz.modelo, ruling: say(`ruling.${juiz.veredito}`) });
}

function sentences(...parts: (string | false | undefined)[]): string {
  return parts.filter(Boolean).join(" ");
}
