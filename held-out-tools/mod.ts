/**
 * The read-only side of the held-out tool: check a published comparison, rehearse one, and measure
 * how often the test errs. Whatever keeps, sends or publishes is a command: see docs/held-out.md.
 *
 * @module
 */
import { join } from "node:path";
import { UnavailableError } from "../lib/base/errors.ts";
import { findModels } from "../lib/providers/registry.ts";
import type { HeldOutReport } from "../lib/records/held_out.ts";
import { openRound } from "../lib/rounds/folder.ts";
import { loadAnswerKey } from "../lib/sources/load_key.ts";
import { publishHeldOut } from "./publish.ts";
import { runHeldOut } from "./run.ts";
import { startVault } from "./vault.ts";

export {
  type FalseAlarms,
  type Power,
  simulateFalseAlarms,
  simulatePower,
  type SimulationOptions,
  smallestDetectableGap,
} from "./simulate.ts";
export { type RecheckedHeldOut, recheckHeldOut } from "./publish.ts";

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
