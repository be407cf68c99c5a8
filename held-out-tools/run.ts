import { join } from "node:path";
import { InputError, UnavailableError } from "../lib/base/errors.ts";
import { exists } from "../lib/base/files.ts";
import type { AnswerKey } from "../lib/curriculum/answer_key.ts";
import { loadBank } from "../lib/items/bank_file.ts";
import { isBaseline, type Respondent } from "../lib/providers/baselines.ts";
import { endpointOf, type Environment, readEnvironment } from "../lib/providers/endpoint.ts";
import { findModels } from "../lib/providers/registry.ts";
import type { HeldOutReport } from "../lib/records/held_out.ts";
import {
  assertUnsealed,
  openRound,
  rawAnswerFile,
  type RoundFolder,
} from "../lib/rounds/folder.ts";
import { loadRoundBank, roundBankReference } from "../lib/rounds/round_bank.ts";
import type { CallOptions } from "../lib/run/ask_models.ts";
import { NO_SOURCE } from "../lib/run/condition.ts";
import { type Estimate, estimateRound } from "../lib/run/estimate.ts";
import type { FailureKind, ModelProgress } from "../lib/run/events.ts";
import { runRound } from "../lib/run/run_round.ts";
import { loadAnswerKey } from "../lib/sources/load_key.ts";
import type { Bank } from "../lib/tasks/all.ts";
import {
  appendToLedger,
  historyOf,
  readLedger,
  type Recipient,
  retirementWarning,
  type Sending,
} from "./ledger.ts";
import { assertLargeEnough, privateBank } from "./private_set.ts";
import { publishHeldOut } from "./publish.ts";
import {
  assertUsableWith,
  privateRound,
  publicBankReference,
  redacted,
  startVault,
  type Vault,
} from "./vault.ts";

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
  const { reference, hidden, paraphrases, suspeito, hasNewcomer } = await planRun(options);
  const modelos = models.map((model) => recipientOf(model, env));

  // Written after the runner's own checks, so that a run that never starts is in no roster.
  let isRecorded = false;
  const record = (): void => {
    if (isRecorded) return;
    const rodada = round.name;
    appendToLedger(vault, { evento: "envio", rodada, parafrases: paraphrases, modelos, suspeito });
    isRecorded = true;
    options.onSending?.(modelos);
  };
  try {
    const outcomes = await runRound({
      ...options,
      env,
      paraphrases,
      bank: reference,
      privateSet: hidden,
      condition: {
        ...NO_SOURCE,
        ask(...question) {
          record();
          return NO_SOURCE.ask(...question);
        },
      },
      onEvent(event) {
        if (event.type === "progress") options.onProgress?.(standingOf(event));
      },
    });
    // Baselines answer without being sent anything.
    if (hasNewcomer) record();
    return outcomes.map((outcome) => ({ ...standingOf(outcome), failure: outcome.failure?.kind }));
  } catch (error) {
    throw redacted(error, [vault.folder, round.folder]);
  }
}

/** What each model's open questions should cost, both sides together. It sends nothing. */
export async function estimateHeldOut(options: RunOptions): Promise<Estimate[]> {
  const { reference, hidden, paraphrases } = await planRun(options);
  const seen = await estimateRound({ ...options, paraphrases, bank: reference });
  const unseen = await estimateRound({ ...options, paraphrases, ...hidden })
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

/** What a user should know before any model is sent the set. */
export function warningsBeforeRun({ vault, round, models }: RunOptions): string[] {
  const ledger = readLedger(vault);
  const { recipients } = historyOf(ledger, round);
  const newcomers = models.filter((model) => !isBaseline(model) && !recipients.has(model.id));
  const warnings = newcomers.flatMap(({ id }) => {
    const earlier = ledger.sendings.find(({ modelos }) => modelos.some((one) => one.id === id));
    return [
      earlier &&
      `${id} was already asked this set in ${earlier.rodada}, and a snapshot is published once`,
      exists(rawAnswerFile(round, id, "seco")) &&
      `${id} already has public answers in this round. If the model has changed since, under ` +
        "the same name, that change will count in its gap",
    ];
  });
  return [retirementWarning(ledger), ...warnings].filter((one) => typeof one === "string");
}

/** Holds a run to what the ledger has of its round. `reference` loads the public bank. */
async function planRun(options: RunOptions) {
  const { vault, round, key, models } = options;
  assertUnsealed(round);
  assertUsableWith(vault, round);
  assertLargeEnough(vault.set);
  const own = options.bank ? undefined : roundBankReference(round);
  const reference = options.bank ?? own ?? publicBankReference(vault);
  const mirrored = own ? await loadRoundBank(round, key) : await loadBank(reference, key);
  const bank = privateBank(vault.set, key, mirrored);

  const { sendings, recipients, publication } = historyOf(readLedger(vault), round);
  // A newcomer would change the others' published results, so its answers could never be scored.
  if (publication && !models.every(({ id }) => Object.hasOwn(publication.snapshots, id))) {
    throw new InputError(
      `The held-out result of ${round.name} is published, and its roster is closed. ` +
        "Use another --rodada",
    );
  }
  return {
    reference,
    hidden: { round: privateRound(vault, round), bank },
    paraphrases: paraphrasesOf(bank, options, sendings.at(-1)),
    suspeito: newSuspect(options, sendings[0]),
    hasNewcomer: models.some(({ id }) => !recipients.has(id)),
  };
}

function paraphrasesOf(bank: Bank, { round, paraphrases }: RunOptions, last?: Sending): number {
  const all = Math.max(...bank.itens.map(({ parafrases }) => parafrases.length));
  const count = Math.min(paraphrases ?? last?.parafrases ?? all, all);
  if (!last || last.parafrases === count) return count;
  throw new InputError(
    `${round.name} was started with --parafrases ${last.parafrases}, and its models are compared ` +
      "on the same questions. Leave the flag out, or use another --rodada",
  );
}

/** A suspect chosen in the light of any private answer would be accused too easily. */
function newSuspect({ round, models, suspect }: RunOptions, first?: Sending): string | undefined {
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

function standingOf({ model, answered, total }: ModelProgress): Standing {
  return { model, percent: Math.floor(100 * answered / total) };
}

function recipientOf(model: Respondent, env: Environment): Recipient {
  const { id } = model;
  if (isBaseline(model)) return { id, modelo: id, provedor: "baseline", endereco: null };
  const { modelo, provedor } = model;
  return { id, modelo, provedor, endereco: endpointOf(model, env).url };
}

/**
 * Draws a rehearsal's set for a bank, asks it of a baseline and of the controls, and scores it. No
 * model is called, and no file is kept. `undefined` if the answer key cannot be obtained.
 */
export async function rehearse(bank: string): Promise<HeldOutReport | undefined> {
  const scratch = Deno.makeTempDirSync({ prefix: "bncc-ensaio-" });
  try {
    const key = await loadAnswerKey();
    const [folder, round] = [join(scratch, "cofre"), openRound("ensaio", scratch)];
    const vault = await startVault({ folder, key, bank, isRehearsal: true });
    await runHeldOut({ vault, round, key, models: findModels(["base-gramatica"]) });
    return await publishHeldOut({ vault, round, key });
  } catch (error) {
    if (!(error instanceof UnavailableError)) throw error;
  } finally {
    Deno.removeSync(scratch, { recursive: true });
  }
}
