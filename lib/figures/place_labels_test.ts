import { describe, expect, it } from "vitest";
import { boxAround, contains, cuts, overlaps, placeLabels } from "./place_labels.ts";
import * as fc from "fast-check";

const bounds = { left: 0, top: 0, right: 680, bottom: 440 };
const radius = 5;
const anchorAt = (x, y) => ({ x, y, width: 100, height: 14 });

function expectNoCollision(anchors, placements) {
  const placed = placements.filter(Boolean);
  for (const one of placed) {
    expect(contains(bounds, one.box)).toBe(true);
    expect(anchors.filter((dot) => overlaps(one.box, boxAround(dot, 10, 10)))).toEqual([]);
    const others = placed.filter((other) => other !== one);
    expect(others.filter(({ box }) => overlaps(one.box, box))).toEqual([]);
    expect(others.filter(({ leader }) => leader && cuts(leader, one.box))).toEqual([]);
  }
}

describe("placeLabels", () => {
  it("puts a lone label to the right, or inward at the edge", () => {
    const [free, cornered] = placeLabels([anchorAt(100, 100), anchorAt(670, 300)], {
      bounds,
      radius,
    });
    expect(free).toMatchObject({ box: { left: 107, top: 93 }, leader: undefined });
    expect(cornered.box.right).toBeLessThan(670);
  });

  it("names any 19 dots with no collision", () => {
    const dot = fc.tuple(fc.integer({ min: 16, max: 664 }), fc.integer({ min: 16, max: 424 }));
    fc.assert(
      fc.property(fc.array(fc.noBias(dot), { minLength: 19, maxLength: 19 }), (dots) => {
        const anchors = dots.map(([x, y]) => anchorAt(x, y));
        const placements = placeLabels(anchors, { bounds, radius });
        expect(placements).not.toContain(undefined);
        expectNoCollision(anchors, placements);
      }),
      { seed: 1, numRuns: 25 },
    );
  });

  it("leads to the labels of a tight cluster", () => {
    const anchors = Array.from({ length: 8 }, (_, n) => anchorAt(300 + 3 * n, 200 + 2 * (n % 3)));
    const placements = placeLabels(anchors, { bounds, radius });
    expect(placements).not.toContain(undefined);
    expect(placements.some(({ leader }) => leader)).toBe(true);
    expectNoCollision(anchors, placements);
  });

  it("drops a label rather than overlap", () => {
    const anchors = Array.from({ length: 19 }, () => anchorAt(16, 424));
    const placements = placeLabels(anchors, { bounds, radius });
    expect(placements).toContain(undefined);
    expectNoCollision(anchors, placements);
  });

  it("keeps off a line of the chart", () => {
    const line = [{ x: 100, y: 100 }, { x: 400, y: 100 }];
    const [{ box }] = placeLabels([anchorAt(100, 100)], { bounds, radius, lines: [line] });
    expect(cuts(line, box)).toBe(false);
  });
});
