// A PDF page's lines and tables, from pieces that have only a position. Where no lines rule a table,
// it is still drawn a cell at a time, so a step to the right that does not go down starts a cell.
import { areaOf, type Box, boxOf, holds, middleOf, type Piece } from "./pdf_drawing.ts";

/** Near enough to a BNCC code to guide the layout. */
export const CODE = /\bE[IFM]\W?\d\d\W?[A-Z]{2,3}\W?\d+/i;

/** A cell's lines, with vertical tabs between them, and its sides. */
export interface PageCell {
  text: string;
  left: number;
  right: number;
  /** Set in a ruled table, whose sides count from its left edge. */
  rowSpan?: number;
}

/** A table, or a line outside one, which is one row of one cell. */
export interface Block {
  rows: PageCell[][];
  kind: "line" | "ruled" | "unruled";
  top: number;
  bottom: number;
  /** Of its letters. */
  size: number;
}

/** A line, or the part of one that is in a cell. Measured along the text's own direction. */
interface Line {
  text: string;
  left: number;
  right: number;
  /** Of its baseline, growing down the page. */
  depth: number;
  size: number;
}

type Cell = Line[];
/** A line that is in no table is a row of one cell. */
type Row = Cell[];

/** In units of the font's size. */
const STEP = {
  level: 0.3,
  line: 0.7,
  paragraph: 1.9,
  cell: 2,
  row: 6,
  padding: 0.9,
  space: 0.4,
  stretch: 6,
};
/** Columns line up to within this part of a point. */
const FINE = 4;
/** Two cells this tall, side by side, are the columns of a page. */
const COLUMN_LINES = 20;

const leftOf = (cell: Cell): number => cell.reduce((x, { left }) => Math.min(x, left), Infinity);
const rightOf = (cell: Cell): number =>
  cell.reduce((x, { right }) => Math.max(x, right), -Infinity);
const drop = (from: Line, to: Line): number =>
  (to.depth - from.depth) / Math.max(from.size, to.size);

/** In the order in which they were drawn, which keeps a page's columns whole. */
export function blocksOf(pieces: readonly Piece[], rules: readonly Box[]): Block[] {
  const grids = gridsOf(rules);
  const ruled = new Map<Grid, Piece[]>();
  const runs: { grid?: Grid; pieces: Piece[] }[] = [];
  for (const piece of pieces) {
    // A watermark slants across the cells.
    const isSlanted = Math.abs(piece.dx * piece.dy) > 0.1;
    const grid = isSlanted ? undefined : grids.find((one) => holds(one, ...middleOf(piece)));
    if (grid ? !ruled.has(grid) : runs.length === 0 || runs.at(-1)!.grid) {
      runs.push({ grid, pieces: [] });
      if (grid) ruled.set(grid, runs.at(-1)!.pieces);
    }
    (grid ? ruled.get(grid)! : runs.at(-1)!.pieces).push(piece);
  }
  return runs.flatMap(({ grid, pieces }) => grid ? ruledTable(grid, pieces) : unruled(pieces));
}

function ruledTable(grid: Grid, pieces: readonly Piece[]): Block[] {
  const placed = pieces.map((piece) => ({ piece, box: grid.cellAt(...middleOf(piece)) }));
  const cells = [...Map.groupBy(placed, ({ box }) => `${box.left} ${box.top}`).values()]
    .map((all) => ({ ...all[0]!.box, lines: linesOf(all.map(({ piece }) => piece)) }))
    .filter(({ lines }) => lines.length > 0)
    .sort((a, b) => a.top - b.top || a.left - b.left);
  if (cells.length === 0) return [];
  const byTop = Map.groupBy(cells, ({ top }) => top);
  const tops = [...byTop.keys()];
  const rows = [...byTop.values()].map((row) =>
    row.map(({ lines, left, right, top, bottom }) => ({
      text: textOf(lines),
      left: left - grid.left,
      right: right - grid.left,
      rowSpan: tops.filter((one) => one >= top && one < bottom).length,
    }))
  );
  return [{ rows, kind: "ruled", top: grid.top, bottom: grid.bottom, size: pieces[0]!.size }];
}

/** A narrow cell breaks even a code. */
function textOf(cell: Cell): string {
  return cell.map(({ text }, at) => {
    const above = cell[at - 1];
    return (!above ? "" : Math.abs(drop(above, cell[at]!)) < STEP.level ? " " : "\v") + text;
  }).join("").replace(/\bE[IFM][\dA-Z]{0,6}\v[\dA-Z]{1,7}\b/g, (broken) => {
    const whole = broken.replace("\v", "");
    return /^E[IF]\d\d[A-Z]{2}\d\d$|^EM13(?:[A-Z]{2}|[A-Z]{3}\d)\d\d$/.test(whole) ? whole : broken;
  }).normalize();
}

function unruled(pieces: readonly Piece[]): Block[] {
  const lines = withoutFalseBorders(linesOf(pieces, columnStarts(linesOf(pieces))));
  const rows = rowsOf(lines).flatMap((row) =>
    row.length === 2 && row[0]!.length > COLUMN_LINES ? row.flat().map((line) => [[line]]) : [row]
  );
  const blocks: Block[] = [];
  for (const row of rows) {
    const [lines, last] = [row.flat(), blocks.at(-1)];
    const { depth: top, size } = lines[0]!;
    const bottom = lines.reduce((low, { depth }) => Math.max(low, depth), top);
    const cells = row.map((cell) => ({
      text: textOf(cell),
      left: leftOf(cell),
      right: rightOf(cell),
    }));
    // A row may have only one cell filled, if that is not its first.
    const isRow = last?.kind === "unruled" && top > last.top &&
      top - last.bottom < size * STEP.row &&
      (row.length > 1 || last.rows.length > 1 && top - last.bottom < size * STEP.paragraph &&
          cells[0]!.left > last.rows.at(-1)![0]!.right);
    const kind = row.length > 1 ? "unruled" : "line";
    if (isRow) {
      last.rows.push(cells);
      last.bottom = bottom;
    } else blocks.push({ rows: [cells], kind, top, bottom, size });
  }
  return blocks;
}

/** Whether a wide gap down the page parts two blocks. */
export function isApart(above: Block, below: Block): boolean {
  const step = (below.top - above.bottom) / Math.max(above.size, below.size);
  return above.kind === "ruled" || below.kind === "ruled" || step <= -STEP.line ||
    step > STEP.paragraph;
}

/** Where several cells start. There, even a narrow gap parts a line. */
function columnStarts(lines: readonly Line[]): Set<number> {
  const beside = lines.filter((line, at) => {
    const last = lines[at - 1];
    return last && line.left > last.right && drop(last, line) < STEP.level;
  });
  const starts = Map.groupBy(beside, ({ left }) => Math.round(left * FINE));
  return new Set([...starts].flatMap(([left, all]) => all.length > 2 ? left : []));
}

function linesOf(pieces: readonly Piece[], starts?: ReadonlySet<number>): Line[] {
  const lines: Line[] = [];
  let [isSpaced, ending, lastSize] = [false, "", 0];
  for (const { text, x, y, dx, dy, width, size } of pieces) {
    if (text.trim() === "") {
      isSpaced = true;
      continue;
    }
    // A heading may be turned on its side.
    const [left, depth] = [x * dx + y * dy, y * dx - x * dy];
    const piece = { text, left, right: left + width, depth, size };
    const last = lines.at(-1);
    const down = last ? drop(last, piece) : Infinity;
    const isSmall = size < lastSize * 0.85;
    // A footnote's number would read as part of the word or code before it. An exponent stays.
    const isRaised = down < -0.15 && down > -STEP.line && isSmall;
    const isNote = /^[\d,*()[\]]+$/.test(text) ? /\w{3}$|\p{P}$/u : /[A-Z]\d{2,3}\)?$/;
    if (isRaised && text.length < 6 && isNote.test(ending)) continue;
    const along = last ? (left - last.right) / Math.max(last.size, piece.size) : 0;
    const isAtColumn = along > STEP.space && starts?.has(Math.round(left * FINE));
    if (
      !last || Math.abs(down) > STEP.line || isAtColumn || startsCell(ending, text, along, down)
    ) {
      lines.push(piece);
      ending = text.slice(-5);
    } else {
      const added = (isSpaced || along > 0.15 || along < -1 ? " " : "") + text;
      last.text += added;
      last.right = piece.right;
      last.size = Math.max(last.size, piece.size);
      ending = (ending + added).slice(-5);
    }
    [isSpaced, lastSize] = [false, size];
  }
  return lines;
}

function startsCell(before: string, text: string, along: number, down: number): boolean {
  if (along < STEP.padding) return false;
  if (Math.abs(down) > STEP.level) return true;
  // A narrow column that is justified has wide gaps between its words.
  if (/^\p{Ll}/u.test(text) && /[\p{L},]$/u.test(before)) return false;
  return along > STEP.cell || /^\p{Lu}/u.test(text) || /[.!?]$/.test(before);
}

/** A gap that the rest of the sentence passes under is a justified line's, and parts no cells. */
function withoutFalseBorders(lines: readonly Line[]): Line[] {
  const kept: Line[] = [];
  for (const line of lines) {
    while (kept.length > 1 && /^\p{Ll}/u.test(line.text)) {
      const [first, second] = kept.slice(-2) as [Line, Line];
      const isAbove = Math.abs(drop(first, second)) < STEP.level && drop(second, line) > STEP.line;
      const isPassed = line.left <= first.right &&
        line.right >= first.right + first.size * STEP.padding;
      const isWide = second.left - first.right > first.size * STEP.stretch;
      if (!isAbove || !isPassed || isWide && line.right < second.left) break;
      kept.splice(-2, 2, { ...first, text: `${first.text} ${second.text}`, right: second.right });
    }
    kept.push(line);
  }
  return kept;
}

function rowsOf(lines: readonly Line[]): Row[] {
  const rows: Row[] = [];
  // Where the last row's last cell ends, where the one before it does, and the row's lowest line.
  let [edge, margin, bottom] = [Infinity, Infinity, -Infinity];
  for (const line of lines) {
    const row = rows.at(-1);
    const last = row?.at(-1)?.at(-1);
    if (row && last && line.left >= edge && line.depth < bottom + line.size * STEP.line) {
      if (row.length === 1) row[0] = takeFirstCell(rows, last, line);
      margin = rightOf(row.at(-1)!);
      row.push([line]);
      edge = line.right;
    } else if (row && last && row.length > 1 && line.left >= margin && isUnder(row.at(-1)!, line)) {
      row.at(-1)!.push(line);
      edge = Math.max(edge, line.right);
    } else {
      rows.push([[line]]);
      [edge, bottom] = [line.right, line.depth];
    }
    bottom = Math.max(bottom, line.depth);
  }
  return rows;
}

/** Once a second cell shows a table's row, takes the lines of its first cell back out of `rows`. */
function takeFirstCell(rows: Row[], lowest: Line, second: Line): Cell {
  const lines = [lowest];
  while (rows.at(-2)?.length === 1) {
    const [above, top] = [rows.at(-2)![0]![0]!, lines.at(-1)!];
    const step = drop(above, top);
    const isBeside = drop(above, second) < STEP.line;
    const isWrapped = step <= STEP.paragraph && /^\p{Ll}/u.test(top.text);
    if (step <= 0 || above.right > second.left || !(isBeside || isWrapped)) break;
    lines.push(above);
    rows.splice(-2, 1);
  }
  return lines.reverse();
}

/** Whether a line goes on with a cell, as against opening a row whose first cells are empty. */
function isUnder(cell: Cell, line: Line): boolean {
  const step = drop(cell.at(-1)!, line);
  return step > 0 && step < STEP.row && line.left < rightOf(cell) && line.right > leftOf(cell);
}

/** A ruled table. `cellAt` gives the same box for every point of a merged cell. */
interface Grid extends Box {
  cellAt(x: number, y: number): Box;
}

/** A line `at` some height, `from` left `to` right; or the same, upright. */
interface Rule {
  at: number;
  from: number;
  to: number;
}

/** Lines this near, in points, are one, or meet. */
const NEAR = 3.5;
/** More lines than this, one way, are a chart or squared paper. */
const MOST_RULES = 500;

/** Smallest first, so that a table inside another's cell keeps its text. */
function gridsOf(boxes: readonly Box[]): Grid[] {
  const level = joined(boxes.map((box) => ruleOf(box.top, box.bottom, box.left, box.right)));
  const upright = joined(boxes.map((box) => ruleOf(box.left, box.right, box.top, box.bottom)));
  if (Math.max(level.length, upright.length) > MOST_RULES) return [];
  const free = [new Set(level), new Set(upright)] as const;
  const grids: Grid[] = [];
  for (const first of free[0]) {
    const found: [Rule[], Rule[]] = [[], []];
    const take = (rule: Rule, way: 0 | 1): void => {
      free[way].delete(rule);
      found[way].push(rule);
      const cross = way === 0 ? 1 : 0;
      for (const other of free[cross]) {
        if (reaches(rule, other.at) && reaches(other, rule.at)) take(other, cross);
      }
    };
    take(first, 0);
    const [rows, columns] = found;
    const box = boxOf([
      ...rows.flatMap(({ at, from, to }) => [from, at, to, at]),
      ...columns.flatMap(({ at, from, to }) => [at, from, at, to]),
    ]);
    // A frame has no line down its inside.
    if (!columns.some(({ at }) => at > box.left + 2 * NEAR && at < box.right - 2 * NEAR)) continue;
    grids.push({
      ...box,
      cellAt(x, y) {
        const [left, right] = between(columns, x, [y, y], [box.left, box.right]);
        const [top, bottom] = between(rows, y, [left, right], [box.top, box.bottom]);
        return { left, top, right, bottom };
      },
    });
  }
  return grids.sort((a, b) => areaOf(a) - areaOf(b));
}

const reaches = ({ from, to }: Rule, point: number): boolean =>
  point >= from - NEAR && point <= to + NEAR;

function ruleOf(near: number, far: number, from: number, to: number): Rule | undefined {
  return far >= near && to - from > far - near ? { at: (near + far) / 2, from, to } : undefined;
}

/** Tables are ruled a cell at a time, and some with double lines. */
function joined(pieces: readonly (Rule | undefined)[]): Rule[] {
  const sorted = pieces.filter((rule) => rule !== undefined).sort((a, b) => a.at - b.at);
  let at = -Infinity;
  for (const rule of sorted) rule.at = at = rule.at - at > NEAR ? rule.at : at;
  const rules: Rule[] = [];
  for (const rule of sorted.sort((a, b) => a.at - b.at || a.from - b.from)) {
    const last = rules.at(-1);
    if (last?.at === rule.at && reaches(last, rule.from)) last.to = Math.max(last.to, rule.to);
    else rules.push(rule);
  }
  return rules.filter(({ from, to }) => to - from > 2 * NEAR);
}

type Range = [from: number, to: number];

/** The nearest rules on each side of `point`, of those that run the whole of `along`. */
function between(rules: readonly Rule[], point: number, along: Range, [low, high]: Range): Range {
  for (const rule of rules) {
    if (!reaches(rule, along[0]) || !reaches(rule, along[1])) continue;
    if (rule.at <= point) low = Math.max(low, rule.at);
    else high = Math.min(high, rule.at);
  }
  return [low, high];
}
