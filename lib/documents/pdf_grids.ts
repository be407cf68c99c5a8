// The tables that a page's lines draw.
import { areaOf, type Box, boxOf } from "./pdf_drawing.ts";

/** A ruled table. `cellAt` gives the same box for every point of a merged cell. */
export interface Grid extends Box {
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
export function gridsOf(boxes: readonly Box[]): Grid[] {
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
        const [left, right] = between(columns, x, y, box.left, box.right);
        const [top, bottom] = between(
          rows,
          y,
          (left + right) / 2,
          box.top,
          box.bottom,
          right - left,
        );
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

/** The nearest rules on each side of `point` that cover `length` around `along`. */
function between(
  rules: readonly Rule[],
  point: number,
  along: number,
  low: number,
  high: number,
  length = 0,
): [number, number] {
  for (const rule of rules) {
    if (!reaches(rule, along - length / 2) || !reaches(rule, along + length / 2)) continue;
    if (rule.at <= point) low = Math.max(low, rule.at);
    else high = Math.min(high, rule.at);
  }
  return [low, high];
}
