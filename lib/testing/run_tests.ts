// `deno test` on every core. Not with `--parallel`, whose threads share one folder and environment.
import { availableParallelism } from "node:os";
import { stripVTControlCharacters } from "node:util";

/** Many more than cores, since some take far longer than others. */
const SHARDS = 24;

// The examples in doc comments are a job apart, or each shard would search every file for them.
const waiting = [
  ...Array.from({ length: SHARDS }, (_, index) => [`--shard=${index + 1}/${SHARDS}`]),
  ["--doc", "--ignore=**/*_test.ts"],
];
const failures: string[] = [];
const totals = { passed: 0, failed: 0, ignored: 0 };

async function runJob(flags: string[]): Promise<void> {
  const args = ["test", "-A", "--no-check", "--permit-no-files", ...flags, ...Deno.args];
  const { success, stdout, stderr } = await new Deno.Command(Deno.execPath(), { args }).output();
  const text = [stdout, stderr].map((bytes) => new TextDecoder().decode(bytes)).join("");
  const [summary = ""] = stripVTControlCharacters(text).match(/^(ok|FAILED) \|.*/m) ?? [];
  for (const name of ["passed", "failed", "ignored"] as const) {
    totals[name] += Number(summary.match(`(\\d+) ${name}`)?.[1] ?? 0);
  }
  const hasRun = text.includes("running ");
  const [steps = "", ...errors] = text.split(/^(?=.* ERRORS \S*$)/m);
  if (hasRun) console.log("%s", steps.trimEnd());
  if (!success) failures.push(errors.join("") || text);
}

await Promise.all(Array.from({ length: availableParallelism() }, async () => {
  for (let flags; (flags = waiting.shift());) await runJob(flags);
}));

// Last, where they are seen. A wrong path fails every shard in the same words.
for (const text of new Set(failures)) console.log("%s", text);
const isOk = failures.length === 0 && totals.passed + totals.ignored > 0;
const counts = Object.entries(totals).map(([name, count]) => `${count} ${name}`);
console.log(`\nIn all: ${[isOk ? "ok" : "FAILED", ...counts].join(" | ")}`);
Deno.exitCode = isOk ? 0 : 1;
