// A run of a round: what is checked before any call, who is asked how, and the manifest's record.
import { basename } from "node:path";
import { sha256 } from "../base/hash.ts";
import { counted } from "../base/text.ts";
import type { AnswerKey } from "../curriculum/answer_key.ts";
import type { BankReference } from "../items/bank_file.ts";
import { bankStamp } from "../items/identity.ts";
import { type Selection, selectQuestions } from "../items/select.ts";
import { type Baseline, isBaseline, isModel, type Respondent } from "../providers/baselines.ts";
import { readEnvironment } from "../providers/endpoint.ts";
import { entryTarget } from "../providers/entry_target.ts";
import { SetupError } from "../providers/errors.ts";
import { KEY_SHAPE, REDACTED } from "../providers/secrets.ts";
import { type JsonObject, type Profile, replyOf, type Target } from "../providers/target.ts";
import { addCosts } from "../providers/usage.ts";
import type { Execution } from "../records/manifest.ts";
import { BASELINE_PREFIX, isBaselineId } from "../records/vocabulary.ts";
import { mendLastLine } from "../rounds/answer_log.ts";
import {
  assertUnsealed,
  listRawAnswerFiles,
  type RoundFolder,
  updateManifest,
} from "../rounds/folder.ts";
import { type ChosenBank, OtherBankError, resolveBank } from "../rounds/round_bank.ts";
import { KEY_EDITIONS } from "../sources/pins.ts";
import { shuffled } from "../stats/random.ts";
import { sum } from "../stats/summary.ts";
import type { Bank } from "../tasks/all.ts";
import { AnswerSheet, idsOf } from "./answer_sheet.ts";
import { askModels, assertCallable, type CallOptions } from "./ask_models.ts";
import { assertBatchable, assertNoOpenBatch, Batches, hasOpenBatch } from "./batch.ts";
import { type Condition, NO_SOURCE } from "./condition.ts";
import { Configuration, DEFAULT_MAX_TOKENS } from "./configuration.ts";
import type { ModelOutcome } from "./events.ts";
import type { Assignment, Job } from "./model_run.ts";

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

type Settled = RoundOptions<unknown> & { condition: Condition };

/** A respondent, with its sheet in the round and then that of the private set, if there is one. */
interface Entrant<T extends Profile = Profile> {
  target: T;
  sheets: [AnswerSheet, ...AnswerSheet[]];
}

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
  const options = { ...given, condition, env };
  assertModels(models);
  assertUnsealed(round);
  for (const path of [round, privateSet?.round ?? []].flat().flatMap(listRawAnswerFiles)) {
    if (mendLastLine(path)) options.onEvent?.({ type: "mended", path });
  }

  const chosen = await bankOf(options);
  const targets = await Promise.all(
    models.map((one) => isModel(one) ? entryTarget(one, env) : one),
  );
  const ownSheet = sheetReader({ round, bank: chosen.bank, limit: options.limit }, options);
  const privateSheet = privateSet && sheetReader({ ...privateSet, ownerOnly: true }, options);
  const entrants = targets.map((target): Entrant<Baseline | Target> => (
    { target, sheets: [ownSheet(target), ...privateSheet ? [privateSheet(target)] : []] }
  ));
  const sheets = entrants.flatMap((one) => one.sheets);
  const toCall = entrants.filter((one): one is Entrant<Target> =>
    !isBaseline(one.target) && one.sheets.some(hasWorkLeft)
  );
  const isToCall = ({ id }: { id: string }): boolean =>
    toCall.some(({ target }) => target.id === id);
  if (options.batch) assertBatchable(toCall.map(({ target }) => target), options);
  assertCallable(models.filter(isModel).filter(isToCall), options);

  using locks = new DisposableStack();
  for (const sheet of sheets) locks.use(sheet.lock());
  for (const sheet of sheets) assertNoOpenBatch(sheet, options);
  for (const sheet of sheets) sheet.foldSlices();
  chosen.keep();
  warnOfUnknownEdition(chosen.key, options);
  const budgetUsd = budgetOfSlice(options);
  const recordResults = recordExecution(options, chosen, entrants.map(({ sheets }) => sheets[0]));

  for (const { target, sheets } of entrants) {
    if (isBaseline(target)) sheets.forEach((sheet) => answerByRule(target, sheet, chosen.key));
  }
  for (const one of entrants) options.onEvent?.({ type: "progress", ...standingOf(one) });
  const spentBy = (sheet: AnswerSheet): number =>
    sheet.spentElsewhereUsd() + (isToCall(sheet.configuration.target) ? 0 : sheet.costUsd ?? 0);
  const spentUsd = budgetUsd === undefined ? 0 : sum(sheets.map(spentBy));
  for (const { target, sheets } of toCall) {
    target.recall?.(sheets.flatMap(({ stored }) => [...stored.values()]));
  }
  const asking = options.batch
    ? Promise.all(toCall.map((one) => askInBatch(one, options)))
    : askModels(toCall.map(assignmentOf), { ...options, budgetUsd }, spentUsd);
  const called = await asking.finally(() => sheets.forEach((sheet) => saveWhole(sheet, options)));

  const outcomes = entrants.map((one) => {
    const invalid = sum(one.sheets.flatMap(({ unfinished }) => Object.values(unfinished)));
    const outcome = called.find(({ model }) => model === one.target.id) ?? standingOf(one);
    return invalid > 0 ? { ...outcome, invalid } : outcome;
  });
  recordResults(outcomes);
  for (const sheet of sheets) sheet.assertReadable();
  for (const { target: { id: model }, sheets: [{ unfinished: counts }] } of entrants) {
    if (Object.keys(counts).length > 0) options.onEvent?.({ type: "unfinished", model, counts });
  }
  return outcomes;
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
      throw new SetupError("unsupported", `${model.id} is given twice. Give each its own id`);
    }
    // Readers tell a baseline from a model by its id alone.
    if (isBaseline(model) === isBaselineId(model.id)) continue;
    const rule = `baselines, and only they, have ids that start with "${BASELINE_PREFIX}"`;
    throw new SetupError("unsupported", `${model.id}: ${rule}`);
  }
}

/** Opens each respondent's sheet for one set of questions. */
function sheetReader(
  { limit, ...set }: NonNullable<RoundOptions["privateSet"]> & { ownerOnly?: boolean },
  { condition, paraphrases, slice, maxTokens }: Settled,
): (target: Profile) => AnswerSheet {
  const questions = selectQuestions(set.bank, { limit, paraphrases, slice });
  const [destination, stamp] = [{ ...set, questions, slice }, bankStamp(set.bank)];
  return (target) =>
    new AnswerSheet(new Configuration(target, condition, stamp, maxTokens), destination);
}

function hasWorkLeft(sheet: AnswerSheet): boolean {
  return sheet.openQuestions.length > 0 || hasOpenBatch(sheet);
}

/** The evaluator accepts the wording of every pinned edition, and of no other. */
function warnOfUnknownEdition(key: AnswerKey, { condition, onNotice }: Settled): void {
  const served = condition.identity.dataset_versao;
  const known = [key, ...key.otherEditions ? KEY_EDITIONS : []].map(({ version }) => version);
  if (typeof served !== "string" || known.includes(served)) return;
  onNotice?.(
    `warning: the source serves ${served}, but the bank's key is ${key.version}. Where the two ` +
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

/** A baseline consults no source in any mode, and makes no call. */
function answerByRule(baseline: Baseline, sheet: AnswerSheet, key: AnswerKey): void {
  const expense = { chamadas: 1, tokens: null, custo_usd: 0 };
  for (const question of sheet.openQuestions) {
    const reply = replyOf({ text: baseline.answer(question, key), route: "baseline" });
    sheet.add(question, { reply, expense, maxTokens: Infinity, latencyMs: 0 });
  }
}

function assignmentOf({ target, sheets }: Entrant<Target>): Assignment {
  const jobs = sheets.flatMap((sheet) =>
    sheet.openQuestions.map((question): Job => ({
      ask: (callModel, signal) => sheet.configuration.condition.ask(question, callModel, signal),
      onAnswer: (answer) => sheet.add(question, answer),
      onExpense: (expense) => sheet.recordExpense({ ...idsOf(question), ...expense }),
      expense: sheet.expenseOf(question),
    }))
  );
  const secureRandom = (): number => crypto.getRandomValues(new Uint32Array(1))[0]! / 2 ** 32;
  return {
    target,
    jobs: sheets.length > 1 ? shuffled(jobs, secureRandom) : jobs,
    earlierCosts: sheets.flatMap(({ answers }) => answers.map((one) => one.custo_usd ?? null)),
  };
}

/** `assertBatchable` has passed: the target has a Batch API, and no private sheet. */
async function askInBatch(entrant: Entrant<Target>, options: CallOptions): Promise<ModelOutcome> {
  const failure = await new Batches(entrant.sheets[0], entrant.target.batch!, options).advance();
  return { ...standingOf(entrant), ...failure && { failure } };
}

function standingOf({ target, sheets }: Entrant): ModelOutcome {
  return {
    model: target.id,
    answered: sum(sheets.map(({ answers }) => answers.length)),
    total: sum(sheets.map(({ destination }) => destination.questions.length)),
    costUsd: sheets.map(({ costUsd }) => costUsd).reduce(addCosts, 0),
  };
}

/** Makes sure that the disk has every answer that the outcome will count. */
function saveWhole(sheet: AnswerSheet, { onNotice }: Settled): void {
  const restored = sheet.save();
  if (restored === 0 || sheet.destination.ownerOnly) return;
  onNotice?.(
    `${sheet.path}: another program changed it during the run. Put back ` +
      `${counted(restored, "answer")} that it had lost`,
  );
}

/**
 * Adds a run to the round's manifest before its first call, so that even a crash leaves a record.
 * Returns the function that adds the results.
 */
function recordExecution(
  options: Settled,
  { bank, reference }: ChosenBank,
  sheets: readonly AnswerSheet[],
): (outcomes: readonly ModelOutcome[]) => void {
  const { round, condition, slice } = options;
  const wordings = Math.max(...new Set(bank.itens.map(({ parafrases }) => parafrases.length)));
  const answeredBefore = sheets.map(({ answers }) => answers.length);
  const targets = sheets.map(({ configuration }) => configuration.target);
  const perguntas = selectQuestions(bank, { ...options, slice: undefined }).length;
  const execution: Execution = {
    id: crypto.randomUUID(),
    executado_em: new Date().toISOString(),
    modo: condition.mode,
    ...(condition.mechanism && { mecanismo_grounding: condition.mechanism }),
    flags: {
      itens: basename(reference),
      limite: options.limit ?? null,
      parafrases: Math.min(options.paraphrases ?? bank.parafrases_padrao ?? wordings, wordings),
      concorrencia: options.concurrency ?? null,
      max_tokens_flag: options.maxTokens ?? DEFAULT_MAX_TOKENS,
      // A spent budget, less the public cost, would give the private one.
      orcamento: options.privateSet ? null : options.budgetUsd ?? null,
      lote: options.batch ?? false,
      fatia: slice ? `${slice.index}/${slice.count}` : null,
    },
    dataset_versao: bank.dataset_versao,
    itens_versao: bank.versao,
    conjunto_privado: options.privateSet !== undefined,
    perguntas_do_banco: selectQuestions(bank, {}).length,
    modelos: targets.map(({ id, definition }) => ({ id, def: { id, ...definition }, perguntas })),
  };
  updateManifest(round, (manifest) => {
    manifest.execucoes.push(execution);
    // Answers and runs name a system prompt by its digest, so that its text is stored once.
    for (const { system } of targets) {
      if (!system) continue;
      const shown = system.replace(KEY_SHAPE, REDACTED);
      manifest.sistemas = { ...Object(manifest.sistemas), [sha256(system)]: shown };
    }
  });

  return (outcomes) =>
    updateManifest(round, ({ execucoes }) => {
      const entry = execucoes.find(({ id }) => id === execution.id);
      entry?.modelos.forEach((model, index) => {
        const sheet = sheets[index]!;
        const { failure, costUsd } = outcomes[index]!;
        // Billed calls whose questions stay open.
        const wasted = addCosts(costUsd ?? 0, -(sheet.costUsd ?? 0)) ?? 0;
        // A private item may be why a run stopped, and its cost would count as wasted.
        const stop = options.privateSet ? undefined : failure;
        model.resultado = {
          ...resultOf(sheet, answeredBefore[index] ?? 0),
          ...(stop && wasted > 0 && { custo_sem_resposta_usd: wasted }),
          ...(stop && { parada: stop.kind }),
        };
      });
    });
}

function resultOf(sheet: AnswerSheet, answeredBefore: number): JsonObject {
  const { answers, configuration: { target } } = sheet;
  const result = {
    registros: answers.length,
    chamadas_novas: answers.length - answeredBefore,
    faltam: sheet.openQuestions.length,
    custo_usd: sheet.costUsd,
    incompletas: answers.filter(({ finish_reason }) => finish_reason !== "fim").length,
  };
  // Only a target that reports its settings can say whether a temperature was among them.
  if (answers.every(({ parametros = {} }) => Object.keys(parametros).length === 0)) return result;
  const wasSent = answers.some(({ parametros }) => parametros?.temperature !== undefined);
  const ifSent = target.definition?.temperatura === "ignorada" ? "ignorada" : "enviada";
  return { ...result, temperatura: wasSent ? ifSent : "omitida" };
}
