import { join } from "node:path";
import { UnavailableError } from "../lib/base/errors.ts";
import { findModels, loadRegistry } from "../lib/providers/registry.ts";
import type { HeldOutReport } from "../lib/records/held_out.ts";
import { openRound } from "../lib/rounds/folder.ts";
import { loadAnswerKey } from "../lib/sources/load_key.ts";
import { publishHeldOut } from "./publish.ts";
import { runHeldOut } from "./run.ts";
import { startVault } from "./vault.ts";

/**
 * Draws a rehearsal's set for a bank, asks it of a baseline and of the controls, and scores it. No
 * model is called, and no file is kept. `undefined` if the answer key cannot be obtained.
 */
export async function rehearse(bank: string): Promise<HeldOutReport | undefined> {
  const scratch = Deno.makeTempDirSync({ prefix: "bncc-ensaio-" });
  try {
    const key = await loadAnswerKey();
    const vault = await startVault({
      folder: join(scratch, "cofre"),
      key,
      bank,
      isRehearsal: true,
    });
    const round = openRound("ensaio", join(scratch, "resultados"));
    await runHeldOut({ vault, round, key, models: findModels(["base-gramatica"], loadRegistry()) });
    return await publishHeldOut({ vault, round, key });
  } catch (error) {
    if (!(error instanceof UnavailableError)) throw error;
  } finally {
    Deno.removeSync(scratch, { recursive: true });
  }
}
