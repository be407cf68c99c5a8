import { projectPath } from "../base/files.ts";

/** A speed or size target beside what was measured. */
export interface Measurement {
  name: string;
  value: number;
  /** The most that the target allows. */
  limit: number;
  unit: "×" | "µs" | "ms" | "MB";
  /** The raw figures behind a ratio. */
  detail?: string;
}

export function median(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1] ?? NaN;
}

/** The ratio of two median times. The jobs take turns, so that a busy spell hits both alike. */
export async function measureRatio(
  name: string,
  limit: number,
  jobs: { work: () => unknown; reference: () => unknown; repeats?: number },
): Promise<Measurement> {
  const times = { work: [] as number[], reference: [] as number[] };
  for (let repeat = 0; repeat < (jobs.repeats ?? 5); repeat++) {
    for (const job of ["work", "reference"] as const) {
      const start = performance.now();
      await jobs[job]();
      times[job].push(performance.now() - start);
    }
  }
  const [work, reference] = [median(times.work), median(times.reference)];
  const detail = `${work.toFixed(0)} ms / ${reference.toFixed(0)} ms`;
  return { name, value: work / reference, limit, unit: "×", detail };
}

/** Runs Deno, and returns its stderr. Any exit code but those `allowed` is an error. */
export async function runDeno(args: string[], allowed: readonly number[] = [0]): Promise<string> {
  const { code, stderr } = await new Deno.Command(Deno.execPath(), { args, stdout: "null" })
    .output();
  const text = new TextDecoder().decode(stderr);
  if (!allowed.includes(code)) throw new Error(text);
  return text;
}

/** Runs Deno in the same way, and returns its peak memory in MB. */
export async function peakMemory(args: string[], allowed?: readonly number[]): Promise<number> {
  const preload = ["--allow-sys", "--preload", projectPath("lib/bench/peak_memory.ts")];
  // A process starts with its parent's peak, so a small one stands between this and the measured.
  const start = `const args = ${JSON.stringify(args.toSpliced(1, 0, ...preload))};
    Deno.exit((await new Deno.Command(Deno.execPath(), { args }).spawn().status).code);`;
  const report = await runDeno(["eval", start], allowed);
  return Number(/peak (\d+) KiB/.exec(report)?.[1]) * 1024 / 1e6;
}
