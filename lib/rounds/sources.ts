// Where a round's files come from: all that differs between one's own round and one of bncc.dev's.
import { isDeepStrictEqual } from "node:util";
import { basename } from "node:path";
import { z } from "zod";
import { plansIn } from "../aggregate/completeness.ts";
import { extractJudgeTallies } from "../aggregate/counts.ts";
import type { RoundResults } from "../aggregate/results.ts";
import { InputError, UnavailableError } from "../base/errors.ts";
import { exists } from "../base/files.ts";
import { readJson } from "../base/json.ts";
import { type BankReference, loadBank } from "../items/bank_file.ts";
import { bankIdentity, RELEASED_BANKS, releaseOf } from "../items/identity.ts";
import { readCommittedResults } from "../published/cached_verdicts.ts";
import { namesOf, readPublishedFigures } from "../published/figures.ts";
import { hasQuotedFiles, obtainQuotedFiles } from "../published/obtain.ts";
import { type QuotedRound, readQuotedFigures } from "../published/quoted.ts";
import {
  isOfficialRound,
  isQuotedRound,
  type OfficialRoundName,
  PUBLISHED_BANK,
  type QuotedRoundName,
  roundPins,
} from "../published/rounds.ts";
import { findStudyData } from "../published/study.ts";
import { AggregatesSchema, type Evaluation, type IncompleteModel } from "../records/manifest.ts";
import type { PublishedFigures } from "../records/published.ts";
import {
  evaluatorName,
  type EvaluatorVersion,
  OUR_AUTHOR,
  OUR_EVALUATOR,
  PUBLISHED_EVALUATOR,
  type TrailLine,
  type Verdict,
} from "../records/verdict.ts";
import { answerName } from "../records/vocabulary.ts";
import { loadAnswerKey, loadPinnedKey } from "../sources/load_key.ts";
import { findLocal, obtain, type SourceOptions } from "../sources/obtain.ts";
import { pinNamed } from "../sources/pins.ts";
import {
  holdAnswers,
  isRawAnswerFile,
  listRawAnswerFiles,
  noAnswersError,
  readManifest,
  roundFile,
  type RoundFolder,
  streamRawAnswers,
} from "./folder.ts";
import { createScorer, type Questions, type Scorer } from "./grading.ts";
import { resolveBank } from "./round_bank.ts";
import { assertSameFiles, hashRawAnswers, readSeal } from "./seal.ts";
import {
  assertVerdictsAsWritten,
  currentEvaluation,
  lastEvaluation,
  ownEvaluator,
  readOutcomes,
  readTrail,
  scoringOf,
  storedRulings,
  storedScoring,
  withStoredVerdicts,
} from "./verdicts.ts";

/** What `loadRound` takes. */
export interface LoadRoundOptions extends SourceOptions {
  /** The folder of rounds. Default: `resultados`, here or at the root of this checkout. */
  results?: string;
  /** The round's bank, by name, file or value. Default: its own. */
  bank?: BankReference;
}

/** What a round is made from. */
export interface RoundSource {
  /** What it is shown with when none is named. */
  evaluator: EvaluatorVersion;
  /** Its raw answers, if they are at hand and can be graded. */
  raw?: RawSource;
  /** Results that need no grading; with no `raw`, the only ones. Throws if it has neither. */
  known(evaluator: EvaluatorVersion): RoundResults | undefined;
  /** Whether it has results at all, which a lone held-out result or a quoted table has not. */
  hasResults: boolean;
  /** The models that count in no figure. */
  leftOut?: readonly IncompleteModel[];
  published?: PublishedFigures;
  quoted?: QuotedRound;
}

/** Raw answers, and the means to grade them. */
export interface RawSource extends Questions {
  files: readonly string[];
  scorer(evaluator: EvaluatorVersion): Scorer;
  /** Adds what the answers do not say, such as the models' names. */
  complete(results: RoundResults): RoundResults;
}

export async function localSource(
  round: RoundFolder,
  options: LoadRoundOptions,
): Promise<RoundSource> {
  const files = listRawAnswerFiles(round);
  const hasResults = holdAnswers(files);
  const source = { evaluator: ownEvaluator(round), leftOut: readSeal(round)?.incompletos };
  if (!hasResults) {
    const known = (): never => {
      throw noAnswersError(round);
    };
    return { ...source, hasResults, known };
  }
  try {
    const questions = await questionsOf(round, options);
    const known = (evaluator: EvaluatorVersion): RoundResults | undefined => {
      const current = currentEvaluation(round);
      const fits = current?.avaliador_versao === evaluator &&
        isDeepStrictEqual(current.banco, bankIdentity(questions.bank, questions.key));
      return fits ? storedResults(round, current, evaluator) : undefined;
    };
    return { ...source, hasResults, known, raw: rawSource(round, files, questions, options) };
  } catch (error) {
    if (!(error instanceof UnavailableError)) throw error;
    return { ...source, hasResults, known: (one) => withoutKey(round, one, error, options) };
  }
}

/** The round's bank. One that is named for a scored round must be the one that it was scored with. */
async function questionsOf(round: RoundFolder, options: LoadRoundOptions): Promise<Questions> {
  const choice = { ...options, reference: options.bank };
  const { bank, key } = await resolveBank(round, await loadAnswerKey(options), choice);
  const { banco: scored, itens_versao: name } = lastEvaluation(round) ?? {};
  if (!name) return { bank, key };
  const given = bankIdentity(bank, key);
  const isOther = scored
    ? scored.perguntas_sha256 !== given.perguntas_sha256
    : releaseOf(name) !== releaseOf(bank.versao);
  if (isOther) {
    throw new InputError(
      `${round.name} was scored with bank ${name}, and this one (${bank.versao}) asks other ` +
        `questions. Check --itens, or score it again: avaliar --rodada ${round.name}`,
    );
  }
  const own = options.bank && (scored ?? bankIdentity((await resolveBank(round, key)).bank, key));
  if (own && own.triagem_sha256 !== given.triagem_sha256) {
    throw new InputError(
      `${round.name} was scored under another triage than this bank's. To use this one, pass ` +
        `the same --itens to: avaliar --rodada ${round.name}`,
    );
  }
  return { bank, key };
}

function rawSource(
  round: RoundFolder,
  files: readonly string[],
  questions: Questions,
  { onProgress }: LoadRoundOptions,
): RawSource {
  return {
    ...questions,
    files,
    scorer(evaluator) {
      const rulings = storedRulings(round, evaluator);
      const trail = rulings === "missing" ? undefined : rulings?.trail;
      const score = createScorer(questions.key, { evaluator, trail, offsets: true });
      if (rulings === "missing" && evaluator === OUR_EVALUATOR) {
        onProgress?.(`warning: ${roundFile(round, "trail")} is missing, so no ruling is applied`);
      }
      // Evaluator 2 never changes, so its stored verdicts can stand in for lost rulings.
      const isLost = rulings === "missing" && evaluator === PUBLISHED_EVALUATOR;
      return isLost && exists(roundFile(round, "verdicts")) ? storedOr(score, round) : score;
    },
    complete: (results) => ({
      ...results,
      ...runFacts(round),
      judgeTallies: theirTallies(round, results),
    }),
  };
}

function storedOr(score: Scorer, round: RoundFolder): Scorer {
  const pairs = withStoredVerdicts(round, streamRawAnswers(listRawAnswerFiles(round)));
  const stored = new Map<string, Verdict | undefined>(
    pairs.map(([{ answer }, found]) => [answerName(answer), found?.verdict]),
  );
  return (answer, item) => stored.get(answerName(answer)) ?? score(answer, item);
}

/** A copy of a round of bncc.dev's may hold its judge's totals, and nothing else of its rulings. */
export function theirTallies(
  round: RoundFolder,
  { evaluator, outcomes }: RoundResults,
): RoundResults["judgeTallies"] {
  const path = roundFile(round, "aggregates");
  const hasOnlyTotals = evaluator === PUBLISHED_EVALUATOR && exists(path) &&
    !exists(roundFile(round, "verdicts")) && storedRulings(round, evaluator) === "missing" &&
    storedScoring(round)?.avaliador_autor !== OUR_AUTHOR;
  if (!hasOnlyTotals) return undefined;
  return extractJudgeTallies(outcomes, readJson(AggregatesSchema, path).por_modelo, path);
}

/** With no answer key nothing can be graded, so a round shows what it stored, and says so. */
function withoutKey(
  round: RoundFolder,
  evaluator: EvaluatorVersion,
  cause: UnavailableError,
  { onProgress }: LoadRoundOptions,
): RoundResults {
  const last = lastEvaluation(round);
  if (last?.avaliador_versao !== evaluator || !last.brutos_sha256) throw cause;
  assertSameFiles(round, last.brutos_sha256, hashRawAnswers(round), "the round was scored");
  assertVerdictsAsWritten(round, last);
  const name = evaluatorName(scoringOf(last));
  onProgress?.(`${round.name}: using its stored verdicts, by ${name}. ${cause.message}`);
  return storedResults(round, last, evaluator);
}

function storedResults(
  round: RoundFolder,
  evaluation: Evaluation,
  evaluator: EvaluatorVersion,
): RoundResults {
  return {
    round: round.name,
    bankVersion: evaluation.itens_versao!,
    keyVersion: evaluation.dataset_versao!,
    bankIdentity: evaluation.banco,
    evaluator,
    revision: evaluator === OUR_EVALUATOR ? evaluation.avaliador_revisao ?? 0 : undefined,
    outcomes: readOutcomes(round),
    usage: evaluation.uso,
    ...runFacts(round),
  };
}

const NamesSchema = z.object({ nome: z.string(), empresa: z.string().optional() });

/** What a round's runs recorded of its models: their names, and what they were set to answer. */
export function runFacts(round: RoundFolder): Pick<RoundResults, "names" | "plans"> {
  const manifest = readManifest(round);
  const names = manifest.execucoes.flatMap(({ modelos }) => modelos).flatMap(({ id, def }) => {
    const { data } = NamesSchema.safeParse(def);
    return data ? [[id, data] as const] : [];
  });
  return { names: new Map(names), plans: plansIn(manifest) };
}

export function publishedSource(
  { name }: RoundFolder,
  options: LoadRoundOptions,
): Promise<RoundSource> {
  if (isOfficialRound(name)) return officialSource(name, options);
  return isQuotedRound(name) ? quotedSource(name, options) : studySource(name, options);
}

/** Without its raw answers, an official round is shown from the verdicts that ship with it. */
async function officialSource(
  name: OfficialRoundName,
  options: LoadRoundOptions,
): Promise<RoundSource> {
  const published = readPublishedFigures(name);
  const source = { evaluator: OUR_EVALUATOR, hasResults: true, published } as const;
  try {
    return { ...source, raw: await officialAnswers(name, options), known: () => undefined };
  } catch (error) {
    if (!(error instanceof UnavailableError)) throw error;
    options.onProgress?.(`${name}: using the verdicts that ship with it. ${error.message}`);
    return { ...source, known: (evaluator) => readCommittedResults(name, evaluator) };
  }
}

/** Evaluator 2's open cases are settled by the judge's rulings if at hand, else by its totals. */
async function officialAnswers(
  name: OfficialRoundName,
  options: LoadRoundOptions,
): Promise<RawSource> {
  const pins = roundPins(name);
  let notice: string | undefined = `Downloading the raw answers of ${name}`;
  const onProgress = (): void => {
    if (notice) options.onProgress?.(notice);
    notice = undefined;
  };
  const files = await Array.fromAsync(
    pins.filter(({ path }) => isRawAnswerFile(basename(path))),
    (pin) => obtain(pin, { ...options, onProgress }),
  );
  const trail = findLocal(pinNamed(pins, "juiz.jsonl"), options);
  // Trail and answers are both pinned, so a ruling needs only its key, however it quotes the text.
  const rulings = () => trail ? readTrail(trail).map(({ trecho: _, ...line }) => line) : undefined;
  const published = readPublishedFigures(name);
  return {
    ...await gradable(name, files, options, rulings),
    complete: (results) => ({
      ...results,
      names: namesOf(published),
      judgeTallies: results.evaluator === PUBLISHED_EVALUATOR && !trail
        ? new Map(Object.entries(published.juiz))
        : undefined,
    }),
  };
}

async function quotedSource(
  name: QuotedRoundName,
  options: LoadRoundOptions,
): Promise<RoundSource> {
  const quoted = readQuotedFigures(name);
  if (!hasQuotedFiles(name, options)) {
    return { ...onlyQuoted(name, "agregar"), evaluator: OUR_EVALUATOR, quoted };
  }
  const { answers } = await obtainQuotedFiles(name, options);
  const raw: RawSource = {
    ...await gradable(name, answers, options),
    complete: (results) => ({ ...results, names: namesOf(quoted) }),
  };
  return { evaluator: OUR_EVALUATOR, hasResults: true, raw, known: () => undefined, quoted };
}

async function studySource(name: string, options: LoadRoundOptions): Promise<RoundSource> {
  const files = findStudyData(options);
  if (!files) return { ...onlyQuoted(name, "estudo"), evaluator: PUBLISHED_EVALUATOR };
  const raw = await gradable(name, files.answers, options, () => files.trails.flatMap(readTrail));
  return { evaluator: OUR_EVALUATOR, hasResults: true, raw, known: () => undefined };
}

function onlyQuoted(name: string, command: string): Pick<RoundSource, "hasResults" | "known"> {
  return {
    hasResults: false,
    known(): never {
      throw new InputError(
        `${name} needs its raw answers for that: its figures are quoted from bncc.dev. See them ` +
          `with ${command} --rodada ${name}, or obtain the answers with dados --completo`,
      );
    },
  };
}

/** @param rulings The published judge's, which bear on bncc.dev's evaluator alone. */
async function gradable(
  name: string,
  files: readonly string[],
  options: LoadRoundOptions,
  rulings?: () => TrailLine[] | undefined,
): Promise<RawSource> {
  const key = await loadPinnedKey(options);
  // This project's evaluator reads every edition, so a missing one is found out now.
  key.otherEditions?.();
  const bank = await loadBank(options.bank ?? PUBLISHED_BANK, key, options);
  if (!isDeepStrictEqual(bankIdentity(bank, key), RELEASED_BANKS.get(PUBLISHED_BANK))) {
    throw new InputError(`${name} was asked bank ${PUBLISHED_BANK}. Leave out --itens`);
  }
  return {
    files,
    key,
    bank,
    scorer(evaluator) {
      const trail = evaluator === PUBLISHED_EVALUATOR ? rulings?.() : undefined;
      return createScorer(key, { evaluator, trail, offsets: true });
    },
    complete: (results) => results,
  };
}
