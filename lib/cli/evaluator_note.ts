import type { Round } from "../rounds/round.ts";
import { DEFAULT_EVALUATOR, type EvaluatorVersion, OUR_EVALUATOR } from "../records/verdict.ts";
import { progress } from "./output.ts";

/** Says why July's or August's figures are not the report's, when no evaluator was chosen. */
export function noteDefaultEvaluator(
  rounds: readonly Round[],
  chosen: EvaluatorVersion | undefined,
): void {
  if (chosen || rounds.some(({ origin }) => origin !== "official")) return;
  progress(
    `These figures are by evaluator ${DEFAULT_EVALUATOR}. ` +
      `For those of the report and the site, add --avaliador ${OUR_EVALUATOR}`,
  );
}
