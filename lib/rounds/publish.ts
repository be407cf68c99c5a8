// Writes a round's aggregates, and seals it.
import { countOutcomes } from "../aggregate/counts.ts";
import { buildLeaderboard, type Leaderboard } from "../aggregate/leaderboard.ts";
import { isValid } from "../aggregate/measures.ts";
import type { RoundResults } from "../aggregate/results.ts";
import { CheckError } from "../base/errors.ts";
import { exists } from "../base/files.ts";
import { writeJson } from "../base/json.ts";
import type { Aggregates } from "../records/aggregates.ts";
import type { Bank } from "../records/bank.ts";
import type { Manifest } from "../records/manifest.ts";
import type { IncompleteModel, Seal } from "../records/seal.ts";
import {
  type AnswerIdentity,
  isBaselineId,
  type Mode,
  questionName,
} from "../records/vocabulary.ts";
import { assertUnsealed, isSealed, readManifest, roundFile, type RoundFolder } from "./folder.ts";
import { resolveBank } from "./round_bank.ts";
import { listFiles } from "./round_list.ts";
import { assertHoldsNoVault, hashRoundFiles, writeSeal } from "./seal.ts";
import { assertNothingUnderWay } from "../run/batch_state.ts";
import { selectQuestions } from "../run/questions.ts";
import { loadAnswerKey } from "../sources/load_key.ts";
import { requireRawAnswers } from "./evaluate.ts";
import { withoutModels } from "./stored_results.ts";
import { type VerifyOptions, verifyRound } from "./verify.ts";

/** Writes `agregados.json`: the published counts, and the leaderboard built from the same results. */
export function writeAggregates(
  round: RoundFolder,
  results: RoundResults,
  leaderboard: Leaderboard,
): void {
  assertUnsealed(round);
  const aggregates: Aggregates = {
    rodada: round.name,
    gerado_em: new Date().toISOString(),
    dataset_versao: results.keyVersion,
    itens_versao: results.bankVersion,
    por_modelo: countOutcomes(results.outcomes),
    placar: { ...leaderboard },
  };
  writeJson(roundFile(round, "aggregates"), aggregates);
}

/**
 * Checks a round from its raw answers, aggregates its complete models, and seals it for good.
 *
 * @throws {CheckError} If the check does not pass, or no model is complete. Nothing is changed.
 */
export async function publishRound(
  round: RoundFolder,
  options: VerifyOptions = {},
): Promise<{ seal: Seal; leaderboard: Leaderboard }> {
  assertUnsealed(round);
  assertNothingUnderWay(round);
  requireRawAnswers(round);
  assertHoldsNoVault(round.folder);
  if (!exists(roundFile(round, "verdicts"))) {
    throw new CheckError(`${round.name} was not sealed: it has no verdicts. Run avaliar first`);
  }
  const verification = await verifyRound(round, options);
  if (verification.status !== "passed") {
    throw new CheckError(`${round.name} was not sealed: ${verification.detail}`);
  }
  const key = await loadAnswerKey(options);
  const chosen = await resolveBank(round, key, { ...options, reference: options.bank });
  const incomplete = findIncompleteModels(
    verification.results.outcomes,
    chosen.bank,
    readManifest(round),
  );
  const results = withoutModels(verification.results, incomplete);
  if (results.outcomes.length === 0) {
    throw new CheckError(
      `${round.name} was not sealed, since no model is complete: ` +
        `${incomplete.map(describeIncomplete).join("; ")}. Resume with the same executar command`,
    );
  }
  const ofModels = results.outcomes.filter(({ modelo }) => !isBaselineId(modelo));
  if (ofModels.length > 0 && !ofModels.some(isValid)) {
    throw new CheckError(
      `${round.name} was not sealed, since no model has a valid answer. See their finish_reason`,
    );
  }
  if (results.judgeTallies) {
    throw new CheckError(`${round.name} was not sealed: its judge's rulings are missing`);
  }
  const leaderboard = buildLeaderboard(results);
  // The check takes seconds, in which a run may have begun.
  assertNothingUnderWay(round);
  chosen.keep();
  writeAggregates(round, results, leaderboard);
  const seal = writeSeal(round, { gabarito_sha256: chosen.key.digest, incompletos: incomplete });
  return { seal, leaderboard };
}

/**
 * Puts a sealed round in the list beside it, which then guards its seal too.
 *
 * @throws {CheckError} If it is not sealed, or does not pass its check.
 */
export async function listRound(round: RoundFolder, options: VerifyOptions = {}): Promise<void> {
  if (!isSealed(round)) throw new CheckError(`${round.folder} is not sealed. Run publicar first`);
  const { status, detail } = await verifyRound(round, options);
  if (status !== "passed") throw new CheckError(`${round.name} was not listed: ${detail}`);
  listFiles(round, hashRoundFiles(round));
}

export function describeIncomplete({ id, modo, respostas, esperadas }: IncompleteModel): string {
  return `${id} (${modo}) has ${respostas} of ${esperadas} answers`;
}

/**
 * The models that lack some of their mode's questions. Those are all that any run in the manifest
 * set out to ask; with no run on record, the whole bank in the paraphrases that were answered.
 */
function findIncompleteModels(
  answers: readonly AnswerIdentity[],
  bank: Bank,
  manifest: Manifest,
): IncompleteModel[] {
  const modes = new Set([...answers, ...manifest.execucoes].map(({ modo }) => modo));
  return [...modes].flatMap((modo) => {
    const inMode = answers.filter((answer) => answer.modo === modo);
    const planned = plannedQuestions(modo, inMode, bank, manifest);
    const byModel = Map.groupBy(inMode, ({ modelo }) => modelo);
    const launched = manifest.execucoes.filter((run) => run.modo === modo)
      .flatMap(({ modelos }) => modelos.map(({ id }) => id));
    return [...new Set([...byModel.keys(), ...launched])].sort().flatMap((id) => {
      const respostas = byModel.get(id)?.filter((a) =>
        planned.has(questionName(a.item_id, a.parafrase))
      ).length ?? 0;
      return respostas < planned.size ? [{ id, modo, respostas, esperadas: planned.size }] : [];
    });
  });
}

function plannedQuestions(
  mode: Mode,
  answers: readonly AnswerIdentity[],
  bank: Bank,
  manifest: Manifest,
): Set<string> {
  const answered = 1 + answers.reduce((last, { parafrase }) => Math.max(last, parafrase), 0);
  const plans = manifest.execucoes.filter(({ modo }) => modo === mode).map(({ flags }) => flags);
  const questions = new Set<string>();
  for (const plan of plans.length > 0 ? plans : [undefined]) {
    const selection = {
      limit: plan?.limite ?? undefined,
      paraphrases: plan?.parafrases ?? answered,
    };
    for (const { item, paraphrase } of selectQuestions(bank, selection)) {
      questions.add(questionName(item.id, paraphrase));
    }
  }
  return questions;
}
