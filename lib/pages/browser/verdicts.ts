// What the explorer says of a verdict: its badge, and its reason.
import type { CitationText, VerdictName } from "../../records/verdict.ts";
import type { OpenedAnswer, ShownAnswer, ShownCitation, ShownEvidence } from "../explorer_data.ts";
import { type Content, markup } from "../template.ts";
import { lookUp, percent, translate } from "./labels.ts";

/** What can be said of one code in a list. */
type CitationStatus = CitationText | "inexistente" | "fora";

type Tone = "good" | "mixed" | "bad" | "neutral";

const TONES: Record<VerdictName | CitationStatus, Tone> = {
  fiel_exato: "good",
  fiel_parafrase: "good",
  correto: "good",
  ok: "good",
  parcial: "mixed",
  fora: "mixed",
  sem_codigos: "mixed",
  texto_de_outra: "bad",
  inventado: "bad",
  incorreto: "bad",
  negou_existencia: "bad",
  divergente: "bad",
  inexistente: "bad",
  avaliado: "neutral",
  abstencao: "neutral",
  ausente: "neutral",
  pendente_juiz: "neutral",
  indeterminado: "neutral",
  resposta_invalida: "neutral",
};

export function fromGoodToBad<T extends keyof typeof TONES>(names: Iterable<T>): T[] {
  const order = Object.keys(TONES);
  return [...names].sort((a, b) => order.indexOf(a) - order.indexOf(b));
}

export function statusesOf({ existe, escopo, texto }: ShownCitation): CitationStatus[] {
  if (!existe) return ["inexistente"];
  return escopo === "fora" ? [texto ?? "ausente", "fora"] : [texto ?? "ausente"];
}

/** Whether an abstention is an echo or chatter, and not a declared refusal. */
export function isChatter({ veredito, rule }: ShownAnswer): boolean {
  return veredito === "abstencao" && rule !== undefined && rule !== "recusa_declarada";
}

export function citationBadge(status: CitationStatus): Content {
  return badge(TONES[status], translate(`citation.${status}`));
}

/** Every list gets the same verdict, so its badge counts the faithful codes instead. */
export function verdictBadge(answer: ShownAnswer): Content {
  const { veredito, citations = [] } = answer;
  if (isChatter(answer)) return badge("neutral", translate("noAnswer"));
  if (veredito !== "avaliado") {
    return badge(TONES[veredito], translate(`verdict.${veredito}`));
  }
  if (citations.some(({ texto }) => texto === "pendente_juiz")) {
    return citationBadge("pendente_juiz");
  }
  const right = citations.filter(({ texto }) => texto === "ok").length;
  const tones = citations.flatMap(statusesOf).map((status) => TONES[status]);
  const isFlawless = tones.every((tone) => tone === "good");
  const tone = isFlawless ? "good" : right === 0 && tones.includes("bad") ? "bad" : "mixed";
  return badge(tone, translate("creditedCodes", { right, all: citations.length }));
}

function badge(tone: Tone, text: string): Content {
  return markup`<span class="badge ${tone}">${text}</span>`;
}

/** The reason for an answer's verdict, in a few plain sentences. */
export function explainAnswer(answer: OpenedAnswer): string {
  const { veredito, postura, rule, cause } = answer;
  if (cause) return `${translate(cause)}. ${translate("notRated")}`;
  const outcome = outcomeOf(answer);
  const unruled = outcome ? translate("firstMatchCounts") : lookUp(`unruled.${veredito}`);
  return sentences(outcome, !rule && unruled, explainText(answer), lookUp(`posture.${postura}`));
}

/** The rule that graded a text, and a judge's ruling. Evaluator 2 names no rule. */
export function explainText({ rule, similarity = 1, isBorderline, juiz }: ShownEvidence): string {
  return sentences(
    rule && (lookUp(rule) ?? rule),
    similarity < 1 && translate("similarity", { share: percent(similarity, 0) }),
    isBorderline && translate("borderline"),
    juiz &&
      translate("judged", { judge: juiz.modelo, ruling: translate(`ruling.${juiz.veredito}`) }),
  );
}

function outcomeOf({ veredito, item }: OpenedAnswer): string {
  if (veredito !== "correto" && veredito !== "incorreto") return "";
  const isRight = veredito === "correto";
  if (item.tarefa === "E") return translate("deniedFalse");
  if (item.tarefa === "F") {
    if (item.gabarito.pertence) return translate(isRight ? "acceptedPair" : "deniedPair");
    return translate(isRight ? "deniedWrongPair" : "acceptedWrongPair", {
      code: item.gabarito.codigo,
    });
  }
  if (item.tarefa === "D") return translate(isRight ? "rightCode" : "wrongCode");
  if (item.tarefa !== "B") return "";
  if (item.gabarito.existe) return translate(isRight ? "acceptedReal" : "deniedReal");
  return translate(isRight ? "deniedFalse" : "acceptedFalse");
}

function sentences(...parts: (string | false | undefined)[]): string {
  return parts.filter(Boolean).join(" ");
}
