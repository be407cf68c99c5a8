import { z } from "zod";
import type { RoundResults } from "../aggregate/results.ts";
import { firstDifference } from "../base/difference.ts";
import { CheckError, InputError } from "../base/errors.ts";
import type { Evaluation, Manifest } from "../records/manifest.ts";
import type { Outcome, Usage } from "../records/outcome.ts";
import { answerFingerprint } from "../records/raw_answer.ts";
import type { IncompleteModel } from "../records/seal.ts";
import { DEFAULT_EVALUATOR, type EvaluatorVersion } from "../records/verdict.ts";
import { answerName } from "../records/vocabulary.ts";
import { readManifest } from "../rounds/manifest.ts";
import { streamRawAnswers } from "../rounds/raw_answers.ts";
import { listRawAnswerFiles, type Round, roundFile } from "../rounds/round.ts";
import { hashRawAnswers, readSeal } from "../rounds/seal.ts";
import { UsageMeter } from "../rounds/usage.ts";
import { readOutcomes, streamVerdicts } from "../rounds/verdicts.ts";
import type { OfficialRoundName } from "../sources/pins.ts";
import { isOfficialRound, readCommittedResults } from "./committed_results.ts";

/** The bank or key version of answers that name none. */
export const UNKNOWN_VERSION = "desconhecida";

const NamesSchema = z.object({ nome: z.string(), empresa: z.string().optional() });

/** The official round that this one stands for, when it holds no raw answers of its own. */
export function officialNameOf(round: Round): OfficialRoundName | undefined {
  const { name } = round;
  return isOfficialRound(name) && listRawAnswerFiles(round).length === 0 ? name : undefined;
}

/**
 * A round's stored verdicts, ready to aggregate. An official round's are the committed ones.
 *
 * @param evaluator Chooses among an official round's results; any other round must have used it.
 * @throws {CheckError} If the raw answers have changed since they were scored.
 */
export function readRoundResults(round: Round, evaluator?: EvaluatorVersion): RoundResults {
  const official = officialNameOf(round);
  if (official) return readCommittedResults(official, evaluator ?? DEFAULT_EVALUATOR);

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
  return withoutModels({ ...results, ...facts }, readSeal(round)?.incompletos ?? []);
}

/** Results without the models that a seal leaves out. */
export function withoutModels(
  results: RoundResults,
  models: readonly IncompleteModel[],
): RoundResults {
  if (models.length === 0) return results;
  const isKept = (id: string, mode: string): boolean =>
    !models.some((model) => model.id === id && model.modo === mode);
  return {
    ...results,
    outcomes: results.outcomes.filter(({ modelo, modo }) => isKept(modelo, modo)),
    usage: results.usage?.filter(({ id, modo }) => isKept(id, modo)),
  };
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
  const stale = (place: string, cause: string): CheckError =>
    new CheckError(`${place}: ${cause}. Score the round again: avaliar --rodada ${round.name}`);
  const scored = new Map<string, string | undefined>();
  for (const { record, line } of streamVerdicts(round)) {
    const name = answerName(record);
    if (scored.has(name)) {
      throw stale(`${roundFile(round, "verdicts")}:${line}`, `${name} is repeated`);
    }
    scored.set(name, record.resposta_fnv);
  }
  const meter = new UsageMeter();
  let [bankVersion, keyVersion] = [evaluation?.itens_versao, evaluation?.dataset_versao];
  for (const { answer, place } of streamRawAnswers(listRawAnswerFiles(round))) {
    const name = answerName(answer);
    const fingerprint = scored.get(name);
    if (!scored.delete(name)) throw stale(place, `${name} has no verdict`);
    if (fingerprint && fingerprint !== answerFingerprint(answer)) {
      throw stale(place, `${name} changed after it was scored`);
    }
    meter.add(answer);
    bankVersion ??= answer.itens_versao?.replace(/-rc$/, "");
    keyVersion ??= answer.dataset_versao;
  }
  const [orphan] = scored.keys();
  if (orphan) throw stale(round.folder, `${orphan} has no raw answer`);
  return {
    bankVersion: bankVersion ?? UNKNOWN_VERSION,
    keyVersion: keyVersion ?? UNKNOWN_VERSION,
    usage: meter.totals(),
  };
}
