// A round of any origin. Every figure, row and page is read from it.
import { Buffer } from "node:buffer";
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
import { exists } from "../base/files.ts";
import { remembering } from "../base/text.ts";
import type { AnswerKey } from "../curriculum/answer_key.ts";
import type { QuotedRound } from "../published/quoted.ts";
import { type Notice, noticesOf, PUBLISHED_STUDY, UNSCORED_HELD_OUT } from "../published/rounds.ts";
import { creditedStudy, quotedStudy } from "../published/study.ts";
import type { HeldOutReport } from "../records/held_out.ts";
import type { PublishedFigures } from "../records/published.ts";
import type { IncompleteModel } from "../records/manifest.ts";
import { assertEvaluator, type EvaluatorVersion } from "../records/verdict.ts";
import { answerName, entrantName } from "../records/vocabulary.ts";
import { sum } from "../stats/summary.ts";
import type { Bank } from "../tasks/all.ts";
import {
  assertRoundExists,
  listRounds,
  openRound,
  originOf,
  type PlacedAnswer,
  roundFile,
  type RoundFolder,
  type RoundOrigin,
  streamRawAnswers,
} from "./folder.ts";
import { gradeAnswers, resultsOf, type Scorer } from "./grading.ts";
import { assertFiguresIntact, readHeldOut, readSeal, withFlagged } from "./seal.ts";
import {
  type LoadRoundOptions,
  localSource,
  publishedSource,
  type RawSource,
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

  /** Use {@linkcode loadRound}. */
  constructor({ name, folder }: RoundFolder, readonly origin: RoundOrigin, source: RoundSource) {
    this.name = name;
    this.folder = folder;
    this.evaluator = source.evaluator;
    this.hasResults = source.hasResults;
    this.hasAnswers = source.raw !== undefined;
    this.published = source.published;
    this.quoted = source.quoted;
    if (origin !== "local") this.notices = noticesOf(name);
    else this.notices = readSeal(this)?.sem_held_out ? [UNSCORED_HELD_OUT] : [];
    this.#source = source;
  }

  /** Its published held-out result, if it has one. */
  get heldOut(): HeldOutReport | undefined {
    return readHeldOut(this);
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
    const leftOut = [...new Set(this.#source.leftOut?.map(({ id }) => id))];
    study.avisos.push(...exclusionWarnings(leftOut, "Runs that were incomplete when sealed"));
    return isPublished ? creditedStudy(study, outcomes) : study;
  }

  #raw(): RawSource {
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
    const { leftOut = [] } = this.#source;
    const read = (): IteratorObject<PlacedAnswer> =>
      streamRawAnswers(files).filter(({ answer }) => !isAmong(leftOut, answer.modelo, answer.modo));
    if (sum(files.map((file) => Deno.statSync(file).size)) <= MOST_BYTES_HELD) {
      return [...gradeAnswers(this.#held ??= [...read()], bank, scorer(evaluator))];
    }
    const score = keepingVerdicts(scorer(evaluator));
    return { [Symbol.iterator]: () => gradeAnswers(read(), bank, score) };
  });

  readonly #results = remembering((evaluator: EvaluatorVersion): RoundResults => {
    assertEvaluator(evaluator);
    const results = this.#source.known(evaluator) ??
      this.#raw().complete(resultsOf(this.name, this.answers(evaluator), this.#raw(), evaluator));
    return withoutModels(withFlagged(results, this), this.#source.leftOut ?? []);
  });

  readonly #leaderboard = remembering((evaluator: EvaluatorVersion) =>
    buildLeaderboard(this.results(evaluator))
  );
}

/** A round with more raw answers than this is read again on each pass. */
const MOST_BYTES_HELD = 64 << 20;

/**
 * Keeps each verdict as JSON, in bytes outside the heap, which grows to a multiple of what it holds.
 * As an object, its quotes would also keep the whole answer in memory.
 */
function keepingVerdicts(score: Scorer): Scorer {
  const kept = new Map<string, Buffer>();
  return (answer, ...rest) => {
    const name = answerName(answer);
    if (!kept.has(name)) kept.set(name, Buffer.from(JSON.stringify(score(answer, ...rest))));
    return JSON.parse(kept.get(name)!.toString());
  };
}

/** Results without the models that a seal leaves out. */
export function withoutModels(
  results: RoundResults,
  models: readonly IncompleteModel[],
): RoundResults {
  if (models.length === 0) return results;
  return {
    ...results,
    outcomes: results.outcomes.filter(({ modelo, modo }) => !isAmong(models, modelo, modo)),
    usage: results.usage?.filter(({ id, modo }) => !isAmong(models, id, modo)),
    plans: results.plans?.filter(({ id, modo }) => !isAmong(models, id, modo)),
  };
}

function isAmong(models: readonly IncompleteModel[], id: string, mode: string): boolean {
  return models.some((model) => model.id === id && model.modo === mode);
}

/** Every `held-out.json` under a folder of rounds, by the round's name. */
export function listHeldOutReports(results?: string): HeldOutReport[] {
  return listRounds(results).filter((round) => exists(roundFile(round, "heldOut")))
    .flatMap((round) => {
      assertFiguresIntact(round);
      return readHeldOut(round) ?? [];
    });
}
