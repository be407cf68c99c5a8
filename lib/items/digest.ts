import { sha256 } from "../base/hash.ts";
import type { Bank } from "../records/bank.ts";

/** SHA-256 of what a bank asks: its ids and prompts. Triage, notes and the name do not count. */
export function bankDigest(bank: Pick<Bank, "itens">): string {
  return sha256(JSON.stringify(bank.itens.map(({ id, parafrases }) => [id, parafrases])));
}
