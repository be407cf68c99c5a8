import { projectPath } from "../base/files.ts";

/** A speed or size target beside what was measured. */
export interface Measurement {
  name: string;
  value: number;
  /** The most that the target allows. */
  limit: number;
  unit: "×" | "ms" | "MB";
  /** The raw figures behind a ratio. */
  detail?: string;
}

/** The default export of each `*_benchmark.ts`. `scratch` is an empty folder, removed afterwards. */
export type Benchmark = (scratch: string) => Promise<Measurement[]>;

/** Median milliseconds of each job. They take turns, so that a busy spell hits all alike. */
async function medianTimes(
  jobs: readonly (() => unknown)[],
  repeats = 5,
): Promise<number[]> {
  const times = jobs.map((): number[] => []);
  for (let repeat = 0; repeat < repeats; repeat++) {
    for (const [index, job] of jobs.entries()) {
      const start = performance.now();
      await job();
      times[index]?.push(performance.now() - start);
    }
  }
  return times.map((samples) => samples.sort((a, b) => a - b)[samples.length >> 1] ?? NaN);
}

/** Times some work and its reference in one run, and gives their ratio. */
export async function measureRatio(
  name: string,
  limit: number,
  jobs: { work: () => unknown; reference: () => unknown; repeats?: number },
): Promise<Measurement> {
  const [work = NaN, reference = NaN] = await medianTimes(
    [jobs.work, jobs.reference],
    jobs.repeats,
  );
  const detail = `${work.toFixed(0)} ms / ${reference.toFixed(0)} ms`;
  return { name, value: work / reference, limit, unit: "×", detail };
}

/** Runs Deno, and returns its stderr. Any exit code but those `allowed` is an error. */
export async function runDeno(args: string[], allowed: readonly number[] = [0]): Promise<string> {
  const { code, stderr } = await new Deno.Command(Deno.execPath(), { args }).output();
  const text = new TextDecoder().decode(stderr);
  if (!allowed.includes(code)) throw new Error(text);
  return text;
}

/** Runs Deno in the same way, and returns its peak memory in MB. */
export async function peakMemory(args: string[], allowed?: readonly number[]): Promise<number> {
  const preload = ["--allow-sys", "--preload", projectPath("lib/bench/peak_memory.ts")];
  const report = await runDeno(args.toSpliced(1, 0, ...preload), allowed);
  return Number(/peak (\d+) KiB/.exec(report)?.[1]) * 1024 / 1e6;
}
