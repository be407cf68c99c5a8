// Boxes and segments in pixels, with y growing downward.

export interface Point {
  x: number;
  y: number;
}

export interface Box {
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
export function nearestIn(box: Box, { x, y }: Point): Point {
  return {
    x: Math.max(box.left, Math.min(box.right, x)),
    y: Math.max(box.top, Math.min(box.bottom, y)),
  };
}

export function distance(a: Point, b: Point): number {
  return Math.sqrt((a.x - b.x) ** 2 + (a.y - b.y) ** 2);
}

export function crosses(first: Segment, second: Segment): boolean {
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
