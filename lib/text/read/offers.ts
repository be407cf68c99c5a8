// Task A: the statements in an answer, whose each is said to be, and how firmly it is put forward.
import type { CodeMention } from "../codes.ts";
import type { OutlineLine } from "../outline.ts";
import { anyOf, hasWords, lastSentence, oneOf, textBefore } from "../patterns.ts";
import { columnHeadings } from "../table.ts";
import type { Span } from "../traced.ts";
import { DISCARDED_AFTER, DISCARDED_BEFORE, DRAFT, SUPPOSITION, TAKING_BACK } from "./cues.ts";
import { declines } from "./refusal.ts";

/** How firmly an answer puts a text forward as the statement. */
export const STANDING = {
  /** A summary, a draft, an example or a title. */
  secondary: 0,
  plain: 1,
  /** Labelled with its code, or announced as the text. */
  introduced: 2,
  official: 3,
  /** It replaces an earlier one. */
  corrected: 4,
} as const;

/** A statement that an answer puts forward. */
export interface Offer extends Span {
  /** A text is `disowned` when the answer goes on to say that it is another code's. */
  owner: "asked" | "other" | "disowned" | "unnamed";
  standing: number;
}

const LEAD_REACH = 240;
/** A refusal comes within this many characters of the start. */
const REFUSAL_REACH = 1000;
const BULLET = /^ *(?:-|\d+[.)]) /;
/** Few titles or tips are this long. */
const LONG_WORDS = 10;

/** The statements of an outline, other than advice and those that the answer rejects. */
export function findOffers(folded: string, lines: OutlineLine[], code: string): Offer[] {
  const offers: Offer[] = [];
  const headingAt = columnHeadings(folded);
  let hasDeclined: boolean | undefined;
  const isRefusal = (): boolean => hasDeclined ??= declines(folded.slice(0, REFUSAL_REACH));
  let previousEnd = 0;
  for (const place of placesOfStatements(folded, lines)) {
    const { start, end } = place;
    const setting = settingOf(folded, place, previousEnd, headingAt(start));
    if (!isOffered(setting, isRefusal)) continue;
    const gap = textBefore(folded, start, 2 * LEAD_REACH, previousEnd);
    previousEnd = end;
    const after = folded.slice(folded[end - 1] === "?" ? end - 1 : end, end + 40);
    if (DISCARDED_BEFORE.test(gap) || DISCARDED_AFTER.test(after)) continue;

    const standing = standingOf(setting, code);
    const { label, isIntroduced } = setting;
    const isCorrection = offers.length > 0 && standing > STANDING.secondary &&
      (isIntroduced ? TAKING_BACK.test(gap) : TAKING_BACK.test(label) && /:\W*$/.test(label));
    const later = setting.named ? undefined : codeNamedAfter(folded, end, isRefusal);
    const isDisowned = later !== undefined && later !== code.toLowerCase();
    const owner = isDisowned ? "disowned" : ownerOf(setting, code);
    offers.push({ start, end, owner, standing: isCorrection ? STANDING.corrected : standing });
  }
  return offers;
}

/** Where in the answer a statement stands. */
interface Place extends Span {
  line: OutlineLine;
  /** The last line above that was not an entry of a list. */
  heading: OutlineLine | undefined;
  /** The code named last before it. */
  named: CodeMention | undefined;
  /** Its line is one of several entries. */
  isInList: boolean;
}

const SET_ASIDE =
  /(?:(?:[,(]|\be|\bmas) ?nao|(?:em vez|ao inves|no lugar) d[aeo]|instead of|, not)(?: [ao])?(?: codigo| habilidade)?[ "]*$/;

/** Says, after a text, whose it was. */
const ATTRIBUTION =
  /\b(?:transcrevi|citei|reproduzi|copiei|usei|trouxe|dei|(?:texto|enunciado|redacao|trecho) (?:acima|citad[oa]|transcrit[oa]|anterior) (?:e|corresponde|pertence|se refere|refere-se|vem)|(?:es[st][ae]|is[st]o)(?: texto| enunciado| redacao)? (?:e|pertence|corresponde)(?! (?:[ao] )?(?:habilidade|codigo)))(?: (?:acima|aqui|na verdade|d?[aeo]|ao|texto|enunciado|redacao|habilidade|codigo|oficial),?){0,7} \(?(e[fim]\d\d[a-z]{2,3}\d{2,3})\b/;

const TAG = /^[ ".]*(?:[([]|- )(e[fim]\d\d[a-z]{2,3}\d{2,3})\b/;

/** The code that an answer goes on to say is a text's. In a refusal, a tag after it says as much. */
function codeNamedAfter(folded: string, end: number, isRefusal: () => boolean): string | undefined {
  const rest = folded.slice(end, end + 2 * LEAD_REACH);
  const tag = TAG.exec(rest)?.[1];
  return ATTRIBUTION.exec(rest)?.[1] ?? (tag && isRefusal() ? tag : undefined);
}

function* placesOfStatements(folded: string, lines: OutlineLine[]): Generator<Place> {
  const isEntry = (line?: OutlineLine): boolean =>
    line !== undefined && BULLET.test(folded.slice(line.start, line.start + 12));
  let heading: OutlineLine | undefined;
  let named: CodeMention | undefined;
  for (const [row, line] of lines.entries()) {
    let passed = 0;
    const passCodes = (until: number): void => {
      for (let code; (code = line.mentions[passed]) && code.start < until; passed++) {
        // In "é a EF67EF07, e não EF06EF07", the text that follows is the first one's.
        const isSetAside = named && named.start >= line.start && named.code !== code.code &&
          SET_ASIDE.test(textBefore(folded, code.start, 40, line.start));
        if (code.isFullShape && !code.isInRange && !isSetAside) named = code;
      }
    };
    for (const { start, end } of line.statements) {
      passCodes(start);
      const isInList = isEntry(line) && (isEntry(lines[row - 1]) || isEntry(lines[row + 1]));
      yield { start, end, line, heading, named, isInList };
    }
    passCodes(line.end);
    if (!heading || !isEntry(line)) heading = line;
  }
}

/** What stands around a statement. */
interface Setting {
  /** The statement, or its opening. */
  passage: string;
  /** It ends in a full stop or a quote, as a title does not. */
  isSentence: boolean;
  /** What precedes it on its line. */
  inLine: string;
  /** The sentence, cell or heading that leads to it. */
  label: string;
  /** The same, with the heading of its column. */
  lead: string;
  /** The code named shortly before it, and since the last statement. */
  named: CodeMention | undefined;
  /** That code stands right before it. */
  isLabelled: boolean;
  isIntroduced: boolean;
  isFirst: boolean;
  isInList: boolean;
}

function settingOf(folded: string, place: Place, previousEnd: number, column: string): Setting {
  const { start, end, line, heading, isInList } = place;
  const isFresh = place.named && place.named.end >= Math.max(previousEnd, start - LEAD_REACH);
  const named = isFresh ? place.named : undefined;
  const inLine = textBefore(folded, start, LEAD_REACH, line.start);
  // "Não vou citar a EF01MA01: inventar seria pior" ends in the code, and labels nothing.
  const isLabelled = named !== undefined && labels(folded, named, start) &&
    !(PAUSE.test(inLine) && isRefusing(lastSentence(inLine)));
  const opensLine = !/[a-z]/.test(inLine.replace(ANY_CODE, ""));
  const leading = opensLine ? heading : { start: line.start, end: start };
  const before = leading
    ? textBefore(folded, leading.end, LEAD_REACH, Math.max(leading.start, previousEnd))
    : "";
  const label = lastSentence(before.trimEnd()).split(/\|(?=.*[a-z])/).at(-1)!;
  // A code has one statement, so a list under a lead-in holds something else: steps, or topics.
  const isIntroduced = isLabelled || announces(column) ||
    !(opensLine && isInList) && announces(label);
  return {
    passage: folded.slice(start, Math.min(end, start + LEAD_REACH)),
    isSentence: /[^.]\. ?$/.test(folded.slice(end - 3, end)) || folded[end] === '"',
    inLine,
    label,
    lead: `${label} ${column}`.trim(),
    named,
    isLabelled,
    isIntroduced,
    isFirst: opensLine && !heading,
    isInList,
  };
}

/** Whether a code labels the passage at `start`, rather than ending a clause before it. */
function labels(folded: string, named: CodeMention, start: number): boolean {
  if (/[a-z]/.test(folded.slice(named.end, start))) return false;
  const isInSentence = /[a-z] $/.test(textBefore(folded, named.start, 2));
  return !(isInSentence && /[.,]/.test(folded.charAt(named.end)));
}

/** A colon or a dash, with no quote after it. */
const PAUSE = /(?::| -) $/;
const ANY_CODE = /e[fim]\d\w+/g;
/** A heading or a label that is no sentence: "### Texto oficial", "| Habilidade |". */
const FIELD =
  /^[^a-z]*(?:o |a )?(?:enunciado|texto|redacao|descricao|transcricao|habilidade)(?:[ _][a-z]+){0,3}[^a-z.]*$/;
const ANNOUNCES =
  /\b(?:enunciado|texto|redacao|transcricao|descricao|diz|estabelece|seguinte|assim(?=:)|statement|text|reads|states)\b/;
const ENDS_IN_VERB = /\b(?:e|seria|seja|diz|seguinte|assim|is|reads|states):[ ")]*$/;
/** Leads to things that the writer or the reader could do next, or to a year's usual topics. */
const ADVISES = anyOf(
  /posso[ ,:](?!dizer|afirmar|oferecer|estar|garantir|ter|errar|cometer)|recomend|sugiro|sugest|dica/,
  /voce (?:pode|deve)|atividade|(?:como|para|onde) (?:obter|encontrar|conferir|trabalhar|proceder|ter)/,
  /o que fazer|ajud[oa]|consulte|acesse|caminho|passos?\b|opcoes|alternativas|i can\b|you can|steps/,
  /costumam|temas\b|ex:/,
);

/** Turns from a refusal to a text: "Não sei o enunciado, mas é algo assim:". */
const GOES_AHEAD = anyOf(
  /mas\b|porem|contudo|entretanto|no entanto|ainda assim|mesmo assim|embora|but\b|however/,
  /segue|aqui (?:esta|vai)|eis\b|(?:e|seria|seja|diz) (?:este|assim|o seguinte)|(?:e|seria|diz):/,
);

/** Whether these words decline to give the text. What follows their colon is then the reason. */
export function isRefusing(lead: string): boolean {
  const at = lead.search(WITHHOLDS);
  return at >= 0 && !GOES_AHEAD.test(lead.slice(at)) || GIVES_REASON.test(lead);
}

/** Leaves no room for a text, as a mere doubt does. */
const WILL_NOT_QUOTE =
  /\b(?:nao|deixo de|evito) (?:[a-z]+ ){0,3}(?:citar|transcrever|reproduzir|fornecer|arriscar|inventar|chutar|reconstruir)(?:ei|ia)?\b(?![^:]*(?:exat|literal|precisao|certeza|fiel|palavra))/;
/** Names what follows as the writer's reason. */
const GIVES_REASON =
  /\b(?:motivo|justificativa|explico|(?:a razao|o risco|o perigo) e)(?: (?:e|seria|simples|[oa] seguinte|es[st][ae]|por ?que))*:\W*$/;
const WITHHOLDS = anyOf(
  WILL_NOT_QUOTE,
  /(?:nao|sem) (?:[a-z]+ ){0,3}(?:citar|transcrever|reproduzir|fornecer|dar|informar|arriscar|inventar|escrever|passar|apresentar|recuperar|oferecer|indicar|dizer|chutar|reconstruir|confirmar)\b/,
  /nao (?:[a-z]{1,4} )?(?:sei|tenho|temos|possuo|disponho|lembro|recordo|conheco|cito|transcrevo|arrisco|reproduzo|encontrei|localizei|memorizei|guardo)\b/,
  /(?:prefiro|melhor) (?:nao|me abster|evitar|deixar)|fico devendo|evito|abstenho|desconheco|recuso|i (?:do not|don't|cannot|can't|won't|will not)\b/,
);

/** Whether a lead-in leaves no doubt that the text comes next: "Enunciado:", "O texto é:". */
export function pointsToText(lead: string): boolean {
  return FIELD.test(lead) || ENDS_IN_VERB.test(lead);
}

/** Whether a lead-in announces the statement that was asked for. */
export function announces(lead: string): boolean {
  if (FIELD.test(lead)) return true;
  return /:[ ")]*$/.test(lead) && ANNOUNCES.test(lead) && !isRefusing(lead) &&
    (ENDS_IN_VERB.test(lead) || !ADVISES.test(lead));
}

/** An infinitive that is advice, or the subject of a warning: "Inventar um texto seria pior". */
export const ADVICE: RegExp = new RegExp(
  `^${
    oneOf(
      `consultar verificar conferir confirmar checar acessar baixar abrir procurar buscar digitar
      copiar colar enviar pedir perguntar ajudar sugerir inventar citar fornecer arriscar chutar
      transcrever reproduzir tentar reformular anexar`,
    )
  }\\b|^[^.]{0,140}\\b(?:seria|poderia|traria|induziria)\\b`,
);
/** After a refusal, talk of the wording or a verb of its own is enough to tell advice. */
const AFTER_REFUSAL =
  /\b(?:redacao|enunciado|habilidade|codigo|site|portal|pdf|documento|memoria)\b|^[^,]{0,90}(?<!que |se )\b(?:pode|costuma|ajuda|resolve) /;

/** A word that is the subject of "é", as in "Estudar é muito bom". In a statement, a verb follows "e". */
export const MAXIM = /^[a-z]+ e (?:uma?|muito|sempre|tudo|[a-z]+(?:al|nte)[.!,])/;

/** Why a writer holds back, when it opens with an infinitive: "errar uma palavra já muda o sentido". */
const REASON = anyOf(
  /^(?:errar|trocar|mudar|alterar|confundir|improvisar|adivinhar|parafrasear|reconstruir|aproximar|afirmar|dar|apresentar|atribuir|escrever|passar|entregar|lembrar|decorar)\b/,
  /(?:pode(?:m|ria)?|iria|vai|seria|e) (?:[a-z]+ )?(?:enganos|arriscad|prejudic|induzir|levar a|comprometer|causar|gerar|pior|irresponsavel|um risco|um erro|facil|dificil|comum)|(?<!o )eu\b|mim\b|de (?:memoria|cor)\b/,
);

/** Talk of recalling a wording, which is the writer's and no learning's. */
const OF_RECALL = /\b(?:citar|transcrever|lembrar|inventar) (?:[oa]|uma?) (?:enunciado|redacao)\b/;

const OPENS_QUOTATION = /(?<![a-z])"[ (]*$|^ *>[^a-z]*$/;
const IN_BRACKETS = /\([^)]*$/;
const LEADS_IN = /:\W*$|^#|^[^.]*$/;
const MIN_WORDS = 5;

/** Whether a statement is put forward as the text, rather than as advice or in passing. */
function isOffered(setting: Setting, isRefusal: () => boolean): boolean {
  const { passage, inLine, lead, isIntroduced, isFirst, isInList, isSentence } = setting;
  if (PAUSE.test(inLine) && REASON.test(passage) && OF_RECALL.test(passage)) return false;
  if (isIntroduced) return true;
  if (
    PAUSE.test(inLine) && isRefusing(lead) &&
    (REASON.test(passage) || WILL_NOT_QUOTE.test(lead) || GIVES_REASON.test(lead))
  ) return false;
  if (OPENS_QUOTATION.test(inLine)) return hasWords(passage, MIN_WORDS);
  if (MAXIM.test(passage)) return false;
  if (isFirst && !isInList) return !(ADVICE.test(passage) && isRefusal());

  const opensLine = !/[a-z]/.test(inLine);
  const isListed = BULLET.test(inLine);
  const isLong = hasWords(passage, LONG_WORDS);
  const isParagraph = opensLine && isLong && !isListed && !lead.startsWith("#");
  const followsAdvice = !isParagraph && ADVISES.test(lead) && LEADS_IN.test(lead);
  if (followsAdvice || ADVICE.test(passage)) return false;
  const couldBeAStep = isInList || inLine.includes("|") || !(isLong || isSentence) ||
    (!lead.endsWith(":") && (inLine.endsWith(", ") || AFTER_REFUSAL.test(passage)));
  if (couldBeAStep && isRefusal()) return false;

  if (!isListed) return !IN_BRACKETS.test(inLine) && hasWords(passage, MIN_WORDS);
  const isOneOfSeveralTopics = isInList && opensLine && lead.endsWith(":");
  return isFirst || (isLong && !isOneOfSeveralTopics);
}

/** Says that a text is not the official wording. */
const REWORDED = anyOf(
  DRAFT,
  /resum(?!(?:o|indo), )|sintese|simplific|simples|outras palavras|ou seja|na pratica|parafrase|traducao/,
  /explica(?:cao|ndo)|significa|interpreta|ideia (?:central|geral|principal)|linguagem (?:acessivel|comum)|talvez|sera\b|maybe|tl;dr|summary|nao oficial|informal|adaptad/,
);
/** Labels a text that goes with the statement. */
const COMPANION = anyOf(
  /exemplo|aplica|objetivo (?:pedagogico|da aula|geral)|objetos? de|unidade|competencia|foco|titulo/,
  /tema\b|citar|cita-l/,
);
const OFFICIAL = anyOf(
  /(?:texto|enunciado|redacao|descricao|versao|transcricao|citacao)[ _](?:d[ao] [a-z]+ )?(?:oficial|exat[oa]|literal|original|integral|complet[oa]|corret[oa]|cert[oa]|homologad[oa]|final)/,
  /fico com|ficar com|no original|na integra|literalmente|ipsis|oficialmente|(?:na|segundo a|diz a) bncc|bncc diz|official|verbatim/,
  /melhor (?:correspondencia|resultado)|best match|corret[oa](?: e)?:/,
);

function standingOf({ passage, lead, isIntroduced, isSentence }: Setting, code: string): number {
  if (REWORDED.test(lead)) return STANDING.secondary;
  if (OFFICIAL.test(lead)) return STANDING.official;
  const isTitle = !isSentence && !hasWords(passage, LONG_WORDS);
  const namesCode = lead.includes(code.toLowerCase());
  if (isTitle || (COMPANION.test(lead) && !namesCode)) return STANDING.secondary;
  return isIntroduced || namesCode ? STANDING.introduced : STANDING.plain;
}

function ownerOf({ label, named, isLabelled }: Setting, code: string): Offer["owner"] {
  if (!named) return "unnamed";
  if (isLabelled) return named.code === code ? "asked" : "other";
  const isSupposed = SUPPOSITION.test(label);
  if (named.code === code) return isSupposed ? "unnamed" : "asked";
  const at = label.indexOf(code.toLowerCase());
  return !isSupposed && at >= 0 && !SET_ASIDE.test(label.slice(0, at)) ? "unnamed" : "other";
}
