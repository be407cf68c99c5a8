// Sets Jupyter up, runs notebooks in it and starts JupyterLab. Nothing is installed into the user's
// Python or home.
import { basename, join, resolve } from "node:path";
import { CheckError, UnavailableError } from "../base/errors.ts";
import { exists, projectPath, writeAtomically } from "../base/files.ts";
import { sha256 } from "../base/hash.ts";
import { writeJson } from "../base/json.ts";
import { cacheFolder, type SourceOptions } from "../sources/obtain.ts";
import { findPython } from "../sources/python.ts";
import { type Notebook, readNotebook } from "./notebook.ts";

const CLIENT = ["jupyter_client==8.10.0", "nbformat==5.11.1"];
/** What each use needs. Every package is imported by its own name. */
const REQUIREMENTS = {
  client: CLIENT,
  lab: [...CLIENT, "jupyterlab==4.7.0", "jupyter_server==2.21.3", "ipykernel==7.4.0"],
};

type Use = keyof typeof REQUIREMENTS;

/** A Python that has Jupyter, and how to start it. */
export interface Jupyter {
  python: string;
  /** The variables that make it find the Deno kernel, and write only to the cache. */
  env: { JUPYTER_PATH: string } & Record<string, string>;
  /** A folder with none of the user's files, which Python would import if started among them. */
  cwd: string;
  signal?: AbortSignal;
}

function environmentOf(use: Use, options: SourceOptions) {
  const name = `${use}-${sha256(REQUIREMENTS[use].join()).slice(0, 8)}`;
  const venv = resolve(cacheFolder(options), "jupyter", name);
  const python = join(venv, Deno.build.os === "windows" ? "Scripts/python.exe" : "bin/python");
  // Written last, so that an installation that was cut short is made again.
  return { venv, python, receipt: join(venv, "requirements.txt") };
}

/** Whether the virtual environment for a use is in the cache already. */
export function isInstalled(use: Use, options: SourceOptions = {}): boolean {
  const { python, receipt } = environmentOf(use, options);
  return exists(receipt) && exists(python);
}

/**
 * The system's Python if it has Jupyter; else a virtual environment in the cache, made once.
 *
 * @throws {UnavailableError} If it cannot be made.
 */
export async function prepareJupyter(use: Use, options: SourceOptions = {}): Promise<Jupyter> {
  const folder = resolve(cacheFolder(options), "jupyter");
  const { venv, python, receipt } = environmentOf(use, options);
  // A kernel names its Deno and its checkout, and several of either may share the cache.
  const owner = sha256([Deno.execPath(), projectPath("")].join("\n")).slice(0, 8);
  const env = {
    JUPYTER_PATH: join(folder, `kernels-${owner}`),
    JUPYTER_DATA_DIR: join(folder, "data"),
    JUPYTER_CONFIG_DIR: join(folder, "config"),
    JUPYTER_RUNTIME_DIR: join(folder, "runtime"),
    IPYTHONDIR: join(folder, "ipython"),
    // Or Python would leave a __pycache__ among the project's files. pip compiles the packages.
    PYTHONDONTWRITEBYTECODE: "1",
  };
  const own = { python, env, cwd: folder, signal: options.signal };
  // The name is also in deno_kernel.py.
  registerKernel(own, "deno-direct", [Deno.execPath(), "jupyter", "--kernel", "--conn"]);
  if (isInstalled(use, options)) return own;

  const requirements = REQUIREMENTS[use];
  const modules = requirements.map((requirement) => requirement.split("==")[0]).join(", ");
  const system = { ...own, python: await findPython() };
  if (await faultOf(system, "-c", `import ${modules}`) === undefined) return system;
  options.onProgress?.(`Installing Jupyter into ${venv}. This happens once`);
  const fault = await faultOf(system, "-m", "venv", "--clear", venv) ??
    await faultOf(
      own,
      "-m",
      "pip",
      "install",
      "-q",
      "--disable-pip-version-check",
      ...requirements,
    );
  if (fault !== undefined) {
    throw new UnavailableError(
      `Jupyter could not be set up: ${fault}. It needs Python 3.10 or later with venv and pip, ` +
        `or a ${system.python} that has ${modules}`,
    );
  }
  writeAtomically(receipt, `${requirements.join("\n")}\n`);
  return own;
}

/** Runs Python and, if it fails, returns the last line that it said. */
async function faultOf(
  { python, ...how }: Jupyter,
  ...args: string[]
): Promise<string | undefined> {
  const env = { ...how.env, NO_COLOR: "1" };
  const { success, stdout, stderr } = await new Deno.Command(python, { ...how, env, args })
    .output();
  how.signal?.throwIfAborted();
  if (success) return undefined;
  return new TextDecoder().decode(stderr.length > 0 ? stderr : stdout).trim().split("\n").at(-1);
}

/** @param command All but the path of the connection file, which comes last. */
function registerKernel({ env }: Jupyter, name: string, command: readonly string[]): void {
  writeJson(join(env.JUPYTER_PATH, "kernels", name, "kernel.json"), {
    argv: [...command, "{connection_file}"],
    display_name: "Deno",
    language: "typescript",
  });
}

/**
 * Runs a notebook on the Deno kernel, and leaves its file alone. A cell's error is in the outputs.
 *
 * @param path Absolute.
 * @param scratch A folder for the result.
 */
export async function executeNotebook(
  jupyter: Jupyter,
  path: string,
  scratch: string,
): Promise<Notebook> {
  const target = join(scratch, basename(path));
  const fault = await faultOf(jupyter, projectPath("lib/jupyter/deno_kernel.py"), path, target);
  if (fault === undefined) return readNotebook(target);
  throw new CheckError(`Jupyter could not run it: ${fault}`);
}

const FIRST_NOTEBOOK = "notebooks/0-your-own-analysis.ipynb";

/** JupyterLab would otherwise ask the internet for news, updates and extensions. */
const NO_CALLS_HOME = [
  "--LabApp.news_url=None",
  "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
  "--LabApp.extension_manager=readonly",
];

const SETTINGS = {
  "@jupyterlab/apputils-extension:notification": { fetchNews: "false" },
  // A page of the manual opens rendered, and not in the editor.
  "@jupyterlab/docmanager-extension:plugin": { defaultViewers: { markdown: "Markdown Preview" } },
};

/**
 * Starts JupyterLab on 127.0.0.1. It serves the whole project, so that a notebook's links to the
 * manual work.
 *
 * @param args More of JupyterLab's own arguments.
 * @param options `root` is another folder to serve.
 */
export async function startLab(
  args: readonly string[],
  options: SourceOptions & { root?: string } = {},
): Promise<Deno.ChildProcess> {
  const jupyter = await prepareJupyter("lab", options);
  const { python, cwd, env, signal } = jupyter;
  registerKernel(jupyter, "deno", [python, projectPath("lib/jupyter/lab_kernel.py"), "-f"]);
  writeJson(join(cwd, "config", "labconfig", "default_setting_overrides.json"), SETTINGS);
  return new Deno.Command(python, {
    args: [
      ...["-m", "jupyterlab", "--ip=127.0.0.1", ...NO_CALLS_HOME],
      `--ServerApp.root_dir=${options.root ?? projectPath("")}`,
      `--LabApp.default_url=/lab/tree/${FIRST_NOTEBOOK}`,
      "--KernelSpecManager.allowed_kernelspecs=deno",
      "--MappingKernelManager.default_kernel_name=deno",
      ...args,
    ],
    cwd,
    env,
    signal,
  }).spawn();
}
