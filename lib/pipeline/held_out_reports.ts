import { exists } from "../base/files.ts";
import { readJson } from "../base/json.ts";
import { type HeldOutReport, HeldOutReportSchema } from "../records/held_out.ts";
import { listRounds, type Round, roundFile } from "../rounds/round.ts";

/** A round's `held-out.json`, if it has one. A field outside the allowlist is an error. */
export function readHeldOut(round: Round): HeldOutReport | undefined {
  const path = roundFile(round, "heldOut");
  return exists(path) ? readJson(HeldOutReportSchema, path) : undefined;
}

/** Every `held-out.json` under a folder of rounds, by the round's name. */
export function listHeldOutReports(results?: string): HeldOutReport[] {
  return listRounds(results).flatMap((round) => readHeldOut(round) ?? []);
}
