// `deno test` on every core. Not with `--parallel`, whose threads share one folder and environment.
import { globSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { stripVTControlCharacters } from "node:util";
import config from "../../deno.json" with { type: "json" };

/** One more than the cores, since a test often waits. */
const AT_ONCE = availableParallelism() + 1;

const paths = Deno.args.length > 0 ? Deno.args : config.test.include;
const isTest = (file: string): boolean => file.endsWith("_test.ts");
const files = paths.flatMap((path) => {
  const own = Deno.statSync(path).isDirectory ? globSync(`${path}/**/*.ts`).sort() : [path];
  if (own.some((file) => isTest(file) || Deno.readTextFileSync(file).includes("```ts"))) return own;
  throw new Error(`${path} has no test and no example`);
}).filter(isTest);

// Deno loads and compiles the library anew for each test file, which takes a third of the time. So
// a job is one module that imports several, after vitest.ts and its guards.
const scratch = Deno.makeTempDirSync({ prefix: "bncc-tests-" });
const waiting = Array.from(Map.groupBy(files, (_, at) => at % (3 * AT_ONCE)), ([job, own]) => {
  const module = join(scratch, `job_${job}.js`);
  const imports = ["vitest", ...own.map((file) => pathToFileURL(file))];
  Deno.writeTextFileSync(module, imports.map((name) => `import "${name}";`).join("\n"));
  return [module];
});
waiting.push(["--doc", "--permit-no-files", "--ignore=**/*_test.ts", ...paths]);

const failures: string[] = [];
const totals = { passed: 0, failed: 0, ignored: 0 };

async function runJob(job: string[]): Promise<void> {
  const args = ["test", "-A", "--no-check", "--config", "deno.json", ...job];
  const { success, stdout, stderr } = await new Deno.Command(Deno.execPath(), { args }).output();
  const text = [stdout, stderr].map((bytes) => new TextDecoder().decode(bytes)).join("");
  const [summary = ""] = stripVTControlCharacters(text).match(/^(ok|FAILED) \|.*/m) ?? [];
  for (const name of ["passed", "failed", "ignored"] as const) {
    totals[name] += Number(summary.match(`(\\d+) ${name}`)?.[1] ?? 0);
  }
  const [steps = "", ...errors] = text.split(/^(?=.* ERRORS \S*$)/m);
  if (text.includes("running ")) console.log("%s", steps.trimEnd());
  if (!success || !summary) failures.push(errors.join("") || text);
}

await Promise.all(Array.from({ length: AT_ONCE }, async () => {
  for (let job; (job = waiting.shift());) await runJob(job);
}));
Deno.removeSync(scratch, { recursive: true });

// Last, where they are seen.
for (const text of failures) console.log("%s", text);
const isOk = failures.length === 0 && totals.passed + totals.ignored > 0;
const counts = Object.entries(totals).map(([name, count]) => `${count} ${name}`);
console.log(`\nIn all: ${[isOk ? "ok" : "FAILED", ...counts].join(" | ")}`);
Deno.exitCode = isOk ? 0 : 1;
