import type { CitationText, VerdictName } from "../../records/verdict.ts";
import type { ShownAnswer, ShownCitation } from "../explorer_data.ts";
import { type Content, markup } from "../template.ts";
import type { ExplorerLocale } from "./labels.ts";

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

export function citationBadge(status: CitationStatus, { translate }: ExplorerLocale): Content {
  return badge(TONES[status], translate(`citation.${status}`));
}

/** Every list gets the same verdict, so its badge counts the faithful codes instead. */
export function verdictBadge(answer: ShownAnswer, locale: ExplorerLocale): Content {
  const { veredito, citations = [] } = answer;
  if (isChatter(answer)) return badge("neutral", locale.translate("noAnswer"));
  if (veredito !== "avaliado") {
    return badge(TONES[veredito], locale.translate(`verdict.${veredito}`));
  }
  if (citations.some(({ texto }) => texto === "pendente_juiz")) {
    return citationBadge("pendente_juiz", locale);
  }
  const right = citations.filter(({ texto }) => texto === "ok").length;
  const tones = citations.flatMap(statusesOf).map((status) => TONES[status]);
  const isFlawless = tones.every((tone) => tone === "good");
  const tone = isFlawless ? "good" : right === 0 && tones.includes("bad") ? "bad" : "mixed";
  return badge(tone, locale.translate("creditedCodes", { right, all: citations.length }));
}

function badge(tone: Tone, text: string): Content {
  return markup`<span class="badge ${tone}">${text}</span>`;
}
