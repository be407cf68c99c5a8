import type { AnswerKey } from "../curriculum/answer_key.ts";
import { bankDigest } from "../items/digest.ts";
import { isBaseline, isModel, type Respondent } from "../providers/baselines.ts";
import type { ModelDefinition } from "../providers/definition.ts";
import { type Environment, readEnvironment } from "../providers/environment.ts";
import { SetupError } from "../providers/errors.ts";
import { addCosts } from "../providers/usage.ts";
import type { Bank } from "../records/bank.ts";
import { BASELINE_PREFIX, isBaselineId } from "../records/vocabulary.ts";
import { mendLastLine } from "../rounds/answer_log.ts";
import { assertUnsealed, listRawAnswerFiles, type Round } from "../rounds/round.ts";
import { shuffled } from "../stats/random.ts";
import { AnswerSheet } from "./answer_sheet.ts";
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
type SheetsOf = (model: Respondent) => AnswerSheet[];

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
  const publicSheets = readSheets({ round, bank: chosen.bank, limit: options.limit }, options);
  const privateSheets = privateSet ? readSheets({ ...privateSet, ownerOnly: true }, options) : [];
  const sheets = [...publicSheets, ...privateSheets];
  const sheetsOf: SheetsOf = (model) => sheets.filter(({ respondent }) => respondent === model);
  const toCall = models.filter(isModel).filter((model) => sheetsOf(model).some(hasWorkLeft));
  if (options.batch) assertBatchable(toCall, options);
  assertCallable(toCall, options);

  using locks = new DisposableStack();
  for (const sheet of sheets) locks.use(sheet.lock());
  for (const sheet of sheets) assertNoOpenBatch(sheet, options);
  for (const sheet of sheets) sheet.foldSlices();
  chosen.keep();
  const recordResults = recordExecution(options, chosen, publicSheets);

  for (const sheet of sheets) sheet.fillIfBaseline(options.key);
  const standing = (model: Respondent): ModelOutcome => standingOf(model.id, sheetsOf(model));
  for (const model of models) options.onEvent?.({ type: "progress", ...standing(model) });
  const called = await (options.batch ? askInBatches : askDirectly)(toCall, sheetsOf, options);
  const outcomes = models.map((model) =>
    called.find((outcome) => outcome.model === model.id) ?? standing(model)
  );
  for (const sheet of sheets) sheet.flush();
  recordResults(outcomes);
  for (const { respondent: { id: model }, unfinished: counts } of publicSheets) {
    if (Object.keys(counts).length > 0) options.onEvent?.({ type: "unfinished", model, counts });
  }
  return outcomes;
}

/** One sheet for each respondent. */
function readSheets(
  { round, bank, limit, ownerOnly = false }: NonNullable<RoundOptions["privateSet"]> & {
    ownerOnly?: boolean;
  },
  options: Settled,
): AnswerSheet[] {
  const questions = selectQuestions(bank, { ...options, limit });
  const destination = { round, bank, questions, slice: options.slice, ownerOnly };
  const run = { ...options, bankDigest: bankDigest(bank) };
  return options.models.map((model) =>
    new AnswerSheet(model, destination, options.condition, configurationOf(model, run))
  );
}

function hasWorkLeft(sheet: AnswerSheet): boolean {
  return sheet.openQuestions.length > 0 || hasOpenBatch(sheet);
}

function askDirectly(
  models: readonly ModelDefinition[],
  sheetsOf: SheetsOf,
  options: Settled,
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
  const finished = options.models.filter(isModel).filter((model) => !models.includes(model));
  return askModels({
    ...options,
    assignments,
    spentUsd: finished.flatMap(sheetsOf).reduce((sum, { costUsd }) => sum + (costUsd ?? 0), 0),
    ask: ({ item, prompt }, callModel, signal) =>
      options.condition.ask({ item, prompt }, callModel, signal),
    onAnswer: (answer, question) => question.sheet.add(question, answer),
  });
}

function askInBatches(
  models: readonly ModelDefinition[],
  sheetsOf: SheetsOf,
  options: Settled,
): Promise<ModelOutcome[]> {
  return Promise.all(models.map(async (model) => {
    // No private set goes in a batch, so a model has one sheet.
    const failure = await advanceBatch(model, sheetsOf(model)[0]!, options);
    return { ...standingOf(model.id, sheetsOf(model)), ...(failure && { failure }) };
  }));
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
    if (isBaseline(model) === isBaselineId(model.id)) continue;
    const rule = `baselines, and only they, have ids that start with "${BASELINE_PREFIX}"`;
    throw new SetupError("unsupported", `${model.id}: ${rule}`);
  }
}

function secureRandom(): number {
  return crypto.getRandomValues(new Uint32Array(1))[0]! / 2 ** 32;
}
