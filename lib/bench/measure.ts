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
export async function medianTimes(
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
