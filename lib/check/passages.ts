// The layout around a code: the pieces of text near it, how far each is, and what each is called.
import type { Span } from "../text/traced.ts";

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
    /(?<record>["']?[})\]]\s{0,9},\s*[{([]\s*["']?|\}[ \r]*\n\s*\{)/,
    /(?<block>\n[ \t]*\n\s*(?:[-•*#>]+ +)?|\n?\f\s*)/,
    /(?<item>\n[ \t]*(?:[-–•*▪●✓☐#>]+|\d{1,2}[.)]|[a-z]\))[ \t]+)/,
    /(?<line>\n)/,
    /\t|\||\v|[{}]| & |;(?! )|,(?=[A-Za-zÀ-ÿ])| (?<! {2}) {2,}(?=[A-ZÀ-Ý])|["'] ?[,;] ?["']?|[,;] ?["']|" (?=[\w-]+=)/,
  ].map(({ source }) => source).join("|"),
  "g",
);

interface Break extends Span {
  distance: number;
}

function breaksIn({ text }: Page, { start, end }: Span): Break[] {
  return Array.from(text.slice(start, end).matchAll(BREAK), ({ 0: found, index, groups = {} }) => {
    const kind = (["record", "block", "item", "line"] as const).find((name) => groups[name]);
    const distance = DISTANCE[kind ?? "field"];
    return { start: start + index, end: start + index + found.length, distance };
  });
}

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
  /** How far it is from the start of its stretch, and from the end. */
  fromStart: number;
  fromEnd: number;
}

const OPENING = /^[^a-z0-9]*(?:([a-z][a-z0-9 ()/-]{0,40}?)["']? ?[:=](?!\d|\/)[^a-z0-9]*)?/;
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
    const [opening = "", own] = OPENING.exec(folded.slice(from, cut.start)) ?? [];
    const isLabel = own !== undefined && own.split(" ").length <= 5;
    const start = from + (isLabel ? opening : /^[^a-z0-9]*/.exec(opening)![0]).length;
    if (isLabel) label = own;
    // A label that ends its line names the next passage.
    if (start < cut.start) {
      const opening = text.slice(Math.max(from, start - 6), start);
      passages.push({ start, end: cut.start, label, opening, fromStart, fromEnd: 0 });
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

function isWrap({ text, folded }: Page, from: number, cut: Break): boolean {
  const kind = text.slice(cut.start, cut.end);
  if (!/^\s*[\n\v\f]\s*$/.test(kind) || kind.includes("\t")) return false;
  const before = text.slice(Math.max(from, cut.start - 30), cut.start).trimEnd();
  const after = text.slice(cut.end, cut.end + 40).trimStart();
  if (!/[\p{L}\d,/)-]$/u.test(before) || /^[\p{L}_"' ]{1,25}:/u.test(after)) return false;
  if (/^\(?\p{Ll}/u.test(after)) return true;
  if (cut.distance > DISTANCE.line) return false;
  const isShouted = before.length > 15 && !/\p{Ll}/u.test(before + after.slice(0, 10));
  return isShouted || GOES_ON.test(folded.slice(Math.max(from, cut.start - 12), cut.start));
}

/** What a label, a column's header or a heading says that its text is. */
export type Role = "statement" | "objective" | "other";

const STATEMENT =
  /^(?:\w+ d[aeo]s? )?(?:habilidades?|bncc|aprendizage(?:m|ns)|objetivos? de aprendizagem|skills?|statement)\b(?! ?(?:da aula|previ))|^(?:descri(?:cao|ption|tor)|desc|texto?|enunciado|redacao|definicao)(?:[ -]?(?:oficial|completa|bncc|d[ao] (?:codigo|habilidade|objetivo)|habilidade))?$/;
const OBJECTIVE = /^(?:objetivos?|objectives?|goals?|metas?|expectativas?)\b/;
const OTHER =
  /^(?:atividade|activit|aula|avaliac|conteudo|objetos?|desenvolvimento|metodologia|materia|recurso|pergunta|quest|tarefa|tema|titulo|title|procedimento|estrategia|roteiro|etapa|sequencia|observa|obs\b|cronograma|proposta|sugest|exercicio|encaminhamento)/;

/** `undefined` for a name that tells nothing. */
export function roleOf(name: string): Role | undefined {
  const words = name.replace(/^[^a-z]+|[^a-z]+$/g, "");
  if (STATEMENT.test(words)) return "statement";
  return OBJECTIVE.test(words) ? "objective" : OTHER.test(words) ? "other" : undefined;
}

/** Where an offset stands in a document's outline. */
export interface Context {
  /** The role of the last heading, and where that is. */
  section: { role?: Role; start: number };
  /** The header of its column, if it is in a table that has one. */
  header?: string;
}

const MOST_HEADING_WORDS = 8;
const CELL = { "\t": /\t/, "|": /\|/, ";": /;/, ",": /,/, "&": /&/ };

/** Gives the context of offsets in ascending order, in one pass over the text. */
export function createOutline({ text, folded }: Page): (at: number) => Context {
  let [lineStart, lineEnd] = [0, -1];
  let section: Context["section"] = { start: 0 };
  let table: { delimiter: RegExp; headers: string[] } | undefined;
  const cellsOf = (line: string, delimiter: RegExp): string[] =>
    line.replace(/"[^"]*(?:"|$)/g, (quoted) => quoted.replace(/[\t|;,&]/g, " ")).split(delimiter);

  function readLine(): void {
    const line = text.slice(lineStart, lineEnd);
    if (table && !table.delimiter.test(line)) table = undefined;
    if (line.length > 400 || line.endsWith(".") || /\d\d[a-z]{2,3}\d\d/i.test(line)) return;
    const delimiter = Object.values(CELL).find((one) => cellsOf(line, one).length > 1);
    if (delimiter && !table) {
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
    if (role || isHeading && name.startsWith("#")) section = { role, start: lineStart };
  }

  return (at) => {
    while (lineEnd < at) {
      if (lineEnd >= 0) readLine();
      lineStart = lineEnd + 1;
      lineEnd = (text.indexOf("\n", lineStart) + 1 || text.length + 1) - 1;
    }
    const isInTable = table && at - lineStart < FAR &&
      table.delimiter.test(text.slice(lineStart, at + FAR));
    const column = isInTable && cellsOf(text.slice(lineStart, at), table!.delimiter).length - 1;
    return { section, header: typeof column === "number" ? table?.headers[column] : undefined };
  };
}
