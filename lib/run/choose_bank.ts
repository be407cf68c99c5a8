import { listFolder } from "../base/files.ts";
import type { AnswerKey } from "../curriculum/answer_key.ts";
import { bankDigest } from "../items/digest.ts";
import { DEFAULT_BANK, loadBank, NAMED_BANKS } from "../items/load_bank.ts";
import { SetupError } from "../providers/errors.ts";
import type { Bank } from "../records/bank.ts";
import { readManifest } from "../rounds/manifest.ts";
import { streamRawAnswers } from "../rounds/raw_answers.ts";
import { listRawAnswerFiles, type Round } from "../rounds/round.ts";
import { keepBankWithRound, roundBankReference } from "../rounds/round_bank.ts";
import { isBatchFile } from "./batch.ts";

/** The bank of a run. */
export interface ChosenBank {
  bank: Bank;
  /** Its name or path. */
  reference: string;
  /** Makes it the round's own, if the round has none yet. */
  keep(): void;
}

/** The bank that `requested` names, else the round's own, else the default. A round has one bank. */
export async function chooseBank(
  round: Round,
  key: AnswerKey,
  requested?: string,
): Promise<ChosenBank> {
  const own = roundBankReference(round) ?? lastNamedBank(round);
  const reference = requested ?? own ?? DEFAULT_BANK;
  const bank = await loadBank(reference, key);
  if (own === reference) return { bank, reference, keep() {} };

  if (own !== undefined && isInUse(round)) {
    const ownBank = await loadBank(own, key);
    if (bankDigest(ownBank) === bankDigest(bank)) {
      return { bank: ownBank, reference, keep() {} };
    }
    throw new SetupError(
      "other_bank",
      `${round.folder} was run on another bank (${own}), and ${reference} asks other questions. ` +
        "Leave out --itens, or use another --rodada",
    );
  }
  const [first] = streamRawAnswers(listRawAnswerFiles(round));
  const version = first?.answer.itens_versao ?? bank.versao;
  if (version !== bank.versao) {
    throw new SetupError(
      "other_bank",
      `${first?.place}: this answer is from bank ${version}, not ${bank.versao}. ` +
        "Pass that bank's file as --itens, or use another --rodada",
    );
  }
  return { bank, reference, keep: () => keepBankWithRound(round, reference) };
}

/** A run that has stored no answer yet has still said which bank it is on. */
function lastNamedBank(round: Round): string | undefined {
  const name = readManifest(round).execucoes.at(-1)?.flags?.itens;
  return name !== undefined && NAMED_BANKS.includes(name) ? name : undefined;
}

/** Whether answers are stored, or on their way. Until then, the round may change its bank. */
function isInUse(round: Round): boolean {
  return listRawAnswerFiles(round).length > 0 || listFolder(round.folder).some(isBatchFile);
}
