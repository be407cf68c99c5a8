import { basename, dirname, join } from "node:path";
import { CheckError } from "../base/errors.ts";
import type { Jupyter } from "./environment.ts";
import { type Notebook, readNotebook } from "./notebook.ts";

/** `jupyter execute` would record when each cell ran, and so change the file on every run. */
const EXECUTE = `
import sys, nbclient, nbformat
source, folder, target = sys.argv[1:]
notebook = nbformat.read(source, as_version=4)
nbclient.NotebookClient(
    notebook, kernel_name="deno", timeout=600, startup_timeout=120, record_timing=False,
    allow_errors=True, resources={"metadata": {"path": folder}},
).execute()
nbformat.write(notebook, target)
`;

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
    args: ["-c", EXECUTE, path, dirname(path), target],
    cwd: jupyter.folder,
    env: { ...jupyter.env, NO_COLOR: "1" },
    signal,
  }).output();
  signal?.throwIfAborted();
  if (success) return readNotebook(target);
  const reason = new TextDecoder().decode(stderr).trim().split("\n").at(-1);
  throw new CheckError(`Jupyter could not run it: ${reason}`);
}
