// Runs the benchmarks that are named, or all of them.
import { UnavailableError } from "../base/errors.ts";
import { formatTable, print, progress } from "../cli/output.ts";
import { measureChecker } from "./checker.ts";
import { measureGuard, measureLogs } from "./guard.ts";
import { measureLinearity } from "./linearity.ts";
import type { Measurement } from "./measure.ts";
import { measureReport } from "./report.ts";
import { measureRunner } from "./runner.ts";
import { measureScoring } from "./scoring.ts";

/** Each is given an empty folder, which is removed afterwards. */
const BENCHMARKS = new Map<string, (scratch: string) => Promise<Measurement[]>>([
  ["checker", measureChecker],
  ["guard", measureGuard],
  ["linearity", measureLinearity],
  ["logs", measureLogs],
  ["report", measureReport],
  ["runner", measureRunner],
  ["scoring", measureScoring],
]);

function rowOf({ name, value, limit, unit, detail }: Measurement): string[] {
  const measured = unit === "×" ? `${value.toFixed(2)}×` : `${value.toFixed(0)} ${unit}`;
  const target = unit === "×" ? `${limit}×` : `${limit} ${unit}`;
  return [name, measured, target, value <= limit ? "met" : "MISSED", detail ?? ""];
}

if (!Deno.args.every((name) => BENCHMARKS.has(name))) {
  print(
    `Measures speed targets.\n\nUsage: deno task bench [${[...BENCHMARKS.keys()].join(" | ")}]`,
  );
  Deno.exit(Deno.args.includes("--help") ? 0 : 2);
}

const rows = [["Benchmark", "Measured", "Target", "", ""]];
let allMet = true;
for (const [name, measure] of BENCHMARKS) {
  if (Deno.args.length > 0 && !Deno.args.includes(name)) continue;
  progress(`Measuring ${name}`);
  const scratch = Deno.makeTempDirSync({ prefix: "bncc-bench-" });
  try {
    const measurements = await measure(scratch);
    rows.push(...measurements.map(rowOf));
    allMet &&= measurements.every(({ value, limit }) => value <= limit);
  } catch (error) {
    if (!(error instanceof UnavailableError)) throw error;
    progress(error.message);
    rows.push([name, "", "", "NOT MEASURED", ""]);
    allMet = false;
  } finally {
    Deno.removeSync(scratch, { recursive: true });
  }
}
print(formatTable(rows));
Deno.exit(allMet ? 0 : 1);
