// The files of a round whose answers are in its own folder.
import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import { plansIn } from "../aggregate/completeness.ts";
import { extractJudgeTallies } from "../aggregate/judge_tallies.ts";
import type { RoundResults } from "../aggregate/results.ts";
import { InputError, UnavailableError } from "../base/errors.ts";
import { exists } from "../base/files.ts";
import { readJson } from "../base/json.ts";
import { bankIdentity, releaseOf } from "../items/identity.ts";
import { AggregatesSchema } from "../records/aggregates.ts";
import { evaluatorName, OUR_AUTHOR } from "../records/evaluator_name.ts";
import type { Evaluation } from "../records/manifest.ts";
import {
  type EvaluatorVersion,
  OUR_EVALUATOR,
  PUBLISHED_EVALUATOR,
  type Verdict,
} from "../records/verdict.ts";
import { answerName } from "../records/vocabulary.ts";
import { loadAnswerKey } from "../sources/load_key.ts";
import {
  holdAnswers,
  listRawAnswerFiles,
  noAnswersError,
  readManifest,
  roundFile,
  type RoundFolder,
} from "./folder.ts";
import type { Questions } from "./grading.ts";
import { streamRawAnswers } from "./raw_answers.ts";
import { resolveBank } from "./round_bank.ts";
import { createScorer, type Scorer } from "./scorer.ts";
import { assertSameFiles, hashRawAnswers, readSeal } from "./seal.ts";
import type { LoadRoundOptions, RawSource, RoundSource } from "./source.ts";
import {
  assertVerdictsAsWritten,
  currentEvaluation,
  lastEvaluation,
  ownEvaluator,
  readOutcomes,
  scoringOf,
  storedRulings,
  storedScoring,
  withStoredVerdicts,
} from "./verdicts.ts";

export async function localSource(
  round: RoundFolder,
  options: LoadRoundOptions,
): Promise<RoundSource> {
  const files = listRawAnswerFiles(round);
  const hasResults = holdAnswers(files);
  const source = { evaluator: ownEvaluator(round), leftOut: readSeal(round)?.incompletos };
  if (!hasResults) {
    const known = (): never => {
      throw noAnswersError(round);
    };
    return { ...source, hasResults, known };
  }
  try {
    const questions = await questionsOf(round, options);
    const known = (evaluator: EvaluatorVersion): RoundResults | undefined => {
      const current = currentEvaluation(round);
      const fits = current?.avaliador_versao === evaluator &&
        isDeepStrictEqual(current.banco, bankIdentity(questions.bank, questions.key));
      return fits ? storedResults(round, current, evaluator) : undefined;
    };
    return { ...source, hasResults, known, raw: rawSource(round, files, questions, options) };
  } catch (error) {
    if (!(error instanceof UnavailableError)) throw error;
    return { ...source, hasResults, known: (one) => withoutKey(round, one, error, options) };
  }
}

/** The round's bank. One that is named for a scored round must be the one that it was scored with. */
async function questionsOf(round: RoundFolder, options: LoadRoundOptions): Promise<Questions> {
  const choice = { ...options, reference: options.bank };
  const { bank, key } = await resolveBank(round, await loadAnswerKey(options), choice);
  const { banco: scored, itens_versao: name } = lastEvaluation(round) ?? {};
  if (!name) return { bank, key };
  const given = bankIdentity(bank, key);
  const isOther = scored
    ? scored.perguntas_sha256 !== given.perguntas_sha256
    : releaseOf(name) !== releaseOf(bank.versao);
  if (isOther) {
    throw new InputError(
      `${round.name} was scored with bank ${name}, and this one (${bank.versao}) asks other ` +
        `questions. Check --itens, or score it again: avaliar --rodada ${round.name}`,
    );
  }
  const own = options.bank && (scored ?? bankIdentity((await resolveBank(round, key)).bank, key));
  if (own && own.triagem_sha256 !== given.triagem_sha256) {
    throw new InputError(
      `${round.name} was scored under another triage than this bank's. To use this one, pass ` +
        `the same --itens to: avaliar --rodada ${round.name}`,
    );
  }
  return { bank, key };
}

function rawSource(
  round: RoundFolder,
  files: readonly string[],
  questions: Questions,
  { onProgress }: LoadRoundOptions,
): RawSource {
  return {
    ...questions,
    files,
    scorer(evaluator) {
      const rulings = storedRulings(round, evaluator);
      const trail = rulings === "missing" ? undefined : rulings?.trail;
      const score = createScorer(questions.key, { evaluator, trail, offsets: true });
      if (rulings === "missing" && evaluator === OUR_EVALUATOR) {
        onProgress?.(`warning: ${roundFile(round, "trail")} is missing, so no ruling is applied`);
      }
      // Evaluator 2 never changes, so its stored verdicts can stand in for lost rulings.
      const isLost = rulings === "missing" && evaluator === PUBLISHED_EVALUATOR;
      return isLost && exists(roundFile(round, "verdicts")) ? storedOr(score, round) : score;
    },
    complete: (results) => ({
      ...results,
      ...runFacts(round),
      judgeTallies: theirTallies(round, results),
    }),
  };
}

function storedOr(score: Scorer, round: RoundFolder): Scorer {
  const pairs = withStoredVerdicts(round, streamRawAnswers(listRawAnswerFiles(round)));
  const stored = new Map<string, Verdict | undefined>(
    pairs.map(([{ answer }, found]) => [answerName(answer), found?.verdict]),
  );
  return (answer, item) => stored.get(answerName(answer)) ?? score(answer, item);
}

/** A copy of a round of bncc.dev's may hold its judge's totals, and nothing else of its rulings. */
export function theirTallies(
  round: RoundFolder,
  { evaluator, outcomes }: RoundResults,
): RoundResults["judgeTallies"] {
  const path = roundFile(round, "aggregates");
  const hasOnlyTotals = evaluator === PUBLISHED_EVALUATOR && exists(path) &&
    !exists(roundFile(round, "verdicts")) && storedRulings(round, evaluator) === "missing" &&
    storedScoring(round)?.avaliador_autor !== OUR_AUTHOR;
  if (!hasOnlyTotals) return undefined;
  return extractJudgeTallies(outcomes, readJson(AggregatesSchema, path).por_modelo, path);
}

/** With no answer key nothing can be graded, so a round shows what it stored, and says so. */
function withoutKey(
  round: RoundFolder,
  evaluator: EvaluatorVersion,
  cause: UnavailableError,
  { onProgress }: LoadRoundOptions,
): RoundResults {
  const last = lastEvaluation(round);
  if (last?.avaliador_versao !== evaluator || !last.brutos_sha256) throw cause;
  assertSameFiles(round, last.brutos_sha256, hashRawAnswers(round), "the round was scored");
  assertVerdictsAsWritten(round, last);
  const name = evaluatorName(scoringOf(last));
  onProgress?.(`${round.name}: using its stored verdicts, by ${name}. ${cause.message}`);
  return storedResults(round, last, evaluator);
}

function storedResults(
  round: RoundFolder,
  evaluation: Evaluation,
  evaluator: EvaluatorVersion,
): RoundResults {
  return {
    round: round.name,
    bankVersion: evaluation.itens_versao!,
    keyVersion: evaluation.dataset_versao!,
    bankIdentity: evaluation.banco,
    evaluator,
    revision: evaluator === OUR_EVALUATOR ? evaluation.avaliador_revisao ?? 0 : undefined,
    outcomes: readOutcomes(round),
    usage: evaluation.uso,
    ...runFacts(round),
  };
}

const NamesSchema = z.object({ nome: z.string(), empresa: z.string().optional() });

/** What a round's runs recorded of its models: their names, and what they were set to answer. */
export function runFacts(round: RoundFolder): Pick<RoundResults, "names" | "plans"> {
  const manifest = readManifest(round);
  const names = manifest.execucoes.flatMap(({ modelos }) => modelos).flatMap(({ id, def }) => {
    const { data } = NamesSchema.safeParse(def);
    return data ? [[id, data] as const] : [];
  });
  return { names: new Map(names), plans: plansIn(manifest) };
}
