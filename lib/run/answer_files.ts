import { basename } from "node:path";
import { InputError } from "../base/errors.ts";
import { exists } from "../base/files.ts";
import { parsedIfJson, readJsonLines } from "../base/json.ts";
import { type RawAnswer, RawAnswerSchema } from "../records/raw_answer.ts";
import { answerName, type Mode } from "../records/vocabulary.ts";
import {
  type AnswerLog,
  assertUnlocked,
  LockedError,
  openAnswerLog,
} from "../rounds/answer_log.ts";
import {
  listRawAnswerFiles,
  type PlacedAnswer,
  rawAnswerFile,
  type RoundFolder,
} from "../rounds/folder.ts";
import type { RunSlice } from "../items/select.ts";

const SLICE_MARK = /\.fatia-\d+-de-(\d+)(?=\.jsonl?$)/;

/** Into how many slices the run that wrote a file was split, if it was. */
export function slicesOf(path: string): number | undefined {
  return Number(SLICE_MARK.exec(path)?.[1]) || undefined;
}

/** The path that a slice's file would have in a whole run. */
export function unsliced(path: string): string {
  return path.replace(SLICE_MARK, "");
}

/** The files that hold one model's answers in one mode: the main one, and those of slices. */
export class AnswerFiles {
  /** The file that this run appends to. */
  readonly path: string;
  /** Every answer that was there, once each. */
  readonly stored: PlacedAnswer[];
  readonly #main: string;
  readonly #sizes = new Map<string, number>();

  constructor(readonly round: RoundFolder, model: string, mode: Mode, readonly slice?: RunSlice) {
    this.#main = rawAnswerFile(round, model, mode);
    const suffix = slice ? `.fatia-${slice.index}-de-${slice.count}.jsonl` : ".jsonl";
    this.path = this.#main.replace(/\.jsonl$/, suffix);
    this.stored = this.#read();
  }

  /** Takes this run's file, unless another run could be asking the same questions. */
  lock(options: { ownerOnly: boolean }): AnswerLog {
    using guard = new DisposableStack();
    const log = guard.use(openAnswerLog(this.path, options));
    for (const path of this.#list()) {
      if (path !== this.path) assertUnlocked(path);
      // A run that ended since the files were read has made that reading stale.
      const size = path === this.path ? log.initialSize : Deno.statSync(path).size;
      if (size !== (this.#sizes.get(path) ?? 0)) throw new LockedError(path);
    }
    guard.move();
    return log;
  }

  /** Moves the slices' answers into the main file. If this is cut short, the next run finishes it. */
  foldSlices(log: AnswerLog): void {
    const slices = [...this.#sizes.keys()].filter((path) => path !== this.#main);
    if (this.slice || slices.length === 0) return;
    for (const { answer, place } of this.stored) {
      if (!place.startsWith(`${this.#main}:`)) log.append(answer);
    }
    log.flush();
    for (const path of slices) if (exists(path)) Deno.removeSync(path);
  }

  /** The names of the answers that the files hold now. A damaged line holds none. */
  namesOnDisk(): Set<string> {
    const lines = this.#list().flatMap((path) => Deno.readTextFileSync(path).split("\n"));
    const answers = lines.flatMap((line) =>
      RawAnswerSchema.safeParse(parsedIfJson(line.trim())).data ?? []
    );
    return new Set(answers.map(answerName));
  }

  /** Refuses a damaged or repeated line, for the run that has locked the files. */
  assertReadable(): void {
    this.#read({ isHolder: true });
  }

  /** The main file first. Other slices of the same split are left out: they share no question. */
  #list(): string[] {
    const main = basename(this.#main);
    const paths = listRawAnswerFiles(this.round)
      .filter((path) => unsliced(basename(path)) === main)
      .filter((path) => path === this.path || !this.slice || slicesOf(path) !== this.slice.count);
    return paths.sort((a, b) => a.length - b.length);
  }

  #read({ isHolder } = { isHolder: false }): PlacedAnswer[] {
    const answers = new Map<string, PlacedAnswer>();
    for (const path of this.#list()) {
      if (!isHolder) assertUnlocked(path);
      this.#sizes.set(path, Deno.statSync(path).size);
      for (const { record: answer, line } of readJsonLines(RawAnswerSchema, path)) {
        const place = `${path}:${line}`;
        const earlier = answers.get(answerName(answer));
        if (!earlier) answers.set(answerName(answer), { answer, place });
        else if (earlier.place.startsWith(`${path}:`) || !isCopy(earlier.answer, answer)) {
          throw new InputError(
            `${place}: ${answerName(answer)} is already at ${earlier.place}. Keep one of the two`,
          );
        }
      }
    }
    return [...answers.values()];
  }
}

function isCopy(a: RawAnswer, b: RawAnswer): boolean {
  return JSON.stringify(a) === JSON.stringify(b);
}
