// A product that is a command: the prompt on stdin, and the answer on stdout.
import type { Buffer } from "node:buffer";
import { existsSync } from "node:fs";
import { basename } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { messageOf } from "../base/errors.ts";
import { sha256OfFile } from "../base/hash.ts";
import { startChild } from "./child.ts";
import type { ModelDefinition } from "./definition.ts";
import type { Environment } from "./endpoint.ts";
import { ProviderError } from "./errors.ts";
import type { Product } from "./function_target.ts";
import { readAll, textOf } from "./guard.ts";
import { blurred, digestOf, withoutValues } from "./secrets.ts";
import type { JsonObject } from "./target.ts";

/** Starts the name of a field of an identity that holds a file's digest. */
export const FILE_FIELD = "arquivo.";

/** Fewer than a network call gets, since a command tends to fail the same way each time. */
const COMMAND_TRIES = 3;
const STDERR_CHARACTERS = 300;
/** Shorter values of variables are mostly words such as `true`, which an error needs. */
const SHORTEST_VARIABLE = 6;

export function commandProduct(
  { comando = [], envKey }: ModelDefinition,
  env: Environment,
  key = "",
): Product {
  const program = basename(comando[0] ?? "");
  // As in `--prompt=a.txt` or `sh -c "python3 bot.py"`.
  const words = [...new Set(comando.flatMap((word) => [word, word.replace(/^[\w-]+=/, "")]))];
  const files = [...new Set(words.flatMap((word) => isFile(word) ? word : word.split(/\s+/)))]
    .filter(isFile);
  // It inherits the process's variables, and may read `.env` by itself.
  const variables = [...Object.values(Deno.env.toObject()), ...Object.values(env)]
    .flatMap((value = "") => value.length >= SHORTEST_VARIABLE ? value : []);
  // A traceback needs its paths.
  const given = [...new Set([...words.slice(1), ...variables])]
    .filter((one) => !one.startsWith("--") && !existsSync(one));
  return {
    given,
    identity: {
      programa: program,
      // Arguments hold local paths, and a round's files must hold nothing that could be run.
      comando_sha256: digestOf(comando),
      ...digestsOf(files),
    },
    async answer(prompt, { system, signal }) {
      const added = {
        // On Windows, Python would use the code page for its pipes.
        PYTHONIOENCODING: "utf-8",
        ...envKey && { [envKey]: key },
        BNCC_SISTEMA: system ?? "",
      };
      const { status, stdout, stderr } = await run(comando, added, prompt, signal);
      if (status.success) {
        // A program made for terminals may colour its output even in a pipe.
        const text = stripVTControlCharacters(textOf(stdout));
        return { text: text.replaceAll("\r\n", "\n").trimEnd() };
      }
      // Secrets go first, as the cut could leave half of one.
      const said = withoutValues(stderr.toString(), [key, ...given]).trim().slice(
        -STDERR_CHARACTERS,
      );
      const exit = `${program} exited with ${status.signal ?? status.code}`;
      const failure = new ProviderError("transient", said ? `${exit}: ${said}` : exit);
      throw Object.assign(failure, { tries: COMMAND_TRIES });
    },
  };
}

function isFile(word: string): boolean {
  return existsSync(word) && Deno.statSync(word).isFile;
}

/** Files are named without their folders, so two of one name share a digest. */
function digestsOf(files: readonly string[]): JsonObject {
  return Object.fromEntries(
    Map.groupBy(files, (path) => basename(path)).entries().map(([name, paths]) => [
      FILE_FIELD + name,
      blurred(paths.map((path) => sha256OfFile(path).slice(0, 16)).join()),
    ]),
  );
}

async function run(
  command: readonly string[],
  env: Record<string, string>,
  input: string,
  signal: AbortSignal,
): Promise<{ status: Deno.CommandStatus; stdout: Buffer; stderr: Buffer }> {
  let child;
  try {
    child = startChild(command, { env, stderr: "piped" });
  } catch (error) {
    const hint = command[0]?.includes(" ") ? '. Give each word apart: ["python3", "bot.py"]' : "";
    throw new ProviderError("no_model", `Cannot start the command: ${messageOf(error)}${hint}`);
  }
  const { process, end } = child;
  signal.addEventListener("abort", end);
  try {
    const [status, stdout, stderr] = await Promise.all([
      // Whatever it left running would keep the pipes open.
      process.status.finally(end),
      readAll(process.stdout),
      readAll(process.stderr),
      // A command may answer without reading.
      new Blob([input]).stream().pipeTo(process.stdin).catch(() => {}),
    ]);
    return { status, stdout, stderr };
  } finally {
    await end();
  }
}
