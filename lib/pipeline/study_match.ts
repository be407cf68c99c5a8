import type { Study } from "../aggregate/study.ts";
import { CheckError } from "../base/errors.ts";
import { MODES } from "../records/vocabulary.ts";

/** The pooled rates that bncc.dev announced for its grounding study, in percent (CC BY 4.0). */
const ANNOUNCED = { seco: "31.9", contexto: "0.2", grounded: "2.3" };

/**
 * Holds a study to the three rates that bncc.dev announced for its own.
 *
 * @returns How many figures were compared.
 * @throws {CheckError} At the first that differs.
 */
export function assertStudyMatchesPublished({ rodada, condicoes }: Study): number {
  for (const mode of MODES) {
    const rate = condicoes.find(({ modo }) => modo === mode)?.taxa;
    const found = typeof rate === "number" ? `${(100 * rate).toFixed(1)}%` : "none";
    if (found === `${ANNOUNCED[mode]}%`) continue;
    throw new CheckError(
      `${rodada}: the published ${mode} rate is ${ANNOUNCED[mode]}%, not ${found}`,
    );
  }
  return MODES.length;
}
