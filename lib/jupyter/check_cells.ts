// The kernel ignores types, and `deno check` and `deno lint` skip notebooks.
import { basename, dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { projectPath, writeAtomically } from "../base/files.ts";
import { codeOf, readNotebook } from "./notebook.ts";

/**
 * Type-checks and lints each notebook's cells as one module.
 *
 * @param scratch A folder for those modules.
 * @returns What Deno reported; nothing if all is well.
 */
export async function checkCells(paths: readonly string[], scratch: string): Promise<string[]> {
  const modules = paths.map((path) => {
    const module = join(scratch, `${basename(path)}.ts`);
    const base = pathToFileURL(`${dirname(path)}/`);
    const code = codeOf(readNotebook(path))
      .replace(/(?<=from ")\.\.?\/[^"]+/g, (relative) => new URL(relative, base).href);
    writeAtomically(module, code);
    return module;
  });
  const reports = await Array.fromAsync(["check", "lint"], async (tool) => {
    const { success, stderr } = await new Deno.Command(Deno.execPath(), {
      args: [tool, "--config", projectPath("deno.json"), ...modules],
      env: { NO_COLOR: "1" },
    }).output();
    const lines = new TextDecoder().decode(stderr).trim().split("\n");
    return success ? [] : [lines.filter((line) => !line.startsWith("Check ")).join("\n")];
  });
  return reports.flat();
}
