// Point labelling as a search: each label has candidate places on rings around its dot, and in turn
// takes the cheapest one given the others, until none wants to move. The best of several starts wins.
import { sum } from "../stats/summary.ts";

/** A dot, and the size of its label. */
interface Anchor extends Point {
  width: number;
  height: number;
}

interface Placement {
  box: Box;
  /** From the dot to a label that could not sit beside it. */
  leader?: Segment;
}

interface PlacementOptions {
  bounds: Box;
  /** Of the dots. */
  radius: number;
  /** Lines of the chart that labels should keep off, where they can. */
  lines?: readonly Segment[];
}

interface Candidate extends Placement {
  /** What the place costs whatever the other labels do. */
  cost: number;
  /** Holds the label and its leader. */
  extent: Box;
}

/** The gaps between a dot and its label. All but the first need a leader. */
const RINGS = [2, 13, 24, 38, 56, 80, 110];
const DIRECTIONS = 16;
/** A label with no leader could be taken for that of any dot this near. */
const AMBIGUOUS_WITHIN = 7;
const COST = { leader: 12, ambiguous: 45, onLine: 40, crossing: 80, dropped: 1000 };
const STARTS = 12;
/** With more dots than this, many labels are dropped from any start. */
const CROWD = 80;
const MAX_PASSES = 8;

/**
 * A place for each anchor's label: inside the bounds, and over no dot and no other label. A label
 * for which there is no such place gets `undefined`. The same input gives the same places.
 */
export function placeLabels(
  anchors: readonly Anchor[],
  options: PlacementOptions,
): (Placement | undefined)[] {
  const candidates = anchors.map((anchor) => candidatesFor(anchor, anchors, options));
  const starts = anchors.length > CROWD ? 1 : STARTS;
  const attempts = Array.from({ length: starts }, (_, start) => {
    // Each start sweeps the chart from another side.
    const angle = 2 * Math.PI * start / starts;
    const along = ({ x, y }: Point): number => x * Math.cos(angle) + y * Math.sin(angle);
    const order = [...anchors.keys()].sort((a, b) => along(anchors[a]!) - along(anchors[b]!));
    return settle(candidates, order);
  });
  return attempts.reduce((best, attempt) => attempt.cost < best.cost ? attempt : best).chosen;
}

function settle(
  candidates: readonly Candidate[][],
  order: readonly number[],
): { chosen: (Candidate | undefined)[]; cost: number } {
  const chosen: (Candidate | undefined)[] = candidates.map(() => undefined);
  const costOf = (candidate: Candidate | undefined, index: number): number => {
    if (!candidate) return COST.dropped;
    let crossings = 0;
    for (let at = 0; at < chosen.length; at++) {
      const other = chosen[at];
      if (!other || at === index || !overlaps(candidate.extent, other.extent)) continue;
      if (hides(candidate, other) || hides(other, candidate)) return Infinity;
      if (candidate.leader && other.leader && crosses(candidate.leader, other.leader)) crossings++;
    }
    return candidate.cost + COST.crossing * crossings;
  };

  for (let pass = 0, hasMoved = true; hasMoved && pass < MAX_PASSES; pass++) {
    hasMoved = false;
    for (const index of order) {
      let lowest = costOf(chosen[index], index);
      for (const candidate of candidates[index] ?? []) {
        if (candidate.cost >= lowest) break;
        const cost = costOf(candidate, index);
        if (cost < lowest) [chosen[index], lowest, hasMoved] = [candidate, cost, true];
      }
    }
  }
  return { chosen, cost: sum(chosen.map(costOf)) };
}

function hides({ box, leader }: Placement, other: Placement): boolean {
  return overlaps(box, other.box) || (leader !== undefined && cuts(leader, other.box));
}

/** The places that are in bounds and cover no dot, cheapest first. */
function candidatesFor(
  anchor: Anchor,
  anchors: readonly Anchor[],
  { bounds, radius, lines = [] }: PlacementOptions,
): Candidate[] {
  const dots = anchors.map((centre) => ({
    centre,
    box: boxAround(centre, 2 * radius, 2 * radius),
  }));
  const others = dots.filter(({ centre }) => centre !== anchor);
  const candidates: Candidate[] = [];
  for (const gap of RINGS) {
    for (let step = 0; step < DIRECTIONS; step++) {
      const angle = 2 * Math.PI * step / DIRECTIONS;
      const box = boxAt(anchor, angle, radius + gap);
      if (!contains(bounds, box) || dots.some((dot) => overlaps(box, dot.box))) continue;
      const leader = gap === RINGS[0] ? undefined : [anchor, nearestIn(box, anchor)] as const;
      const confusable = others.filter((dot) =>
        leader
          ? cuts(leader, dot.box)
          : distance(dot.centre, nearestIn(box, dot.centre)) < radius + AMBIGUOUS_WITHIN
      );
      // Readers look to the right first, then to the left, then above and below.
      const awkwardness = 2 * Math.abs(Math.sin(angle)) + (1 - Math.cos(angle)) / 2;
      const cost = gap + awkwardness + (leader ? COST.leader : 0) +
        COST.ambiguous * confusable.length +
        COST.onLine * lines.filter((line) => cuts(line, box)).length;
      const extent = {
        left: Math.min(box.left, anchor.x),
        top: Math.min(box.top, anchor.y),
        right: Math.max(box.right, anchor.x),
        bottom: Math.max(box.bottom, anchor.y),
      };
      candidates.push({ box, leader, cost, extent });
    }
  }
  return candidates.sort((a, b) => a.cost - b.cost);
}

/** A label's box in one direction from its dot, with its near edge or corner at `reach`. */
function boxAt({ x, y, width, height }: Anchor, angle: number, reach: number): Box {
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  const outward = (component: number): number => Math.max(-1, Math.min(1, 2 * component));
  const centre = {
    x: x + reach * cos + outward(cos) * width / 2,
    y: y + reach * sin + outward(sin) * height / 2,
  };
  return boxAround(centre, width, height);
}

// Boxes and segments are in pixels, with y growing downward.

export interface Point {
  x: number;
  y: number;
}

interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

export type Segment = readonly [Point, Point];

export function boxAround({ x, y }: Point, width: number, height: number): Box {
  return { left: x - width / 2, top: y - height / 2, right: x + width / 2, bottom: y + height / 2 };
}

export function overlaps(a: Box, b: Box): boolean {
  return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}

export function contains(outer: Box, inner: Box): boolean {
  return outer.left <= inner.left && inner.right <= outer.right &&
    outer.top <= inner.top && inner.bottom <= outer.bottom;
}

/** The point of a box that is nearest to another point. */
function nearestIn(box: Box, { x, y }: Point): Point {
  return {
    x: Math.max(box.left, Math.min(box.right, x)),
    y: Math.max(box.top, Math.min(box.bottom, y)),
  };
}

function distance(a: Point, b: Point): number {
  return Math.sqrt((a.x - b.x) ** 2 + (a.y - b.y) ** 2);
}

function crosses(first: Segment, second: Segment): boolean {
  return sideOf(first, second[0]) * sideOf(first, second[1]) < 0 &&
    sideOf(second, first[0]) * sideOf(second, first[1]) < 0;
}

/** Whether a segment passes through a box: their extents meet, and its line parts the corners. */
export function cuts(segment: Segment, box: Box): boolean {
  const [a, b] = segment;
  const { left, top, right, bottom } = box;
  if (Math.max(a.x, b.x) <= left || Math.min(a.x, b.x) >= right) return false;
  if (Math.max(a.y, b.y) <= top || Math.min(a.y, b.y) >= bottom) return false;
  const sides = [left, right].flatMap((x) => [top, bottom].map((y) => sideOf(segment, { x, y })));
  return Math.min(...sides) < 0 && Math.max(...sides) > 0;
}

function sideOf([a, b]: Segment, point: Point): number {
  return (b.x - a.x) * (point.y - a.y) - (b.y - a.y) * (point.x - a.x);
}
