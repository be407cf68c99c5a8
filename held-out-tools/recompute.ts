import { type AnswerKey, type HeldOutReport, loadAnswerKey, type Round } from "bncc-benchmark";
import { compareSides } from "./compare.ts";
import { openVault } from "./vault.ts";

/**
 * A round's `held-out.json`, worked out again from the raw answers of both sides. It writes
 * nothing, so the round may be sealed. It runs with the caller's permissions: for a real vault,
 * prefer `held-out verificar`, which has no network.
 *
 * @param vault The vault's folder, such as `resultados/local-2026-12/ensaio`.
 * @param key Default: the one in use.
 */
export async function recomputeHeldOut(
  vault: string,
  round: Round,
  key?: AnswerKey,
): Promise<HeldOutReport> {
  key ??= await loadAnswerKey();
  return (await compareSides({ vault: openVault(vault), round, key })).report;
}
