// Runs every `*_benchmark.ts` under lib/ whose path contains the argument, if one is given.
import { globSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { UnavailableError } from "../base/errors.ts";
import { projectPath } from "../base/files.ts";
import { formatTable, print, progress } from "../cli/output.ts";
import type { Benchmark, Measurement } from "./measure.ts";

function rowOf({ name, value, limit, unit, detail }: Measurement): string[] {
  const measured = unit === "×" ? `${value.toFixed(2)}×` : `${value.toFixed(0)} ${unit}`;
  const target = unit === "×" ? `${limit}×` : `${limit} ${unit}`;
  return [name, measured, target, value <= limit ? "met" : "MISSED", detail ?? ""];
}

const [filter = ""] = Deno.args;
if (filter === "--help") {
  print("Measures every speed target.\n\nUsage: deno task bench [part of a benchmark's path]");
  print("\nExample: deno task bench pipeline");
  Deno.exit(0);
}

const library = projectPath("lib");
const rows = [["Benchmark", "Measured", "Target", "", ""]];
let allMet = true;
for (const file of globSync("**/*_benchmark.ts", { cwd: library }).sort()) {
  if (!file.includes(filter)) continue;
  progress(`Measuring ${file}`);
  const scratch = Deno.makeTempDirSync({ prefix: "bncc-bench-" });
  try {
    const module: { default: Benchmark } = await import(pathToFileURL(join(library, file)).href);
    const measurements = await module.default(scratch);
    rows.push(...measurements.map(rowOf));
    allMet &&= measurements.every(({ value, limit }) => value <= limit);
  } catch (error) {
    if (!(error instanceof UnavailableError)) throw error;
    progress(error.message);
    rows.push([file, "", "", "NOT MEASURED", ""]);
    allMet = false;
  } finally {
    Deno.removeSync(scratch, { recursive: true });
  }
}
print(formatTable(rows));
Deno.exit(allMet ? 0 : 1);
