// Copies of the project's own files, for tests that damage or change them.
import { cpSync } from "node:fs";
import { projectPath } from "../base/files.ts";
import { listedRounds, ROUND_LIST } from "../published/round_list.ts";
import { type CommandResult, createWorkspace, outcomeOf, type Workspace } from "./workspace.ts";

/** Copies the rounds that ship with the project, and their list, into a workspace. */
export function copyShippedRounds(space: Workspace): void {
  for (const name of [...listedRounds(), ROUND_LIST]) {
    cpSync(projectPath(`resultados/${name}`), space.path("resultados", name), { recursive: true });
  }
}

/** A workspace that holds its own copy of the program. */
interface Checkout extends Workspace {
  /** Runs a script of that copy. */
  runOwn(script: string, ...args: string[]): Promise<CommandResult>;
}

export function copyOfCheckout(options: { realData?: boolean } = {}): Checkout {
  const space = createWorkspace(options);
  copyShippedRounds(space);
  for (const name of ["lib", "held-out-tools", "itens", ".github", "deno.json", "deno.lock"]) {
    cpSync(projectPath(name), space.path(name), { recursive: true });
  }
  // The copy has no mirror beside it.
  space.env.BNCC_ESPELHO ??= Deno.env.get("BNCC_ESPELHO") ?? projectPath("../shared/espelho");
  const runOwn = (...args: string[]): Promise<CommandResult> =>
    outcomeOf(new Deno.Command(Deno.execPath(), {
      args: ["run", "-A", "--config", space.path("deno.json"), ...args],
      cwd: space.folder,
      env: space.env,
      stdout: "piped",
      stderr: "piped",
    }).spawn());
  return { ...space, runOwn };
}
