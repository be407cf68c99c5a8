import { InputError } from "../base/errors.ts";
import { exists, readBytes, writeAtomically } from "../base/files.ts";
import type { AnswerKey } from "../curriculum/answer_key.ts";
import { bankDigest } from "../items/digest.ts";
import { loadBank, NAMED_BANKS } from "../items/load_bank.ts";
import type { Bank } from "../records/bank.ts";
import type { SourceOptions } from "../sources/locations.ts";
import { readManifest } from "./manifest.ts";
import { streamRawAnswers } from "./raw_answers.ts";
import { assertUnsealed, listRawAnswerFiles, type Round, roundFile } from "./round.ts";

/** The name or path of the bank that a round was run on; `undefined` if nothing says. */
export function roundBankReference(round: Round): string | undefined {
  const copy = roundFile(round, "bank");
  if (exists(copy)) return copy;
  const [first] = streamRawAnswers(listRawAnswerFiles(round));
  const version = readManifest(round).avaliacoes.at(-1)?.itens_versao ?? first?.answer.itens_versao;
  // v1 is v1-rc after triage, and bncc.dev scored the rounds of both with it.
  if (version === "v1-rc") return "v1";
  return version !== undefined && NAMED_BANKS.includes(version) ? version : undefined;
}

/**
 * The bank that `reference` names, else the one that the round was run on. It may differ from the
 * round's own copy in its triage alone.
 */
export async function loadRoundBank(
  round: Round,
  key: AnswerKey,
  options: SourceOptions & { reference?: string } = {},
): Promise<Bank> {
  const reference = options.reference ?? roundBankReference(round);
  if (reference === undefined) {
    throw new InputError(
      `${round.folder}: its answers name no known bank. Pass --itens v1|v2|FILE`,
    );
  }
  const bank = await loadBank(reference, key, options);
  const copy = roundFile(round, "bank");
  if (reference === copy || !exists(copy)) return bank;
  if (bankDigest(bank) === bankDigest(await loadBank(copy, key, options))) return bank;
  throw new InputError(`${reference} asks other questions than ${copy}. Leave out --itens`);
}

/** Makes a bank the round's own. A file is copied in, so the round can be checked wherever it goes. */
export function keepBankWithRound(round: Round, reference: string): void {
  assertUnsealed(round);
  const copy = roundFile(round, "bank");
  if (!NAMED_BANKS.includes(reference)) writeAtomically(copy, readBytes(reference));
  else if (exists(copy)) Deno.removeSync(copy);
}
