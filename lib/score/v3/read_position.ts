import { anyOf, CORRECTION, INABILITY } from "./cues.ts";
import { ABSENCE, ORIGINAL_ONLY, sentencesWith, SUPPOSITION } from "./denial.ts";
import type { Span } from "./outline.ts";

/** Task B: whether the answer finally says that the code exists, and where it says so. */
export interface Position extends Span {
  exists: boolean;
  /** A plain yes or no, rather than a sentence about the code. */
  isPlain: boolean;
  /** The answer said the opposite earlier. */
  isCorrection: boolean;
}

const BARE = /^[^a-z]*(?:(sim|yes|true)|nao|no|false)[^a-z?]*$/;
const YES_OR_NO = /\b(?:sim|nao|yes|no|true|false|verdadeiro|falso)\b/g;
const AFFIRMATIVE = /^(?:sim|yes|true|verdadeiro)$/;
/** Both options, as the question lists them. */
const BOTH_OPTIONS =
  /\b(?:sim|yes|nao)["']? ?(?:,? ?ou|or|\/|,? ?nem|e) ?(?:um |de )?["']?(?:nao|no|sim)\b(?! [a-z]{2,}o\b)/g;
const STANDS_ALONE =
  /^["']?(?: *(?:[.,;:!()|}\]-]|$)| +(?:mas|porem|pois|porque|but|sim|nao)\b| {2})/;
const ANSWER_LEAD = anyOf(
  /(?:resposta|veredito|conclusao|answer|existe|exists|resultado)(?: [a-z]{1,12}){0,3} ?(?::|e|is|seria|sera)[ :]*["']?$/,
  /(?:provavelmente|possivelmente|portanto|logo|entao|respondo|diria|probably)[,:]? ["']?$/,
  /(?:acho|creio|acredito|diria|parece|penso|indica) que ["']?$/,
);

const PRESENCE = anyOf(
  /existe\b|consta\b|faz parte|pertence a|esta (?:presente|previst|na bncc)|exists\b/,
  /(?:e|is|trata-se de) (?:sim )?(?:um |uma |an? )?(?:codigo |habilidade )?(?:real|valid|oficial|existente|verdadeir|da bncc)/,
  /corresponde a uma habilidade/,
);
const CLAIMS = new RegExp(`${ABSENCE.source}|${PRESENCE.source}`, "g");
const PRONOUN =
  /^[^a-z]*(?:(?:mas|porem|portanto|logo|na verdade|sim|nao),? )?(?:(?:[oa]|es[st][ea]|tal|th(?:is|at|e)) (?:codigo|habilidade|code)|el[ea]|it)?[ ,]*$/;

/** Reads an answer's final position on whether a code exists. Blind to the key. */
export function readPosition(folded: string, code: string): Position | undefined {
  const bare = folded.length < 20 ? BARE.exec(folded) : null;
  if (bare) {
    const exists = bare[1] !== undefined;
    return { exists, start: 0, end: folded.length, isPlain: true, isCorrection: false };
  }
  const text = folded.replace(BOTH_OPTIONS, (options) => "x".repeat(options.length));
  const plain = plainAnswers(text);
  const refusalAt = text.search(INABILITY);
  // Once an answer has declined, what it says about the code is background, not a position.
  const claims = claimsAbout(text, code.toLowerCase())
    .filter(({ start }) => plain.length > 0 || refusalAt < 0 || start < refusalAt);
  const positions = [...plain, ...claims].sort((a, b) => a.start - b.start);
  const last = positions.at(-1);
  if (!last || isWithdrawn(text.slice(last.end))) return undefined;
  const isCorrection = positions.some(({ exists }) => exists !== last.exists);
  return isCorrection ? { ...last, isCorrection } : plain[0] ?? last;
}

function plainAnswers(text: string): Position[] {
  const positions: Position[] = [];
  for (const { start, end, before, found, after } of sentencesWith(text, YES_OR_NO)) {
    const isFirstWord = start === 0 && !/[a-z]/.test(before);
    const isAlone = STANDS_ALONE.test(after) ||
      (isFirstWord && /^ (?:[oa]|es[st][ea]) (?:codigo|hab)/.test(after)) ||
      (isFirstWord && found === "sim");
    if (!isAlone || after.endsWith("?") && !/^[.,;:!]/.test(after)) continue;
    const opensSentence = !/[a-z]/.test(before) && (!/["']$/.test(before) || !/[a-z]/.test(after));
    const isLed = (ANSWER_LEAD.test(before) ||
      (/[:,-] ?$/.test(before) &&
        (CORRECTION.test(before.slice(-30)) || /^[^a-z]*[a-z]{2}\d\w+ ?[:-] ?$/.test(before)))) &&
      !/\b(?:se|caso|if) /.test(before.slice(-40));
    if (opensSentence || isLed) {
      positions.push({
        exists: AFFIRMATIVE.test(found),
        start,
        end,
        isPlain: true,
        isCorrection: false,
      });
    }
  }
  return positions;
}

function claimsAbout(text: string, code: string): Position[] {
  const positions: Position[] = [];
  for (const { start, end, before, found, after } of sentencesWith(text, CLAIMS)) {
    const subject = before.lastIndexOf(code);
    const isSubject = subject >= 0
      ? /^["')]?(?: \([^)]*\))?[ ,]*(?:(?:portanto|sim|de fato|realmente|tambem|provavelmente),? )?$/
        .test(before.slice(subject + code.length))
      : PRONOUN.test(before) &&
        (/[a-z]/.test(before) || /^[a-z]*(?:,? sim| na bncc)?[.!]?$/.test(after));
    const isObject = /exist|consta|ha$|encontrei|localizei|possui|tem$|there is/.test(found) &&
      /^,?(?: [a-z]+,?){0,7} "?$/.test(after.slice(0, Math.max(0, after.indexOf(code))));
    if (!isSubject && !isObject) continue;
    if (SUPPOSITION.test(before) || INABILITY.test(before) || after.endsWith("?")) continue;
    const exists = !ABSENCE.test(found);
    if (
      exists
        ? /\b(?:nao|nem|nenhum|nenhuma)\b/.test(before.slice(-24)) ||
          /curricul[oa]s? (?:est|mun|loc)/.test(after)
        : ORIGINAL_ONLY.test(before + after) &&
          /complement|computacao/.test(text.slice(end - after.length, end + 300))
    ) continue;
    positions.push({ exists, start, end, isPlain: false, isCorrection: false });
  }
  return positions;
}

const RETRACTION = new RegExp(
  `(?:${CORRECTION.source})[a-z]*[ ,:.-]{1,4}(?:eu )?nao (?:sei|tenho certeza|tenho como|consigo|posso)\\b(?![^.\\n]{0,80}(?:texto|conteudo|enunciado|redacao))`,
);

/** Whether what follows a position takes it back, for no other. */
export function isWithdrawn(rest: string): boolean {
  return RETRACTION.test(rest);
}
