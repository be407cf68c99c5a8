import { InputError } from "../lib/base/errors.ts";
import type { AnswerKey } from "../lib/curriculum/answer_key.ts";
import { loadBank } from "../lib/items/bank_file.ts";
import { isBaseline, type Respondent } from "../lib/providers/baselines.ts";
import { endpointOf, type Environment, readEnvironment } from "../lib/providers/endpoint.ts";
import {
  assertUnsealed,
  readManifest,
  type RoundFolder,
  updateManifest,
} from "../lib/rounds/folder.ts";
import { loadRoundBank, roundBankReference } from "../lib/rounds/round_bank.ts";
import type { CallOptions } from "../lib/run/ask_models.ts";
import { type Condition, NO_SOURCE } from "../lib/run/condition.ts";
import { type Estimate, estimateRound } from "../lib/run/estimate.ts";
import type { FailureKind, ModelProgress } from "../lib/run/events.ts";
import { runRound } from "../lib/run/run_round.ts";
import type { Bank } from "../lib/tasks/all.ts";
import {
  assertUsableWith,
  privateRound,
  publicBankReference,
  redacted,
  type Vault,
} from "./vault.ts";
import {
  appendToLedger,
  type Ledger,
  publicationOf,
  readLedger,
  type Recipient,
} from "./ledger.ts";
import { assertLargeEnough, privateBank } from "./private_set.ts";

/** Where a model stands, with no cost, count or message: each could reveal private items. */
export interface Standing {
  model: string;
  percent: number;
  failure?: FailureKind;
}

export interface RunOptions extends Omit<CallOptions, "onEvent"> {
  vault: Vault;
  round: RoundFolder;
  key: AnswerKey;
  models: readonly Respondent[];
  /** The public bank, such as a triaged copy. Default: the round's own, or else the vault's. */
  bank?: string;
  /** One of the models, to be tested with more power. Only a round's first run can name it. */
  suspect?: string;
  /** Wordings of each item. Default: as earlier in this round, else all. */
  paraphrases?: number;
  /** Called once the ledger has the recipients, and before any is sent anything. */
  onSending?(recipients: readonly Recipient[]): void;
  onProgress?(standing: Standing): void;
}

/** Asks a round's public items and the vault's private ones, shuffled together. It resumes. */
export async function runHeldOut(options: RunOptions): Promise<Standing[]> {
  const { vault, round, models, env = readEnvironment() } = options;
  const { reference, bank, ledger, paraphrases, suspeito } = await planRun(options);

  const modelos = models.map((model) => recipientOf(model, env));

  // Written after the runner's own checks, so that a run that never starts is in no roster.
  let isRecorded = false;
  const record = (): void => {
    if (isRecorded) return;
    appendToLedger(vault, {
      evento: "envio",
      rodada: round.name,
      parafrases: paraphrases,
      modelos,
      ...(suspeito && { suspeito }),
    });
    isRecorded = true;
    options.onSending?.(modelos);
  };
  const condition: Condition = {
    ...NO_SOURCE,
    ask(...question) {
      record();
      return NO_SOURCE.ask(...question);
    },
  };

  const earlierRuns = readManifest(round).execucoes.length;
  try {
    const outcomes = await runRound({
      ...options,
      env,
      paraphrases,
      condition,
      bank: reference,
      privateSet: { round: privateRound(vault, round), bank },
      onEvent(event) {
        if (event.type === "progress") options.onProgress?.(standingOf(event));
      },
    });
    forgetStops(round, earlierRuns, models);
    // Baselines answer without being sent anything.
    if (!isInRoster(ledger, options)) record();
    return outcomes.map((outcome) => ({ ...standingOf(outcome), failure: outcome.failure?.kind }));
  } catch (error) {
    throw redacted(error, [vault.folder, round.folder]);
  }
}

/** What each model's open questions should cost, both sides together. It sends nothing. */
export async function estimateHeldOut(options: RunOptions): Promise<Estimate[]> {
  const { reference, bank, paraphrases } = await planRun(options);
  const round = privateRound(options.vault, options.round);
  const seen = await estimateRound({ ...options, paraphrases, bank: reference });
  const unseen = await estimateRound({ ...options, paraphrases, bank, round })
    .catch((error: unknown) => Promise.reject(redacted(error, [options.vault.folder])));
  return seen.map((one, index) => {
    const other = unseen[index]!;
    return {
      ...one,
      questions: one.questions + other.questions,
      inputTokens: one.inputTokens + other.inputTokens,
      outputTokens: one.outputTokens + other.outputTokens,
      costUsd: one.costUsd === null ? null : one.costUsd + (other.costUsd ?? 0),
    };
  });
}

interface RunPlan {
  /** The public bank's name or path. */
  reference: string;
  /** The private set. */
  bank: Bank;
  ledger: Ledger;
  paraphrases: number;
  /** Set if the ledger does not have it yet. */
  suspeito?: string;
}

async function planRun(options: RunOptions): Promise<RunPlan> {
  const { vault, round, key } = options;
  assertUnsealed(round);
  assertUsableWith(vault, round);
  assertLargeEnough(vault.set);
  const own = options.bank ? undefined : roundBankReference(round);
  const reference = options.bank ?? own ?? publicBankReference(vault);
  const mirrored = own ? await loadRoundBank(round, key) : await loadBank(reference, key);
  const bank = privateBank(vault.set, key, mirrored);
  const ledger = readLedger(vault);
  assertRosterIsOpen(ledger, options);
  const paraphrases = paraphrasesOf(ledger, bank, options);
  return { reference, bank, ledger, paraphrases, suspeito: newSuspect(ledger, options) };
}

/** A suspect chosen in the light of any private answer would be accused too easily. */
function newSuspect({ sendings }: Ledger, options: RunOptions): string | undefined {
  const { round, models, suspect } = options;
  const first = sendings.find(({ rodada }) => rodada === round.name);
  if (suspect === undefined || suspect === first?.suspeito) return undefined;
  if (first) {
    throw new InputError(
      `${round.name} began with ${first.suspeito ?? "no model"} as its suspect, and one is named ` +
        "only before the run. Leave --suspeito out",
    );
  }
  if (models.some(({ id }) => id === suspect)) return suspect;
  throw new InputError(`--suspeito: ${suspect} is not in --modelos`);
}

/**
 * Removes the budget and the reason for stopping from the manifest. A spent budget minus the public
 * cost gives the private cost, and a private item may be why a run stopped.
 */
function forgetStops(round: RoundFolder, earlierRuns: number, models: readonly Respondent[]): void {
  updateManifest(round, ({ execucoes }) => {
    for (const { modo, flags, modelos } of execucoes.slice(earlierRuns)) {
      if (modo !== "seco" || modelos[0]?.id !== models[0]?.id) continue;
      if (flags) flags.orcamento = null;
      for (const { resultado } of modelos) delete resultado?.parada;
    }
  });
}

function standingOf({ model, answered, total }: ModelProgress): Standing {
  return { model, percent: Math.floor(100 * answered / total) };
}

function recipientOf(model: Respondent, env: Environment): Recipient {
  const { id } = model;
  if (isBaseline(model)) return { id, modelo: id, provedor: "baseline", endereco: null };
  const { modelo, provedor } = model;
  return { id, modelo, provedor, endereco: endpointOf(model, env).url };
}

function isInRoster({ sendings }: Ledger, { round, models }: RunOptions): boolean {
  const roster = sendings.filter(({ rodada }) => rodada === round.name)
    .flatMap(({ modelos }) => modelos.map(({ id }) => id));
  return models.every(({ id }) => roster.includes(id));
}

/** A newcomer would change the others' published results, so its answers could never be scored. */
function assertRosterIsOpen(ledger: Ledger, { round, models }: RunOptions): void {
  const published = publicationOf(ledger, round);
  if (!published || models.every(({ id }) => Object.hasOwn(published.snapshots, id))) return;
  throw new InputError(
    `The held-out result of ${round.name} is published, and its roster is closed. ` +
      "Use another --rodada",
  );
}

function paraphrasesOf({ sendings }: Ledger, bank: Bank, options: RunOptions): number {
  const { round, paraphrases: asked } = options;
  const all = Math.max(...bank.itens.map(({ parafrases }) => parafrases.length));
  const earlier = sendings.findLast(({ rodada }) => rodada === round.name)?.parafrases;
  const count = Math.min(asked ?? earlier ?? all, all);
  if (earlier === undefined || earlier === count) return count;
  throw new InputError(
    `${round.name} was started with --parafrases ${earlier}, and its models are compared on the ` +
      "same questions. Leave the flag out, or use another --rodada",
  );
}
