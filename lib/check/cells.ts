// In a table, the cells that may hold the text of the codes in another: along its row, where each
// row is a record, or along its column, as in a weekly grid or a form.
import type { Page } from "../text/page.ts";
import type { Axis, GridCell } from "../text/table.ts";
import { fold } from "../text/fold.ts";
import type { Span } from "../text/traced.ts";
import type { Standing } from "./judge.ts";
import { roleOf } from "./sections.ts";

export interface Partner extends Span {
  standing: Standing;
  /** The same for every code whose text stands in the same place. */
  slot: string;
}

const ACROSS = { row: "column", column: "row" } as const;
const MOST_CELLS = 12;

/** Makes a function that gives a cell's partners, the likeliest first. */
export function createPartners(
  { grid }: Page,
  coded: ReadonlySet<GridCell | undefined>,
): (cell: GridCell) => Partner[] {
  const counts = new Map<GridCell[] | undefined, number>();
  for (const cell of coded) {
    for (const line of [cell?.lines.row.cells, cell?.lines.column.cells]) {
      counts.set(line, (counts.get(line) ?? 0) + 1);
    }
  }
  const codesIn = (cell: GridCell, axis: Axis): number => counts.get(cell.lines[axis].cells) ?? 0;
  /** A row or a column that holds codes is no header. */
  const nameOf = (cell: GridCell, axis: Axis): string =>
    codesIn(cell.lines[axis].cells[0]!, ACROSS[axis]) > 0 ? "" : fold(grid.headerOf(cell, axis));

  function along(cell: GridCell, axis: Axis, step: number): Partner[] {
    const { cells, at } = cell.lines[axis];
    const isTimetable = roleOf(fold(grid.headerOf(cell, "row"))) === "day";
    const partners: Partner[] = [];
    for (let far = 1, next; far <= MOST_CELLS && (next = cells[at + far * step]); far++) {
      if (coded.has(next) || axis === "column" && codesIn(next, "row") > 0) break;
      const name = nameOf(next, ACROSS[axis]);
      const role = roleOf(name);
      // Above a code are headers, or the last code's text. Far below it is the rest of the lesson.
      if (axis === "column" && (step < 0 || far > 1) && role !== "statement") continue;
      const isUsual = axis === "row" ? !isTimetable : codesIn(cell, "row") > 1;
      const standing = role === "statement"
        ? "declared"
        : role && role !== "day" && !(axis === "row" && /^objetivos?$/.test(name))
        ? "named"
        : !name && isUsual
        ? "given"
        : axis === "row" || !name && roleOf(nameOf(cell, "column")) === "statement"
        ? "doubtful"
        : "possible";
      const slot = `${axis} ${name || next[ACROSS[axis]] - cell[ACROSS[axis]]}`;
      partners.push({ start: next.start, end: next.end, standing, slot });
    }
    return partners;
  }

  return (cell) => {
    const [row, column] = [cell.lines.row.cells, cell.lines.column.cells];
    const isTextFirst = coded.has(row.at(-1)) && !coded.has(row[0]);
    const [left, right] = [along(cell, "row", -1), along(cell, "row", 1)];
    const inRow = codesIn(cell, "row") > 1 ? isTextFirst ? left : right : [...right, ...left];
    const below = along(cell, "column", 1);
    // Each of several blocks has its text on the same side of its codes.
    const isTextAbove = coded.has(column.at(-1)) && !below.length ||
      codesIn(cell, "column") === 1;
    const above = isTextAbove || column.length <= MOST_CELLS && coded.has(column.at(-1))
      ? along(cell, "column", -1)
      : [];
    const all = [...inRow, ...codesIn(cell, "column") > 1 && above.length ? [] : below, ...above];
    const declared = all.filter(({ standing }) => standing === "declared");
    const others = all.filter(({ standing }) => standing !== "declared");
    // Where one cell is named as the statement, no other is.
    return declared.length === 0
      ? all
      : [...declared, ...others.map((one) => ({ ...one, standing: "named" as const }))];
  };
}
