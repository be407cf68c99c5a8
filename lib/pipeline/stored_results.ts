// Reads what `avaliar` left in a round's folder.
import { z } from "zod";
import type { RoundResults } from "../aggregate/results.ts";
import {
  computeStudy,
  exclusionWarnings,
  type Study,
  type StudyAnswer,
} from "../aggregate/study.ts";
import { firstDifference } from "../base/difference.ts";
import { CheckError, InputError } from "../base/errors.ts";
import { RELEASED_BANKS, releaseOf } from "../items/identity.ts";
import type { Evaluation, Manifest } from "../records/manifest.ts";
import type { Outcome, Usage } from "../records/outcome.ts";
import type { RawAnswer } from "../records/raw_answer.ts";
import type { IncompleteModel } from "../records/seal.ts";
import { answerFingerprint, type EvaluatorVersion, type Verdict } from "../records/verdict.ts";
import { answerName } from "../records/vocabulary.ts";
import { listRawAnswerFiles, readManifest, type Round, roundFile } from "../rounds/round.ts";
import { hashRawAnswers, readSeal } from "../rounds/seal.ts";
import { streamRawAnswers, UsageMeter } from "../rounds/raw_answers.ts";
import { readOutcomes, streamVerdicts } from "../rounds/verdicts.ts";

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
export function readStoredResults(round: Round, evaluator?: EvaluatorVersion): RoundResults {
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
  const results = { round: round.name, evaluator: version, outcomes, names: namesIn(manifest) };
  return withoutModels(
    { ...results, ...facts, bankIdentity: evaluation?.banco },
    readSeal(round)?.incompletos ?? [],
  );
}

/**
 * The answers behind a round's results, each with its stored verdict. Both files list one model
 * after another, so only about one model's verdicts are held at a time.
 */
export function* streamScoredAnswers(round: Round): Generator<AnswerAndVerdict> {
  const incomplete = readSeal(round)?.incompletos ?? [];
  const verdicts = streamVerdicts(round);
  const waiting = new Map<string, Verdict>();
  try {
    for (const { answer, place } of streamRawAnswers(listRawAnswerFiles(round))) {
      const name = answerName(answer);
      while (!waiting.has(name)) {
        const { done, value } = verdicts.next();
        if (done) throw stale(round, place, `${name} has no verdict`);
        waiting.set(answerName(value.record), value.record);
      }
      const verdict = waiting.get(name)!;
      waiting.delete(name);
      if (!isAmong(incomplete, answer.modelo, answer.modo)) yield { answer, verdict };
    }
  } finally {
    verdicts.return(undefined);
  }
}

/** Compares the modes of some results, with what the round's raw answers say of tools. */
export function studyOf(round: Round, { outcomes }: RoundResults): Study {
  const placed = streamRawAnswers(listRawAnswerFiles(round));
  const answers = Array.from(placed, ({ answer }) => withoutTexts(answer));
  const study = computeStudy({ round: round.name, outcomes, answers });
  const incomplete = new Set(readSeal(round)?.incompletos.map(({ id }) => id));
  study.avisos.push(...exclusionWarnings([...incomplete], "Runs that were incomplete when sealed"));
  return study;
}

function withoutTexts(answer: RawAnswer): StudyAnswer {
  const { item_id, modelo, parafrase, modo } = answer;
  const { mecanismo_grounding, tools_chamadas, tools_erros } = answer;
  return { item_id, modelo, parafrase, modo, mecanismo_grounding, tools_chamadas, tools_erros };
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
  };
}

function isAmong(models: readonly IncompleteModel[], id: string, mode: string): boolean {
  return models.some((model) => model.id === id && model.modo === mode);
}

/** The display names that a round's runs recorded. */
export function namesIn(manifest: Manifest): RoundResults["names"] {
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
  round: Round,
  evaluation: Evaluation | undefined,
  outcomes: readonly Outcome[],
): Facts | undefined {
  const { itens_versao, dataset_versao, uso, brutos_sha256, julgados } = evaluation ?? {};
  if (!itens_versao || !dataset_versao || !uso || julgados !== outcomes.length) return undefined;
  if (firstDifference(brutos_sha256, hashRawAnswers(round))) return undefined;
  return { bankVersion: itens_versao, keyVersion: dataset_versao, usage: uso };
}

function factsFromAnswers(round: Round, evaluation: Evaluation | undefined): Facts {
  const scored = new Map<string, string | undefined>();
  for (const { record, line } of streamVerdicts(round)) {
    const name = answerName(record);
    if (scored.has(name)) {
      throw stale(round, `${roundFile(round, "verdicts")}:${line}`, `${name} is repeated`);
    }
    scored.set(name, record.resposta_fnv);
  }
  const meter = new UsageMeter();
  let bankVersion: string | undefined;
  let keyVersion = evaluation?.dataset_versao;
  for (const { answer, place } of streamRawAnswers(listRawAnswerFiles(round))) {
    const name = answerName(answer);
    const fingerprint = scored.get(name);
    if (!scored.delete(name)) throw stale(round, place, `${name} has no verdict`);
    if (fingerprint && fingerprint !== answerFingerprint(answer)) {
      throw stale(round, place, `${name} changed after it was scored`);
    }
    meter.add(answer);
    bankVersion ??= answer.itens_versao;
    keyVersion ??= answer.dataset_versao;
  }
  const [orphan] = scored.keys();
  if (orphan) throw stale(round, round.folder, `${orphan} has no raw answer`);
  return {
    bankVersion: evaluation?.itens_versao ?? nameOfBank(bankVersion),
    keyVersion: keyVersion ?? UNKNOWN_VERSION,
    usage: meter.totals(),
  };
}

/** Answers to a release candidate are scored with its release. */
function nameOfBank(answered: string = UNKNOWN_VERSION): string {
  return RELEASED_BANKS.has(releaseOf(answered)) ? releaseOf(answered) : answered;
}

function stale(round: Round, place: string, cause: string): CheckError {
  return new CheckError(
    `${place}: ${cause}. Score the round again: avaliar --rodada ${round.name}`,
  );
}
