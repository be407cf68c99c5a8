// What every office format is read into, and how that is laid out as text.
import { addressOf, type Run } from "../base/sheet_xlsx_reader.ts";
import { normalizeText } from "../base/text.ts";
import type { Translation } from "../language/translate.ts";
import type { Cell, Heading, TextTable } from "../text/structure.ts";
import type { Span } from "../text/traced.ts";
import { type DocumentText, type Unread, unreadPart } from "./document.ts";

/** A table's cell, empty or not. */
export interface BlockCell extends Omit<Cell, keyof Span> {
  /** How many tabs stand before it. Without this, the text mirrors its row and column. */
  slot?: number;
  blocks: Block[];
}

/** A picture as it is displayed, in centimetres. A size that the file does not give is `NaN`. */
export interface Picture {
  width: number;
  height: number;
  /** It stands where a letterhead would. Default: told by the text before it. */
  isAtEdge?: boolean;
}

type Paragraph = { runs: Run[]; level?: number };

export type Block =
  | Paragraph
  | { cells: BlockCell[] }
  | { picture: Picture }
  | { omitted: Omission }
  /** A row, column, sheet or slide that is out of sight, and one click from being shown. */
  | { hidden: Block[] };

/** In centimetres: the side of an icon, a logo's width, a letterhead's height, and a ruled line's. */
const [ICON, LOGO, LETTERHEAD, RULE] = [5.2, 7.7, 4, 0.3];

/** On a wide page, a letterhead's height as a share of its width. */
const BANNER = 0.2;

/** The most characters that a letterhead has before its logo. */
const LETTERHEAD_CHARACTERS = 200;

/** The most blank cells or rows in a row that the text keeps, so that a far cell costs nothing. */
const WIDEST_GAP = 32;

/** Loose on purpose: it only decides whether something left out is worth naming. */
export const LIKE_A_CODE = /(?<![a-z])E[FIM]\W?\d\d\W?[a-z]{2}/i;

/** What heads a plan's skills. A picture there may be a screenshot of them, however small. */
export const SKILLS_LABEL =
  /^[^\p{L}]*(habilidades?|objetivos? de aprendizagem|c[óo]digos?|BNCC)\b[^.]{0,40}$/iu;

/** A paragraph of plain text. */
export function paragraph(text: string, origin?: Run["origin"]): Block {
  return { runs: [{ text, origin }] };
}

/** What a paragraph shows, without the marks of its footnotes. */
export function shownText(runs: readonly Run[]): string {
  let [text, raised, before] = ["", "", ""];
  for (const run of [...runs, { text: "\n" }]) {
    if (run.isHidden || run.isStruck || !run.text) continue;
    if (run.isRaised) raised += run.text;
    else {
      const shown = (raised && raisedText(raised, before)) + run.text;
      [text, raised, before] = [text + shown, "", (before + shown).slice(-4)];
    }
  }
  return normalizeText(text.slice(0, -1)).replaceAll("\f", "\n");
}

/** An ordinal or an exponent is part of its word, and words set high are still words. */
function raisedText(raised: string, before: string): string {
  const isOrdinal = /(^|\s)\d\d?\.?$/.test(before) && /^[oaºª°]s?\s*$/.test(raised);
  const isExponent = /(^|[\s(/\d])([cdkm]?m|[a-z]?[xyr])$/.test(before) && /^\d\s*$/.test(raised);
  if (isOrdinal || isExponent) return raised;
  if (/\p{L}{4}/u.test(raised) || LIKE_A_CODE.test(raised)) return ` ${raised} `;
  return /\s/.test(raised) ? " " : "";
}

export function citesCode(block: Block): boolean {
  if ("runs" in block) return LIKE_A_CODE.test(shownText(block.runs));
  if ("cells" in block) return block.cells.some(({ blocks }) => blocks.some(citesCode));
  return "hidden" in block && block.hidden.some(citesCode);
}

/** Whether a picture, in centimetres, is too wide for the icon of a heading, and not a mere line. */
export function fitsCode(width: number, height: number): boolean {
  return height > RULE && width >= (width > 2 * height ? 1.5 : 3);
}

function isDecoration(
  { width, height, isAtEdge }: Picture,
  charactersBefore: number,
  isLabelled: boolean,
): boolean {
  if (isLabelled && fitsCode(width, height)) return false;
  if (Math.max(width, height) <= ICON || Math.min(width, height) <= RULE) return true;
  const isAtTop = charactersBefore <= (width <= LOGO ? LETTERHEAD_CHARACTERS : 0);
  return (isAtEdge ?? isAtTop) && height <= Math.max(LETTERHEAD, width * BANNER || 0);
}

/** The rows and columns of a table that a label of skills heads. */
class Labels {
  #rows = new Set<number>();
  /** By column, the row of its label. */
  #columns = new Map<number, number>();

  add({ row, column }: BlockCell, opensRow: boolean): void {
    if (opensRow) this.#rows.add(row);
    if (!opensRow || row === 0) this.#columns.set(column, row);
  }

  covers({ row, column }: BlockCell): boolean {
    return this.#rows.has(row) || row > (this.#columns.get(column) ?? Infinity);
  }
}

/** Told where in the text each paragraph went. */
export type OnParagraph = (span: Span, runs: readonly Run[]) => void;

/** Lays out a document's parts, or its sheets or slides, a paragraph or a table's row to a line. */
export function layOut(
  parts: readonly Block[][],
  kind: Pick<DocumentText, "sheetNames" | "hasSlides"> = {},
  onParagraph?: OnParagraph,
): DocumentText {
  const { sheetNames, hasSlides } = kind;
  const [tables, headings] = [[] as TextTable[], [] as Heading[]];
  const omissions: { omitted: Omission; name: string }[] = [];
  /** Separators are held back until some text follows them. */
  let [text, pending] = ["", ""];
  let unstarted: Span[] = [];
  let [part, line] = [0, 1];
  /** Whether a label of skills stands over what comes next, and the cells that hold one. */
  let [isLabelled, labels] = [false, new Labels()];
  const breaksIn = (piece: string): number => piece.split("\n").length - 1;

  function write(words: string): void {
    for (const span of unstarted) span.start = text.length + pending.length;
    line += breaksIn(pending + words);
    [text, pending, unstarted] = [text + pending + words, "", []];
  }

  /** The span of what `fill` writes, if it writes anything. */
  function spanOf(fill: () => void): Span | undefined {
    const span = { start: -1, end: -1 };
    unstarted.push(span);
    fill();
    if (span.start >= 0) return { start: span.start, end: text.length };
    unstarted.pop();
  }

  function omit(omitted: Omission, cell?: BlockCell): void {
    const name = sheetNames
      ? sheetNames[part] + (cell ? `, ${addressOf(cell)}` : "")
      : String(hasSlides ? part + 1 : line + breaksIn(pending));
    omissions.push({ omitted, name });
  }

  /** @param cell Set where all has to stay on the line of a table's row. */
  function writeBlocks(blocks: readonly Block[], cell?: BlockCell): void {
    for (const block of blocks) {
      if ("cells" in block) writeTable(block.cells, cell);
      else if ("omitted" in block) omit(block.omitted, cell);
      else if ("hidden" in block) citesCode(block) && omit("hidden", cell);
      else if ("picture" in block) {
        if (!isDecoration(block.picture, text.length, isLabelled)) omit("picture", cell);
      } else writeParagraph(block, cell !== undefined);
    }
  }

  function writeParagraph({ runs, level }: Paragraph, isInRow: boolean): void {
    const shown = shownText(runs);
    const words = isInRow
      ? shown.split(/[\n\v]/).map((one) => one.trim()).filter(Boolean).join("\v").replaceAll(
        "\t",
        " ",
      )
      : shown.trimEnd();
    if (words) {
      const span = spanOf(() => write(words))!;
      onParagraph?.(span, runs);
      if (level) headings.push({ ...span, level });
      [isLabelled, pending] = [SKILLS_LABEL.test(words), isInRow ? "\v" : ""];
    }
    if (!isInRow) pending += "\n";
  }

  function writeTable(cells: readonly BlockCell[], outer?: BlockCell): void {
    const table: TextTable = { cells: [] };
    tables.push(table);
    // A sheet's drawings are tables of their own, which lie over its cells.
    const own = sheetNames ? labels : new Labels();
    let lastRow = -1;
    for (const [row, inRow] of Map.groupBy(cells, ({ row }) => row)) {
      // A row of one cell is a frame around ordinary paragraphs.
      const isFrame = inRow.length === 1 && !sheetNames && !outer;
      const isTabbed = !isFrame && !outer;
      const written = table.cells.length;
      let lastSlot = 0;
      if (!outer && inRow[0]?.slot === undefined) {
        pending += "\n".repeat(Math.min(row - lastRow - 1, WIDEST_GAP));
      }
      for (const cell of inRow) {
        const { blocks, slot = cell.column, ...position } = cell;
        const before = pending;
        if (isTabbed) pending += "\t".repeat(Math.min(slot - lastSlot, WIDEST_GAP));
        if (isTabbed) isLabelled = own.covers(cell);
        const span = spanOf(() => writeBlocks(blocks, isFrame ? undefined : outer ?? cell));
        if (span) table.cells.push({ ...span, ...position });
        if (span && isLabelled && isTabbed) own.add(cell, cell === inRow[0]);
        [pending, lastSlot] = span ? [outer ? " " : "", slot] : [before, lastSlot];
      }
      if (isTabbed) isLabelled = false;
      if (!outer) pending += "\n";
      else if (table.cells.length > written) pending = "\v";
      lastRow = row;
    }
  }

  for (const [index, blocks] of parts.entries()) {
    [part, isLabelled, labels] = [index, false, new Labels()];
    if (index > 0 && (sheetNames || hasSlides)) [text, pending] = [text + "\n\f", ""];
    else pending = text && "\n\n";
    writeBlocks(blocks);
  }
  return {
    text,
    ...kind,
    tables: tables.filter(({ cells }) => cells.length > 0),
    headings,
    unread: unreadParts(omissions, PLACES[sheetNames ? "tab" : hasSlides ? "slide" : "line"]),
  };
}

const PER_UNIT: Record<string, number> = {
  cm: 1,
  mm: 0.1,
  in: 2.54,
  pt: 2.54 / 72,
  pc: 2.54 / 6,
  px: 2.54 / 96,
};

/** A length such as `12pt`, or `NaN`. */
export function centimetres(length = ""): number {
  return parseFloat(length) * (PER_UNIT[length.trim().slice(-2)] ?? NaN);
}

/** What it is, and what to do about it. */
// deno-fmt-ignore
const OMISSIONS = {
  picture: ["Imagem ({places}). Se houver texto nela, digite-o ou use reconhecimento de texto (OCR).", "Picture ({places}). If it holds text, type that in or use text recognition (OCR)."],
  object: ["Planilha, objeto ou arquivo embutido ({places}). Salve-o à parte e confira-o.", "Embedded sheet, object or file ({places}). Save it on its own and check it."],
  chunk: ["Texto embutido em outro formato ({places}). Abra o arquivo no Word e salve de novo.", "Text embedded in another format ({places}). Open the file in Word and save it again."],
  control: ["Lista suspensa ou campo de formulário ({places}). Salve como PDF e confira o PDF.", "Drop-down or form field ({places}). Save as PDF and check that."],
  numbering: ["Código feito por numeração automática ({places}). Salve como PDF e confira o PDF.", "Code made by automatic numbering ({places}). Save as PDF and check that."],
  formula: ["Fórmula sem resultado salvo ({places}). Abra a planilha e salve de novo.", "Formula with no saved result ({places}). Open the workbook and save it again."],
  hidden: ["Linha, coluna, aba ou slide oculto que cita códigos ({places}). Reexiba-o ou exclua-o.", "Hidden row, column, tab or slide that cites codes ({places}). Show it or delete it."],
} as const;

type Omission = keyof typeof OMISSIONS;

const MOST_PLACES = 10;
const PLACES = { line: ["linha", "line"], tab: ["aba", "tab"], slide: ["slide", "slide"] } as const;

/** One note for each kind, with its places. */
function unreadParts(
  omissions: { omitted: Omission; name: string }[],
  place: Translation,
): Unread[] {
  return Array.from(Map.groupBy(omissions, ({ omitted }) => omitted), ([kind, found]) => {
    const names = [...new Set(found.map(({ name }) => name))];
    const rest = names.splice(MOST_PLACES).length;
    return unreadPart((words) => {
      const listed = names.map((name) => `${words(place)} ${name}`).join("; ");
      const more = rest ? ` ${words(["e mais", "and another"])} ${rest}` : "";
      return words(OMISSIONS[kind], { places: listed + more });
    });
  });
}
