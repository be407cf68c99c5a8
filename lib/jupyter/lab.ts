// Starts JupyterLab on the project's notebooks.
import { join } from "node:path";
import { projectPath } from "../base/files.ts";
import { writeJson } from "../base/json.ts";
import type { SourceOptions } from "../sources/locations.ts";
import { prepareJupyter, registerKernel } from "./environment.ts";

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
  const { python, folder, env } = await prepareJupyter("lab", options);
  registerKernel(folder, "deno", [python, projectPath("lib/jupyter/lab_kernel.py"), "-f"]);
  writeJson(join(folder, "config", "labconfig", "default_setting_overrides.json"), SETTINGS);
  return new Deno.Command(python, {
    args: [
      ...["-m", "jupyterlab", "--ip=127.0.0.1", ...NO_CALLS_HOME],
      `--ServerApp.root_dir=${options.root ?? projectPath("")}`,
      `--LabApp.default_url=/lab/tree/${FIRST_NOTEBOOK}`,
      "--KernelSpecManager.allowed_kernelspecs=deno",
      "--MappingKernelManager.default_kernel_name=deno",
      ...args,
    ],
    cwd: folder,
    env,
    signal: options.signal,
  }).spawn();
}
