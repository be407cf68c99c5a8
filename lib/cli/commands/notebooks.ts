import { basename, join, resolve } from "node:path";
import { BenchmarkError, CheckError, InputError } from "../../base/errors.ts";
import { exists, listFolder, projectPath } from "../../base/files.ts";
import { executeNotebook, prepareJupyter } from "../../jupyter/environment.ts";
import {
  checkCells,
  compareOutputs,
  firstError,
  hadLessData,
  type Notebook,
  readNotebook,
  withFallbacks,
  withoutFallbacks,
  writeNotebook,
} from "../../jupyter/notebook.ts";
import { defineCommand } from "../command.ts";
import { switchFlag, textFlag } from "../flags.ts";
import { interruption } from "../interruption.ts";
import { print, progress } from "../output.ts";

const AT_ONCE = Math.min(3, navigator.hardwareConcurrency);

export default defineCommand({
  name: "notebooks",
  summary: "Executes every notebook, and checks its code and its stored outputs",
  example: "--gravar",
  flags: {
    gravar: switchFlag("Store the new outputs in the notebooks"),
    arquivo: textFlag("FILE", "Only this notebook"),
  },
  async run({ gravar, arquivo }) {
    const paths = notebookPaths(arquivo);
    using cleanup = new DisposableStack();
    const signal = interruption(cleanup);
    const scratch = Deno.makeTempDirSync({ prefix: "bncc-notebooks-" });
    cleanup.defer(() => Deno.removeSync(scratch, { recursive: true }));
    try {
      const failures = await checkCells(paths, scratch);
      const jupyter = await prepareJupyter("client", { onProgress: progress, signal });
      const queue = paths.values();
      const work = async (): Promise<void> => {
        for (const path of queue) {
          try {
            const run = await executeNotebook(jupyter, path, scratch);
            print(`${basename(path)}: ${await settle(path, run, gravar)}`);
          } catch (error) {
            if (!(error instanceof BenchmarkError)) throw error;
            failures.push(`${basename(path)}: ${error.message}`);
          }
        }
      };
      await Promise.all(Array.from({ length: AT_ONCE }, work));
      if (failures.length > 0) throw new CheckError(failures.join("\n"));
      if (gravar) progress("Next: git commit -a");
    } catch (error) {
      if (signal.aborted) return 130;
      throw error;
    }
  },
});

function notebookPaths(chosen?: string): string[] {
  if (chosen && !exists(chosen)) throw new InputError(`${chosen}: no such file`);
  if (chosen) return [resolve(chosen)];
  const folder = projectPath("notebooks");
  const names = listFolder(folder).filter((name) => name.endsWith(".ipynb"));
  if (names.length === 0) throw new InputError(`${folder} holds no notebook`);
  return names.map((name) => join(folder, name));
}

/** Stores a run's outputs, or holds the stored ones to them, and says how it went. */
async function settle(path: string, run: Notebook, shouldStore: boolean): Promise<string> {
  const error = firstError(run);
  if (error) throw new CheckError(error);
  const stored = readNotebook(path);
  if (shouldStore && hadLessData(stored, run)) {
    throw new CheckError("it lacked data that its stored outputs had, so those stay. Run: dados");
  }
  const toStore = shouldStore && await withFallbacks(run);
  if (toStore && compareOutputs(stored, toStore).status !== "same") {
    // The run's own metadata names versions, and is dropped.
    writeNotebook(path, { ...stored, cells: toStore.cells });
    return "ran; its new outputs are stored";
  }
  const freshness = compareOutputs(withoutFallbacks(stored), withoutFallbacks(run));
  if (freshness.status === "same") return "ran, and gave the stored outputs";
  if (freshness.status === "other_data") {
    return "ran on other data than the stored run, so outputs were not compared";
  }
  const fault = freshness.status === "stale"
    ? `cell ${freshness.cell} no longer gives its stored output`
    : "it has no stored outputs";
  throw new CheckError(`${fault}. Run: notebooks --gravar`);
}
