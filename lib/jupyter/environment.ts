// Sets Jupyter up and runs notebooks in it. Nothing is installed into the user's Python or home.
import { basename, join, resolve } from "node:path";
import { CheckError, messageOf, UnavailableError } from "../base/errors.ts";
import { exists, projectPath, writeAtomically } from "../base/files.ts";
import { sha256 } from "../base/hash.ts";
import { writeJson } from "../base/json.ts";
import { cacheFolder, type SourceOptions } from "../sources/locations.ts";
import { type Notebook, readNotebook } from "./notebook.ts";

const CLIENT = ["jupyter_client==8.10.0", "nbformat==5.11.1"];
/** What each use needs. Every package is imported by its own name. */
const REQUIREMENTS = {
  client: CLIENT,
  lab: [...CLIENT, "jupyterlab==4.7.0", "jupyter_server==2.21.3"],
};

const IS_WINDOWS = Deno.build.os === "windows";
const SYSTEM_PYTHON = IS_WINDOWS ? "python" : "python3";

/** A Python that has Jupyter, and the variables that make it find the Deno kernel. */
export interface Jupyter {
  python: string;
  env: Record<string, string>;
  /** Its own folder, safe to start Python in. */
  folder: string;
}

/**
 * The system's Python if it has Jupyter; else a virtual environment in the cache, made once.
 *
 * @throws {UnavailableError} If it cannot be made.
 */
export async function prepareJupyter(
  use: keyof typeof REQUIREMENTS,
  options: SourceOptions = {},
): Promise<Jupyter> {
  const folder = resolve(cacheFolder(options), "jupyter");
  writeJson(join(folder, "data", "kernels", "deno", "kernel.json"), {
    argv: [Deno.execPath(), "jupyter", "--kernel", "--conn", "{connection_file}"],
    display_name: "Deno",
    language: "typescript",
  });
  const env = {
    JUPYTER_PATH: join(folder, "data"),
    JUPYTER_DATA_DIR: join(folder, "data"),
    JUPYTER_CONFIG_DIR: join(folder, "config"),
    JUPYTER_RUNTIME_DIR: join(folder, "runtime"),
    IPYTHONDIR: join(folder, "ipython"),
  };
  const run = async (python: string, ...args: string[]): Promise<void> => {
    // Python imports from its working folder, which must not be the user's.
    const command = new Deno.Command(python, { args, cwd: folder, signal: options.signal });
    const { success, stdout, stderr } = await command.output();
    options.signal?.throwIfAborted();
    if (success) return;
    const said = new TextDecoder().decode(stderr.length > 0 ? stderr : stdout);
    throw new Error(said.trim().split("\n").at(-1));
  };

  const requirements = REQUIREMENTS[use];
  const modules = requirements.map((requirement) => requirement.split("==")[0]).join(", ");
  const venv = join(folder, `${use}-${sha256(requirements.join()).slice(0, 8)}`);
  const python = join(venv, IS_WINDOWS ? "Scripts/python.exe" : "bin/python");
  // Written last, so that an installation that was cut short is made again.
  const receipt = join(venv, "requirements.txt");
  if (exists(receipt) && exists(python)) return { python, env, folder };
  if (await run(SYSTEM_PYTHON, "-c", `import ${modules}`).then(() => true, () => false)) {
    return { python: SYSTEM_PYTHON, env, folder };
  }
  options.onProgress?.(`Installing Jupyter into ${venv}. This happens once`);
  try {
    await run(SYSTEM_PYTHON, "-m", "venv", "--clear", venv);
    await run(
      python,
      "-m",
      "pip",
      "install",
      "--quiet",
      "--disable-pip-version-check",
      ...requirements,
    );
  } catch (error) {
    options.signal?.throwIfAborted();
    throw new UnavailableError(
      `Jupyter could not be set up: ${messageOf(error)}. It needs Python 3.10 or later with venv ` +
        `and pip, or a ${SYSTEM_PYTHON} that has ${modules}`,
    );
  }
  writeAtomically(receipt, `${requirements.join("\n")}\n`);
  return { python, env, folder };
}

/**
 * Runs a notebook on the Deno kernel, and leaves its file alone. A cell's error is in the outputs.
 *
 * @param path Absolute.
 * @param scratch A folder for the result.
 */
export async function executeNotebook(
  path: string,
  { jupyter, scratch, signal }: { jupyter: Jupyter; scratch: string; signal?: AbortSignal },
): Promise<Notebook> {
  const target = join(scratch, basename(path));
  const { success, stderr } = await new Deno.Command(jupyter.python, {
    args: [projectPath("lib/jupyter/execute.py"), path, target],
    cwd: jupyter.folder,
    env: { ...jupyter.env, NO_COLOR: "1" },
    signal,
  }).output();
  signal?.throwIfAborted();
  if (success) return readNotebook(target);
  const reason = new TextDecoder().decode(stderr).trim().split("\n").at(-1);
  throw new CheckError(`Jupyter could not run it: ${reason}`);
}
