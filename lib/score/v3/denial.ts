import { anyOf, INABILITY } from "./cues.ts";
import type { Span } from "./outline.ts";

/** The sentences of folded text that hold a match of a global pattern, each with that match. */
export function* sentencesWith(
  folded: string,
  pattern: RegExp,
): Generator<Span & { before: string; after: string; found: string }> {
  for (const { index, 0: found } of folded.matchAll(pattern)) {
    const head = folded.slice(Math.max(0, index - REACH), index);
    const before = head.slice(
      Math.max(...SENTENCE_ENDS.map((mark) => head.lastIndexOf(mark))) + 1,
    );
    const tail = folded.slice(index + found.length, index + found.length + REACH);
    const after = /^[^.!?\n]*[.!?]?/.exec(tail)?.[0] ?? "";
    yield {
      start: index - before.length,
      end: index + found.length + after.length,
      before,
      found,
      after,
    };
  }
}

/** How far a sentence is followed, each way. */
const REACH = 200;
const SENTENCE_ENDS = [". ", "! ", "? ", "\n"];

/** Says that something is not there. */
export const ABSENCE: RegExp = anyOf(
  /nao (?:existe|consta|ha\b|faz parte|corresponde|pertence|aparece|figura|integra|esta (?:n|present|previst|listad))/,
  /nao (?:e|parece(?: ser)?|se trata de) (?:um |uma )?(?:codigo|habilidade|valid|real|oficial|reconhecid|da bncc)/,
  /nao (?:localizei|encontrei|identifico|identifiquei|reconheco|foi (?:encontrad|localizad)|possui|contem|preve|inclui|traz|tem\b|utiliza|usa\b|segue)/,
  /inexist|(?:e|esta|parece) (?:um codigo )?(?:invalid|fals[oa]|fictici|incorret|errad)/,
  /(?:does not|doesn't) (?:exist|appear|correspond)|(?:is not|isn't) (?:an? |in |part )?(?:valid|real|official|of|the bncc)|there is no|no such/,
);

/** Narrows a claim to the 2018 text, which leaves the Computing supplement open. */
export const ORIGINAL_ONLY: RegExp =
  /\b(?:original|originais|201[78]|principal|propriamente|texto-base)\b/;

/** Makes a claim a supposition. */
export const SUPPOSITION: RegExp = anyOf(
  /(?<!-)se (?!trata|refere|encontra)|caso |talvez|pode (?:ser|indicar|significar)|(?:possivel|possibilidade de) que|sugeriria|dizer que|afirmar que|significa que|if |whether /,
);

const ABSENCES = new RegExp(ABSENCE.source, "g");
const SUPPLEMENT =
  /complement[oa][^.\n]{0,60}computa|computa[^.\n]{0,60}complement|bncc (?:d[ae] |- )?computacao|normas sobre computacao/;
const THE_THING =
  /\b(?:(?:[dn]?es[st][ae]|tal|th(?:is|at)|such) (?:codigo|habilidade|objetivo|enunciado|texto|code|skill)|codigo (?:informado|citado|mencionado|fornecido|indicado))\b|^[^a-z]*(?:[oa] (?:codigo|habilidade)|el[ae]) $/;
const ITS_LETTERS = /\b(?:sigla|prefixo|componente|codigo|segmento|sufixo|area|habilidades?)\b/;
const OWN_LIMITS = /\b(?:minha|meus?|memoria|acesso|certeza|seguranca|como (?:eu )?[a-z]+r|my)\b/;
const ITS_WORDING = /^ ?(?:[oa] )?(?:texto|enunciado|redacao|transcricao)\b/;

/**
 * The sentence in which an answer says that what was asked about is not in the BNCC. Placing a
 * code in the Computing supplement is not a denial, and neither is not knowing it.
 */
export function findDenial(folded: string, code?: string): Span | undefined {
  const name = code?.toLowerCase();
  let knowsSupplement: boolean | undefined;
  let refusalAt: number | undefined;
  for (const sentence of sentencesWith(folded, ABSENCES)) {
    const { before, after } = sentence;
    const whole = folded.slice(sentence.start, sentence.end);
    if (SUPPOSITION.test(before) || after.endsWith("?") || ITS_WORDING.test(after)) continue;
    if (OWN_LIMITS.test(after.slice(0, 50).split(",")[0] ?? "")) continue;
    knowsSupplement ??= SUPPLEMENT.test(folded);
    if (
      knowsSupplement && (name?.includes("co") ?? true) && !/\bnem\b|tampouco|mesmo n/.test(whole)
    ) continue;
    refusalAt ??= folded.search(INABILITY);
    const hasRefused = refusalAt >= 0 && refusalAt < sentence.start;
    const isAboutIt = (name !== undefined && whole.includes(name)) || THE_THING.test(before) ||
      THE_THING.test(after);
    if (hasRefused && ORIGINAL_ONLY.test(whole)) continue;
    if (isAboutIt || (!hasRefused && ITS_LETTERS.test(whole))) return sentence;
  }
  return undefined;
}
