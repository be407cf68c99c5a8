type Placed = Record<"item" | "parafrase" | "row", number>;

/** Puts the answers to one question together, where they are easier to compare and to compress. */
export function byQuestion(a: Placed, b: Placed): number {
  return a.item - b.item || a.parafrase - b.parafrase || a.row - b.row;
}
