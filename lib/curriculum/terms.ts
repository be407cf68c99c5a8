// Portuguese words as a search compares them.
import { stemmer } from "@orama/stemmers/portuguese";
import { stopwords } from "@orama/stopwords/portuguese";
import { withoutAccents } from "../base/text.ts";

/** The words of a text, without accents, case or punctuation. */
export function plainWords(text: string): string[] {
  return withoutAccents(text.normalize("NFKD")).toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
}

const STOP_WORDS = new Set([...stopwords.flatMap(plainWords), "sobre", "pra", "etc"]);

/** Whether a plain word says something, unlike "de" or "para". */
export function isContentWord(word: string): boolean {
  return !STOP_WORDS.has(word);
}

// Snowball keeps "fração" apart from "frações" and "inglês" from "inglesa", and knows a suffix only
// with its accents, which people leave out.
// deno-fmt-ignore
const ENDINGS: readonly [RegExp, string][] = [
  [/oes$/, "ao"], [/(?<=..[aeo])is$/, "l"], [/ns$/, "m"], [/(?<=gu|gl|nc|in|on|nd)es(as?|es)$/, "es"],
  [/cao$/, "ção"], [/encia(?=s?$)/, "ência"], [/ancia(?=s?$)/, "ância"], [/avel$/, "ável"], [/ivel$/, "ível"],
];

/** What the forms of a plain word have in common. */
export function stemOf(word: string): string {
  return withoutAccents(stemmer(ENDINGS.reduce((text, rule) => text.replace(...rule), word)));
}
