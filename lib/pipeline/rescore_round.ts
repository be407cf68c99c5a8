// Scores a round again from its raw answers, as it was scored, and holds its verdicts to that.
import type { RoundResults } from "../aggregate/results.ts";
import { describeDifference, firstDifference } from "../base/difference.ts";
import { CheckError } from "../base/errors.ts";
import { exists } from "../base/files.ts";
import type { Located } from "../base/json.ts";
import type { AnswerKey } from "../curriculum/answer_key.ts";
import { bankIdentity } from "../items/identity.ts";
import type { Bank } from "../records/bank.ts";
import type { Evaluation } from "../records/manifest.ts";
import { type Outcome, OutcomeSchema } from "../records/outcome.ts";
import {
  PUBLISHED_EVALUATOR,
  type TrailLine,
  type Verdict,
  VerdictSchema,
} from "../records/verdict.ts";
import { answerName } from "../records/vocabulary.ts";
import { listRawAnswerFiles, readManifest, type Round, roundFile } from "../rounds/round.ts";
import { assertSameFiles, hashRawAnswers } from "../rounds/seal.ts";
import { streamRawAnswers, UsageMeter } from "../rounds/raw_answers.ts";
import { readTrail, streamVerdicts } from "../rounds/verdicts.ts";
import { EVALUATORS } from "../score/evaluators.ts";
import { judgeCasesOf, REPLAYED_JUDGE, rulingsBy } from "../score/rulings.ts";
import { createScorer } from "../score/score_answers.ts";
import { namesIn } from "./stored_results.ts";

export interface Rescored {
  results: RoundResults;
  /** Whether the stored verdicts were there to compare, and had every ruling that they rest on. */
  verdictsChecked: boolean;
  /** A judge settled some cases, and its trail is not in the folder. */
  lacksTrail: boolean;
  /** Whether the round records hashes of the answers that it scored. */
  answersHashed: boolean;
}

/** @throws {CheckError} At the first raw answer or verdict that disagrees. */
export function rescoreRound(round: Round, key: AnswerKey, bank: Bank): Rescored {
  const manifest = readManifest(round);
  const evaluation = manifest.avaliacoes.at(-1);
  const hasVerdicts = exists(roundFile(round, "verdicts"));
  const stored = hasVerdicts ? indexVerdicts(round) : new Map<string, Located<Verdict>>();
  const [first] = stored.values();
  // Only bncc.dev's harness leaves aggregates with no word of their evaluator.
  const evaluator = first?.record.avaliador_versao ?? evaluation?.avaliador_versao ??
    PUBLISHED_EVALUATOR;
  const trail = trailUsed(round, evaluation);
  // With no manifest to say, an evaluator that needs a judge is taken to have had one.
  const wasJudged = evaluation ? Boolean(evaluation.juiz) : EVALUATORS[evaluator].needsJudge;
  const isTrailMissing = wasJudged && !trail;
  let lacksTrail = false;
  const score = createScorer({ key, bank, evaluator, trail });
  const meter = new UsageMeter();
  const outcomes: Outcome[] = [];

  for (const { answer, place } of streamRawAnswers(listRawAnswerFiles(round))) {
    const verdict = score(answer, place);
    outcomes.push(OutcomeSchema.parse(verdict));
    meter.add(answer);
    const lacksRuling = isTrailMissing && judgeCasesOf(verdict, answer).length > 0;
    lacksTrail ||= lacksRuling;
    if (!hasVerdicts) continue;
    const name = answerName(answer);
    const match = stored.get(name);
    if (!match) throw new CheckError(`${place}: ${name} has no verdict`);
    stored.delete(name);
    if ((match.record.resposta_fnv ?? verdict.resposta_fnv) !== verdict.resposta_fnv) {
      throw new CheckError(`${place}: ${name} is not the answer that was scored`);
    }
    const difference = lacksRuling ? undefined : verdictDifference(match.record, verdict);
    if (difference) {
      const verdictPlace = `${roundFile(round, "verdicts")}:${match.line}`;
      throw new CheckError(`${verdictPlace}: ${name}: ${difference} (${place})`);
    }
  }
  for (const [name, { line }] of stored) {
    throw new CheckError(`${roundFile(round, "verdicts")}:${line}: ${name} has no raw answer`);
  }
  const hashes = evaluation?.brutos_sha256;
  if (hashes) assertSameFiles(round, hashes, hashRawAnswers(round), "the round was scored");

  return {
    results: {
      round: round.name,
      bankVersion: bank.versao,
      keyVersion: key.version,
      bankIdentity: bankIdentity(bank, key),
      evaluator,
      outcomes,
      usage: meter.totals(),
      names: namesIn(manifest),
    },
    verdictsChecked: hasVerdicts && !lacksTrail,
    lacksTrail,
    answersHashed: hashes !== undefined,
  };
}

function trailUsed(round: Round, evaluation: Evaluation | undefined): TrailLine[] | undefined {
  const path = roundFile(round, "trail");
  if (!exists(path) || (evaluation && !evaluation.juiz)) return undefined;
  const judge = evaluation?.juiz?.id ?? REPLAYED_JUDGE;
  return rulingsBy(readTrail(path), judge, evaluation?.rubrica_versao);
}

function indexVerdicts(round: Round): Map<string, Located<Verdict>> {
  const verdicts = new Map<string, Located<Verdict>>();
  for (const located of streamVerdicts(round)) {
    const name = answerName(located.record);
    if (verdicts.has(name)) {
      throw new CheckError(`${roundFile(round, "verdicts")}:${located.line}: ${name} is repeated`);
    }
    verdicts.set(name, located);
  }
  return verdicts;
}

const GRADED_FIELDS = VerdictSchema.keyof().options.filter((field) => field !== "resposta_fnv");

/** Fields that the format does not know are someone else's, and are not held against the line. */
function verdictDifference(stored: Verdict, computed: Verdict): string | undefined {
  for (const field of GRADED_FIELDS) {
    const difference = firstDifference(stored[field], computed[field], "computed", field);
    if (difference) return describeDifference(difference);
  }
  return undefined;
}
