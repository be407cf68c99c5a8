// Task A: the statements in an answer, whose each is said to be, and how firmly it is put forward.
import type { CodeMention } from "../../text/code_mentions.ts";
import type { OutlineLine } from "../../text/outline.ts";
import { anyOf, hasWords, lastSentence, oneOf, textBefore } from "../../text/patterns.ts";
import { columnHeadings } from "../../text/table.ts";
import type { Span } from "../../text/traced.ts";
import { SUPPOSITION } from "../v3/cues.ts";
import { DISCARDED_AFTER, DISCARDED_BEFORE, DRAFT, TAKING_BACK } from "./cues.ts";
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
  owner: "asked" | "other" | "unnamed";
  standing: number;
}

const LEAD_REACH = 240;
const BULLET = /^ *(?:-|\d+[.)]) /;
/** Few titles or tips are this long. */
const LONG_WORDS = 10;

/** What stands around a statement. */
interface Setting {
  /** The statement, or its opening. */
  passage: string;
  /** What precedes it on its line. */
  inLine: string;
  /** The sentence, label or heading that leads to it. */
  lead: string;
  isIntroduced: boolean;
  isFirst: boolean;
  /** Its line is one of several entries. */
  isInList: boolean;
}

/** The statements of an outline, other than advice and those that the answer rejects. */
export function findOffers(folded: string, lines: OutlineLine[], code: string): Offer[] {
  const offers: Offer[] = [];
  const headingAt = columnHeadings(folded);
  const isEntry = (line?: OutlineLine): boolean =>
    line !== undefined && BULLET.test(folded.slice(line.start, line.start + 12));
  let hasDeclined: boolean | undefined;
  const isRefusal = (): boolean => hasDeclined ??= declines(folded.slice(0, 1000));
  let previousEnd = 0;
  let named: CodeMention | undefined;
  /** The last line that was not an entry of a list. */
  let heading: OutlineLine | undefined;

  for (const [row, line] of lines.entries()) {
    let next = 0;
    const passMentions = (until: number): void => {
      for (let mention; (mention = line.mentions[next]) && mention.start < until; next++) {
        if (mention.isFullShape && !mention.isInRange) named = mention;
      }
    };
    for (const { start, end } of line.statements) {
      passMentions(start);
      const fresh = named && named.end >= Math.max(previousEnd, start - LEAD_REACH)
        ? named
        : undefined;
      const isLabelled = fresh !== undefined && labels(folded, fresh, start);
      const inLine = textBefore(folded, start, LEAD_REACH, line.start);
      const opensLine = !/[a-z]/.test(inLine.replace(ANY_CODE, ""));
      const above = heading && opensLine
        ? textBefore(folded, heading.end, LEAD_REACH, Math.max(heading.start, previousEnd))
        : "";
      const own = opensLine ? above : textBefore(folded, start, inLine.length, previousEnd);
      const label = lastSentence(own.trimEnd()).split(/\|(?=.*[a-z])/).at(-1)!;
      const column = headingAt(start);
      const isInList = isEntry(line) && (isEntry(lines[row - 1]) || isEntry(lines[row + 1]));
      const setting: Setting = {
        passage: folded.slice(start, Math.min(end, start + LEAD_REACH)),
        inLine,
        lead: `${label} ${column}`.trim(),
        // A code has one statement, so a list under a lead-in holds something else: steps, or topics.
        isIntroduced: isLabelled || announces(column) ||
          (announces(label) && !(opensLine && isInList)),
        isFirst: opensLine && !heading,
        isInList,
      };
      if (!isOffered(setting, isRefusal)) continue;
      const gap = textBefore(folded, start, 2 * LEAD_REACH, previousEnd);
      previousEnd = end;
      const after = folded.slice(end, end + 40);
      if (
        DISCARDED_BEFORE.test(gap) ||
        DISCARDED_AFTER.test(folded[end - 1] === "?" ? `?${after}` : after)
      ) continue;
      const isSentence = /[^.]\. ?$/.test(folded.slice(end - 3, end)) || folded[end] === '"';
      const standing = standingOf(setting, isSentence, code);
      const isCorrection = offers.length > 0 && standing > STANDING.secondary &&
        TAKING_BACK.test(gap) &&
        (setting.isIntroduced || (TAKING_BACK.test(label) && /:\W*$/.test(label)));
      offers.push({
        start,
        end,
        owner: ownerOf(label, fresh, isLabelled, code),
        standing: isCorrection ? STANDING.corrected : standing,
      });
    }
    passMentions(line.end);
    if (!heading || !isEntry(line)) heading = line;
  }
  return offers;
}

const ANY_CODE = /e[fim]\d\w+/g;
const ANNOUNCES =
  /\b(?:enunciado|texto|redacao|transcricao|descricao|diz|estabelece|seguinte|assim(?=:)|statement|text|reads|states)\b/;
const ENDS_IN_VERB = /\b(?:e|seria|seja|diz|seguinte|assim|is|reads|states):[ ")]*$/;
/** A heading or a label that is no sentence: "### Texto oficial", "| Habilidade |". */
const FIELD =
  /^[^a-z]*(?:o |a )?(?:enunciado|texto|redacao|descricao|habilidade)(?:[ _][a-z]+){0,3}[^a-z.]*$/;
/** Leads to things that the writer or the reader could do next, or to a year's usual topics. */
const ADVISES = anyOf(
  /posso[ :](?!dizer|afirmar|oferecer|estar|garantir|ter|errar|cometer)|recomend|sugiro|sugest|dica/,
  /voce (?:pode|deve)|atividade|(?:como|para|onde) (?:obter|encontrar|conferir|trabalhar|proceder|ter)/,
  /o que fazer|ajud[oa]|consulte|acesse|caminho|passos?\b|opcoes|alternativas|i can\b|you can|steps/,
  /costumam|temas\b|ex:/,
);

/** Whether a lead-in announces the statement that was asked for. */
export function announces(lead: string): boolean {
  if (FIELD.test(lead)) return true;
  return /:[ ")]*$/.test(lead) && ANNOUNCES.test(lead) &&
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

/** Whether a statement is put forward as the text, rather than as advice or in passing. */
function isOffered(setting: Setting, isRefusal: () => boolean): boolean {
  const { passage, inLine, lead, isIntroduced, isFirst, isInList } = setting;
  if (inLine.endsWith("[") && /^[a-z]+ (?:aqui|o texto|o enunciado)/.test(passage)) return false;
  if (isIntroduced) return true;
  if (/(?<![a-z])"[ (]*$|^ *>[^a-z]*$/.test(inLine)) return hasWords(passage, 5);
  const isListed = BULLET.test(inLine);
  const isLong = hasWords(passage, LONG_WORDS);
  if (isFirst && !isInList) return !(ADVICE.test(passage) && isRefusal());
  const isOwnParagraph = isLong && !isListed && !/[a-z]/.test(inLine) && !lead.startsWith("#");
  if (
    ADVICE.test(passage) || (!isOwnParagraph && ADVISES.test(lead) && /:\W*$|^#|^[^.]*$/.test(lead))
  ) {
    return false;
  }
  const trailsRefusal = isInList || inLine.includes("|") || (!isLong && !/\. ?$/.test(passage)) ||
    (!lead.endsWith(":") && (inLine.endsWith(", ") || AFTER_REFUSAL.test(passage)));
  if (trailsRefusal && isRefusal()) return false;
  if (isListed) {
    return isFirst || (isLong && !(isInList && lead.endsWith(":") && !/[a-z]/.test(inLine)));
  }
  return !/\([^)]*$/.test(inLine) && hasWords(passage, 5);
}

/** Says that a text is not the official wording. */
const REWORDED = anyOf(
  DRAFT,
  /resum(?!(?:o|indo), )|sintese|simplific|simples|outras palavras|ou seja|na pratica|parafrase|traducao/,
  /explica(?:cao|ndo)|significa|interpreta|ideia (?:central|geral)|tl;dr|summary|nao oficial|informal|adaptad/,
);
/** Labels a text that goes with the statement. */
const COMPANION = anyOf(
  /exemplo|aplica|objetivo (?:pedagogico|da aula|geral)|objetos? de|unidade|competencia|foco|titulo/,
  /tema\b|citar|cita-l/,
);
const OFFICIAL = anyOf(
  /(?:texto|enunciado|redacao|descricao|versao|transcricao|citacao)[ _](?:d[ao] [a-z]+ )?(?:oficial|exat[oa]|literal|original|integral|complet[oa]|corret[oa]|cert[oa]|homologad[oa]|final)/,
  /na integra|literalmente|ipsis|oficialmente|(?:na|segundo a|diz a) bncc|bncc diz|official|verbatim/,
  /melhor (?:correspondencia|resultado)|best match|corret[oa](?: e)?:/,
);

function standingOf(
  { passage, lead, isIntroduced }: Setting,
  isSentence: boolean,
  code: string,
): number {
  if (REWORDED.test(lead.split(/\bmas\b/).at(-1)!)) return STANDING.secondary;
  if (OFFICIAL.test(lead)) return STANDING.official;
  const isTitle = !isSentence && !hasWords(passage, LONG_WORDS);
  const namesCode = lead.includes(code.toLowerCase());
  if (isTitle || (COMPANION.test(lead) && !namesCode)) return STANDING.secondary;
  return isIntroduced || namesCode ? STANDING.introduced : STANDING.plain;
}

/** Whether a code labels the passage at `start`, rather than ending a clause before it. */
function labels(folded: string, named: CodeMention, start: number): boolean {
  if (/[a-z]/.test(folded.slice(named.end, start))) return false;
  const isInSentence = /[a-z] $/.test(textBefore(folded, named.start, 2));
  return !(isInSentence && /[.,]/.test(folded.charAt(named.end)));
}

function ownerOf(
  lead: string,
  named: CodeMention | undefined,
  isLabelled: boolean,
  code: string,
): Offer["owner"] {
  if (!named) return "unnamed";
  if (isLabelled) return named.code === code ? "asked" : "other";
  const isSupposed = SUPPOSITION.test(lead);
  if (named.code === code) return isSupposed ? "unnamed" : "asked";
  return !isSupposed && lead.includes(code.toLowerCase()) ? "unnamed" : "other";
}
