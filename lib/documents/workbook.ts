// A workbook as a document: each tab is a table, followed by what is drawn over it.
import {
  all,
  type Archive,
  child,
  childrenOf,
  isTrue,
  linked,
  textIn,
  type Xml,
} from "../base/office_archive.ts";
import { addressOf, positionOf, readTabs, type Tab, WORKBOOK } from "../base/sheet_xlsx_reader.ts";
import { type Block, type BlockCell, layOut, paragraph } from "./blocks.ts";
import type { DocumentText } from "./document.ts";
import { blocksOf, hasWhiteTheme, isUnshadedWhite } from "./open_xml.ts";

/** In centimetres, for a picture that gives only the cells at its corners. */
const [COLUMN_WIDTH, ROW_HEIGHT] = [1.8, 0.53];

/** These give a number, so no code is missed for want of their result. */
const ARITHMETIC = /^=((SUM|AVERAGE|COUNT\w*|MIN|MAX|ROUND|TODAY)\([^&]*|[\w$.()]+[-+*/][^&"]*)$/;

export function readWorkbookText(archive: Archive): DocumentText {
  const tabs = readTabs(archive);
  const names = new Map(
    all(archive.xml(WORKBOOK), "definedName").map((one) => [one.attributes.name, textIn(one)]),
  );
  const listSources = new Set(
    tabs.flatMap(({ xml }) => all(xml, "formula1").map(textIn))
      .map((list) => (names.get(list) ?? list).split("!")[0]?.replace(/^=?'?|'$/g, "")),
  );
  const isThemeWhite = hasWhiteTheme(archive, WORKBOOK);
  const parts = tabs.map((tab): Block[] => {
    // No menu shows the first kind, and the second only holds a drop-down's options.
    if (tab.state === "veryHidden" || tab.state === "hidden" && listSources.has(tab.name)) {
      return [];
    }
    // These colour cells whose own style has no fill.
    const isOnWhite = isThemeWhite && linked(archive, tab.part, "pivotTable").length === 0 &&
      all(tab.xml, "conditionalFormatting", "tablePart", "picture").length === 0;
    const blocks = [
      { cells: cellsOf(tab, isOnWhite) },
      ...drawnOn(tab, archive),
      ...marginsOf(tab),
    ];
    return tab.state === "hidden" ? [{ hidden: blocks }] : blocks;
  });
  return layOut(parts, { sheetNames: tabs.map(({ name }) => name) });
}

function cellsOf({ xml, cells }: Tab, isOnWhite: boolean): BlockCell[] {
  const merges = new Map(
    all(xml, "mergeCell").map(({ attributes: { ref = "" } }) => {
      const [from, to] = ref.split(":");
      return [from, positionOf(to)];
    }),
  );
  const hiddenColumns = new Uint8Array(2 ** 14);
  for (const { attributes: { min, max, hidden } } of all(child(xml, "cols"), "col")) {
    if (isTrue(hidden)) hiddenColumns.fill(1, Number(min) - 1, Number(max));
  }
  /** By column, the last row that a merged cell covers. What is under one is not shown. */
  const coveredTo = new Int32Array(2 ** 14).fill(-1);
  return cells.flatMap(({ row, column, runs, isInHiddenRow, standsFor }) => {
    if (coveredTo[column]! >= row) return [];
    const shown = isOnWhite ? runs.filter((run) => !isUnshadedWhite(run)) : runs;
    const cell: BlockCell = { row, column, blocks: [{ runs: shown }] };
    if (standsFor && !ARITHMETIC.test(runs[0]!.text)) cell.blocks.push({ omitted: standsFor });
    const end = merges.size > 0 ? merges.get(addressOf(cell)) : undefined;
    if (end) coveredTo.fill(end.row, column, end.column + 1);
    if (end && end.row > row) cell.rowSpan = end.row - row + 1;
    if (end && end.column > column) cell.columnSpan = end.column - column + 1;
    if (isInHiddenRow || hiddenColumns[column]) cell.blocks = [{ hidden: cell.blocks }];
    return cell;
  });
}

/** Each drawing is a table of one cell, the one under its corner. */
function drawnOn({ part, xml, cells }: Tab, archive: Archive): Block[] {
  const corner = (anchor: Xml, name: string): { row: number; column: number } => ({
    row: Number(textIn(child(all(anchor, name)[0], "row"))) || 0,
    column: Number(textIn(child(all(anchor, name)[0], "col"))) || 0,
  });
  const at = (anchor: Xml, blocks: Block[]): Block => ({
    cells: [{ ...corner(anchor, "from"), slot: 0, blocks }],
  });
  const drawings = linked(archive, part, "drawing").flatMap((drawing) => {
    const scope = { archive, links: archive.links(drawing), isWorkbook: true };
    const anchors = childrenOf(archive.xml(drawing));
    const isAtTop = (anchor: Xml): boolean => corner(anchor, "from").row < 2;
    const widthOf = (anchor: Xml | undefined): number =>
      Number(all(anchor, "ext").find(({ attributes }) => attributes.cx)?.attributes.cx);
    const letterhead = widthOf(anchors.find(isAtTop));
    return anchors.map((anchor) => {
      const [from, to] = [corner(anchor, "from"), corner(anchor, "to")];
      // A strip under the table is the letterhead's foot if it is as wide.
      const isFoot = from.row >= (cells.at(-1)?.row ?? 0) &&
        Math.abs(widthOf(anchor) / letterhead - 1) < 0.01;
      const frame = {
        width: child(anchor, "to") ? (to.column - from.column + 1) * COLUMN_WIDTH : NaN,
        height: (to.row - from.row + 1) * ROW_HEIGHT,
        isAtEdge: isAtTop(anchor) || isFoot,
      };
      return at(anchor, blocksOf(anchor, { ...scope, frame }));
    });
  });
  // A list in a cell leaves its choice there. One that floats over the sheet does not.
  const hasList = linked(archive, part, "ctrlProp")
    .some((control) => /^(Drop|List|EditBox)$/.test(archive.xml(control).attributes.objectType!));
  const hasControl = hasList || linked(archive, part, "control").length > 0;
  return [
    ...drawings,
    ...all(xml, "oleObject").slice(0, 1).map((): Block => ({ omitted: "object" })),
    ...hasControl ? [{ omitted: "control" } as const] : [],
  ];
}

/** Printed headers and footers, without their codes for fonts and page numbers. */
function marginsOf({ xml }: Tab): Block[] {
  return childrenOf(child(xml, "headerFooter")).filter(({ name }) => name.startsWith("odd"))
    .map((margin) => textIn(margin).replace(/&("[^"]*"|K\w{6}|\d+|[A-Z])/g, " ").trim())
    .filter(Boolean).flatMap((text) => [paragraph(""), paragraph(text)]);
}
