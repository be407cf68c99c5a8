#!/usr/bin/env node
// The command that npm installs. Node runs it, so it cannot be TypeScript. It starts the packaged
// Deno in the current folder, with the flags of the task of the same name.
// @ts-check
import { spawn } from "node:child_process";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { constants } from "node:os";
import { dirname, join } from "node:path";
import process from "node:process";
import { fileURLToPath } from "node:url";

const root = fileURLToPath(new URL("../..", import.meta.url));
const config = join(root, "deno.json");

/** @returns {string[]} */
function flagsOfTask(/** @type {string} */ command) {
  /** @type {Record<string, string>} */
  const tasks = JSON.parse(readFileSync(config, "utf8")).tasks;
  const task = Object.hasOwn(tasks, command) ? tasks[command] : undefined;
  return task?.match(/(-P|--v8-flags)=\S+/g) ?? ["--allow-read"];
}

/** @returns {string} */
function denoExecutable() {
  // The binary itself, not the package's wrapper script, so that signals reach it.
  const require = createRequire(import.meta.url);
  try {
    return require(join(dirname(require.resolve("deno/package.json")), "install_api.cjs"))
      .runInstall();
  } catch (error) {
    console.error(
      "error: the command runs on Deno, an optional dependency that is missing here " +
        `(${String(error).split("\n")[0]}).\n` +
        "Install again with --include=optional. The library, bncc-benchmark/check, works without it",
    );
    process.exit(2);
  }
}

const args = process.argv.slice(2);
const main = join(root, "lib", "cli", "main.ts");
const flags = [
  "-q",
  "--no-prompt",
  "--config",
  config,
  "--frozen",
  ...flagsOfTask(args.find((arg) => arg !== "--") ?? ""),
];
const child = spawn(denoExecutable(), ["run", ...flags, main, ...args], { stdio: "inherit" });
for (const signal of /** @type {const} */ (["SIGINT", "SIGTERM"])) {
  process.on(signal, () => child.kill(signal));
}
child.on("exit", (code, signal) => {
  process.exitCode = signal ? 128 + constants.signals[signal] : code ?? 1;
});
