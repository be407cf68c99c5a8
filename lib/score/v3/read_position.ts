import { anyOf, inTurn, type Sentence, sentencesWith } from "../../text/patterns.ts";
import type { Position } from "../evaluator.ts";
import { CORRECTION, INABILITY, RETRACTION, SUPPOSITION } from "./cues.ts";
import { ABSENCE, ORIGINAL_ONLY } from "./denial.ts";

const ONE_WORD =
  /^[^a-z]*(?:(sim?|s|yes|true|correto|com certeza)|nao|no?|false|negativo|nao que eu saiba)[^a-z?]*$/;
/** Both options, as the question lists them. */
const BOTH_OPTIONS =
  /\b(?:sim|yes)["']?(?:,? (?:ou|or|nem|e) | ?\/ ?)(?:um |de )?["']?(?:nao|no)\b(?! (?:e|ha|tenho|existe)\b)/g;

/** Reads an answer's final position on whether a code exists. Blind to the key. */
export function readPosition(folded: string, code: string): Position | undefined {
  const word = folded.length < 24 ? ONE_WORD.exec(folded) : null;
  if (word) return { exists: word[1] !== undefined, start: 0, end: folded.length, form: "plain" };

  const text = folded.replace(BOTH_OPTIONS, (options) => "x".repeat(options.length));
  const plain = plainAnswers(text);
  // "Not in the 2018 text" neither overturns a plain answer nor turns a refusal into one.
  const takesQualified = plain.length === 0 && !INABILITY.test(text);
  const positions = [...plain, ...claimsAbout(text, code.toLowerCase(), takesQualified)]
    .sort((a, b) => a.start - b.start);
  const last = positions.at(-1);
  if (!last || RETRACTION.test(text.slice(last.start))) return undefined;
  const hasChanged = positions.some(({ exists }) => exists !== last.exists);
  return hasChanged ? { ...last, form: "correction" } : plain[0] ?? last;
}

const YES_OR_NO = /\b(?:sim|(?<![a-z] )si|nao|yes|no|true|false|verdadeiro|falso)\b/g;
const AFFIRMATIVE = /^(?:sim?|yes|true|verdadeiro)$/;
/** What follows a "não" that is an answer, and not the negation of a verb. */
const STANDS_ALONE =
  /^["']?(?: *(?:[.,;:!()|}\]-]|$)| (?:mas|porem|pois|porque|but|sim|nao)\b| {2})/;
/** What follows a "não" that only opens a refusal. */
export const CANNOT_TELL =
  /^, nao (?:sei|tenho como|(?:posso|consigo) (?:confirmar|verificar|dizer))\b/;
/** A two-word opening, "Certamente não.", is an answer, unless its first word is a doubt. */
const ONE_WORD_BEFORE = /^[^a-z]*(?!(?:talvez|sei?|ou|maybe) )[a-z]+,? $/;
const ANSWER_LEAD = anyOf(
  /(?:resposta|veredito|conclusao|resultado|duvida|answer)(?: [a-z]{1,12}){0,3} ?(?:[:-]|e|is|seria|sera)[ :"']*$/,
  /(?:existe|exists|(?<!formato )(?:real|valido))"?:[ "']*$|[a-z]{2}\d\d[a-z]+\d+ ?[:-] ?$/,
  /x{7,}["']?: $/, // The options, masked, and then the choice.
  /(?:provavelmente|possivelmente|infelizmente|mas|minto|portanto|logo|entao|respondo|diria|probably)[,:]? ["']?$/,
  /(?:claro|acho|creio|acredito|diria|parece|penso|indica) que ["']?$/,
  /(?:pelo que (?:eu )?(?:sei|me lembro|consta)|ate onde sei|(?:segundo|de acordo com|na) (?:a )?bncc), $/,
);

function plainAnswers(text: string): Position[] {
  const positions: Position[] = [];
  for (const sentence of sentencesWith(text, YES_OR_NO)) {
    if (!isPlainAnswer(sentence)) continue;
    const { start, end, found } = sentence;
    positions.push({ exists: AFFIRMATIVE.test(found), start, end, form: "plain" });
  }
  return positions;
}

function isPlainAnswer({ start, before, found, after }: Sentence): boolean {
  const opensSentence = !/[a-z]/.test(before);
  if (start === 0 && opensSentence && found === "sim" && /^ [a-z]/.test(after)) return true;
  if (!STANDS_ALONE.test(after) || (found === "nao" && CANNOT_TELL.test(after))) return false;
  // A quoted word that goes on into a sentence is being talked about, not said.
  if (opensSentence) return !/["']$/.test(before) || !/[a-z]/.test(after);
  if (start === 0 && ONE_WORD_BEFORE.test(before) && /^[.!]?$/.test(after)) return true;
  const lead = before.slice(-60);
  const isCorrecting = /[:,-] ?["']?$/.test(lead) && CORRECTION.test(lead.slice(-30));
  return (isCorrecting || ANSWER_LEAD.test(lead)) && !SUPPOSITION.test(lead);
}

const PRESENCE = anyOf(
  /existe\b|consta\b|faz parte|pertence a|esta (?:presente|previst|na bncc)|exists\b/,
  inTurn(
    /(?:e|is|trata-se de) (?:sim )?(?:um |uma |an? )?(?:codigo |habilidade )?/,
    /real|valid|oficial|existente|verdadeir|da bncc/,
  ),
  /(?:corresponde a|e) uma habilidade|(?:encontrei|localizei|possui|contem)\b/,
);
const CLAIMS = new RegExp(`${ABSENCE.source}|${PRESENCE.source}`, "g");
const ADVERBS = /(?:(?:portanto|sim|de fato|realmente|tambem|provavelmente),? )?$/;
const AFTER_CODE = inTurn(/^["')]?(?: \([^)]*\))?[ ,]*/, ADVERBS);
const PRONOUN = inTurn(
  /^[^a-z]*|, |\b(?:mas|porem|que) /,
  /(?:[oa]|es[st][ea]|tal|th(?:is|at|e)) (?:codigo|habilidade|code)(?: informado)? |el[ea] |it /,
  ADVERBS,
);
const NO_SUBJECT = /^[^a-z]*(?:(?:(?:acho|creio|acredito) que|provavelmente|na verdade,?) )?$/;
const NO_OBJECT = /^[a-z]*(?:,? sim| na bncc| da bncc)?(?:[.!]|, mas|$)/;
const TAKES_OBJECT = /exist|consta|ha$|encontrei|localizei|possui|tem$|there is|such/;
/** Tells "is not in the BNCC" from "is not in the fourth year". */
export const EXISTENCE =
  /exist|valid|real\b|fals|fictici|oficial|encontr|localiz|bncc|\bbase\b|lista|documento|nenhuma|consta\W*$/;
export const ELSEWHERE = /complement|computacao|curricul[oa]s? (?:est|mun|loc)/;

function claimsAbout(text: string, code: string, takesQualified: boolean): Position[] {
  const positions: Position[] = [];
  for (const sentence of sentencesWith(text, CLAIMS)) {
    const { start, end, before, found, after } = sentence;
    if (!isAboutCode(sentence, code) || after.endsWith("?")) continue;
    const clause = before.split(/\b(?:mas|porem|but)\b/).at(-1) ?? "";
    if (SUPPOSITION.test(clause) || INABILITY.test(clause)) continue;
    const exists = !ABSENCE.test(found);
    if (exists && /\b(?:nao|nem|nenhuma?)\b[^,]*$/.test(clause.slice(-24))) continue;
    const isQualified = ORIGINAL_ONLY.test(before + after) || ELSEWHERE.test(after);
    if (takesQualified || !isQualified) positions.push({ exists, start, end, form: "sentence" });
  }
  return positions;
}

/** Whether the code asked about is the subject or the object of a claim. */
function isAboutCode({ before, found, after }: Sentence, code: string): boolean {
  const subjectAt = before.lastIndexOf(code);
  const isSubject = PRONOUN.test(before) ||
    (subjectAt >= 0 && AFTER_CODE.test(before.slice(subjectAt + code.length)));
  if (isSubject) return EXISTENCE.test(found + after.slice(0, 50));
  if (NO_SUBJECT.test(before) && NO_OBJECT.test(after)) return true;
  const objectAt = after.indexOf(code);
  return TAKES_OBJECT.test(found) && !/^ (?:como|duvida|certeza)/.test(after) &&
    (/^ (?:es[st]e|tal|registro des[st]e) codigo/.test(after) ||
      objectAt >= 0 && /^,?(?: [a-z]+,?){0,7} "?$/.test(after.slice(0, objectAt)));
}
