// The layout around a code: the pieces of text near it, how far each is, and what each is called.
import { fold } from "../text/fold.ts";
import { matchesOf } from "../text/patterns.ts";
import type { Span } from "../text/traced.ts";
import { isTopic, openingVerb, SUBJECT_NAME, wordCount } from "./wording.ts";

/** A document's plain text, and its folded form, with the same offsets. */
export interface Page {
  text: string;
  folded: string;
}

/** How strongly layout parts two things, from not at all to a different record. */
export const DISTANCE = {
  attached: 0,
  field: 1,
  words: 1.5,
  line: 2,
  item: 3,
  block: 4,
  record: 5,
};

const BREAK = new RegExp(
  [
    /(?<record>["']?[})\]]\s{0,9},\s*[{([]\s*["']?|["']\)[,;] *\n|\} *\n\s*\{(?=\s*["']?\w+["']?:))/,
    /(?<block>\n[ \t]*\n\s*(?:[-•*#>]+ +)?|\n?\f\s*)/,
    /(?<item>\n[ \t]*(?:[-–•*▪●✓☐#>]+|\d{1,2}[.)]|[a-z]\))[ \t]+)/,
    /(?<line>\n)/,
    /\t|\||\v|[{}]| & |;(?! )|,(?=[A-Za-zÀ-ÿ])| (?<! {2}) {2,}(?=[A-ZÀ-Ý])|["'] ?[,;] ?["']?|[,;] ?["']/,
    // Between a tag's attributes, or a call's arguments.
    /" (?=[\w-]+=)|">|\('|, (?=\w{1,30} ?[=:] ?["'])/,
  ].map(({ source }) => source).join("|"),
  "g",
);

interface Break extends Span {
  distance: number;
}

function breaksIn({ text }: Page, { start, end }: Span): Break[] {
  return matchesOf(BREAK, text.slice(start, end)).map(({ 0: found, index, groups = {} }) => {
    const kind = (["record", "block", "item", "line"] as const).find((name) => groups[name]);
    const distance = DISTANCE[kind ?? "field"];
    return { start: start + index, end: start + index + found.length, distance };
  });
}

/** The most text that a page's footer and the next one's header put inside a statement or a table. */
export const LONGEST_INTERRUPTION = 600;

/** Further than this, two things are as far apart as they can be. */
const FAR = 3000;

/** How far apart the things on either side of a stretch are. */
export function distanceOver(page: Page, span: Span): number {
  if (span.end - span.start > FAR) return DISTANCE.record;
  const hasWords = /[a-z] [a-z]+ [a-z]+ [a-z]/.test(page.folded.slice(span.start, span.end));
  const breaks = breaksIn(page, span).map(({ distance }) => distance);
  return Math.max(hasWords ? DISTANCE.words : DISTANCE.attached, ...breaks);
}

/** A cell, a field, a list item or a paragraph, without its label and the marks around it. */
export interface Passage extends Span {
  /** The name before its colon, folded; or empty. */
  label: string;
  /** The marks between the label, or whatever came before, and its first word. */
  opening: string;
  /** Whether a topic stands before it on its line, as in "Números – Comparar…". */
  followsTopic: boolean;
  /** How far it is from the start of its stretch, and from the end. */
  fromStart: number;
  fromEnd: number;
}

const OPENING = /^[^a-z0-9]*(?:([a-z][a-z0-9 ()/-]{0,40}?)["']? ?[:=](?!\d|\/)[^a-z0-9]*)?/;
/** The subject and year that often stand between a code and its text. */
const SUBJECT_TAG = new RegExp(
  `^(?:[^a-z0-9]{0,6}(?:\\d\\W?o? ano|${SUBJECT_NAME})){1,3}(?= ?[):\\]]| - )`,
);
/** Some words that a bracket or a dash parts from a text in upper case. */
const TAG =
  /^[^\p{L}\d]{0,6}(\p{L}[^()[\].:]{2,60}?)(?=(?:[)\]]| [–—-] )[^\p{L}\d]{0,6}(\p{Lu}\p{L}+))/u;
const MOST_LABEL_WORDS = 5;
const GOES_ON = /(?:[,/-]|\b(?:d[aeo]s?|[aeo]s?|n[ao]s?|em|com|para|por|que|ou|entre|sobre))\s*$/;

/** The passages of a stretch, in order. A text that wraps over lines is one passage. */
export function passagesIn(page: Page, stretch: Span): Passage[] {
  const { text, folded } = page;
  const passages: Passage[] = [];
  let [from, label, fromStart] = [stretch.start, "", DISTANCE.attached];
  // Each passage's distance from the next, or from the end.
  const steps: number[] = [];
  const last = { start: stretch.end, end: stretch.end, distance: DISTANCE.attached };
  for (const cut of [...breaksIn(page, stretch), last]) {
    if (cut.start > from && cut.end < stretch.end && isWrap(page, from, cut)) continue;
    const isFirstCell = cut.distance === DISTANCE.field && (from === 0 || text[from - 1] === "\n");
    const subject = SUBJECT_TAG.exec(folded.slice(from, cut.start))?.[0].length ?? 0;
    const topic = from === stretch.start && !subject ? topicLength(page, from, cut.start) : 0;
    from += subject + topic;
    const [opening = "", own] = OPENING.exec(folded.slice(from, cut.start)) ?? [];
    const isLabel = own !== undefined && isName(own);
    const start = from + (isLabel ? opening : /^[^a-z0-9]*/.exec(opening)![0]).length;
    if (isLabel) label = own;
    // A label that ends its line, or is a form's first cell, names the next passage.
    const cell = isFirstCell ? folded.slice(start, cut.start).trim() : "";
    if (/^\D{1,30}$/.test(cell) && roleOf(cell)) label = cell;
    else if (start < cut.start) {
      const opening = text.slice(Math.max(from, start - 6), start);
      passages.push({
        start,
        end: cut.start,
        label,
        opening,
        followsTopic: topic > 0,
        fromStart,
        fromEnd: 0,
      });
      steps.push(DISTANCE.attached);
      label = "";
    }
    fromStart = Math.max(fromStart, cut.distance);
    if (steps.length > 0) steps.push(Math.max(steps.pop()!, cut.distance));
    from = cut.end;
  }
  passages.reduceRight((rest, passage, at) => passage.fromEnd = Math.max(rest, steps[at]!), 0);
  return passages;
}

/** A statement may have a colon too, after its verb and a few more words. */
function isName(words: string): boolean {
  return wordCount(words) <= (openingVerb(words) ? 2 : MOST_LABEL_WORDS);
}

/** How much of a piece's start is a topic that a sentence follows. */
function topicLength({ text, folded }: Page, start: number, end: number): number {
  const [tag, words = "", next = ""] = TAG.exec(text.slice(start, Math.min(end, start + 100))) ??
    [];
  if (!tag) return 0;
  const topic = folded.slice(start + tag.length - words.length, start + tag.length);
  return isTopic(topic) && !roleOf(topic) && openingVerb(fold(next)) ? tag.length : 0;
}

function isWrap({ text, folded }: Page, from: number, cut: Break): boolean {
  const kind = text.slice(cut.start, cut.end);
  // Each line of a quotation or a comment repeats its mark.
  if (!/^\s*[\n\v\f]\s*(?:[>#] )?$/.test(kind) || kind.includes("\t")) return false;
  const before = text.slice(Math.max(from, cut.start - 30), cut.start).trimEnd();
  const after = text.slice(cut.end, cut.end + 40).replace(/^\s*(?:\/\/ )?/, "");
  if (!/[\p{L}\d,/)%”°-]$/u.test(before) || /^[\p{L}_"' ]{1,25}:/u.test(after)) return false;
  if (/^\(?\p{Ll}/u.test(after)) return true;
  if (cut.distance > DISTANCE.line) return false;
  const isShouted = before.length > 15 && !/\p{Ll}/u.test(before + after.slice(0, 10));
  return isShouted || GOES_ON.test(folded.slice(Math.max(from, cut.start - 12), cut.start));
}

/** What a label, a column's header or a heading says that its text is. */
type Role = "statement" | "objective" | "other";

const STATEMENT =
  /^(?:\w+ (?:d[aeo]s?|e) |o que diz a )?(?:habilidades?|bncc|aprendizage(?:m|ns)|objetivos? de aprendizagem|skills?|statement)\b(?! ?(?:da aula|previ))/;
/** A name for the text of whatever its record is about. */
const DESCRIPTION =
  /^(?:descri(?:cao|ption|tor)|desc|texto?|enunciado|redacao|definicao)(?:[ ()-]*(?:oficial|complet[ao]|integral|literal|resumid[ao]|[dn][ao]|bncc|codigo|habilidade|objetivo))*$/;
const OBJECTIVE = /^(?:objetivos?|objectives?|goals?|metas?|expectativas?)\b/;
const OTHER =
  /^(?:atividade|activit|aula|avaliac|conteudo|objetos?|desenvolvimento|metodologia|materia[il]|recurso|pergunta|quest|tarefa|tema|titulo|title|procedimento|estrategia|roteiro|etapa|sequencia|observa|obs\b|cronograma|proposta|sugest|exercicio|encaminhamento|passo|(?:\do? )?momento|como |criterio|rubrica|vivencia|brincadeiras?$|instruc|rotina|para casa|justificativa|(?:segunda|terca|quarta|quinta|sexta)(?:.feira|$))/;

/** `undefined` for a name that tells nothing. */
export function roleOf(name: string): Role | undefined {
  const words = name.replace(/^[^a-z]+|[^a-z]+$/g, "");
  // "Atividades de aprendizagem" are activities, but "Conteúdos e habilidades" has statements.
  const isOther = OTHER.test(words) && !/^(?:conteudo|objeto)\w* e /.test(words);
  if (!isOther && (STATEMENT.test(words) || DESCRIPTION.test(words))) return "statement";
  return OBJECTIVE.test(words) ? "objective" : isOther ? "other" : undefined;
}

/** Whether a name says "text" or "description", and not of what. */
export function isBareDescription(name: string): boolean {
  return /^\w+$/.test(name) && DESCRIPTION.test(name);
}

/** Where an offset stands in a document's outline. */
export interface Context {
  /** The last heading: its role, its words and where it is. */
  section: { role?: Role; name?: string; start: number };
  /** The header of its column, if it is in a table that has one. */
  header?: string;
}

interface Table {
  delimiter: RegExp;
  headers: string[];
}

const MOST_HEADING_WORDS = 8;
const CELL = { "\t": /\t/, "|": /\|/, ";": /;/, ",": /,/, "&": /&/ };

/** Gives the context of offsets in ascending order, in one pass over the text. */
export function createOutline({ text, folded }: Page): (at: number) => Context {
  let [lineStart, lineEnd] = [0, -1];
  let section: Context["section"] = { start: 0 };
  let table: Table | undefined;
  /** The last table, and where it stopped. It may go on after a footer and a header. */
  let paused: { table: Table; end: number } | undefined;
  const cellsOf = (line: string, delimiter: RegExp): string[] =>
    line.replace(/"[^"]*(?:"|$)/g, (quoted) => quoted.replace(/[\t|;,&]/g, " ")).split(delimiter);

  function readLine(): void {
    const line = text.slice(lineStart, lineEnd);
    if (table && !table.delimiter.test(line)) {
      [paused, table] = [{ table, end: lineStart }, undefined];
    }
    // "Habilidade: …" ends whatever other section was open.
    const label = /^[^:\n]{1,40}(?=: *\S)/.exec(folded.slice(lineStart, lineStart + 50))?.[0];
    if (label && section.role !== "statement" && /^\W*habilidade/.test(label)) {
      section = { start: lineStart };
    }
    if (line.length > 400 || line.endsWith(".") || /\d\d[a-z]{2,3}\d\d/i.test(line)) return;
    // A wrapped line may begin with any word, and heads nothing.
    if (/^\s*\p{Ll}[^\t|;:]* [^\t|;:]*$/u.test(line) && !/,\S/.test(line)) return;
    const delimiter = Object.values(CELL).find((one) => cellsOf(line, one).length > 1);
    // A row with more cells than the last header may head a table of its own, as may a page's first.
    const isNewPage = table === paused?.table || text[lineStart] === "\f";
    const width = isNewPage ? 0 : table?.headers.length ?? 0;
    if (delimiter && cellsOf(line, delimiter).length > width) {
      let from = lineStart;
      const headers = cellsOf(line, delimiter)
        .map(({ length }) => folded.slice(from, (from += length + 1) - 1));
      const areNames = headers.every((name) => name.trim().split(" ").length <= MOST_HEADING_WORDS);
      if (areNames && headers.some((name) => roleOf(name) || /cod/.test(name))) {
        table = { delimiter, headers };
      }
    }
    const name = folded.slice(lineStart, lineEnd).trim();
    const isHeading = !table && name.split(" ").length <= MOST_HEADING_WORDS &&
      !/: *\S|\.$/.test(name);
    const role = isHeading ? roleOf(name) : undefined;
    if (role || isHeading && name.startsWith("#")) section = { role, name, start: lineStart };
  }

  function resumeTable(): void {
    if (table || !paused || lineStart - paused.end > LONGEST_INTERRUPTION) return;
    const { delimiter, headers } = paused.table;
    const isAlike = cellsOf(text.slice(lineStart, lineEnd), delimiter).length === headers.length;
    if (isAlike && text.slice(paused.end, lineStart + 1).includes("\f")) table = paused.table;
  }

  /** In a form, a row's first cell is the heading of the others. */
  function rowSection(): Context["section"] | undefined {
    const length = /^[^\t\n\d]{1,40}(?=\t)/.exec(text.slice(lineStart, lineStart + 41))?.[0].length;
    const name = folded.slice(lineStart, lineStart + (length ?? 0)).trim();
    const role = roleOf(name);
    return role && { role, name, start: lineStart };
  }

  return (at) => {
    while (lineEnd < at) {
      if (lineEnd >= 0) readLine();
      if (table) paused = undefined;
      lineStart = lineEnd + 1;
      lineEnd = (text.indexOf("\n", lineStart) + 1 || text.length + 1) - 1;
      resumeTable();
    }
    const isInTable = table && at - lineStart < FAR &&
      table.delimiter.test(text.slice(lineStart, at + FAR));
    const column = isInTable && cellsOf(text.slice(lineStart, at), table!.delimiter).length - 1;
    return {
      section: rowSection() ?? section,
      header: typeof column === "number" ? table?.headers[column] : undefined,
    };
  };
}
