// The paragraphs, tables and drawings that Word, PowerPoint and Excel files have in common.
import {
  all,
  type Archive,
  child,
  childrenOf,
  isOn,
  isTrue,
  linked,
  textIn,
  type Xml,
} from "../base/office_archive.ts";
import type { Look, Run } from "../base/sheet_xlsx_reader.ts";
import { type Block, type BlockCell, centimetres, paragraph, type Picture } from "./blocks.ts";

/** What a paragraph or a run takes from its properties and its style. */
export interface Style extends Look {
  level?: number;
  isNumberedAsCode?: boolean;
}

/** The part being read, and what an element inherits from those around it. */
export interface Scope {
  archive: Archive;
  links: ReturnType<Archive["links"]>;
  /** Word's styles. Drawings keep theirs in attributes. */
  styleOf?(properties: Xml | undefined, kind: "paragraph" | "character" | "table"): Style;
  /** Told of each note whose mark is shown. */
  onNote?(reference: Xml): void;
  /** A header or a footer, where a picture behind the text is the paper's design. */
  isMargin?: boolean;
  /** No picture or colour of the page could lie behind the text. */
  isOnWhite?: boolean;
  /** A chart in a workbook repeats cells that are read anyway. */
  isWorkbook?: boolean;
  /** What refers to this part: a chart's frame, a note's mark. */
  origin?: Xml;
  style?: Style;
  /** The open paragraph's. */
  runs?: Run[];
  frame?: Picture;
  /** How a group of shapes stretches those in it. */
  scale?: [number, number];
}

const CHARACTERS = new Map([
  ["tab", "\t"],
  ["ptab", "\t"],
  ["br", "\n"],
  ["cr", "\n"],
  ["noBreakHyphen", "-"],
]);

/** Deleted text, formatting, and a ruby's small letters. */
const SKIPPED = new Set(["del", "moveFrom", "pPr", "rPr", "lstStyle", "sdtPr", "rt", "extLst"]);
const EMU_PER_CM = 360_000;

/** What an element shows. A text box or a drawing follows the paragraph that it hangs from. */
export function blocksOf(element: Xml, scope: Scope): Block[] {
  const { name, attributes } = element;
  const inside = (changes?: Partial<Scope>): Block[] => {
    const inner = changes ? { ...scope, ...changes } : scope;
    return childrenOf(element).flatMap((one) => blocksOf(one, inner));
  };
  const origin = scope.origin ?? element;
  const write = (text: string): Block[] => (scope.runs?.push({ ...scope.style, text, origin }), []);
  const target = (id = ""): Xml => scope.archive.xml(scope.links.get(id)?.part);

  switch (name) {
    case "t":
      return write(textIn(element).replace(/[\r\n]+/g, scope.styleOf ? " " : "\n"));
    case "p": {
      const properties = child(element, "pPr");
      const style = { ...scope.style, ...scope.styleOf?.(properties, "paragraph") };
      const runs: Run[] = [];
      const hanging = inside({ style, runs });
      if (style.isNumberedAsCode) hanging.unshift({ omitted: "numbering" });
      return [{ runs, level: style.level }, ...hanging];
    }
    case "r": {
      const properties = child(element, "rPr");
      const own = scope.styleOf?.(properties, "character");
      const style = { ...scope.style, ...own, ...drawnLook(properties) };
      return style.isHidden || scope.isOnWhite && isUnshadedWhite(style) ? [] : inside({ style });
    }
    case "graphic":
      return inside({ isOnWhite: false });
    case "txbxContent":
      return inside({ style: {}, isOnWhite: false });
    case "tbl": {
      const style = { ...scope.style, ...scope.styleOf?.(child(element, "tblPr"), "table") };
      return [{ cells: cellsOf(element, { ...scope, style }) }];
    }
    case "AlternateContent":
      // The others are second copies, kept for older programs.
      return childrenOf(element).slice(0, 1).flatMap((one) => blocksOf(one, scope));
    case "ddList": {
      const chosen = child(element, "result") ?? child(element, "default");
      const entry = childrenOf(element, "listEntry")[Number(chosen?.attributes.val ?? 0)];
      return write(entry?.attributes.val ?? "");
    }
    case "textpath":
      return attributes.string ? [paragraph(attributes.string, origin)] : [];
    case "footnoteReference":
    case "endnoteReference":
      if (!scope.style?.isStruck) scope.onNote?.(element);
      return [];
    case "relIds":
      return all(target(attributes.dm), "p").flatMap((one) => blocksOf(one, { ...scope, origin }));
    case "chart":
      return chartBlocks(scope.links.get(attributes.id ?? "")?.part ?? "", { ...scope, origin });
    case "altChunk":
    case "subDoc":
      return [{ omitted: name === "subDoc" ? "object" : "chunk" }];
    case "object":
    case "oleObj":
    case "OLEObject": {
      const { ProgID, progId } = (child(element, "OLEObject") ?? element).attributes;
      if (/^Equation\./.test(ProgID ?? progId ?? "")) return [];
      return [{ omitted: child(element, "control") ? "control" : "object" }];
    }
    case "control":
      return [{ omitted: "control" }];
    case "blip":
    case "contentPart":
    case "imagedata":
      // Word gives a text box an empty `imagedata`.
      if (name === "imagedata" && !(attributes.id ?? attributes.src ?? attributes.relid)) return [];
      return [{ picture: scope.frame ?? { width: NaN, height: NaN } }];
  }
  if (SKIPPED.has(name)) return [];
  if (CHARACTERS.has(name)) return write(CHARACTERS.get(name)!);
  const label = child(element, "docPr") ?? child(childrenOf(element)[0], "cNvPr");
  return isTrue(label?.attributes.hidden) ? [] : inside(drawnScope(element, scope));
}

/** Whether one of Word's properties puts a colour behind the text. */
export function shades({ name, attributes: { val = "clear", fill = "auto" } }: Xml): boolean {
  return name === "highlight" ||
    name === "shd" && !/^(clear|nil) (auto|f{6})$/i.test(`${val} ${fill}`);
}

export function isUnshadedWhite({ isWhite, isShaded }: Look): boolean {
  return Boolean(isWhite && !isShaded);
}

/** Whether a drawing's element holds plain white. The theme's light colour is taken for white. */
export function holdsWhite(element: Xml | undefined): boolean {
  const [colour] = childrenOf(element);
  return /^(F{6}|white|window|bg1|lt1)$/i.test(colour?.attributes.val ?? "") &&
    childrenOf(colour).length === 0;
}

/** Whether the light colour of a workbook's or a slide master's theme is white, as is usual. */
export function hasWhiteTheme(archive: Archive, part: string): boolean {
  return linked(archive, part, "theme").flatMap((theme) => all(archive.xml(theme), "lt1"))
    .every(holdsWhite);
}

function drawnLook(properties: Xml | undefined): Look {
  const { strike, baseline } = properties?.attributes ?? {};
  return {
    ...strike && { isStruck: strike !== "noStrike" },
    ...baseline && { isRaised: parseFloat(baseline) > 0 },
    ...holdsWhite(child(properties, "solidFill")) && {
      isWhite: true,
      isShaded: all(properties, "highlight", "ln", "effectLst").some(({ children }) => children[0]),
    },
  };
}

/** The size of a shape, and whether it is a slide's title. */
function drawnScope(element: Xml, scope: Scope): Partial<Scope> | undefined {
  const { style: css, behindDoc } = element.attributes;
  const [scaleX, scaleY] = scope.scale ?? [1, 1];
  const placed = (width: number, height: number): Picture => ({ ...scope.frame, width, height });
  if (scope.isMargin && (isTrue(behindDoc) || /z-index: ?-/.test(css ?? ""))) {
    return { frame: placed(0, 0), scale: [0, 0] };
  }
  if (css?.includes("width:")) {
    const side = (name: string): number =>
      centimetres(new RegExp(`(?:^|;)\\s*${name}:([^;]*)`).exec(css)?.[1]);
    // The shapes of a group are measured in its own units, so they take its size.
    if (!Number.isNaN(side("width"))) return { frame: placed(side("width"), side("height")) };
  }
  const changes: Partial<Scope> = {};
  if (/^(ctrT|t)itle$/.test(child(element, "nvSpPr", "nvPr", "ph")?.attributes.type ?? "")) {
    changes.style = { level: 1 };
  }
  const transform = child(child(element, "spPr") ?? child(element, "grpSpPr") ?? element, "xfrm");
  const size = child(element, "extent") ?? child(transform, "ext") ?? child(element, "ext");
  const [x, y] = [Number(size?.attributes.cx) * scaleX, Number(size?.attributes.cy) * scaleY];
  if (x > 0 && y > 0) {
    changes.frame = placed(x / EMU_PER_CM, y / EMU_PER_CM);
    const { cx, cy } = child(transform, "chExt")?.attributes ?? {};
    if (Number(cx) > 0 && Number(cy) > 0) changes.scale = [x / Number(cx), y / Number(cy)];
  }
  return changes;
}

/** A chart's titles and text boxes, and its labels, each once. */
function chartBlocks(part: string, scope: Scope): Block[] {
  const { archive } = scope;
  const chart = archive.xml(part);
  const boxes = linked(archive, part, "chartUserShapes").map((shapes) => archive.xml(shapes));
  const lists = scope.isWorkbook ? [] : ["strCache", "multiLvlStrCache", "strDim"];
  const labels = all(chart, "strLit", ...lists).flatMap((list) => all(list, "pt")).map(textIn);
  return [
    ...[...all(chart, "rich"), ...boxes].flatMap((one) => blocksOf(one, scope)),
    ...Array.from(new Set(labels), (label) => paragraph(label.trim(), scope.origin)),
  ];
}

function cellsOf(table: Xml, scope: Scope): BlockCell[] {
  const cells: BlockCell[] = [];
  /** By column, the cell that a merge from above would extend. */
  const above = new Map<number, BlockCell>();
  const count = (value: string | undefined): number => Math.max(parseInt(value ?? "") || 0, 0);
  const rows = all(table, "tr").filter((row) => !child(row, "trPr", "del"));
  for (const [row, element] of rows.entries()) {
    let column = count(child(element, "trPr", "gridBefore")?.attributes.val);
    for (const [slot, one] of all(element, "tc").entries()) {
      const { gridSpan, rowSpan, hMerge, vMerge } = one.attributes;
      const width = count(child(one, "tcPr", "gridSpan")?.attributes.val) || 1;
      const merge = child(one, "tcPr", "vMerge");
      const origin = merge && merge.attributes.val !== "restart" ? above.get(column) : undefined;
      const isCovered = origin || isTrue(hMerge) || isTrue(vMerge);
      const isShown = !isCovered && !child(one, "tcPr", "cellDel") &&
        !isOn(child(element, "trPr", "hidden"));
      const inner = childrenOf(child(one, "tcPr")).some(shades)
        ? { ...scope, isOnWhite: false }
        : scope;
      const cell: BlockCell = { row, column, slot, blocks: isShown ? blocksOf(one, inner) : [] };
      if (Math.max(width, count(gridSpan)) > 1) cell.columnSpan = Math.max(width, count(gridSpan));
      if (count(rowSpan) > 1) cell.rowSpan = count(rowSpan);
      if (origin) origin.rowSpan = row - origin.row + 1;
      else above.set(column, cell);
      cells.push(cell);
      // A slide keeps the cells that a merge covers, and Word does not.
      column += width;
    }
  }
  return cells;
}
