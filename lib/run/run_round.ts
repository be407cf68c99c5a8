import { counted } from "../base/text.ts";
import type { AnswerKey } from "../curriculum/answer_key.ts";
import type { BankReference } from "../items/bank_file.ts";
import { bankStamp } from "../items/identity.ts";
import { baselineTarget, isBaseline, isModel, type Respondent } from "../providers/baselines.ts";
import { type Environment, readEnvironment } from "../providers/endpoint.ts";
import { entryTarget } from "../providers/entry_target.ts";
import { SetupError } from "../providers/errors.ts";
import type { Target } from "../providers/target.ts";
import { addCosts } from "../providers/usage.ts";
import { BASELINE_PREFIX, isBaselineId } from "../records/vocabulary.ts";
import { mendLastLine } from "../rounds/answer_log.ts";
import { assertUnsealed, listRawAnswerFiles, type RoundFolder } from "../rounds/folder.ts";
import { type ChosenBank, OtherBankError, resolveBank } from "../rounds/round_bank.ts";
import { shuffled } from "../stats/random.ts";
import { sum } from "../stats/summary.ts";
import { AnswerSheet } from "./answer_sheet.ts";
import { askModels, assertCallable, type CallOptions } from "./ask_models.ts";
import { advanceBatch, assertBatchable } from "./batch.ts";
import { assertNoOpenBatch, hasOpenBatch } from "./batch_state.ts";
import { type Condition, NO_SOURCE } from "./condition.ts";
import { configurationOf } from "./configuration.ts";
import type { ModelOutcome } from "./events.ts";
import { recordExecution } from "./execution.ts";
import { type Selection, selectQuestions } from "../items/select.ts";
import type { Bank } from "../tasks/all.ts";

/** What {@linkcode runRound} takes. */
export interface RoundOptions<Model = Respondent> extends CallOptions, Selection {
  round: RoundFolder;
  key: AnswerKey;
  /** Entries of the registry, baselines, and targets such as those of `functionTarget`. */
  models: readonly Model[];
  /** A name, a file or a bank. Default: the round's own; `v3` for a new round. */
  bank?: BankReference;
  /** Told what the user should know, such as a bank that is downloaded or a file that was repaired. */
  onNotice?(message: string): void;
  /** Default: no source. The caller closes it. */
  condition?: Condition;
  /** Uses the Batch APIs: each run collects what is ready and submits what is missing. */
  batch?: boolean;
  /**
   * Items that must not be published. They are shuffled in with the round's, so that a provider
   * cannot tell the two apart, and their answers go to owner-only files in a folder of their own.
   * The round records nothing about them.
   */
  privateSet?: { round: RoundFolder; bank: Bank; limit?: number };
}

type Settled = RoundOptions<unknown> & { condition: Condition; env: Environment };
type SheetsOf = (target: Target) => AnswerSheet[];

/** How a baseline is asked in every mode: it consults no source, and sees the item. */
const WITH_ITEM: Condition = {
  ...NO_SOURCE,
  ask: async ({ item, prompt }, callModel) => ({
    reply: await callModel([{ role: "user", text: prompt }], [], { item }),
  }),
};

/**
 * Asks its targets whatever a round still lacks, appending each answer as it arrives.
 * Calling it again resumes. A model is done when its outcome has no `failure`.
 *
 * @throws {SetupError} Before any call, if keys are missing or the round was run another way.
 *
 * @example
 * ```ts
 * import { expect } from "vitest";
 * import { functionTarget, loadAnswerKey, openRound, runRound } from "bncc-benchmark";
 *
 * const folder = Deno.makeTempDirSync();
 * const [round, key] = [openRound("teste", folder), await loadAnswerKey()];
 * const models = [functionTarget("meu-bot", () => "Sim.")];
 * const outcomes = await runRound({ round, key, bank: "v2", models, limit: 4 });
 * expect(outcomes).toMatchObject([{ model: "meu-bot", answered: 12, total: 12 }]);
 * Deno.removeSync(folder, { recursive: true });
 * ```
 */
export async function runRound(given: RoundOptions<Respondent | Target>): Promise<ModelOutcome[]> {
  const { round, models, privateSet, condition = NO_SOURCE, env = readEnvironment() } = given;
  const options: Settled = { ...given, condition, env };
  assertModels(models);
  assertUnsealed(round);
  for (const path of [round, privateSet?.round ?? []].flat().flatMap(listRawAnswerFiles)) {
    if (mendLastLine(path)) options.onEvent?.({ type: "mended", path });
  }

  const chosen = await bankOf(options);
  const targets = await Promise.all(
    models.map((model) => targetOf(model, { env, key: chosen.key })),
  );
  const publicSheets = readSheets(
    targets,
    { round, bank: chosen.bank, limit: options.limit },
    options,
  );
  const privateSheets = privateSet
    ? readSheets(targets, { ...privateSet, ownerOnly: true }, options)
    : [];
  const sheets = [...publicSheets, ...privateSheets];
  const sheetsOf: SheetsOf = (target) => sheets.filter((sheet) => sheet.target === target);
  const baselines = targets.filter(({ id }) => isBaselineId(id));
  const toCall = targets.filter((one) =>
    !baselines.includes(one) && sheetsOf(one).some(hasWorkLeft)
  );
  if (options.batch) assertBatchable(toCall, options);
  assertCallable(models.filter(({ id }) => toCall.some((target) => target.id === id)), options);

  using locks = new DisposableStack();
  for (const sheet of sheets) locks.use(sheet.lock());
  for (const sheet of sheets) assertNoOpenBatch(sheet, options);
  for (const sheet of sheets) sheet.foldSlices();
  chosen.keep();
  warnOfOtherEdition(chosen.key, options);
  const budgetUsd = budgetOfSlice(options);
  const recordResults = recordExecution(options, chosen, publicSheets);

  const called = await askDirectly(baselines, sheetsOf, {
    env,
    condition: WITH_ITEM,
    concurrency: 1,
  });
  const standing = (target: Target): ModelOutcome => standingOf(target.id, sheetsOf(target));
  for (const target of targets) options.onEvent?.({ type: "progress", ...standing(target) });
  const spentUsd = sum(
    sheets.map((sheet) => toCall.includes(sheet.target) ? 0 : sheet.costUsd ?? 0),
  );
  const ask: typeof askDirectly = options.batch ? askInBatches : askDirectly;
  try {
    called.push(...await ask(toCall, sheetsOf, { ...options, budgetUsd, spentUsd }));
  } finally {
    for (const sheet of sheets) saveWhole(sheet, options);
  }
  const outcomes = targets.map((target) => {
    const invalid = sum(sheetsOf(target).flatMap(({ unfinished }) => Object.values(unfinished)));
    const outcome = called.find(({ model }) => model === target.id) ?? standing(target);
    return invalid > 0 ? { ...outcome, invalid } : outcome;
  });
  recordResults(outcomes);
  for (const sheet of sheets) sheet.assertReadable();
  for (const { target: { id: model }, unfinished: counts } of publicSheets) {
    if (Object.keys(counts).length > 0) options.onEvent?.({ type: "unfinished", model, counts });
  }
  return outcomes;
}

function warnOfOtherEdition({ version }: AnswerKey, { condition, onNotice }: Settled): void {
  const served = condition.identity.dataset_versao;
  if (typeof served !== "string" || served === version) return;
  onNotice?.(
    `warning: the source serves ${served}, but the bank's key is ${version}. Where the two ` +
      "differ, a faithful copy of the source may be scored as wrong",
  );
}

/** Slices cannot see each other's spending from other machines, so each takes an equal part. */
function budgetOfSlice({ budgetUsd, slice, onNotice }: Settled): number | undefined {
  if (budgetUsd === undefined || !slice || slice.count === 1) return budgetUsd;
  const share = Number((budgetUsd / slice.count).toPrecision(9));
  onNotice?.(`The ${slice.count} slices share the budget: this one may spend US$ ${share}`);
  return share;
}

/** Makes sure that the disk has every answer that the outcome will count. */
function saveWhole(sheet: AnswerSheet, { onNotice }: Settled): void {
  const restored = sheet.restore();
  sheet.flush();
  if (restored === 0 || sheet.destination.ownerOnly) return;
  onNotice?.(
    `${sheet.files.path}: another program changed it during the run. Put back ` +
      `${counted(restored, "answer")} that it had lost`,
  );
}

/** The bank of a run. */
export async function bankOf(
  options: Omit<RoundOptions<unknown>, "condition">,
): Promise<ChosenBank> {
  const { round, key, bank: reference, onNotice: onProgress } = options;
  try {
    return await resolveBank(round, key, { reference, toAnswer: true, onProgress });
  } catch (error) {
    throw error instanceof OtherBankError ? new SetupError("other_bank", error.message) : error;
  }
}

/** Whatever a round takes as a model, as a target. */
export async function targetOf(
  model: Respondent | Target,
  { env, key }: { env: Environment; key: AnswerKey },
): Promise<Target> {
  if (isBaseline(model)) return baselineTarget(model, key);
  return isModel(model) ? await entryTarget(model, env) : model;
}

/** One sheet for each target. */
function readSheets(
  targets: readonly Target[],
  { round, bank, limit, ownerOnly = false }: NonNullable<RoundOptions["privateSet"]> & {
    ownerOnly?: boolean;
  },
  options: Settled,
): AnswerSheet[] {
  const questions = selectQuestions(bank, { ...options, limit });
  const destination = { round, bank, questions, slice: options.slice, ownerOnly };
  const run = { ...options, bankStamp: bankStamp(bank) };
  return targets.map((target) =>
    new AnswerSheet(target, destination, options.condition, configurationOf(target, run))
  );
}

function hasWorkLeft(sheet: AnswerSheet): boolean {
  return sheet.openQuestions.length > 0 || hasOpenBatch(sheet);
}

function askDirectly(
  targets: readonly Target[],
  sheetsOf: SheetsOf,
  options: CallOptions & Pick<Settled, "condition" | "privateSet"> & { spentUsd?: number },
): Promise<ModelOutcome[]> {
  const assignments = targets.map((model) => {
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
    onExpense: (expense, { sheet, item, paraphrase }) =>
      sheet.recordExpense(item.id, paraphrase, expense),
    expenseOf: (question) => question.sheet.expenseOf(question),
  });
}

function askInBatches(
  targets: readonly Target[],
  sheetsOf: SheetsOf,
  options: CallOptions & { condition: Condition },
): Promise<ModelOutcome[]> {
  return Promise.all(targets.map(async (target) => {
    // `assertBatchable` has passed: the target has a Batch API, and one sheet, as none is private.
    const failure = await advanceBatch(sheetsOf(target)[0]!, target.batch!, options);
    return { ...standingOf(target.id, sheetsOf(target)), ...(failure && { failure }) };
  }));
}

function standingOf(model: string, sheets: readonly AnswerSheet[]): ModelOutcome {
  return {
    model,
    answered: sum(sheets.map(({ answers }) => answers.length)),
    total: sum(sheets.map(({ destination }) => destination.questions.length)),
    costUsd: sheets.map(({ costUsd }) => costUsd).reduce(addCosts, 0),
  };
}

/** Notebooks check no types, and an id or a bare function is easily passed for a model. */
function assertModels(models: readonly (Respondent | Target)[]): void {
  for (const [index, model] of models.entries()) {
    if (typeof model?.id !== "string" || ("complete" in model && !model.identity)) {
      throw new SetupError(
        "unknown_model",
        `models[${index}] is neither a model nor a target with an id and an identity. ` +
          "Pass ids through findModels, and a function through functionTarget",
      );
    }
    if (models.findIndex(({ id }) => id === model.id) < index) {
      throw new SetupError(
        "unsupported",
        `${model.id} is given twice. Each model needs its own id`,
      );
    }
    // Readers tell a baseline from a model by its id alone.
    if (isBaseline(model) === isBaselineId(model.id)) continue;
    const rule = `baselines, and only they, have ids that start with "${BASELINE_PREFIX}"`;
    throw new SetupError("unsupported", `${model.id}: ${rule}`);
  }
}

function secureRandom(): number {
  return crypto.getRandomValues(new Uint32Array(1))[0]! / 2 ** 32;
}
