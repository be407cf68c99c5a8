// Which bank a round uses. Banks share their item ids, so a wrong guess would go unseen.
import { InputError } from "../base/errors.ts";
import { exists, listFolder, writeAtomically } from "../base/files.ts";
import { type AnswerKey, keyOfBank } from "../curriculum/answer_key.ts";
import {
  type BankReference,
  DEFAULT_BANK,
  loadBank,
  NAMED_BANKS,
  placeOf,
  readBank,
  serializeBank,
} from "../items/bank_file.ts";
import { bankDigest, bankStamp, isNameOfBank, releaseOf } from "../items/identity.ts";
import { loadAnswerKey } from "../sources/load_key.ts";
import type { SourceOptions } from "../sources/obtain.ts";
import type { Bank } from "../tasks/all.ts";
import {
  assertUnsealed,
  isBatchFile,
  lastEvaluation,
  listRawAnswerFiles,
  type PlacedAnswer,
  readManifest,
  roundFile,
  type RoundFolder,
  streamRawAnswers,
} from "./folder.ts";

/** The bank given does not ask what the round's answers were asked. */
export class OtherBankError extends InputError {}

/** Which bank is wanted for a round, and what for. */
export interface BankChoice extends SourceOptions {
  /** Default: the round's own. */
  reference?: BankReference;
  /**
   * Set to add answers, rather than to score them. A round in use then keeps its own triage, and
   * one with no bank takes that of its last run or, if it is new, the default.
   */
  toAnswer?: boolean;
}

/** A round's bank. */
export interface ChosenBank {
  bank: Bank;
  /** The edition of the key that it was drawn from. */
  key: AnswerKey;
  /** Its name or path. */
  reference: string;
  /** Makes it the round's own. Any but a named bank is copied in, so the round can be moved. */
  keep(): void;
}

/**
 * The bank that `reference` gives, else the round's own. The two may differ in their triage alone.
 *
 * @throws {OtherBankError} If the round was asked other questions.
 */
export async function resolveBank(
  round: RoundFolder,
  key: AnswerKey,
  choice: BankChoice = {},
): Promise<ChosenBank> {
  const { toAnswer } = choice;
  const own = roundBankReference(round) ?? (toAnswer ? bankOfLastRun(round) : undefined);
  const given = choice.reference ?? own ?? (toAnswer && !isInUse(round) ? DEFAULT_BANK : undefined);
  if (given === undefined) {
    throw new InputError(
      `${round.folder}: its answers name no known bank. Pass --itens ${NAMED_BANKS.join("|")}|FILE`,
    );
  }
  const reference = typeof given === "string" ? given : roundFile(round, "bank");
  const asItIs = (bank: Bank) => ({ bank, key: keyOfBank(bank, key), reference, keep() {} });
  if (given === own) return asItIs(await ownBank(round, own, key, choice));

  let bank = await loadBank(given, key, choice);
  // Only a copy of the bank binds a scoring: a recorded name may be an earlier scoring's mistake.
  const isBound = toAnswer ? isInUse(round) : own === roundFile(round, "bank");
  if (own !== undefined && isBound) {
    const current = await ownBank(round, own, key, choice);
    if (bankDigest(current) === bankDigest(bank)) {
      if (toAnswer) return asItIs(current);
      if (bank.editado_de === current.versao) bank = { ...bank, versao: current.versao };
    } else if (!wasAsked(round, bank)) {
      throw new OtherBankError(
        `${placeOf(given)} asks other questions than ${own}, the bank of round ${round.name}. ` +
          "Leave out --itens, or use another --rodada",
      );
    }
  } else if (toAnswer) assertAnswersName(round, bank);
  else if (own === undefined) bank = asScoredBefore(round, bank);
  return { ...asItIs(bank), keep: () => keepBank(round, reference, bank) };
}

/** The bank with which to score a round, under the answer key in use. */
export async function bankToScore(
  round: RoundFolder,
  options: SourceOptions & { bank?: BankReference },
): Promise<ChosenBank> {
  const key = await loadAnswerKey(options);
  return await resolveBank(round, key, { ...options, reference: options.bank });
}

/** The bank alone: see {@linkcode resolveBank}. */
export async function loadRoundBank(
  round: RoundFolder,
  key: AnswerKey,
  options: SourceOptions & { reference?: BankReference } = {},
): Promise<Bank> {
  return (await resolveBank(round, key, options)).bank;
}

/** The name or path of the bank that a round was run on; `undefined` if nothing says. */
export function roundBankReference(round: RoundFolder): string | undefined {
  const copy = roundFile(round, "bank");
  if (exists(copy)) return copy;
  // bncc.dev scored the rounds of a release candidate with its release.
  const name = releaseOf(recordedName(round) ?? "");
  return isNamed(name) ? name : undefined;
}

function keepBank(round: RoundFolder, reference: string, bank: Bank): void {
  assertUnsealed(round);
  const copy = roundFile(round, "bank");
  if (!isNamed(reference)) writeAtomically(copy, serializeBank(bank));
  else if (exists(copy)) Deno.removeSync(copy);
}

/** An edited copy is not renamed if the round's records use its name, since a seal covers them. */
async function ownBank(
  round: RoundFolder,
  reference: string,
  key: AnswerKey,
  options: SourceOptions,
): Promise<Bank> {
  const bank = await readBank(reference, key, options);
  const isSettled = isNamed(reference) || bank.versao === recordedName(round);
  return isSettled ? bank : await loadBank(reference, key, options);
}

/** Likewise, an edited bank keeps its name in a round that was scored with no digest recorded. */
function asScoredBefore(round: RoundFolder, bank: Bank): Bank {
  const { itens_versao: versao, banco } = lastEvaluation(round) ?? {};
  return versao && versao === bank.editado_de && !banco ? { ...bank, versao } : bank;
}

/**
 * Whether every answer was run on this bank. If so it may replace the round's copy, which was then
 * edited, or left by a scoring with the wrong file.
 */
function wasAsked(round: RoundFolder, bank: Bank): boolean {
  const answers = streamRawAnswers(listRawAnswerFiles(round));
  const asked = new Set(answers.map(({ answer }) => answer.configuracao?.banco));
  return asked.size === 1 && asked.has(bankStamp(bank));
}

function assertAnswersName(round: RoundFolder, bank: Bank): void {
  const first = firstAnswer(round);
  const name = first?.answer.itens_versao;
  if (name === undefined || isNameOfBank(name, bank)) return;
  throw new OtherBankError(
    `${first?.place}: this answer is from bank ${name}, not ${bank.versao}. ` +
      "Pass that bank's file as --itens, or use another --rodada",
  );
}

function recordedName(round: RoundFolder): string | undefined {
  return lastEvaluation(round)?.itens_versao ?? firstAnswer(round)?.answer.itens_versao;
}

function firstAnswer(round: RoundFolder): PlacedAnswer | undefined {
  const [first] = streamRawAnswers(listRawAnswerFiles(round));
  return first;
}

/** A run that has stored no answer yet has still said which bank it is on. */
export function bankOfLastRun(round: RoundFolder): string | undefined {
  const name = readManifest(round).execucoes.at(-1)?.flags?.itens;
  return isNamed(name) ? name : undefined;
}

/** Whether answers are stored, or on their way. Until then, the round may change its bank. */
function isInUse(round: RoundFolder): boolean {
  return listRawAnswerFiles(round).length > 0 || listFolder(round.folder).some(isBatchFile);
}

function isNamed(reference: BankReference | undefined): boolean {
  return NAMED_BANKS.some((name) => name === reference);
}
