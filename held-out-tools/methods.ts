// How a private set is sized and weighed, by the design of the bank that it mirrors. A set's
// plan records the result, so a vault never depends on a later change here.
import type { BankDesign } from "../lib/items/designs.ts";

export interface Method {
  /** More items would add little power, since the public side's error stays the same. */
  size: number;
  /** Whether each of the four dimensions weighs the same. Otherwise a stratum weighs by its items. */
  hasEvenDimensions: boolean;
}

export const METHODS: Readonly<Record<BankDesign, Method>> = {
  v2: { size: 300, hasEvenDimensions: true },
  v3: { size: 600, hasEvenDimensions: false },
};
