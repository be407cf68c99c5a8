// A round's texts, one model at a time, so that a round of any size fits in memory.
import { type FalseCodePolicy, falseCodePolicyOf } from "../aggregate/measures.ts";
import type { RoundResults } from "../aggregate/results.ts";
import type { RawAnswer } from "../records/raw_answer.ts";
import type { EvaluatorVersion, Verdict } from "../records/verdict.ts";
import type { AnswerIdentity } from "../records/vocabulary.ts";
import type { ScoredAnswers } from "../aggregate/rows.ts";
import type { Round } from "./round.ts";

/** One model in one mode, as `answerRows` and `citationRows` take it. */
export interface ModelAnswers {
  /** Its outcomes alone, with the whole round's rule for false codes. */
  results: RoundResults & { falseCodes: FalseCodePolicy };
  /** Absent where the raw answers cannot be obtained. */
  scored?: ScoredAnswers;
}

const entrantName = ({ modelo, modo }: AnswerIdentity): string => `${modelo}/${modo}`;

/** Each model of a round with its answers. Every pass reads the files again. */
export async function answersByModel(
  round: Round,
  evaluator?: EvaluatorVersion,
): Promise<Iterable<ModelAnswers>> {
  const all = await round.resultsUnder(evaluator);
  const falseCodes = falseCodePolicyOf(all.outcomes);
  const byModel = new Map(
    Array.from(
      Map.groupBy(all.outcomes, entrantName),
      ([name, outcomes]) => [name, { ...all, outcomes, falseCodes }],
    ),
  );
  const stream = await round.answers(all.evaluator);
  if (!stream) return Array.from(byModel.values(), (results) => ({ results }));
  const [key, bank] = [await round.key(), await round.bank()];
  return {
    *[Symbol.iterator](): Generator<ModelAnswers> {
      // A model's answers may be spread over several files.
      const unfinished = new Map<string, { answers: RawAnswer[]; verdicts: Verdict[] }>();
      for (const { answer, verdict } of stream) {
        const name = entrantName(answer);
        const scored = unfinished.get(name) ?? { answers: [], verdicts: [] };
        unfinished.set(name, scored);
        scored.answers.push(answer);
        scored.verdicts.push(verdict);
        const results = byModel.get(name);
        if (results?.outcomes.length !== scored.answers.length) continue;
        unfinished.delete(name);
        yield { results, scored: { key, bank, ...scored } };
      }
    },
  };
}
