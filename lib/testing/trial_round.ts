// What the runner's tests share: a round on the invented curriculum, and a clock that never waits.
import { join } from "node:path";
import { setImmediate } from "node:timers/promises";
import { listFolder } from "../base/files.ts";
import type { Clock } from "../base/retry.ts";
import type { AnswerKey } from "../curriculum/answer_key.ts";
import { generateBank } from "../items/generate.ts";
import { saveBank, serializeBank } from "../items/bank_file.ts";
import type { Respondent } from "../providers/baselines.ts";
import type { Target } from "../providers/target.ts";
import type { RawAnswer } from "../records/raw_answer.ts";
import {
  listRawAnswerFiles,
  openRound,
  readRawAnswers,
  type RoundFolder,
} from "../rounds/folder.ts";
import type { ModelOutcome } from "../run/events.ts";
import { type RoundOptions, runRound } from "../run/run_round.ts";
import type { ApiStandIn } from "./api_stand_in.ts";
import { inventedKey } from "./invented_curriculum.ts";

/** Sleeping moves this clock on, at once. */
export function instantClock(): Clock {
  let now = 0;
  return {
    now: () => now,
    async sleep(ms, signal) {
      const end = now + ms;
      await setImmediate();
      signal?.throwIfAborted();
      now = Math.max(now, end);
    },
  };
}

/** Generated once, since nearly every test of the runner takes them. */
let key: AnswerKey | undefined;
let smallBank: string | undefined;

/** Writes a bank of 300 items on the invented curriculum, and returns its path. */
export function writeInventedBank(folder: string, seed = 1): string {
  const path = join(folder, `banco-${seed}.json`);
  saveBank(path, generateBank(key ??= inventedKey(), { design: "v2", seed }));
  return path;
}

/** The same with 20 items, which a run reads in a fraction of the time. */
export function writeSmallBank(folder: string): string {
  const path = join(folder, "banco.json");
  const sizes = { a: 5, "b-real": 3, "falso-extensao": 2, c: 4, d: 4, especial: 0 };
  smallBank ??= serializeBank(generateBank(key ??= inventedKey(), {
    design: "v2",
    seed: 1,
    sizes: { ...sizes, "falso-profundo": 1, "falso-combinacao": 1 },
  }));
  Deno.writeTextFileSync(path, smallBank);
  return path;
}

/** All that a round's files hold, as one text. */
export function storedText({ folder }: RoundFolder): string {
  return listFolder(folder).map((name) => Deno.readTextFileSync(join(folder, name))).join("\n");
}

/** Declare it with `using`. */
export interface TrialRound extends Disposable {
  folder: string;
  round: RoundFolder;
  /** Four items, so twelve questions, for the stand-in's chat model. */
  options: RoundOptions;
  run(changes?: Partial<RoundOptions<Respondent | Target>>): Promise<ModelOutcome[]>;
  answers(): RawAnswer[];
}

export function createTrialRound(api: ApiStandIn): TrialRound {
  const folder = Deno.makeTempDirSync({ prefix: "bncc-test-" });
  const round = openRound("teste", folder);
  const options: RoundOptions = {
    round,
    key: key ??= inventedKey(),
    bank: writeSmallBank(folder),
    models: [api.model()],
    env: api.env,
    limit: 4,
    clock: instantClock(),
  };
  return {
    folder,
    round,
    options,
    run: (changes) => runRound({ ...options, ...changes }),
    answers: () => readRawAnswers(listRawAnswerFiles(round)),
    [Symbol.dispose]: () => Deno.removeSync(folder, { recursive: true }),
  };
}
