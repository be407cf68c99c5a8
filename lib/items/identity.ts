// What makes two banks the same one, and which name a bank may go by.
import { sha256 } from "../base/hash.ts";
import { type AnswerKey, keyOfBank } from "../curriculum/answer_key.ts";
import type { BankIdentity } from "../records/bank.ts";
import type { Bank } from "../tasks/all.ts";

/** The banks that never change, by name. */
export const RELEASED_BANKS: ReadonlyMap<string, BankIdentity> = new Map([
  ["v1", {
    perguntas_sha256: "eb5d7b17b97521540f3344b89ac3077662560a748c848e7d1f59196b8896caef",
    triagem_sha256: "f91ea8e319468bef5e4d1c606c1478be65724a1329dc8a70219adfc1d56e0a42",
    gabarito_sha256: "b453dfbb2101cbf50e3e05583638cdcc4c9ec913384c53b9c8c944163c92c080",
  }],
  ["v2", {
    perguntas_sha256: "7ef67b5e1ad53f60b05e61f8ae87ff4cee1cf0887c6b0f0901917a61ce624e8a",
    triagem_sha256: "4f53cda18c2baa0c0354bb5f9a3ecbe5ed12ab4d8e11ba873c2f11161202b945",
    gabarito_sha256: "b453dfbb2101cbf50e3e05583638cdcc4c9ec913384c53b9c8c944163c92c080",
  }],
  ["v3", {
    perguntas_sha256: "9d7636a441925750af7463a4721c5ebd2b67cb0fc429059915b3bcbd69fe2ccc",
    triagem_sha256: "4f53cda18c2baa0c0354bb5f9a3ecbe5ed12ab4d8e11ba873c2f11161202b945",
    gabarito_sha256: "92389f053918b1f26270de9399fbb02d2e1ad911e22881a1d4bbcc01582ea2ac",
  }],
]);

/** SHA-256 of what a bank asks: its ids and prompts. Triage, notes and the name do not count. */
export function bankDigest(bank: Pick<Bank, "itens">): string {
  return sha256(JSON.stringify(bank.itens.map(({ id, parafrases }) => [id, parafrases])));
}

/** What a run stores with each answer, as `configuracao.banco`, to say which bank it asked. */
export function bankStamp(bank: Bank): string {
  return bankDigest(bank).slice(0, 16);
}

/** The digests of a bank's questions, of its false codes' categories, and of its key. */
export function bankIdentity(bank: Bank, key: AnswerKey): BankIdentity {
  const categories = bank.itens.flatMap(({ id, verificacao_antivexame: triage }) =>
    triage?.categoria ? [[id, triage.categoria]] : []
  );
  return {
    perguntas_sha256: bankDigest(bank),
    triagem_sha256: sha256(JSON.stringify(categories)),
    gabarito_sha256: keyOfBank(bank, key).digest,
  };
}

/** A name made of the questions' digest. */
export function digestName(origin: "gerado" | "editado", digest: string): string {
  return `${origin}-${digest.slice(0, 12)}`;
}

/** A release candidate asks the same as its release: bncc.dev's v1 is v1-rc after triage. */
export function releaseOf(name: string): string {
  return name.toLowerCase().replace(/-rc$/, "");
}

/**
 * The name for questions with this digest. A released bank's name, or one made from a digest,
 * becomes `editado-…` if the questions are not the ones that it stands for. A user's name is kept.
 */
export function nameForDigest(name: string, digest: string): string {
  const release = releaseOf(name);
  const promised = RELEASED_BANKS.get(release)?.perguntas_sha256 ??
    /^(?:gerado|editado)-([0-9a-f]{12})$/.exec(release)?.[1];
  return digest.startsWith(promised ?? "") ? name : digestName("editado", digest);
}

/** A bank renamed by {@linkcode nameForDigest}, with its former name in `editado_de`. */
export function renamedIfEdited(bank: Bank): Bank {
  const versao = nameForDigest(bank.versao, bankDigest(bank));
  return versao === bank.versao ? bank : { ...bank, versao, editado_de: bank.versao };
}

/** Whether a record's `itens_versao` can mean this bank. Records may be older than a renaming. */
export function isNameOfBank(name: string, bank: Bank): boolean {
  const isName = (own?: string): boolean => own !== undefined && releaseOf(own) === releaseOf(name);
  return isName(bank.versao) || isName(bank.editado_de) || isName(renamedIfEdited(bank).versao);
}
