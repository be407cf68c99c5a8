import { basename, join } from "node:path";
import { CheckError } from "../base/errors.ts";
import { projectPath } from "../base/files.ts";
import type { Jupyter } from "./environment.ts";
import { type Notebook, readNotebook } from "./notebook.ts";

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
