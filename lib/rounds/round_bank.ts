import { InputError } from "../base/errors.ts";
import { exists, readBytes, writeAtomically } from "../base/files.ts";
import type { AnswerKey } from "../curriculum/answer_key.ts";
import { loadBank, NAMED_BANKS } from "../items/load_bank.ts";
import type { Bank } from "../records/bank.ts";
import type { SourceOptions } from "../sources/locations.ts";
import { streamRawAnswers } from "./raw_answers.ts";
import { assertUnsealed, listRawAnswerFiles, type Round, roundFile } from "./round.ts";

/** The name or path of the bank that a round was run on; `undefined` if nothing says. */
export function roundBankReference(round: Round): string | undefined {
  const copy = roundFile(round, "bank");
  if (exists(copy)) return copy;
  const [first] = streamRawAnswers(listRawAnswerFiles(round));
  const version = first?.answer.itens_versao;
  // v1 is v1-rc after triage, and bncc.dev scored the rounds of both with it.
  if (version === "v1-rc") return "v1";
  return version !== undefined && NAMED_BANKS.includes(version) ? version : undefined;
}

/** The bank that `reference` names, else the one that the round was run on. */
export function loadRoundBank(
  round: Round,
  key: AnswerKey,
  options: SourceOptions & { reference?: string } = {},
): Promise<Bank> {
  const reference = options.reference ?? roundBankReference(round);
  if (reference !== undefined) return loadBank(reference, key, options);
  throw new InputError(`${round.folder}: its answers name no known bank. Pass --itens v1|v2|FILE`);
}

/** Copies a bank file into the round, so that the round can be checked wherever it goes. */
export function keepBankWithRound(round: Round, reference: string): void {
  assertUnsealed(round);
  if (NAMED_BANKS.includes(reference)) return;
  writeAtomically(roundFile(round, "bank"), readBytes(reference));
}
