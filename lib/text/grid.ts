// Finding one's way in a text's tables: the cell at an offset, its neighbours and its headers.
import type { Cell, StructuredText } from "./structure.ts";

/** Where something is in a table. Rows and columns count from 1. */
export interface CellPlace {
  row: number;
  column: number;
  /** The text of its row's first cell, and of its column's, where those are short names. */
  rowHeader?: string;
  columnHeader?: string;
}

export interface Grid {
  placeAt(offset: number): CellPlace | undefined;
}

const LONGEST_HEADER = 80;

export function createGrid({ text, tables = [] }: StructuredText): Grid {
  const cells = tables.flatMap(({ cells }) => {
    const [rows, columns] = [new Map<number, Cell>(), new Map<number, Cell>()];
    return cells.map((cell) => {
      if (!rows.has(cell.row)) rows.set(cell.row, cell);
      if (!columns.has(cell.column)) columns.set(cell.column, cell);
      return { ...cell, heads: [rows.get(cell.row)!, columns.get(cell.column)!] };
    });
  }).sort((a, b) => a.start - b.start);
  return {
    placeAt(offset) {
      let low = 0;
      for (let high = cells.length; low < high;) {
        const middle = (low + high) >> 1;
        if (cells[middle]!.end <= offset) low = middle + 1;
        else high = middle;
      }
      const cell = cells[low];
      if (!cell || cell.start > offset) return undefined;
      const [rowHeader, columnHeader] = cell.heads.map(({ start, end }) =>
        start === cell.start || end - start > LONGEST_HEADER ? undefined : text.slice(start, end)
      );
      return { row: cell.row + 1, column: cell.column + 1, rowHeader, columnHeader };
    },
  };
}
