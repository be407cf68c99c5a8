import { InputError } from "../base/errors.ts";
import { type Judged, type JudgeOptions, judgeRound } from "../run/judge.ts";
import { isBaseline } from "../providers/baselines.ts";
import { findModels, loadRegistry } from "../providers/registry.ts";
import type { RoundFolder } from "../rounds/folder.ts";
import { watchRun } from "./run_display.ts";

/** Runs a judge by its id, showing its progress, until it is done or interrupted. */
export async function askJudge(
  round: RoundFolder,
  id: string,
  registry: string | undefined,
  options: Omit<JudgeOptions, "judge">,
): Promise<Judged> {
  const [judge] = findModels([id], loadRegistry(registry));
  if (!judge || isBaseline(judge)) throw new InputError(`--juiz: ${id} is a baseline, not a model`);
  using cleanup = new DisposableStack();
  return await judgeRound(round, { ...options, judge, ...watchRun(cleanup) });
}
