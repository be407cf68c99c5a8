// What each origin of a round gives in its own way.
import type { RoundResults } from "../aggregate/results.ts";
import type { Study } from "../aggregate/study.ts";
import { InputError } from "../base/errors.ts";
import type { AnswerKey } from "../curriculum/answer_key.ts";
import type { BankReference } from "../items/bank_file.ts";
import type { OfficialRound } from "../published/official.ts";
import type { Bank } from "../records/bank.ts";
import type { QuotedFigures } from "../records/published.ts";
import type { EvaluatorVersion } from "../records/verdict.ts";
import type { SourceOptions } from "../sources/locations.ts";
import type { AnswerAndVerdict } from "./stored_results.ts";

/** What `loadRound` takes. */
export interface LoadRoundOptions extends SourceOptions {
  /** The folder of rounds. Default: `resultados`. */
  results?: string;
  /** The bank that it was scored with, by name, file or value. Default: its own. */
  bank?: BankReference;
  /**
   * Hears that `bank` can change no figure: it has another triage, or the round is bncc.dev's.
   * Default: such a bank is refused.
   */
  onIdleBank?: (message: string) => void;
}

/** The parts of a loaded round that depend on its origin. */
export interface RoundParts {
  /** False for a quoted round until its answers are obtained, and for a lone held-out result. */
  hasAnswers: boolean;
  /** A later round only: bncc.dev's leaderboard, restated with credit and not recomputed. */
  quoted?: QuotedFigures;
  /** A local round only: the evaluator of its `julgados.jsonl`, if it is one of this project's. */
  storedEvaluator?: EvaluatorVersion;
  /** What it is shown with when none is named: the one that it has, else the latest. */
  ownEvaluator: EvaluatorVersion;
  /**
   * Its stored verdicts, ready to aggregate. Needs no outside data.
   *
   * @param evaluator Chooses among an official round's results; a local round must have used it.
   * @throws {InputError} If it has none by that evaluator.
   * @throws {CheckError} If the raw answers have changed since they were scored.
   */
  results(evaluator?: EvaluatorVersion): RoundResults;
  /**
   * Its results under any evaluator: those stored, else its raw answers scored again in memory,
   * with no judge. The parts below do the same.
   */
  resultsUnder(evaluator?: EvaluatorVersion): Promise<RoundResults>;
  /** The answer key that its bank is read with. */
  key(): Promise<AnswerKey>;
  /** The bank that it was scored with. */
  bank(): Promise<Bank>;
  /**
   * The raw answers behind `results`, each with its verdict; `undefined` if it has none, or they
   * cannot be obtained. Each pass streams the files, so a round of any size fits in memory.
   */
  answers(evaluator?: EvaluatorVersion): Promise<Iterable<AnswerAndVerdict> | undefined>;
  /**
   * Its grounding study, if models answered in more than one mode; baselines do not count, since
   * they ignore the source. bncc.dev's rounds come with bncc.dev's study.
   */
  study(evaluator?: EvaluatorVersion): Promise<Study | undefined>;
  /** An official round only: scores it again, beside the figures that bncc.dev published. */
  reproduce?(): Promise<OfficialRound>;
}

export function refuse(message: string): never {
  throw new InputError(message);
}

/** Loads once for each argument. */
export function once<T, Key = void>(load: (key: Key) => Promise<T>): (key: Key) => Promise<T> {
  const loading = new Map<Key, Promise<T>>();
  return (key) => {
    if (!loading.has(key)) loading.set(key, load(key));
    return loading.get(key)!;
  };
}
