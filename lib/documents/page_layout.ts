// A PDF page's text, from pieces that have only a position. Tables are drawn a cell at a time, so a
// step to the right that does not go down starts a row's next cell.

/** What PDF.js gives for a piece of text. */
export interface Piece {
  str: string;
  transform: number[];
  width: number;
  height: number;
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
const STEP = { level: 0.3, line: 0.7, paragraph: 1.9, cell: 2, padding: 0.9 };
/** Two cells this tall, side by side, are the columns of a page. */
const COLUMN_LINES = 20;

const leftOf = (cell: Cell): number => cell.reduce((x, { left }) => Math.min(x, left), Infinity);
const rightOf = (cell: Cell): number =>
  cell.reduce((x, { right }) => Math.max(x, right), -Infinity);
const drop = (from: Line, to: Line): number =>
  (to.depth - from.depth) / Math.max(from.size, to.size);

/** The text in `DocumentText`'s form. A wide gap down the page is a blank line. */
export function layOut(pieces: readonly Piece[]): string {
  const rows = rowsOf(withoutFalseBorders(linesOf(pieces))).flatMap((row) =>
    row.length === 2 && row[0]!.length > COLUMN_LINES ? row.flat().map((line) => [[line]]) : [row]
  );
  const headers = widestRows(rows);
  return rows.map((row, at) => {
    const above = rows[at - 1];
    const step = above ? drop(above.at(-1)!.at(-1)!, row[0]![0]!) : 0;
    const isInTable = row.length > 1 && above && above.length > 1;
    const isNext = isInTable || step > -STEP.line && step <= STEP.paragraph;
    const cells = inColumns(row, headers[at]!).map((cell) =>
      cell.map(({ text }) => text).join("\v")
    );
    return (!above ? "" : isNext ? "\n" : "\n\n") + cells.join("\t");
  }).join("");
}

function linesOf(pieces: readonly Piece[]): Line[] {
  const lines: Line[] = [];
  let [isSpaced, ending, lastHeight] = [false, "", 0];
  for (const { str, transform, width, height } of pieces) {
    if (str.trim() === "") {
      isSpaced = true;
      continue;
    }
    const [a = 1, b = 0, , , x = 0, y = 0] = transform;
    // Tables are often turned on their side.
    const scale = Math.hypot(a, b) || 1;
    const [left, depth] = [(x * a + y * b) / scale, (x * b - y * a) / scale];
    const text = str.replace(/\p{Cc}/gu, " ");
    const piece = { text, left, right: left + width, depth, size: height || scale };
    const last = lines.at(-1);
    const down = last ? drop(last, piece) : Infinity;
    const isSmall = height < lastHeight * 0.85;
    // A footnote's number would read as part of the word or code before it. An exponent stays.
    const isRaised = down < -0.15 && down > -STEP.line && isSmall;
    if (isRaised && /^\d+$/.test(str) && /\w{3}$|\p{P}$/u.test(ending)) continue;
    const along = last ? (left - last.right) / Math.max(last.size, piece.size) : 0;
    if (!last || Math.abs(down) > STEP.line || startsCell(ending, text, along, down)) {
      lines.push(piece);
      ending = text.slice(-3);
    } else {
      const added = (isSpaced || along > 0.15 || along < -1 ? " " : "") + text;
      last.text += added;
      last.right = piece.right;
      last.size = Math.max(last.size, piece.size);
      ending = (ending + added).slice(-3);
    }
    [isSpaced, lastHeight] = [false, height];
  }
  return lines;
}

function startsCell(before: string, text: string, along: number, down: number): boolean {
  if (along < STEP.padding) return false;
  if (Math.abs(down) > STEP.level) return true;
  // A narrow column that is justified has wide gaps between its words.
  if (/^\p{Ll}/u.test(text) && /[\p{L},]$/u.test(before)) return false;
  return along > STEP.cell || /^\p{Lu}/u.test(text);
}

/** A gap that the rest of the sentence passes under is a justified line's, and parts no cells. */
function withoutFalseBorders(lines: readonly Line[]): Line[] {
  const kept: Line[] = [];
  for (const line of lines) {
    while (kept.length > 1 && /^\p{Ll}/u.test(line.text)) {
      const [first, second] = kept.slice(-2) as [Line, Line];
      const isAbove = Math.abs(drop(first, second)) < STEP.level && drop(second, line) > STEP.line;
      if (
        !isAbove || line.left > first.right || line.right < first.right + first.size * STEP.padding
      ) break;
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
    } else if (row && last && row.length > 1 && line.left >= margin && drop(last, line) > 0) {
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

/** For each row, the one with the most cells in its table. */
function widestRows(rows: readonly Row[]): Row[] {
  const tables: Row[][] = [];
  rows.forEach((row, at) => {
    if (row.length > 1 && (rows[at - 1]?.length ?? 0) > 1) tables.at(-1)!.push(row);
    else tables.push([row]);
  });
  return tables.flatMap((table) => {
    const widest = table.reduce((one, next) => next.length > one.length ? next : one);
    return table.map(() => widest);
  });
}

/** A row with its empty cells, which are not drawn, put back. */
function inColumns(row: Row, widest: Row): Row {
  if (row.length === widest.length) return row;
  const cells: Row = [];
  for (const [at, cell] of row.entries()) {
    const [left, latest] = [leftOf(cell), widest.length - row.length + at];
    const isPast = (column: number): boolean =>
      left > (rightOf(widest[column]!) + leftOf(widest[column + 1]!)) / 2;
    while (cells.length < latest && isPast(cells.length)) cells.push([]);
    cells.push(cell);
  }
  return cells;
}
