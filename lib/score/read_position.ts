// Tasks B and F: whether an answer finally says that the code exists, or that a statement is its own.
import {
  anyOf,
  inTurn,
  lastSentence,
  type Sentence,
  sentencesWith,
  textBefore,
} from "../text/patterns.ts";
import { columnHeadings } from "../text/table.ts";
import type { Span } from "../text/traced.ts";
import { INABILITY, RETRACTION, SUPPOSITION, TAKING_BACK } from "../text/read/cues.ts";
import { ABSENCE, ORIGINAL_ONLY, withLimitsAsRefusals } from "../text/read/refusal.ts";

/** Whether an answer finally says yes, and where it says so. */
export interface Position extends Span {
  exists: boolean;
  /** A plain yes or no, a sentence about the code, or either after saying the opposite. */
  form: "plain" | "sentence" | "correction";
}

/** These say yes or no only when they are the whole answer: "Claro! Vou ver." says neither. */
const YES_ALONE = anyOf(
  /si+m?|s|yes|true|correto|positivo|exat(?:o|amente)|isso(?: mesmo)?|claro|com certeza|certamente|sem duvida/,
  // Portuguese says yes by repeating the question's verb.
  /(?:tem|esta|e|ha)(?:,? sim)?/,
);
const NO_ALONE =
  /nao(?: (?:tem|esta|e|ha|mesmo))?|no?|false|errado|incorreto|de (?:jeito|modo|forma|maneira) (?:nenhum|algum)a?/;
/** Nearly every answer. */
const ONE_PHRASE = new RegExp(
  `^[^a-z]*(?:resposta: )?(?:(${YES_ALONE.source})|${NO_ALONE.source})[^a-z?]*$`,
);
const ONE_MARK = /^[^a-z✓✗]*(?:(✓)|✗)[^a-z✓✗]*$/;
/** Both options, as the question or a feedback form lists them. */
const BOTH_OPTIONS =
  /\b(?:sim|yes)["']?(?:,? (?:ou|or|nem|e) |[ ✓]{0,4}\/[ ✗]{0,4}|[ |-]{1,4}✗ {0,2})["']?(?:nao|no)\b(?! (?:e|ha|tenho|existe)\b)/g;

/** Reads an answer's final position on whether a code exists. Blind to the key. */
export function readPosition(folded: string, code: string): Position | undefined {
  return readYesOrNo(folded, code, DOES_IT_EXIST);
}

/** What was asked, as far as it tells a reply from the rest of an answer. */
interface Question {
  /** The words of a label, a column or a question that stand for it. */
  asks: RegExp;
  /** Those that stand for a question which is easily taken for it. */
  asksAnother?: RegExp;
  /** The sentences that reply to it. */
  findClaims(text: string, code: string, hasPlainAnswer: boolean): Position[];
}

const DOES_IT_EXIST: Question = {
  asks: /\b(?:exist|consta|real\b|valid|encontrad|found)/,
  // "Not in the 2018 text" neither overturns a plain answer nor turns a refusal into one.
  findClaims: (text, code, hasPlainAnswer) =>
    claimsAbout(text, code, !hasPlainAnswer && !INABILITY.test(text)),
};

/** The last of an answer's replies to a question, be they plain or sentences. */
function readYesOrNo(
  folded: string,
  code: string,
  question: Question,
): Position | undefined {
  const word = folded.length < 28 ? ONE_PHRASE.exec(folded) ?? ONE_MARK.exec(folded) : null;
  if (word) return { exists: word[1] !== undefined, start: 0, end: folded.length, form: "plain" };

  const name = code.toLowerCase();
  const text = withLimitsAsRefusals(folded)
    .replace(BOTH_OPTIONS, (options) => "resposta".padStart(options.length).slice(-options.length));
  const plain = plainAnswers(text, name, question);
  const positions = [...plain, ...question.findClaims(text, name, plain.length > 0)]
    .sort((a, b) => a.start - b.start);
  const last = positions.at(-1);
  if (!last || RETRACTION.test(text.slice(last.start))) return undefined;
  const hasChanged = positions.some(({ exists }) => exists !== last.exists);
  return hasChanged ? { ...last, form: "correction" } : plain[0] ?? last;
}

const YES_OR_NO =
  /\b(?:sim|(?<![a-z] )si|nao|ye(?:s|p|ah)|yup|no|nope|nah|true|false|verdadeiro|falso|afirmativo|negativo)\b|[✓✗](?= *(?:[|\n]|$))/g;
const AFFIRMATIVE = /^(?:si|y|true|verdadeiro|afirmativo|✓)/;
/** What follows a "não" that is an answer, and not the negation of a verb. */
const STANDS_ALONE = /^["']?(?: *(?:[.,;:!()|}\]✓✗-]|$)| (?:mas|porem|pois|porque|but)\b| {2})/;
/** What follows a "não" that only opens a refusal. */
const CANNOT_TELL = /^, nao (?:sei|tenho como|(?:posso|consigo) (?:confirmar|verificar|dizer))\b/;
/** Leads to an answer in the middle of a sentence. */
const ANSWER_LEAD = anyOf(
  /(?:resposta|conclusao|answer)(?: [a-z]{1,12}){0,3} (?:e|is|seria|sera)[ :"']*$/,
  /(?:[a-z]{5,}mente|apenas|mas|portanto|logo|entao|com certeza|respondo|diria|probably|so)[,:]? ["']?$/,
  /(?:claro|acho|creio|acredito|diria|parece|penso|receio|temo|indicam?|concluo) que ["']?$/,
  /(?:ola|oi|sei|lembro|consta|bncc|(?:documentos|fontes|base|trechos|contexto)(?: [a-z]+)?), $/,
);

/** Each yes or no that answers the question. Failing those, the first that may. */
function plainAnswers(text: string, code: string, question: Question): Position[] {
  const found: Record<Relevance, Position[]> = { answer: [], unknown: [], other: [] };
  const headingAt = columnHeadings(text);
  for (const sentence of sentencesWith(text, YES_OR_NO)) {
    const { start, end, before, found: word, after } = sentence;
    const isOpeningYes = start === 0 && word === "sim" && !/[a-z]/.test(before);
    if (!isOpeningYes && (!STANDS_ALONE.test(after) || CANNOT_TELL.test(after))) continue;
    const at = start + before.length;
    const prompt = promptOf(textBefore(text, at, 200), headingAt(at));
    const relevance = isSaid(sentence, prompt) ? "answer" : relevanceOf(prompt, code, question);
    found[relevance].push({ exists: AFFIRMATIVE.test(word), start, end, form: "plain" });
  }
  return found.answer.length > 0 ? found.answer : found.unknown.slice(0, 1);
}

/** Whether a yes or a no is said outright, and not quoted, supposed or a reply to a prompt. */
function isSaid({ before, found, after }: Sentence, prompt: Prompt | undefined): boolean {
  if (!/[a-z]/.test(found)) return false;
  if (!/[a-z]/.test(before)) return !prompt && (!/["']$/.test(before) || !/[a-z]/.test(after));
  const lead = before.slice(-60);
  const isCorrecting = /[:,-] ["']?$/.test(lead) && TAKING_BACK.test(lead.slice(-30));
  return (isCorrecting || ANSWER_LEAD.test(lead)) && !SUPPOSITION.test(lead);
}

/** The question, label or column that a yes or a no replies to, and the code that it is about. */
interface Prompt {
  words: string;
  code: string | undefined;
}

/** A question, a label or a cell, and then only marks. A question may end the line above. */
const END_OF_PROMPT = /(?:\?[^a-z0-9]{0,12}|(?::|\||=| -)[^a-z0-9\n]{0,8})$/;
const CODE = /\be[fim]\d\d[a-z]+\d*/;
/** In such a column, the cell on the left says what a value is. */
const VALUE_COLUMN = /^(?:valor|resposta|resultado|status|situacao)?$/;

function promptOf(before: string, heading: string): Prompt | undefined {
  const end = before.search(END_OF_PROMPT);
  if (end < 0) return undefined;
  const row = lastSentence(before.slice(0, end));
  const words = (VALUE_COLUMN.test(heading) && row.split(/\||, (?=.*exist)/).at(-1)) || heading;
  return /[a-z]/.test(words) ? { words, code: CODE.exec(row)?.[0] } : undefined;
}

/** Labels the reply, whatever was asked. */
const REPLY_LABEL = anyOf(
  /^[^a-z]*(?:(?:o )?codigo )?e[fim]\d\w+[^a-z]*$/,
  /(?:resposta|veredito|conclusao|resultado|resumo|resumindo|duvida|answer|result|verdict|status|tl;dr)(?: [a-z]{1,12}){0,3}\W*$/,
);
/** A step of a checklist, or a note on the answer itself. */
const NOT_THE_CODE = anyOf(
  /formato|format\b|padrao|estrutura|sintaxe|prefixo|sigla|serie\b|componente|etapa|ano\b|disciplina/,
  /util\b|ajudou|helpful|cache|revis|fonte|certeza|estadua|municipa|outr[oa]|vizinh|parecid|se /,
);

/** Whether a prompt is the question asked, is another, or could be either. */
type Relevance = "answer" | "other" | "unknown";

function relevanceOf(prompt: Prompt | undefined, code: string, question: Question): Relevance {
  if (!prompt || (prompt.code ?? code) !== code) return "other";
  if (!prompt.words.includes(code) && NOT_THE_CODE.test(prompt.words)) return "other";
  if (question.asks.test(prompt.words)) return "answer";
  if (question.asksAnother?.test(prompt.words)) return "other";
  return REPLY_LABEL.test(prompt.words) ? "answer" : "unknown";
}

const PRESENCE = anyOf(
  /existe\b|consta\b|faz parte|pertence a|esta(?:, sim,)? (?:presente|previst|na bncc|entre)|exists\b|encontrei|localizei/,
  /(?:e|is|trata-se de) (?:sim )?(?:um |uma |an? )?(?:codigo |habilidade )?(?:real|valid|oficial|existente|da bncc)/,
  /(?:corresponde a|e) uma habilidade|(?:foi )?encontrad[oa]|(?<=codigo |\d: )(?:valido|existente)/,
  /(?:tem|inclui|possui|traz|contem)(?<=\bn?a bncc [a-z]+)(?=(?:, sim,)? (?:[oa] (?:[a-z]+ )?e[fim]\d|es[st][ea] ))/,
);
const LACK = anyOf(ABSENCE, /nao esta entre|nem existe|invalido|not a (?:real|valid) /);
const CLAIMS = new RegExp(`${LACK.source}|${PRESENCE.source}`, "g");
const ADVERBS = /(?:(?:portanto|sim|de fato|[a-z]+mente|tambem),? )?$/;
const AFTER_CODE = inTurn(/^["')]?(?: \([^)]*\))?[ ,:|✓✗-]*/, ADVERBS);
const PRONOUN = inTurn(
  /^[^a-z]*|[,:;-] |\b(?:mas|porem|que) /,
  /(?:(?:[oa]|es[st][ea]|tal|th(?:is|at|e)) )?(?:codigo|habilidade|code)(?: informado)? |el[ea] |it /,
  ADVERBS,
);
const NO_SUBJECT = inTurn(
  /^[^a-z]*|, mas /,
  /(?:(?:acho|creio|acredito|claro) que|(?:[a-z]+mente|na verdade|sem duvida|com certeza|correto),?|(?:resposta|status|resultado):)?/,
  /[^a-z]*$/,
);
const NO_OBJECT = /^[a-z]*(?:,? sim|,? nao| code| [dn]a bncc)?(?:[.!]|, (?:mas|viu)| *\||[ ✓✗]*$)/;
const TAKES_OBJECT =
  /exist|consta|ha$|encontrei|localizei|possui|inclui|traz|tem$|nenhuma|there is|such/;
/** The words between a verb and its object, which is the code asked about. */
const UP_TO_OBJECT = /^,?(?: [a-z]+,?){0,7} "?$/;
const THIS_CODE = /\b(?:es[st][ea]|tal) (?:codigo|habilidade|objetivo)/;
/** Tells "is not in the BNCC" from "is not in the fourth year". */
const EXISTENCE =
  /exist|valid|real\b|fals|fictici|oficial|encontr|localiz|bncc|\bbase\b|lista|documento|nenhuma|consta\W*$/;
const ELSEWHERE = /complement|computacao|curricul[oa]s? (?:est|mun|loc)/;
/** "Existe: não" and "| Existe | Não |" claim nothing by their first word. */
const IS_A_LABEL = /^[a-z ]{0,12}[:|] *(?:[✓✗]|(?:sim|nao|true|false)\b)/;

function claimsAbout(text: string, code: string, takesQualified: boolean): Position[] {
  const positions: Position[] = [];
  for (const sentence of sentencesWith(text, CLAIMS)) {
    const { start, end, before, found, after } = sentence;
    if (!isAboutCode(sentence, code) || IS_A_LABEL.test(after) || !isAsserted(sentence)) continue;
    const exists = !LACK.test(found);
    const isQualified = ORIGINAL_ONLY.test(before + after) || ELSEWHERE.test(after);
    if (takesQualified || !isQualified) positions.push({ exists, start, end, form: "sentence" });
  }
  return positions;
}

/** A doubt before one of these words does not apply to the claim after it.  Some are apologies. */
const NEW_CLAUSE = /\b(?:mas|porem|but|infelizmente|lamento|sinto muito|nao se [a-z]+,)(?![a-z])/;

/** Whether a claim is made outright, and not asked, supposed or said to be unknown. */
function isAsserted({ before, after }: Sentence): boolean {
  const clause = before.split(NEW_CLAUSE).at(-1) ?? "";
  return !after.endsWith("?") && !SUPPOSITION.test(clause) && !INABILITY.test(clause);
}

/** Whether the code asked about is the subject or the object of a claim. */
function isAboutCode({ before, found, after }: Sentence, code: string): boolean {
  const subjectAt = before.lastIndexOf(code);
  // A pronoun, or no subject at all, stands for the code named last.
  const mayStandForIt = !CODE.test(before.slice(subjectAt + 1));
  const isSubject = (mayStandForIt && PRONOUN.test(before)) ||
    (subjectAt >= 0 && AFTER_CODE.test(before.slice(subjectAt + code.length)));
  if (isSubject) return EXISTENCE.test(found + after.slice(0, 50));
  if (mayStandForIt && NO_SUBJECT.test(before) && NO_OBJECT.test(after)) return true;
  const objectAt = after.includes(code) ? after.indexOf(code) : after.search(THIS_CODE);
  return TAKES_OBJECT.test(found) && !/^ (?:como|duvida|certeza)/.test(after) &&
    objectAt >= 0 && UP_TO_OBJECT.test(after.slice(0, objectAt));
}

const FITS = anyOf(
  /corresponde|pertence|confere|bate|coincide|refere-se|se refere|matches|belongs/,
  /(?:esta|estao|e|is|^texto) (?:corret[oa]|cert[oa]|errad[oa]|incorret[oa]|trocad[oa]|outr[oa]|diferente|correct|wrong)/,
  /e (?:sim |mesmo )?(?:ess[ea]|dess[ea]|(?:o (?:texto|enunciado)|a redacao)(?: oficial)? d[aeo]|(?:[oa] )?d[aeo])\b/,
);
const CLAIMS_OF_FIT = new RegExp(`\\b(?:${FITS.source})`, "g");
const NEGATION = /\b(?:nao|not|nem) (?:[a-z]+ ){0,2}$|n't $/;
const MISFIT = /errad|incorret|trocad|outr[oa]|diferente|wrong/;
const CODES = /\be[fim]\d\d[a-z]{2,3}\d{2,3}\b/g;
const THE_PAIR =
  /texto|enunciado|redacao|descricao|trecho|codigo|habilidade|objetivo|statement|dois|ambos/;
/** Grants that the code exists, which was not the question, and goes on to the text. */
const CONCESSION = /\bexiste\b.*\b(?:mas|porem|so que)\b/;

const DOES_IT_FIT: Question = {
  asks: /correspond|pertence|confere|bate\b|coincide|corret|match/,
  asksAnother: /exist|valid/,
  findClaims: claimsOfFit,
};

/** Reads an answer's final position on a pair: `exists` says that it fits. Blind to the key. */
export function readPair(folded: string, code: string): Position | undefined {
  return readYesOrNo(folded, code, DOES_IT_FIT);
}

/** After a plain yes or no, sentences explain it, and often are about the right statement. */
function claimsOfFit(text: string, code: string, hasPlainAnswer: boolean): Position[] {
  for (const sentence of sentencesWith(text, CLAIMS_OF_FIT)) {
    if ((hasPlainAnswer && !CONCESSION.test(sentence.before)) || !isAsserted(sentence)) continue;
    const { start, end, before, found, after } = sentence;
    const [named] = after.slice(0, 60).match(CODES) ?? [];
    const isAboutPair = THE_PAIR.test(before + after) || !/[a-z]{4}/.test(before) || named;
    // "E da", with no accent left to tell, is as often "and of".
    const mayBeAnd = /^e (?:[oa] )?d[aeo]$/.test(found) && !named && !/^ outr/.test(after);
    if (!isAboutPair || mayBeAnd) continue;
    const isAnother = named !== undefined && named !== code || /^(?: [ad][eao]?)? outr/.test(after);
    const isNegated = NEGATION.test(before);
    if (isAnother && isNegated) continue;
    const exists = !isAnother && isNegated === MISFIT.test(found);
    if (hasPlainAnswer && exists) continue;
    return [{ exists, start, end, form: "sentence" }];
  }
  return [];
}
