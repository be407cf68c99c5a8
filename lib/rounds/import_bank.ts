// Which bank a file of answers belongs to. Banks share item ids, so a wrong guess would go unseen.
import { InputError } from "../base/errors.ts";
import type { AnswerKey } from "../curriculum/answer_key.ts";
import { bankDigest } from "../items/digest.ts";
import { DEFAULT_BANK, loadBank, NAMED_BANKS } from "../items/load_bank.ts";
import type { Bank } from "../records/bank.ts";
import type { SourceOptions } from "../sources/locations.ts";
import type { AnswerRow } from "./import_rows.ts";
import { streamRawAnswers } from "./raw_answers.ts";
import { listRawAnswerFiles, type Round } from "./round.ts";
import { roundBankReference } from "./round_bank.ts";

/** The bank chosen, else the round's, else the one that the rows name, else the default. */
export async function bankOfImport(
  round: Round,
  rows: readonly AnswerRow[],
  key: AnswerKey,
  options: SourceOptions & { bank?: string },
): Promise<{ bank: Bank; reference: string }> {
  const named = rows.map(({ cells }) => cells.itens_versao?.toLowerCase()).find(Boolean);
  const reference = options.bank ?? roundBankReference(round) ??
    NAMED_BANKS.find((name) => name === named) ?? DEFAULT_BANK;
  const bank = await loadBank(reference, key, options);
  const stray = rows.find(({ cells }) => !isVersionOf(bank, cells.itens_versao));
  if (stray) {
    throw new InputError(
      `${stray.place}: itens_versao is ${stray.cells.itens_versao}, but the bank in use is ` +
        `${bank.versao}. Pass the file's bank as --itens, in a round of its own`,
    );
  }
  return { bank, reference };
}

/** Refuses a bank that asks anything other than what the round's answers were asked. */
export async function assertBankOfRound(
  round: Round,
  bank: Bank,
  key: AnswerKey,
  options: SourceOptions,
): Promise<void> {
  const reference = roundBankReference(round);
  const own = reference === undefined ? undefined : await loadBank(reference, key, options);
  const [first] = streamRawAnswers(listRawAnswerFiles(round));
  const version = own?.versao ?? first?.answer.itens_versao;
  if (own ? bankDigest(own) === bankDigest(bank) : isVersionOf(bank, version)) return;
  throw new InputError(
    `${round.folder} uses bank ${version}, whose questions are not those of the bank given ` +
      `(${bank.versao}). Choose another --rodada`,
  );
}

/** A release candidate, such as v1-rc, asks the same as its release. */
function isVersionOf(bank: Bank, version: string = bank.versao): boolean {
  const release = (name: string): string => name.toLowerCase().replace(/-rc$/, "");
  return release(version) === release(bank.versao);
}
