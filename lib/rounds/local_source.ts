// The parts of a round whose answers and verdicts are in its folder.
import { isBankOf, type RoundResults } from "../aggregate/results.ts";
import { InputError } from "../base/errors.ts";
import type { Bank } from "../records/bank.ts";
import { evaluatorName } from "../records/evaluator_name.ts";
import { type EvaluatorVersion, OUR_EVALUATOR } from "../records/verdict.ts";
import { isBaselineId } from "../records/vocabulary.ts";
import { listRawAnswerFiles, readManifest, type RoundFolder } from "./folder.ts";
import { resolveBank } from "./round_bank.ts";
import { readSeal } from "./seal.ts";
import { describeForeignVerdicts, verdictSource } from "./verdicts.ts";
import { loadAnswerKey } from "../sources/load_key.ts";
import { type LoadRoundOptions, once, refuse, type RoundParts } from "./round_parts.ts";
import { resultsOf, scoreFiles, type Scoring } from "./grading.ts";
import {
  countedAnswers,
  pairWithVerdicts,
  readStoredResults,
  runFacts,
  studyOf,
  UNKNOWN_VERSION,
  withoutModels,
} from "./stored_results.ts";

export function localParts(round: RoundFolder, options: LoadRoundOptions): RoundParts {
  const files = listRawAnswerFiles(round);
  const hasAnswers = files.length > 0;
  const source = verdictSource(round);
  const storedEvaluator = source?.isForeign ? undefined : source?.version;
  const ownEvaluator = storedEvaluator ?? OUR_EVALUATOR;
  /** A round with no verdicts at all is left to `results`, which says what to run. */
  const isScoredAgain = (evaluator: EvaluatorVersion): boolean =>
    hasAnswers && source !== undefined && evaluator !== storedEvaluator;

  let stored: RoundResults | undefined;
  const results = (evaluator = stored?.evaluator): RoundResults =>
    stored && stored.evaluator === evaluator
      ? stored
      : stored = readStoredResults(round, evaluator);
  const chosen = once(async () => {
    const choice = { ...options, reference: options.bank };
    const scored = storedEvaluator && results();
    const { bank, key } = await resolveBank(round, await loadAnswerKey(options), choice);
    if (scored) assertAsked(bank, scored);
    if (scored && options.bank !== undefined) checkTriage(bank, scored, options);
    return { bank, key };
  });
  const scoring = async (evaluator: EvaluatorVersion): Promise<Scoring> => ({
    ...await chosen(),
    evaluator,
  });
  const scoredAgain = once(async (evaluator: EvaluatorVersion) => {
    const how = await scoring(evaluator);
    const cause = source?.isForeign
      ? describeForeignVerdicts(round, source)
      : `${round.name} has verdicts of evaluator ${storedEvaluator}`;
    options.onProgress?.(`${cause}: scoring it in memory with ${evaluatorName(evaluator)}`);
    const all = resultsOf(round.name, scoreFiles(files, how), how);
    const incomplete = readSeal(round)?.incompletos ?? [];
    return withoutModels({ ...all, ...runFacts(readManifest(round)) }, incomplete);
  });
  const resultsUnder = async (evaluator?: EvaluatorVersion): Promise<RoundResults> =>
    isScoredAgain(evaluator ?? ownEvaluator)
      ? await scoredAgain(evaluator ?? ownEvaluator)
      : results(evaluator);

  return {
    hasAnswers,
    storedEvaluator,
    ownEvaluator,
    results,
    resultsUnder,
    key: async () => (await chosen()).key,
    bank: async () => (await chosen()).bank,
    async answers(evaluator = ownEvaluator) {
      if (!hasAnswers) return undefined;
      if (isScoredAgain(evaluator)) {
        return countedAnswers(round, scoreFiles(files, await scoring(evaluator)));
      }
      // Refuses stale verdicts.
      results();
      return countedAnswers(round, { [Symbol.iterator]: () => pairWithVerdicts(round) });
    },
    async study(evaluator) {
      if (!hasAnswers) return undefined;
      const scored = await resultsUnder(evaluator);
      const models = scored.outcomes.filter(({ modelo }) => !isBaselineId(modelo));
      return new Set(models.map(({ modo }) => modo)).size > 1 ? studyOf(round, scored) : undefined;
    },
  };
}

/** Banks share their item ids, so another one would put answers beside the wrong questions. */
function assertAsked(bank: Bank, results: RoundResults): void {
  const { round, bankVersion } = results;
  if (bankVersion === UNKNOWN_VERSION || isBankOf(results, bank)) return;
  throw new InputError(
    `${round} was scored with bank ${bankVersion}, and this one (${bank.versao}) asks other ` +
      `questions. Check --itens, or score it again: avaliar --rodada ${round}`,
  );
}

/** Verdicts carry the triage that they were scored under, so another would change no figure. */
function checkTriage(
  bank: Bank,
  { round, outcomes }: RoundResults,
  { onIdleBank = refuse }: LoadRoundOptions,
): void {
  const triage = new Map(bank.itens.map((item) => [item.id, item.verificacao_antivexame]));
  const other = outcomes.find(({ item_id, antivexame_categoria }) =>
    antivexame_categoria !== triage.get(item_id)?.categoria
  );
  if (!other) return;
  onIdleBank(
    `${round} was scored under another triage than this bank's, as at item ${other.item_id}. ` +
      `To use this one, pass the same --itens to: avaliar --rodada ${round}`,
  );
}
