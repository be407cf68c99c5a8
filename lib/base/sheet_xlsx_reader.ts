// The cells of an .xlsx workbook. It uses no Deno or Node API, so pages run it too.
import { InputError, messageOf, OversizeError } from "./errors.ts";
import {
  all,
  type Archive,
  child,
  childrenOf,
  isOn,
  isTrue,
  linked,
  openArchive,
  textIn,
  type Xml,
} from "./office_archive.ts";
import { columnLetters, normalizeText } from "./text.ts";

export const WORKBOOK = "xl/workbook.xml";

/** How a stretch of text is set, where that decides whether it is read. */
export interface Look {
  isStruck?: boolean;
  isRaised?: boolean;
  isHidden?: boolean;
  isWhite?: boolean;
  /** Some colour lies behind it. */
  isShaded?: boolean;
}

/** A stretch of text that is set in one way. */
export interface Run extends Look {
  text: string;
  /** The element that holds the text or, if that is in another part, that refers to it. */
  origin?: Xml;
}

/** A cell that holds something. Rows and columns count from 0. */
export interface TabCell {
  row: number;
  column: number;
  runs: Run[];
  isInHiddenRow: boolean;
  /** What it shows is not in the file as text: a formula that was never run, or a picture. */
  standsFor?: "formula" | "picture";
}

/** One tab. Only cells that hold something are kept, so that a far one costs no more. */
export interface Tab {
  name: string;
  state?: string;
  part: string;
  /** All but its rows. */
  xml: Xml;
  cells: TabCell[];
}

/** Every tab of a workbook, hidden ones too. */
export function readTabs(archive: Archive): Tab[] {
  const workbook = archive.xml(WORKBOOK);
  const links = archive.links(WORKBOOK);
  const partOf = (type: string): string => linked(archive, WORKBOOK, type)[0] ?? `xl/${type}.xml`;
  const styles = stylesIn(archive.xml(partOf("styles")));
  const strings: Run[][] = [];
  archive.xml(partOf("sharedStrings"), { si: (item) => strings.push(runsOf(item)) });
  const epoch = isTrue(child(workbook, "workbookPr")?.attributes.date1904)
    ? Date.UTC(1904, 0, 1)
    : Date.UTC(1899, 11, 30);

  function contentOf(cell: Xml): Pick<TabCell, "runs" | "standsFor"> {
    const { t: type = "n", s: style = 0, vm } = cell.attributes;
    const { look, isDate } = styles[Number(style)] ?? {};
    const [value, formula] = [textIn(child(cell, "v")), textIn(child(cell, "f"))];
    const plain = (text: string): Run[] => [{ text, ...look }];
    if (type === "inlineStr" || type === "s" && value) {
      const runs = type === "s" ? strings[Number(value)] : runsOf(child(cell, "is"));
      if (!runs) throw new Error(`there is no shared text ${value}`);
      return { runs: look ? runs.map((run) => ({ ...look, ...run })) : runs };
    }
    if (vm && type === "e") return { runs: plain(value), standsFor: "picture" };
    // pandas writes any text that starts with `=` so, and a blank would lose a pasted reply.
    if (formula && !value && type !== "str") {
      return { runs: plain(`=${formula}`), standsFor: "formula" };
    }
    if (value && type === "b") return { runs: plain(String(isTrue(value))) };
    if (type === "d") return { runs: plain(value.slice(0, 10)) };
    if (!value || type !== "n" || Number.isNaN(Number(value))) {
      return { runs: plain(unescaped(value)) };
    }
    const date = isDate ? new Date(epoch + Number(value) * 86_400_000).toJSON() : null;
    return { runs: plain(date?.slice(0, 10) ?? String(Number(value))) };
  }

  return all(workbook, "sheet").map(({ attributes: { name = "", id = "", state } }) => {
    const part = links.get(id)?.part ?? "";
    const cells: TabCell[] = [];
    let row = -1;
    const xml = archive.xml(part, {
      row(element) {
        // A row or a cell with no address follows the one before it.
        row = Number(element.attributes.r) - 1 >= 0 ? Number(element.attributes.r) - 1 : row + 1;
        const isInHiddenRow = isTrue(element.attributes.hidden);
        let column = -1;
        for (const cell of childrenOf(element, "c")) {
          ({ row, column } = positionOf(cell.attributes.r) ?? { row, column: column + 1 });
          if (cell.children.length === 0) continue;
          const { runs, standsFor } = contentOf(cell);
          if (!runs.some(({ text }) => text.trim())) continue;
          cells.push({ row, column, runs, isInHiddenRow, standsFor });
        }
      },
    });
    if (!xml.name && id) throw new Error(`the tab ${name} is missing`);
    cells.sort((a, b) => a.row - b.row || a.column - b.column);
    return { name, state, part, xml, cells };
  });
}

/** The row and column of an address such as `C12`. */
export function positionOf(address = ""): { row: number; column: number } | undefined {
  const [, letters, row] = /^([A-Z]{1,3})([1-9]\d*)$/.exec(address) ?? [];
  if (!letters) return undefined;
  const column = [...letters].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0);
  return { row: Number(row) - 1, column: column - 1 };
}

/** The address, such as `C12`, of a row and column. */
export function addressOf({ row, column }: { row: number; column: number }): string {
  return columnLetters(column) + (row + 1);
}

function unescaped(text: string): string {
  return text.replace(/_x([\dA-F]{4})_/gi, (_, hex) => String.fromCharCode(parseInt(hex, 16)));
}

function runsOf(item: Xml | undefined): Run[] {
  return childrenOf(item).flatMap((one) => {
    if (one.name === "t") return { text: unescaped(textIn(one)) };
    const font = child(one, "rPr");
    return one.name === "r"
      ? { text: unescaped(textIn(child(one, "t"))), ...font && lookOf(font) }
      : [];
  });
}

function lookOf(font: Xml | undefined): Look {
  return {
    isStruck: isOn(child(font, "strike")),
    isRaised: child(font, "vertAlign")?.attributes.val === "superscript",
    isWhite: isWhite(child(font, "color")),
  };
}

function isWhite(colour: Xml | undefined): boolean {
  const { rgb = "", theme, tint, indexed } = colour?.attributes ?? {};
  return /F{6}$/i.test(rgb) || theme === "0" && !Number(tint) || indexed === "1" || indexed === "9";
}

function isColoured(fill: Xml): boolean {
  const pattern = child(fill, "patternFill");
  const type = pattern && (pattern.attributes.patternType ?? "none");
  return type !== "none" && !(type === "solid" && isWhite(child(pattern, "fgColor")));
}

/** The built-in formats of dates and times. */
const DATE_FORMATS = /^(1[4-9]|2[0-2]|2[7-9]|3[0-6]|4[5-7]|5[0-8])$/;

function stylesIn(styles: Xml): { look?: Look; isDate: boolean }[] {
  const fonts = childrenOf(child(styles, "fonts")).map(lookOf);
  const fills = childrenOf(child(styles, "fills")).map(isColoured);
  const formats = new Map(
    childrenOf(child(styles, "numFmts")).map(({ attributes: a }) => [a.numFmtId, a.formatCode]),
  );
  return childrenOf(child(styles, "cellXfs")).map(({ attributes }) => {
    const { fontId, fillId, numFmtId = "" } = attributes;
    const format = formats.get(numFmtId)?.replace(/"[^"]*"|\[[^[\]]*\]|[\\_*].|General/gi, "");
    const [isHidden, isShaded] = [formats.get(numFmtId) === ";;;", fills[Number(fillId)]];
    const look = { ...fonts[Number(fontId)], isHidden, isShaded };
    return {
      look: Object.values(look).includes(true) ? look : undefined,
      isDate: format === undefined ? DATE_FORMATS.test(numFmtId) : /[dmyhs]/i.test(format),
    };
  });
}

/** A tab as a table of data, in which hidden rows and columns count too. */
export interface TabRows {
  name: string;
  /** Those that hold something, each as far as its last cell. */
  rows: string[][];
  /** The number of each. */
  lines: number[];
  /** The addresses of cells that stand far to the right of the table, and are left out. */
  strays: string[];
}

/** How many empty columns end a table. */
const GAP = 100;

/**
 * Every tab of a workbook, each cell as text.
 *
 * @throws {InputError} If it is another kind of archive, damaged, or too large once unpacked.
 */
export function readWorkbook(
  bytes: Uint8Array,
  path: string,
  cellText = (runs: Run[]): string => runs.map(({ text }) => text).join(""),
): TabRows[] {
  try {
    const archive = openArchive(bytes);
    if (archive.names.includes(WORKBOOK)) {
      return readTabs(archive).map((tab) => rowsOf(tab, cellText));
    }
  } catch (error) {
    if (error instanceof OversizeError) throw new InputError(`${path}: ${error.message}`);
    throw new InputError(`${path}: is a damaged workbook (${messageOf(error)}). Save it again`);
  }
  throw new InputError(`${path}: is not an .xlsx workbook. Save it as one, or as CSV`);
}

function rowsOf({ name, cells }: Tab, cellText: (runs: Run[]) => string): TabRows {
  const last = [...new Set(cells.map(({ column }) => column))].sort((a, b) => a - b)
    .reduce((reach, column) => column - reach > GAP ? reach : column, 0);
  const tab: TabRows = { name, rows: [], lines: [], strays: [] };
  for (const cell of cells) {
    if (cell.column > last) {
      tab.strays.push(addressOf(cell));
      continue;
    }
    if (tab.lines.at(-1) !== cell.row + 1) {
      tab.lines.push(cell.row + 1);
      tab.rows.push([]);
    }
    const row = tab.rows.at(-1)!;
    while (row.length < cell.column) row.push("");
    row[cell.column] = normalizeText(cellText(cell.runs)).trim();
  }
  return tab;
}
