// Where a round's files come from: all that differs between one's own round and one of bncc.dev's.
import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import { plansIn, type RoundResults } from "../aggregate/results.ts";
import { extractJudgeTallies } from "../aggregate/counts.ts";
import { InputError, UnavailableError } from "../base/errors.ts";
import { exists } from "../base/files.ts";
import { readJson, readJsonLines } from "../base/json.ts";
import { remembering } from "../base/text.ts";
import type { AnswerKey } from "../curriculum/answer_key.ts";
import { type BankReference, loadBank } from "../items/bank_file.ts";
import { bankIdentity, RELEASED_BANKS, releaseOf } from "../items/identity.ts";
import { readCommittedResults } from "../published/cached_verdicts.ts";
import { namesOf, readPublishedFigures, talliesOf } from "../published/figures.ts";
import { publishedFiles } from "../published/obtain.ts";
import { type QuotedRound, readQuotedFigures } from "../published/quoted.ts";
import { isOfficialRound, isQuotedRound, PUBLISHED_BANK } from "../published/rounds.ts";
import { AggregatesSchema, type Evaluation } from "../records/manifest.ts";
import { createOutcomeKeeper, OutcomeSchema } from "../records/outcome.ts";
import type { PublishedFigures } from "../records/published.ts";
import {
  evaluatorName,
  type EvaluatorVersion,
  OUR_AUTHOR,
  OUR_EVALUATOR,
  PUBLISHED_EVALUATOR,
  type TrailLine,
} from "../records/verdict.ts";
import { answerName } from "../records/vocabulary.ts";
import { loadPinnedKey } from "../sources/load_key.ts";
import type { SourceOptions } from "../sources/obtain.ts";
import {
  hasRawAnswers,
  lastEvaluation,
  listRawAnswerFiles,
  readManifest,
  requireRawAnswers,
  roundFile,
  type RoundFolder,
  streamRawAnswers,
} from "./folder.ts";
import { createScorer, type Questions, type Scorer } from "./grading.ts";
import { bankToScore, loadRoundBank } from "./round_bank.ts";
import {
  assertAnswersAsScored,
  assertVerdictsAsWritten,
  currentEvaluation,
  ownEvaluator,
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

/** What a round is made from. Its fields are those of `Round`, but for these three. */
export interface RoundSource {
  /** Its raw answers, if they are at hand and can be graded. */
  raw?: Questions & { files: readonly string[]; scorer(evaluator: EvaluatorVersion): Scorer };
  /** Results that need no grading. With no `raw`, it gives them or throws. */
  known?(evaluator: EvaluatorVersion): RoundResults | undefined;
  /** What graded answers do not say, such as the models' names. */
  facts?(results: RoundResults): Partial<RoundResults>;
  evaluator?: EvaluatorVersion;
  hasResults: boolean;
  isStored?(evaluator: EvaluatorVersion): boolean;
  published?: PublishedFigures;
  quoted?: QuotedRound;
}

/** One of bncc.dev's rounds, from the cache, the mirror or a download. */
export async function publishedSource(
  { name }: RoundFolder,
  options: LoadRoundOptions,
): Promise<RoundSource> {
  const published = isOfficialRound(name) ? readPublishedFigures(name) : undefined;
  const quoted = isQuotedRound(name) ? readQuotedFigures(name) : undefined;
  const source = { published, quoted, hasResults: true };
  try {
    const files = await publishedFiles(name, options);
    if (!files) return onlyQuoted(name, quoted);
    const { bank, key } = await publishedQuestions(name, options);
    // Where trail and answers are both pinned, a ruling holds however it quotes the text.
    const rulings = (): TrailLine[] =>
      files.trails.flatMap(readTrail).map((line) =>
        published ? { ...line, trecho: undefined } : line
      );
    const scorer = (evaluator: EvaluatorVersion): Scorer => {
      const isJudged = evaluator === PUBLISHED_EVALUATOR && files.trails.length > 0;
      const trail = isJudged ? rulings() : undefined;
      return createScorer(key, { evaluator, trail, offsets: true });
    };
    const facts = ({ evaluator }: RoundResults): Partial<RoundResults> => ({
      names: namesOf(published ?? quoted),
      judgeTallies: files.trails.length > 0 ? undefined : talliesOf(published, evaluator),
    });
    return { ...source, facts, raw: { bank, key, files: files.answers, scorer } };
  } catch (error) {
    if (!(error instanceof UnavailableError && isOfficialRound(name))) throw error;
    options.onProgress?.(`${name}: using the verdicts that ship with it. ${error.message}`);
    return { ...source, known: (evaluator) => readCommittedResults(name, evaluator) };
  }
}

async function publishedQuestions(name: string, options: LoadRoundOptions): Promise<Questions> {
  const key = await loadPinnedKey(options);
  // This project's evaluator reads every edition, so a missing one is found out now.
  key.otherEditions?.();
  const bank = await loadBank(options.bank ?? PUBLISHED_BANK, key, options);
  if (isDeepStrictEqual(bankIdentity(bank, key), RELEASED_BANKS.get(PUBLISHED_BANK))) {
    return { bank, key };
  }
  throw new InputError(`${name} was asked bank ${PUBLISHED_BANK}. Leave out --itens`);
}

/** @param quoted A leaderboard's figures. The study has none. */
function onlyQuoted(name: string, quoted?: QuotedRound): RoundSource {
  const [command, evaluator] = quoted
    ? ["agregar", OUR_EVALUATOR] as const
    : ["estudo", PUBLISHED_EVALUATOR] as const;
  const known = (): never => {
    throw new InputError(
      `${name} needs its raw answers for that: its figures are quoted from bncc.dev. See them with ` +
        `${command} --rodada ${name}, or obtain the answers with dados --completo`,
    );
  };
  return { quoted, hasResults: false, known, evaluator };
}

/** A round whose answers are in its own folder. */
export async function localSource(
  round: RoundFolder,
  options: LoadRoundOptions,
): Promise<RoundSource> {
  // It takes hashing every file, so it is found out once, and only if asked.
  const current = remembering((evaluator: EvaluatorVersion) =>
    lastEvaluation(round)?.avaliador_versao === evaluator && currentEvaluation(round) || null
  );
  const source = {
    evaluator: ownEvaluator(round),
    hasResults: hasRawAnswers(round),
    isStored: (evaluator: EvaluatorVersion) => current(evaluator) !== null,
  };
  if (!source.hasResults) return { ...source, known: () => void requireRawAnswers(round) };
  try {
    const { bank, key } = await localQuestions(round, options);
    const scorer = (evaluator: EvaluatorVersion): Scorer =>
      localScorer(round, key, evaluator, options);
    return {
      ...source,
      raw: { bank, key, files: listRawAnswerFiles(round), scorer },
      known(evaluator) {
        const last = current(evaluator);
        const fits = last && isDeepStrictEqual(last.banco, bankIdentity(bank, key));
        return fits ? storedResults(round, last, evaluator) : undefined;
      },
      facts: (results) => ({ ...runFacts(round), judgeTallies: theirTallies(round, results) }),
    };
  } catch (error) {
    if (!(error instanceof UnavailableError)) throw error;
    return { ...source, known: (evaluator) => withoutKey(round, evaluator, error, options) };
  }
}

/** The round's bank. One that is named for a scored round must be the one that it was scored with. */
async function localQuestions(round: RoundFolder, options: LoadRoundOptions): Promise<Questions> {
  const { bank, key } = await bankToScore(round, options);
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
  const own = options.bank &&
    (scored ?? bankIdentity(await loadRoundBank(round, key, options), key));
  if (own && own.triagem_sha256 !== given.triagem_sha256) {
    throw new InputError(
      `${round.name} was scored under another triage than this bank's. To use this one, pass ` +
        `the same --itens to: avaliar --rodada ${round.name}`,
    );
  }
  return { bank, key };
}

function localScorer(
  round: RoundFolder,
  key: AnswerKey,
  evaluator: EvaluatorVersion,
  { onProgress }: LoadRoundOptions,
): Scorer {
  const { judge, areLost } = storedRulings(round, evaluator);
  const score = createScorer(key, { evaluator, trail: judge?.trail, offsets: true });
  if (areLost && evaluator === OUR_EVALUATOR) {
    onProgress?.(`warning: ${roundFile(round, "trail")} is missing, so no ruling is applied`);
  } else if (areLost && exists(roundFile(round, "verdicts"))) {
    // Evaluator 2 never changes, so its stored verdicts can stand in for lost rulings.
    const pairs = withStoredVerdicts(round, streamRawAnswers(listRawAnswerFiles(round)));
    const stored = new Map(
      pairs.map(([{ answer }, one]) => [answerName(answer), one?.verdict] as const),
    );
    return (answer, item) => stored.get(answerName(answer)) ?? score(answer, item);
  }
  return score;
}

/** A copy of a round of bncc.dev's may hold its judge's totals, and nothing else of its rulings. */
export function theirTallies(
  round: RoundFolder,
  { evaluator, outcomes }: RoundResults,
): RoundResults["judgeTallies"] {
  const path = roundFile(round, "aggregates");
  const hasOnlyTotals = evaluator === PUBLISHED_EVALUATOR && exists(path) &&
    !exists(roundFile(round, "verdicts")) && storedRulings(round, evaluator).areLost &&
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
  assertAnswersAsScored(round, last.brutos_sha256);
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
  const keep = createOutcomeKeeper();
  const lines = readJsonLines(OutcomeSchema, roundFile(round, "verdicts"));
  return {
    round: round.name,
    bankVersion: evaluation.itens_versao!,
    keyVersion: evaluation.dataset_versao!,
    bankIdentity: evaluation.banco,
    evaluator,
    revision: evaluator === OUR_EVALUATOR ? evaluation.avaliador_revisao ?? 0 : undefined,
    outcomes: Array.from(lines, ({ record }) => keep(record)),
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
