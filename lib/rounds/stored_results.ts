// Reads what `avaliar` left in a round's folder.
import { z } from "zod";
import { plansIn } from "../aggregate/plans.ts";
import type { RoundResults } from "../aggregate/results.ts";
import { computeStudy, exclusionWarnings, type Study, studyAnswerOf } from "../aggregate/study.ts";
import { firstDifference } from "../base/difference.ts";
import { CheckError, InputError } from "../base/errors.ts";
import { exists } from "../base/files.ts";
import { RELEASED_BANKS, releaseOf } from "../items/identity.ts";
import type { Evaluation, Manifest } from "../records/manifest.ts";
import type { Outcome, Usage } from "../records/outcome.ts";
import type { RawAnswer } from "../records/raw_answer.ts";
import type { IncompleteModel } from "../records/seal.ts";
import {
  answerFingerprint,
  type EvaluatorVersion,
  type TrailLine,
  type Verdict,
} from "../records/verdict.ts";
import { answerName } from "../records/vocabulary.ts";
import {
  isSealed,
  listRawAnswerFiles,
  readManifest,
  roundFile,
  type RoundFolder,
} from "./folder.ts";
import { hashRawAnswers, readSeal } from "./seal.ts";
import { type PlacedAnswer, streamRawAnswers, UsageMeter } from "./raw_answers.ts";
import { readOutcomes, readTrail, streamVerdicts } from "./verdicts.ts";
import { REPLAYED_JUDGE, rulingsBy } from "../score/rulings.ts";

/** The bank or key version of answers that name none. */
export const UNKNOWN_VERSION = "desconhecida";

const NamesSchema = z.object({ nome: z.string(), empresa: z.string().optional() });

/** A raw answer with its verdict. */
export interface AnswerAndVerdict {
  answer: RawAnswer;
  verdict: Verdict;
}

/**
 * The verdicts in a round's folder, ready to aggregate.
 *
 * @throws {InputError} If there are none, or they are not `evaluator`'s.
 * @throws {CheckError} If the raw answers have changed since they were scored.
 */
export function readStoredResults(round: RoundFolder, evaluator?: EvaluatorVersion): RoundResults {
  const outcomes = readOutcomes(round);
  const versions = new Set(outcomes.map((outcome) => outcome.avaliador_versao));
  const [version] = versions;
  const again = `Run: avaliar --rodada ${round.name}${
    evaluator ? ` --avaliador ${evaluator}` : ""
  }`;
  if (!version || versions.size > 1 || version !== (evaluator ?? version)) {
    const found = [...versions].join(" and ") || "none";
    throw new InputError(`${roundFile(round, "verdicts")}: its evaluator is ${found}. ${again}`);
  }
  const manifest = readManifest(round);
  const evaluation = manifest.avaliacoes.at(-1);
  const facts = recordedFacts(round, evaluation, outcomes) ?? factsFromAnswers(round, evaluation);
  const results = { round: round.name, evaluator: version, outcomes, ...runFacts(manifest) };
  return withoutModels(
    { ...results, ...facts, bankIdentity: evaluation?.banco },
    readSeal(round)?.incompletos ?? [],
  );
}

/** A raw answer with its stored verdict, and the `file:line` of each. */
export interface PlacedPair extends AnswerAndVerdict, PlacedAnswer {
  verdictPlace: string;
}

/**
 * Each raw answer with its stored verdict. Both files list one model after another, so only about
 * one model's verdicts are held at a time.
 *
 * @throws {CheckError} Unless they match one to one, and each answer is the one that was scored.
 */
export function* pairWithVerdicts(round: RoundFolder): Generator<PlacedPair> {
  const remedy = isSealed(round) ? "" : `. Score the round again: avaliar --rodada ${round.name}`;
  const stale = (place: string, cause: string): CheckError =>
    new CheckError(`${place}: ${cause}${remedy}`);
  const verdicts = streamVerdicts(round);
  const seen = new Set<string>();
  const waiting = new Map<string, Pick<PlacedPair, "verdict" | "verdictPlace">>();
  const readVerdict = (): boolean => {
    const { done, value } = verdicts.next();
    if (done) return false;
    const name = answerName(value.record);
    const verdictPlace = `${roundFile(round, "verdicts")}:${value.line}`;
    if (seen.has(name)) throw stale(verdictPlace, `${name} is repeated`);
    seen.add(name);
    waiting.set(name, { verdict: value.record, verdictPlace });
    return true;
  };
  try {
    for (const { answer, place } of streamRawAnswers(listRawAnswerFiles(round))) {
      const name = answerName(answer);
      while (!waiting.has(name)) if (!readVerdict()) throw stale(place, `${name} has no verdict`);
      const match = waiting.get(name)!;
      waiting.delete(name);
      const scored = match.verdict.resposta_fnv;
      if (scored && scored !== answerFingerprint(answer)) {
        throw stale(place, `${name} is not the answer that was scored`);
      }
      yield { answer, place, ...match };
    }
    readVerdict();
    for (const [name, orphan] of waiting) {
      throw stale(orphan.verdictPlace, `${name} has no raw answer`);
    }
  } finally {
    verdicts.return(undefined);
  }
}

/** The answers behind a round's results: all but those of the models that its seal leaves out. */
export function countedAnswers(
  round: RoundFolder,
  pairs: Iterable<AnswerAndVerdict>,
): Iterable<AnswerAndVerdict> {
  const incomplete = readSeal(round)?.incompletos ?? [];
  return {
    [Symbol.iterator]: () =>
      Iterator.from(pairs).filter(({ answer }) => !isAmong(incomplete, answer.modelo, answer.modo)),
  };
}

/** Compares the modes of some results, with what the round's raw answers say of tools. */
export function studyOf(round: RoundFolder, { outcomes }: RoundResults): Study {
  const placed = streamRawAnswers(listRawAnswerFiles(round));
  const answers = Array.from(placed, ({ answer }) => studyAnswerOf(answer));
  const study = computeStudy({ round: round.name, outcomes, answers });
  const incomplete = new Set(readSeal(round)?.incompletos.map(({ id }) => id));
  study.avisos.push(...exclusionWarnings([...incomplete], "Runs that were incomplete when sealed"));
  return study;
}

/** The rulings that a scoring applied, if it had a judge and the trail is still there. */
export function trailUsed(
  round: RoundFolder,
  evaluation: Evaluation | undefined,
): TrailLine[] | undefined {
  const path = roundFile(round, "trail");
  if (!exists(path) || (evaluation && !evaluation.juiz)) return undefined;
  const judge = evaluation?.juiz?.id ?? REPLAYED_JUDGE;
  return rulingsBy(readTrail(path), judge, evaluation?.rubrica_versao);
}

/** Results without the models that a seal leaves out. */
export function withoutModels(
  results: RoundResults,
  models: readonly IncompleteModel[],
): RoundResults {
  if (models.length === 0) return results;
  return {
    ...results,
    outcomes: results.outcomes.filter(({ modelo, modo }) => !isAmong(models, modelo, modo)),
    usage: results.usage?.filter(({ id, modo }) => !isAmong(models, id, modo)),
    plans: results.plans?.filter(({ id, modo }) => !isAmong(models, id, modo)),
  };
}

function isAmong(models: readonly IncompleteModel[], id: string, mode: string): boolean {
  return models.some((model) => model.id === id && model.modo === mode);
}

/** What a round's runs recorded of its models: their names, and what they were set to answer. */
export function runFacts(manifest: Manifest): Pick<RoundResults, "names" | "plans"> {
  return { names: namesIn(manifest), plans: plansIn(manifest) };
}

function namesIn(manifest: Manifest): RoundResults["names"] {
  return new Map(
    manifest.execucoes.flatMap(({ modelos }) => modelos).flatMap(({ id, def }) => {
      const { data } = NamesSchema.safeParse(def);
      return data ? [[id, data] as const] : [];
    }),
  );
}

interface Facts {
  bankVersion: string;
  keyVersion: string;
  usage: Usage[];
}

/** What `avaliar` noted, if the raw answers are still the ones that it read. Saves parsing them. */
function recordedFacts(
  round: RoundFolder,
  evaluation: Evaluation | undefined,
  outcomes: readonly Outcome[],
): Facts | undefined {
  const { itens_versao, dataset_versao, uso, brutos_sha256, julgados } = evaluation ?? {};
  if (!itens_versao || !dataset_versao || !uso || julgados !== outcomes.length) return undefined;
  if (firstDifference(brutos_sha256, hashRawAnswers(round))) return undefined;
  return { bankVersion: itens_versao, keyVersion: dataset_versao, usage: uso };
}

function factsFromAnswers(round: RoundFolder, evaluation: Evaluation | undefined): Facts {
  const meter = new UsageMeter();
  let [bankVersion, keyVersion] = [evaluation?.itens_versao, evaluation?.dataset_versao];
  for (const { answer } of pairWithVerdicts(round)) {
    meter.add(answer);
    // Answers to a release candidate are scored with its release.
    const release = releaseOf(answer.itens_versao ?? "");
    bankVersion ??= RELEASED_BANKS.has(release) ? release : answer.itens_versao;
    keyVersion ??= answer.dataset_versao;
  }
  return {
    bankVersion: bankVersion ?? UNKNOWN_VERSION,
    keyVersion: keyVersion ?? UNKNOWN_VERSION,
    usage: meter.totals(),
  };
}
