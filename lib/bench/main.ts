// Measures the cases of the groups that are named, or of all, against their targets.
import { median } from "d3-array";
import { UnavailableError } from "../base/errors.ts";
import { formatTable } from "../tables/terminal.ts";
import { print, progress } from "../cli/output.ts";
import { GROUPS } from "./cases.ts";
import type { Case } from "./measure.ts";

const RUNS = 5;
/** A result this near its target, on either side, gets more runs: noise could have put it there. */
const NEAR = 0.15;
const RUNS_WHEN_NEAR = 21;

/** A median, or a ratio of two. The work and its reference take turns, to share any busy spell. */
async function measure({ work, reference, target, once }: Case): Promise<[number, string]> {
  const samples: { work: number; reference: number }[] = [];
  const middle = (side: "work" | "reference"): number => median(samples, (one) => one[side]) ?? NaN;
  const value = (): number => middle("work") / middle("reference");
  const runs = (): number => Math.abs(value() / target - 1) < NEAR ? RUNS_WHEN_NEAR : RUNS;
  do samples.push({ work: await work(), reference: await reference?.() ?? 1 }); while (
    !once && samples.length < runs()
  );
  const ratio = `${middle("work").toFixed(0)} / ${middle("reference").toFixed(0)}, `;
  return [value(), `${reference ? ratio : ""}median of ${samples.length}`];
}

if (!Deno.args.every((name) => Object.hasOwn(GROUPS, name))) {
  print(`Measures speed targets.\n\nUsage: deno task bench [${Object.keys(GROUPS).join(" | ")}]`);
  Deno.exit(Deno.args.includes("--help") ? 0 : 2);
}

const rows: string[][] = [];
for (const [group, cases] of Object.entries(GROUPS)) {
  if (Deno.args.length > 0 && !Deno.args.includes(group)) continue;
  const scratch = Deno.makeTempDirSync({ prefix: "bncc-bench-" });
  try {
    for await (const one of cases(scratch)) {
      progress(`Measuring ${one.name}`);
      const [value, detail] = await measure(one);
      const [measured, target] = [Number(value.toPrecision(3)), one.target]
        .map((figure) => one.unit ? `${figure} ${one.unit}` : `${figure}×`);
      rows.push([one.name, measured!, target!, value <= one.target ? "met" : "MISSED", detail]);
    }
  } catch (error) {
    if (!(error instanceof UnavailableError)) throw error;
    progress(error.message);
    rows.push([group, "", "", "NOT MEASURED", ""]);
  } finally {
    Deno.removeSync(scratch, { recursive: true });
  }
}
print(formatTable([["Benchmark", "Measured", "Target", "", ""], ...rows]));
Deno.exit(rows.every(([, , , verdict]) => verdict === "met") ? 0 : 1);
