// A round of any origin. Every figure, row and page is read from it.
import { buildLeaderboard, type Leaderboard } from "../aggregate/leaderboard.ts";
import { falseCodePolicyOf } from "../aggregate/measures.ts";
import type { RoundResults } from "../aggregate/results.ts";
import {
  type AnswerRow,
  answerRows,
  type CitationRow,
  citationRows,
  type GradedAnswer,
  type RowSource,
} from "../aggregate/rows.ts";
import { computeStudy, exclusionWarnings, type Study, studyAnswerOf } from "../aggregate/study.ts";
import { UnavailableError } from "../base/errors.ts";
import { remembering } from "../base/text.ts";
import type { AnswerKey } from "../curriculum/answer_key.ts";
import { creditedStudy, quotedStudy } from "../published/figures.ts";
import type { QuotedRound } from "../published/quoted.ts";
import { type Notice, noticesOf, PUBLISHED_STUDY, UNSCORED_HELD_OUT } from "../published/rounds.ts";
import type { HeldOutReport } from "../records/held_out.ts";
import type { IncompleteModel } from "../records/manifest.ts";
import type { PublishedFigures } from "../records/published.ts";
import { assertEvaluator, type EvaluatorVersion, OUR_EVALUATOR } from "../records/verdict.ts";
import { entrantName } from "../records/vocabulary.ts";
import { sum } from "../stats/summary.ts";
import type { Bank } from "../tasks/all.ts";
import {
  assertRoundExists,
  openRound,
  originOf,
  type PlacedAnswer,
  type RoundFolder,
  type RoundOrigin,
  streamRawAnswers,
} from "./folder.ts";
import { gradeAnswers, gradeWithoutHolding, resultsOf } from "./grading.ts";
import { assertFiguresIntact, asShown, isNotAmong, readHeldOut, readSeal } from "./seal.ts";
import {
  type LoadRoundOptions,
  localSource,
  publishedSource,
  type RoundSource,
} from "./sources.ts";

/**
 * Loads a round: one of your own, or one of bncc.dev's, whose names work from any folder.
 *
 * @throws {InputError} If there is no such round, or its bank is not known.
 * @throws {CheckError} If it is sealed, and a file has changed since.
 *
 * @example
 * ```ts
 * import { expect } from "vitest";
 * import { loadRound } from "bncc-benchmark";
 *
 * const round = await loadRound("oficial-seca-2026-08");
 * expect(round.leaderboard("2").modelos[0]?.nota).toBeCloseTo(86.4, 1);
 * ```
 */
export async function loadRound(
  round: string | RoundFolder,
  options: LoadRoundOptions = {},
): Promise<Round> {
  const place = typeof round === "string" ? openRound(round, options.results) : round;
  assertRoundExists(place);
  assertFiguresIntact(place);
  const origin = originOf(place);
  const source = await (origin === "local" ? localSource : publishedSource)(place, options);
  return new Round(place, origin, source);
}

/**
 * Today's reading of a round's raw answers. Each is graded once for each evaluator, when first
 * needed, and nothing is written. A method that is given no evaluator takes {@linkcode evaluator}.
 */
export class Round implements RoundFolder {
  readonly name: string;
  readonly folder: string;
  /** This project's, unless the round's user scored it with bncc.dev's. */
  readonly evaluator: EvaluatorVersion;
  /** False for a lone held-out result, and for a quoted round until its answers are obtained. */
  readonly hasResults: boolean;
  /** Whether its raw answers are at hand. If not, its results are stored verdicts, with no text. */
  readonly hasAnswers: boolean;
  /** An official round's figures, as bncc.dev published them. */
  readonly published?: PublishedFigures;
  /** A quoted round's leaderboard, by bncc.dev's own LLM-judged evaluator. */
  readonly quoted?: QuotedRound;
  /** bncc.dev's errata and warnings, or a seal's, to be shown with its figures. */
  readonly notices: Notice[];
  readonly #source: RoundSource;
  /** The models that count in no figure. */
  readonly #leftOut: readonly IncompleteModel[];

  /** Use {@linkcode loadRound}. */
  constructor({ name, folder }: RoundFolder, readonly origin: RoundOrigin, source: RoundSource) {
    this.name = name;
    this.folder = folder;
    this.evaluator = source.evaluator ?? OUR_EVALUATOR;
    this.hasResults = source.hasResults;
    this.hasAnswers = source.raw !== undefined;
    this.published = source.published;
    this.quoted = source.quoted;
    const seal = origin === "local" ? readSeal(this) : undefined;
    if (origin !== "local") this.notices = noticesOf(name);
    else this.notices = seal?.sem_held_out ? [UNSCORED_HELD_OUT] : [];
    this.#leftOut = seal?.incompletos ?? [];
    this.#source = source;
  }

  /** Its published held-out result, if it has one. */
  get heldOut(): HeldOutReport | undefined {
    return readHeldOut(this);
  }

  /** Whether its folder holds today's verdicts by this evaluator, on its answers as they are now. */
  isStored(evaluator: EvaluatorVersion = this.evaluator): boolean {
    return this.#source.isStored?.(evaluator) ?? false;
  }

  /** The edition of the answer key that its bank was drawn from. Needs `hasAnswers`. */
  key(): AnswerKey {
    return this.#raw().key;
  }

  /** Its questions. Needs `hasAnswers`. */
  bank(): Bank {
    return this.#raw().bank;
  }

  /** Each answer with its item and its verdict, as often as wanted. Needs `hasAnswers`. */
  answers(evaluator: EvaluatorVersion = this.evaluator): Iterable<GradedAnswer> {
    return this.#answers(evaluator);
  }

  /** Its verdicts without their texts: what every figure is computed from. */
  results(evaluator: EvaluatorVersion = this.evaluator): RoundResults {
    return this.#results(evaluator);
  }

  /** Each model's Nota, invention rate and other figures. */
  leaderboard(evaluator: EvaluatorVersion = this.evaluator): Leaderboard {
    return this.#leaderboard(evaluator);
  }

  /** A row for each answer. */
  rows(evaluator?: EvaluatorVersion): AnswerRow[] {
    return answerRows(this.#rowSource(evaluator));
  }

  /** A row for each code that a model listed. */
  citations(evaluator?: EvaluatorVersion): CitationRow[] {
    return citationRows(this.#rowSource(evaluator));
  }

  /** What rows are made of, one model at a time, so that a round of any size fits in memory. */
  *byModel(evaluator?: EvaluatorVersion): Generator<RowSource> {
    const { answers, ...all } = this.#rowSource(evaluator);
    const falseCodes = falseCodePolicyOf(all.outcomes);
    const outcomes = Map.groupBy(all.outcomes, entrantName);
    if (!answers) yield* outcomes.values().map((own) => ({ ...all, falseCodes, outcomes: own }));
    // A model's answers may be spread over several files.
    const unfinished = new Map<string, GradedAnswer[]>();
    for (const graded of answers ?? []) {
      const name = entrantName(graded.answer);
      const own = unfinished.get(name) ?? [];
      unfinished.set(name, own);
      if (own.push(graded) !== outcomes.get(name)?.length) continue;
      unfinished.delete(name);
      yield { ...all, falseCodes, outcomes: outcomes.get(name)!, answers: own };
    }
  }

  /** Its modes compared, even if it has only one. */
  study(evaluator: EvaluatorVersion = this.evaluator): Study {
    const isPublished = this.origin === "quoted" && this.name === PUBLISHED_STUDY;
    if (isPublished && !this.hasAnswers && evaluator === this.evaluator) return quotedStudy();
    const { outcomes, answers: graded = [] } = this.#rowSource(evaluator);
    const { flagged } = this.results(evaluator);
    const answers = Array.from(graded, ({ answer }) => studyAnswerOf(answer));
    const study = computeStudy({ round: this.name, outcomes, answers, flagged });
    const leftOut = [...new Set(this.#leftOut.map(({ id }) => id))];
    study.avisos.push(...exclusionWarnings(leftOut, "Runs that were incomplete when sealed"));
    return isPublished ? creditedStudy(study, outcomes) : study;
  }

  #raw(): NonNullable<RoundSource["raw"]> {
    if (this.#source.raw) return this.#source.raw;
    throw new UnavailableError(`The raw answers of ${this.name} cannot be read here. See: dados`);
  }

  #rowSource(evaluator?: EvaluatorVersion): RowSource {
    const results = this.results(evaluator);
    return { ...results, answers: this.hasAnswers ? this.answers(evaluator) : undefined };
  }

  /** The raw answers of a round that is small enough to hold, parsed once for all evaluators. */
  #held?: PlacedAnswer[];

  readonly #answers = remembering((evaluator: EvaluatorVersion): Iterable<GradedAnswer> => {
    const { files, bank, scorer } = this.#raw();
    const counts = isNotAmong(this.#leftOut);
    const read = (): Iterable<PlacedAnswer> =>
      streamRawAnswers(files).filter(({ answer }) => counts(answer));
    return sum(files.map((file) => Deno.statSync(file).size)) > MOST_BYTES_HELD
      ? gradeWithoutHolding(read, bank, scorer(evaluator))
      : [...gradeAnswers(this.#held ??= [...read()], bank, scorer(evaluator))];
  });

  readonly #results = remembering((evaluator: EvaluatorVersion): RoundResults => {
    assertEvaluator(evaluator);
    const known = this.#source.known?.(evaluator);
    if (known) return asShown(this, known, this.#leftOut);
    const graded = resultsOf(this.name, this.answers(evaluator), this.#raw(), evaluator);
    return asShown(this, { ...graded, ...this.#source.facts?.(graded) }, this.#leftOut);
  });

  readonly #leaderboard = remembering((evaluator: EvaluatorVersion) =>
    buildLeaderboard(this.results(evaluator))
  );
}

/** A round with more raw answers than this is read again on each pass. */
const MOST_BYTES_HELD = 64 << 20;
