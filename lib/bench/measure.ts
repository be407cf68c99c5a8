// What a case is, and the ways to take one sample of it.
import { join } from "node:path";
import type { Browser, Page } from "playwright-core";
import { writeAtomically } from "../base/files.ts";
import { openFile } from "../testing/browser.ts";
import { denoArguments } from "../testing/workspace.ts";

/** Does some work once, and gives its time, size or memory. */
export type Sample = () => number | Promise<number>;

/** A target: a figure in some unit, or a ratio to a reference. */
export interface Case {
  name: string;
  /** The most that the target allows. */
  target: number;
  unit?: "ms" | "MB";
  work: Sample;
  reference?: Sample;
  /** One sample is enough: the figure hardly varies, or its work is long enough to even out. */
  once?: boolean;
}

/** The milliseconds that a job takes. */
export function timed(job: () => unknown): Sample {
  return async () => {
    const start = performance.now();
    await job();
    return performance.now() - start;
  };
}

export interface Process {
  /** Default: Deno. */
  program?: string;
  args: string[];
  /** The exit code of a run that did its work. Default: 0. */
  code?: number;
}

/** A task of `deno.json`, with its own permissions. */
export function task(name: string, ...args: string[]): Process {
  return { args: [...denoArguments(name), ...args] };
}

/** Runs a process to its end, and gives what it wrote to stderr. */
export async function run({ program = Deno.execPath(), args, code = 0 }: Process): Promise<string> {
  const ended = await new Deno.Command(program, { args, stdout: "null" }).output();
  const stderr = new TextDecoder().decode(ended.stderr);
  // A crash exits with 1, as `conferir` does when it has done its work.
  if (ended.code === code && !/^\S*error\S*: /m.test(stderr)) return stderr;
  throw new Error(`A measured process failed, with code ${ended.code}: ${stderr}`);
}

/** The milliseconds of a whole process, from start to exit. */
export function duration(process: Process): Sample {
  return timed(() => run(process));
}

/** Writes a program into a folder, and gives its path. */
export function script(folder: string, source: string): string {
  const path = join(folder, `${crypto.randomUUID()}.mjs`);
  writeAtomically(path, source);
  return path;
}

const PRINT_PEAK = `import { resourceUsage } from "node:process";
addEventListener("unload", () => console.error("peak", resourceUsage().maxRSS, "KiB"));`;

/** The peak resident megabytes of a Deno process. */
export function peakMemory(scratch: string, { args, code }: Process): Sample {
  const watched = args.toSpliced(1, 0, "--allow-sys", "--preload", script(scratch, PRINT_PEAK));
  // A process starts with its parent's peak, so a small one stands between this and the measured.
  const start = `const args = ${JSON.stringify(watched)};
    Deno.exit((await new Deno.Command(Deno.execPath(), { args }).spawn().status).code);`;
  return async () => {
    const stderr = await run({ args: ["eval", start], code });
    return Number(/peak (\d+) KiB/.exec(stderr)?.[1]) * 1024 / 1e6;
  };
}

/** What `time` gives in a page just opened. */
export function inPage(
  browser: Browser,
  path: string,
  time: (page: Page) => Promise<number>,
): Sample {
  return async () => {
    await using opened = await openFile(browser, path);
    return await time(opened.page);
  };
}

/** From the start of navigation to the first frame that has an element. */
export function untilShown(page: Page, selector: string): Promise<number> {
  return page.evaluate(async (selector) => {
    do await new Promise(requestAnimationFrame); while (!document.querySelector(selector));
    return performance.now();
  }, selector);
}

/** From a click on a control, or its new value, to the next frame, which must have a new `result`. */
export function untilAnswered(
  page: Page,
  action: { control: string; value?: string; result: string },
): Promise<number> {
  return page.evaluate(async ({ control, value, result }) => {
    const field = document.querySelector<HTMLInputElement>(control)!;
    const before = document.querySelector(result);
    const start = performance.now();
    if (value === undefined) field.click();
    else Object.assign(field, { value }).dispatchEvent(new Event("input", { bubbles: true }));
    await new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)));
    if (document.querySelector(result) === before) throw new Error(`${control} changed nothing`);
    return performance.now() - start;
  }, action);
}
