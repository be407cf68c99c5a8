// Runs Python, and fetches the answer key with its pip.
import { basename, join } from "node:path";
import { unzipSync } from "fflate";
import { CheckError, messageOf, UnavailableError } from "../base/errors.ts";
import { readBytes } from "../base/files.ts";
import { sha256 } from "../base/hash.ts";
import { type SourceOptions, storeInCache } from "./obtain.ts";
import type { KeyEdition } from "./pins.ts";

// Windows often has only the last two. deno.json lets commands run all three.
const NAMES = ["python3", "python", "py"];

/**
 * The command that starts Python 3 here.
 *
 * @throws {UnavailableError} If there is none.
 */
export async function findPython(): Promise<string> {
  for (const name of NAMES) {
    try {
      const { stdout } = await new Deno.Command(name, { args: ["--version"] }).output();
      if (new TextDecoder().decode(stdout).startsWith("Python 3")) return name;
    } catch {
      // Not installed under this name.
    }
  }
  throw new UnavailableError(`Python 3 was not found as ${NAMES.join(", ")}`);
}

/** Fills the cache with the answer key from its makers' Python package. None of its code runs. */
export async function cacheKeyFromPythonPackage(
  edition: KeyEdition,
  options: SourceOptions,
): Promise<void> {
  const requirement = `bncc==${edition.wheel.version}`;
  const file = `bncc-${edition.wheel.version}-py3-none-any.whl`;
  options.onProgress?.(
    `Taking answer key ${edition.version} from the Python package ${requirement}`,
  );
  const wheel = await downloadWheel(requirement, file, options.signal);
  const found = sha256(wheel);
  if (found !== edition.wheel.sha256) {
    throw new CheckError(`${file}: wrong hash: pinned ${edition.wheel.sha256}, found ${found}`);
  }
  const files = unzipSync(wheel);
  for (const pin of edition.pins) {
    storeInCache(pin, files[`bncc/dados/${basename(pin.path)}`] ?? new Uint8Array(), file, options);
  }
}

async function downloadWheel(
  requirement: string,
  file: string,
  signal?: AbortSignal,
): Promise<Uint8Array> {
  const folder = Deno.makeTempDirSync({ prefix: "bncc-wheel-" });
  const flags = ["--no-deps", "--only-binary=:all:", "--retries=1", "--timeout=15", "--quiet"];
  try {
    const { success, stderr } = await new Deno.Command(await findPython(), {
      args: ["-m", "pip", "download", ...flags, "--dest", folder, requirement],
      // `python -m` imports from its working folder, which must not be the user's.
      cwd: folder,
      signal,
    }).output();
    if (!success) throw new Error(new TextDecoder().decode(stderr).trim().split("\n").at(-1));
    return readBytes(join(folder, file));
  } catch (error) {
    signal?.throwIfAborted();
    throw new UnavailableError(`pip could not fetch ${requirement}: ${messageOf(error)}`);
  } finally {
    Deno.removeSync(folder, { recursive: true });
  }
}
