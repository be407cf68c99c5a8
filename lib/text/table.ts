import type { Span } from "./traced.ts";

/** The line under a Markdown table's header. */
const RULE = /\n[ |:]{0,4}-[ |:-]*\|[ |:-]*(?=\n)/g;

/** A cell of a table's body, and what its column is called. */
interface Cell extends Span {
  heading: string;
}

/** Makes a function that gives the heading of the column at an offset; `""` outside any table. */
export function columnHeadings(folded: string): (offset: number) => string {
  const cells: Cell[] = [];
  for (const { index, 0: rule } of folded.includes("|") ? folded.matchAll(RULE) : []) {
    if (index < (cells.at(-1)?.end ?? 0)) continue;
    const headings = folded.slice(folded.lastIndexOf("\n", index - 1) + 1, index).split("|");
    for (let start = index + rule.length + 1; start < folded.length;) {
      const end = folded.indexOf("\n", start);
      const row = folded.slice(start, end < 0 ? undefined : end).split("|");
      if (row.length < 2) break;
      row.forEach((text, column) => {
        const heading = headings[column]?.slice(0, 80).trim() ?? "";
        cells.push({ start, end: start + text.length, heading });
        start += text.length + 1;
      });
    }
  }
  return (offset) => {
    let low = 0;
    for (let high = cells.length; low < high;) {
      const middle = (low + high) >> 1;
      if (cells[middle]!.end < offset) low = middle + 1;
      else high = middle;
    }
    const cell = cells[low];
    return cell && cell.start <= offset ? cell.heading : "";
  };
}
