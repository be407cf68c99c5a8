import { cpSync } from "node:fs";
import { join } from "node:path";
import process from "node:process";
import { format } from "node:util";
import { projectPath } from "../base/files.ts";
import { writeJson } from "../base/json.ts";
import { main } from "../cli/main.ts";
import { cacheFolder, cachePath, findLocal } from "../sources/obtain.ts";
import { BANK_PINS, KEY_PINS } from "../sources/pins.ts";
import { INVENTED_VERSION, inventedLearnings } from "./invented_curriculum.ts";
import config from "../../deno.json" with { type: "json" };

/** A loopback address where nothing listens. */
export const NO_NETWORK = "http://127.0.0.1:9";

export interface CommandResult {
  code: number;
  stdout: string;
  stderr: string;
}

/** A temporary folder in which commands run as a user's would. Declare it with `using`. */
export interface Workspace extends Disposable {
  folder: string;
  /** The commands' environment, which a test may change. */
  env: Record<string, string>;
  path(...parts: string[]): string;
  /** Starts a task of `deno.json`, with that task's own permissions and piped output. */
  spawn(task: string, ...args: string[]): Deno.ChildProcess;
  /**
   * Calls a task in this process, so with every permission. It is spawned instead if it is one of
   * {@linkcode OWN_PROCESS}, reads stdin, or overlaps another.
   */
  run(task: string, ...args: string[]): Promise<CommandResult>;
}

/**
 * The tasks that `run` spawns. `mcp` serves on the real streams. The others are too slow for
 * permissions_test.ts to run again.
 */
export const OWN_PROCESS: readonly string[] = ["mcp", "dados", "reproduzir", "site"];

/** While a command has this process's folder and environment, the variables that it displaced. */
let displaced: Record<string, string> | undefined;

/** A workspace on the invented curriculum, with no mirror, or else on the pinned data. */
export function createWorkspace(options: { realData?: boolean } = {}): Workspace {
  const folder = Deno.makeTempDirSync({ prefix: "bncc-test-" });
  const path = (...parts: string[]): string => join(folder, ...parts);
  const env: Record<string, string> = { NO_COLOR: "1", BNCC_URL_BASE: NO_NETWORK };
  if (options.realData) env.BNCC_CACHE = cacheFolder();
  else {
    const key = path("gabarito.json");
    writeJson(key, { versao: INVENTED_VERSION, aprendizagens: inventedLearnings() });
    Object.assign(env, { BNCC_GABARITO: key, BNCC_ESPELHO: "", BNCC_CACHE: path("cache") });
  }
  const environment = (): Record<string, string> => ({ ...environmentWithoutKeys(), ...env });
  const spawn = (task: string, ...args: string[]): Deno.ChildProcess =>
    new Deno.Command(Deno.execPath(), {
      args: [...denoArguments(task), ...args],
      cwd: folder,
      clearEnv: true,
      env: environment(),
      stdin: "null",
      stdout: "piped",
      stderr: "piped",
    }).spawn();
  return {
    folder,
    env,
    path,
    spawn,
    run: (task, ...args) =>
      displaced || OWN_PROCESS.includes(task) || args.includes("-")
        ? outcomeOf(spawn(task, ...args))
        : callInProcess(
          () => task === "held-out" ? callHeldOut(args) : main([task, ...args]),
          folder,
          environment(),
        ),
    [Symbol.dispose]: () => Deno.removeSync(folder, { recursive: true }),
  };
}

/** Lends this process's folder, environment and output to a command, and takes them back. */
export async function callInProcess(
  command: () => Promise<number>,
  folder: string,
  env: Record<string, string>,
): Promise<CommandResult> {
  using restore = new DisposableStack();
  const replace = <T, K extends keyof T>(owner: T, name: K, value: T[K]): void => {
    restore.adopt(owner[name], (original) => void (owner[name] = original));
    owner[name] = value;
  };
  // Not `Deno.chdir`: once Playwright is loaded, `node:path` hears only of this one.
  restore.adopt(process.cwd(), (original) => process.chdir(original));
  process.chdir(folder);
  displaced = restore.adopt(Deno.env.toObject(), (original) => {
    setEnvironment(original);
    displaced = undefined;
  });
  setEnvironment(env);

  const output = { stdout: "", stderr: "" };
  replace(console, "log", (...parts) => void (output.stdout += `${format(...parts)}\n`));
  replace(console, "table", console.log);
  replace(console, "error", (...parts) => void (output.stderr += `${format(...parts)}\n`));
  replace(process.stderr, "write", (text) => Boolean(output.stderr += text));
  replace(Deno.stderr, "isTerminal", () => false);
  return { code: await command(), ...output };
}

/** The held-out tool, as if it had given up its permissions: this process needs them afterwards. */
async function callHeldOut(args: string[]): Promise<number> {
  const { main: runTool } = await import("../../held-out-tools/main.ts");
  const { querySync, revokeSync } = Deno.permissions;
  const denied = () => ({ state: "denied" });
  Object.assign(Deno.permissions, { querySync: denied, revokeSync: denied });
  try {
    return await runTool(args);
  } finally {
    Object.assign(Deno.permissions, { querySync, revokeSync });
  }
}

function setEnvironment(env: Record<string, string>): void {
  for (const name of Object.keys(Deno.env.toObject())) if (!(name in env)) Deno.env.delete(name);
  for (const [name, value] of Object.entries(env)) Deno.env.set(name, value);
}

/** Makes library calls read a workspace's answer key, as its commands do. Declare it with `using`. */
export function useWorkspaceKey(space: Workspace): Disposable {
  Deno.env.set("BNCC_GABARITO", space.path("gabarito.json"));
  return { [Symbol.dispose]: () => Deno.env.delete("BNCC_GABARITO") };
}

/** Leaves commands the key and bank v1, so that bncc.dev's rounds are not graded again. */
export function hideRawAnswers(space: Workspace): void {
  const cache = space.path("cache");
  for (const pin of [...KEY_PINS, ...BANK_PINS]) cpSync(findLocal(pin)!, cachePath(pin, { cache }));
  Object.assign(space.env, { BNCC_CACHE: cache, BNCC_ESPELHO: "" });
}

/** Makes a workspace its commands' `~`. Deno keeps its own cache, or would fill a new one there. */
export function moveHome(space: Workspace): void {
  const { stdout } = new Deno.Command(Deno.execPath(), { args: ["info", "--json"] }).outputSync();
  const { denoDir } = JSON.parse(new TextDecoder().decode(stdout));
  Object.assign(space.env, { HOME: space.folder, DENO_DIR: denoDir });
}

/** Waits for a process with piped output. */
export async function outcomeOf(child: Deno.ChildProcess): Promise<CommandResult> {
  const { code, stdout, stderr } = await child.output();
  const decoder = new TextDecoder();
  return { code, stdout: decoder.decode(stdout), stderr: decoder.decode(stderr) };
}

/** The arguments that make `deno` run a task from any folder, with no shell between. */
export function denoArguments(task: string): string[] {
  const tasks: Record<string, string> = config.tasks;
  const [, subcommand = "", ...rest] = (tasks[task] ?? "").split(" ");
  const located = rest.map((word) => word.endsWith(".ts") ? projectPath(word) : word);
  return [subcommand, "--config", projectPath("deno.json"), ...located];
}

/** A developer's own API keys must never be spent by a test. */
export function environmentWithoutKeys(): Record<string, string> {
  const variables = Object.entries(displaced ?? Deno.env.toObject());
  return Object.fromEntries(
    variables.filter(([name]) => !/KEY|TOKEN|^(OPENAI|ANTHROPIC)_/.test(name)),
  );
}
