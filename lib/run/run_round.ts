import type { AnswerKey } from "../curriculum/answer_key.ts";
import { bankDigest } from "../items/digest.ts";
import { isBaseline, type Respondent } from "../providers/baselines.ts";
import { BASELINE_PREFIX, type ModelDefinition } from "../providers/definition.ts";
import { type Environment, readEnvironment } from "../providers/environment.ts";
import { SetupError } from "../providers/errors.ts";
import { addCosts } from "../providers/usage.ts";
import type { Bank } from "../records/bank.ts";
import { mendLastLine } from "../rounds/answer_log.ts";
import { assertUnsealed, listRawAnswerFiles, type Round } from "../rounds/round.ts";
import { shuffled } from "../stats/random.ts";
import { AnswerSheet, type Destination } from "./answer_sheet.ts";
import { askModels, assertCallable, type CallOptions } from "./ask_models.ts";
import { advanceBatch, assertBatchable } from "./batch.ts";
import { assertNoOpenBatch, hasOpenBatch } from "./batch_state.ts";
import { chooseBank } from "./choose_bank.ts";
import { type Condition, NO_SOURCE } from "./condition.ts";
import { configurationOf } from "./configuration.ts";
import type { ModelOutcome } from "./events.ts";
import { recordExecution } from "./execution.ts";
import { type Selection, selectQuestions } from "./questions.ts";

/** What {@linkcode runRound} takes. */
export interface RoundOptions extends CallOptions, Selection {
  round: Round;
  key: AnswerKey;
  models: readonly Respondent[];
  /** `v1`, `v2` or a file. Default: the round's own; `v2` for a new round. */
  bank?: string;
  /** Default: no source. The caller closes it. */
  condition?: Condition;
  /** Uses the Batch APIs: each run collects what is ready and submits what is missing. */
  batch?: boolean;
  /**
   * Items that must not be published. They are shuffled in with the round's, so that a provider
   * cannot tell the two apart, and their answers go to owner-only files in a folder of their own.
   * Of them, the round keeps no trace.
   */
  privateSet?: { round: Round; bank: Bank; limit?: number };
}

type Settled = RoundOptions & { condition: Condition; env: Environment };

/**
 * Asks models and baselines whatever a round still lacks, appending each answer as it arrives.
 * Calling it again resumes. A model is done when its outcome has no `failure`.
 *
 * @throws {SetupError} Before any call, if keys are missing or the round was run another way.
 *
 * @example
 * ```ts
 * import { expect } from "vitest";
 * import { createAnswerKey, findModels, generateBank, openRound, runRound, saveBank } from "bncc-benchmark";
 *
 * const folder = Deno.makeTempDirSync();
 * const key = createAnswerKey("exemplo", [{ codigo: "EF01MA01", texto: "Contar tampinhas." }]);
 * const sizes = { "b-real": 0, "falso-extensao": 1, "falso-profundo": 2, c: 0, d: 0 };
 * const bank = `${folder}/itens.json`;
 * saveBank(bank, generateBank(key, { sizes, census: true }));
 *
 * const models = findModels(["base-sim"]);
 * const outcomes = await runRound({ round: openRound("teste", folder), key, bank, models, limit: 4 });
 * expect(outcomes).toEqual([{ model: "base-sim", answered: 12, total: 12, costUsd: 0 }]);
 * Deno.removeSync(folder, { recursive: true });
 * ```
 */
export async function runRound(given: RoundOptions): Promise<ModelOutcome[]> {
  const { round, models, privateSet, condition = NO_SOURCE, env = readEnvironment() } = given;
  const options: Settled = { ...given, condition, env };
  assertHonestIds(models);
  assertUnsealed(round);
  for (const path of [round, privateSet?.round ?? []].flat().flatMap(listRawAnswerFiles)) {
    if (mendLastLine(path)) options.onEvent?.({ type: "mended", path });
  }

  const chosen = await chooseBank(round, options.key, options.bank);
  const sheetsAt = (place: Pick<Destination, "round" | "bank" | "ownerOnly">, limit?: number) => {
    const questions = selectQuestions(place.bank, { ...options, limit });
    const destination = { ...place, questions, slice: options.slice };
    const run = { ...options, bankDigest: bankDigest(place.bank) };
    return models.map((model) =>
      new AnswerSheet(model, destination, condition, configurationOf(model, run))
    );
  };
  const publicSheets = sheetsAt({ round, bank: chosen.bank, ownerOnly: false }, options.limit);
  const privateSheets = privateSet
    ? sheetsAt({ ...privateSet, ownerOnly: true }, privateSet.limit)
    : [];
  const sheets = [...publicSheets, ...privateSheets];
  const sheetsOf = (model: Respondent): AnswerSheet[] =>
    sheets.filter(({ respondent }) => respondent === model);

  const toCall = models.filter((model): model is ModelDefinition =>
    !isBaseline(model) &&
    sheetsOf(model).some((sheet) => sheet.openQuestions.length > 0 || hasOpenBatch(sheet))
  );
  if (options.batch) assertBatchable(toCall, options);
  assertCallable(toCall, options);

  using locks = new DisposableStack();
  const logs = sheets.map((sheet) => locks.use(sheet.lock()));
  for (const sheet of sheets) assertNoOpenBatch(sheet, options);
  sheets.forEach((sheet, index) => sheet.files.foldSlices(logs[index]!));
  chosen.keep();
  const recordResults = recordExecution(options, chosen, publicSheets);

  for (const baseline of models.filter(isBaseline)) {
    for (const sheet of sheetsOf(baseline)) {
      for (const one of sheet.openQuestions) sheet.addBaseline(one, baseline, options.key);
    }
  }
  const standing = (model: Respondent): ModelOutcome => standingOf(model.id, sheetsOf(model));
  for (const model of models) options.onEvent?.({ type: "progress", ...standing(model) });

  const spentElsewhere = models.filter((model) => !toCall.includes(model as ModelDefinition))
    .reduce((sum, model) => sum + (standing(model).costUsd ?? 0), 0);
  const called = options.batch
    ? await Promise.all(toCall.map(async (model) => {
      const failure = await advanceBatch(model, sheetsOf(model)[0]!, options);
      return { ...standing(model), ...(failure && { failure }) };
    }))
    : await askDirectly(toCall, sheetsOf, { ...options, spentUsd: spentElsewhere });
  const outcomes = models.map((model) =>
    called.find((outcome) => outcome.model === model.id) ?? standing(model)
  );
  for (const log of logs) log.flush();
  recordResults(outcomes);
  return outcomes;
}

function askDirectly(
  models: readonly ModelDefinition[],
  sheetsOf: (model: Respondent) => AnswerSheet[],
  options: Settled & { spentUsd: number },
): Promise<ModelOutcome[]> {
  const assignments = models.map((model) => {
    const sheets = sheetsOf(model);
    const open = sheets.flatMap((sheet) =>
      sheet.openQuestions.map((question) => ({ ...question, sheet }))
    );
    return {
      model,
      questions: options.privateSet ? shuffled(open, secureRandom) : open,
      earlierCosts: sheets.flatMap(({ answers }) => answers.map((one) => one.custo_usd ?? null)),
    };
  });
  return askModels({
    ...options,
    assignments,
    ask: ({ item, prompt }, callModel, signal) =>
      options.condition.ask({ item, prompt }, callModel, signal),
    onAnswer: (answer, question) => question.sheet.add(question, answer),
  });
}

function standingOf(model: string, sheets: readonly AnswerSheet[]): ModelOutcome {
  return {
    model,
    answered: sheets.reduce((sum, { answers }) => sum + answers.length, 0),
    total: sheets.reduce((sum, { destination }) => sum + destination.questions.length, 0),
    costUsd: sheets.map(({ costUsd }) => costUsd).reduce(addCosts, 0),
  };
}

/** Readers tell a baseline from a model by its id alone. */
function assertHonestIds(models: readonly Respondent[]): void {
  for (const model of models) {
    if (isBaseline(model) === model.id.startsWith(BASELINE_PREFIX)) continue;
    const rule = `baselines, and only they, have ids that start with "${BASELINE_PREFIX}"`;
    throw new SetupError("unsupported", `${model.id}: ${rule}`);
  }
}

function secureRandom(): number {
  return crypto.getRandomValues(new Uint32Array(1))[0]! / 2 ** 32;
}
