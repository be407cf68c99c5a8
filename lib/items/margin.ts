// How wide a choice of questions leaves the Nota's interval.
import { isFalseKind } from "../records/vocabulary.ts";
import { Z_95 } from "../stats/significance.ts";
import { sum } from "../stats/summary.ts";
import type { Item } from "../tasks/all.ts";

/**
 * The median model of round 2026-08 has these shares of the largest variance that a rate can have:
 * between items, and between one item's wordings.
 */
const VARIANCE_SHARE = { items: 0.15, wordings: 0.33 };

/** Half the width of the Nota's 95% interval, in points. */
export interface NotaMargin {
  /** For a model like the published ones. */
  typical: number;
  /** For one that gets half of the items right, in every wording. */
  largest: number;
}

/** The margin on some items, each in so many wordings. `undefined` if they give no Nota. */
export function notaMargin(items: readonly Item[], wordings: number): NotaMargin | undefined {
  const falseCodes = items.filter(({ tarefa, tipo }) => tarefa === "B" && isFalseKind(tipo));
  const categories = falseCodes.map((item) => item.verificacao_antivexame?.categoria);
  const counts = [
    ...["A", "C", "D"].map((task) => items.filter(({ tarefa }) => tarefa === task).length),
    items.filter(({ tarefa, tipo }) => tarefa === "B" && tipo === "real").length,
    categories.filter((category) => category === "limpo" || categories.includes(undefined)).length,
  ];
  if (counts.includes(0)) return undefined;
  const largest = Z_95 * (100 / counts.length) * Math.sqrt(sum(counts.map((n) => 0.25 / n)));
  const share = VARIANCE_SHARE.items + VARIANCE_SHARE.wordings / wordings;
  return { typical: largest * Math.sqrt(share), largest };
}

/** {@linkcode notaMargin} as a sentence. */
export function describeMargin(items: readonly Item[], wordings: number): string {
  const margin = notaMargin(items, wordings);
  if (!margin) {
    return "These items leave one of the Nota's five rates empty, so there will be no Nota";
  }
  return `Expect a 95% interval of about ±${Math.round(margin.typical)} points around the Nota ` +
    `(up to about ±${Math.round(margin.largest)})`;
}
