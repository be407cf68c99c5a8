// Where each code stands among its neighbours, and so where its text may be.
import type { AnswerKey, Learning } from "../curriculum/answer_key.ts";
import type { Mention } from "../text/codes.ts";
import { fold } from "../text/fold.ts";
import type { Page } from "../text/page.ts";
import type { Axis, GridCell } from "../text/table.ts";
import type { Span } from "../text/traced.ts";
import { passagesIn, statementsIn } from "./passages.ts";
import { roleOf } from "./sections.ts";

export type Side = "after" | "before";

/**
 * How much a text's place says that it is a code's statement: the document has `declared` so; it is
 * `given` as that, if it reads as one; it is `likely`, if it is worded as the curriculum's are; it
 * is `doubtful` even then; it is `possible`, if it is much like a real one; or it is `named` as
 * something else.
 */
export type Standing = "declared" | "given" | "likely" | "doubtful" | "possible" | "named";

/** A code among its neighbours. */
export interface Site extends Span {
  page: Page;
  /** None for a code that does not exist. */
  learning?: Learning;
  /** Its cell, or else the whole page. No gap goes beyond it. */
  bounds: Span;
  /** In a table, the other cells that may hold its text, or its own part of each. */
  partners: Partner[];
  /** The text up to the next code, and back to the previous one. */
  gaps: Record<Side, Span>;
  /** The same, around the whole run of codes with no words between them. */
  runGaps: Record<Side, Span>;
  /** One of several codes on a line, which have one text among them if any. */
  isListed: boolean;
  /** One of a column of codes. A text beside or below the column is not any one's. */
  isStacked: boolean;
}

/** How many characters from its code a text may begin or end. */
export const REACH = 700;
export const LONGEST_TEXT = 2500;

/** The part of a stretch that is nearest to the code beside it. */
export function reachOf({ start, end }: Span, side: Side, length: number): Span {
  return side === "after"
    ? { start, end: Math.min(end, start + length) }
    : { start: Math.max(start, end - length), end };
}

export function endsAtCode({ bounds }: Site, gap: Span, side: Side): boolean {
  return side === "after" ? gap.end < bounds.end : gap.start > bounds.start;
}

/** Where a text stands from its code: the field's name, or else the marks between the two. */
export function slotOf({ page, start, end }: Site, text: Span): string {
  const isAfter = text.start >= end;
  const [from, to] = isAfter ? [end, text.start] : [text.end, start];
  const before = page.folded.slice(Math.max(isAfter ? from : 0, text.start - 40), text.start);
  const field = /(\w+)["']? ?[:=][^a-z0-9]*$/.exec(before)?.[1];
  const marks = field ??
    page.text.slice(from, to).replace(/(?:[\p{L}\d .º]+|, )+/gu, "").replace(/[–—]/g, "-");
  return `${isAfter} ${marks}`;
}

/** What may stand between two codes of a list. */
const LINK = /^[^a-z0-9]*(?:(?:e|ou|a|ao|ate|e [ao])[^a-z0-9]+)?$/;

export function sitesOf(page: Page, mentions: readonly Mention[], key: AnswerKey): Site[] {
  const { text, folded, grid } = page;
  const cells = mentions.map(({ start }) => grid.cellAt(start));
  const partnersOf = createPartners(page, new Set(cells));
  const gaps = [...mentions, undefined].map((mention, at) => ({
    start: mentions[at - 1]?.end ?? 0,
    end: mention?.start ?? folded.length,
  }));
  const links = gaps.map(({ start, end }, at) => {
    const isNext = at > 0 && at < mentions.length && cells[at] === cells[at - 1] &&
      end - start < 16;
    return isNext && LINK.test(folded.slice(start, end)) ? text.slice(start, end) : undefined;
  });
  const runStarts: number[] = [];
  const runEnds: number[] = [];
  mentions.forEach((_, at) => runStarts[at] = links[at] === undefined ? at : runStarts[at - 1]!);
  for (let at = mentions.length - 1; at >= 0; at--) {
    runEnds[at] = links[at + 1] === undefined ? at + 1 : runEnds[at + 1]!;
  }
  // The same code twice, as in a record's id and code, is no list.
  const joins = (at: number, overLines: boolean): boolean =>
    links[at] !== undefined && /[\n\v]/.test(links[at]) === overLines &&
    mentions[at - 1]?.code !== mentions[at]?.code;
  let inCell = { first: 0, partners: (_: number): Partner[] => [] };
  return mentions.map(({ start, end, code }, at) => {
    const cell = cells[at];
    if (cell !== cells[at - 1]) {
      let count = 1;
      while (cell && cells[at + count] === cell) count++;
      const shares = (cell ? partnersOf(cell) : []).map((one) => sharesOf(page, one, count));
      inCell = { first: at, partners: (index) => shares.map((share) => share(index)) };
    }
    const bounds = cell ?? { start: 0, end: folded.length };
    const within = (gap: Span): Span => (
      {
        start: Math.max(gap.start, bounds.start),
        end: Math.min(gap.end, Math.max(end, bounds.end)),
      }
    );
    return {
      page,
      start,
      end,
      learning: key.get(code),
      bounds,
      partners: inCell.partners(at - inCell.first),
      gaps: { before: within(gaps[at]!), after: within(gaps[at + 1]!) },
      runGaps: { before: within(gaps[runStarts[at]!]!), after: within(gaps[runEnds[at]!]!) },
      isListed: joins(at, false) || joins(at + 1, false),
      isStacked: joins(at, true) || joins(at + 1, true),
    };
  });
}

/** The codes of one cell take a partner's texts in turn, if it has one for each. Else they share it. */
function sharesOf(page: Page, partner: Partner, count: number): (index: number) => Partner {
  if (count === 1) return () => partner;
  const passages = passagesIn(page, partner);
  const texts = passages.length < count
    ? passages.flatMap((one) => statementsIn(page, one))
    : passages;
  const standing = partner.standing === "named" ? "named" : "possible";
  return (index) =>
    texts.length === count
      ? { ...partner, start: texts[index]!.start, end: texts[index]!.end }
      : { ...partner, standing };
}

/** In a table, a cell that may hold the text of the codes in another. */
interface Partner extends Span {
  standing: Standing;
  /** The same for every code whose text stands in the same place. */
  slot: string;
}

const ACROSS = { row: "column", column: "row" } as const;
const MOST_CELLS = 12;

/**
 * Makes a function that gives a cell's partners, the likeliest first: along its row, where each row
 * is a record, or along its column, as in a weekly grid or a form.
 */
function createPartners(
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
