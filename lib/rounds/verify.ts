// Checks that what a round stored follows from its raw answers.
import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import { countOutcomes, firstCountDifference } from "../aggregate/counts.ts";
import { buildLeaderboard, type Leaderboard } from "../aggregate/leaderboard.ts";
import type { RoundResults } from "../aggregate/results.ts";
import { describeDifference, type Difference, firstDifference } from "../base/difference.ts";
import { type Attempt, attempt, CheckError, UnavailableError } from "../base/errors.ts";
import { exists } from "../base/files.ts";
import { readJson } from "../base/json.ts";
import { counted } from "../base/text.ts";
import { keyOfBank } from "../curriculum/answer_key.ts";
import { assertMatchesSources, publishedMatchNote } from "../published/figures.ts";
import { checkQuotedRound } from "../published/obtain.ts";
import { isOfficialRound, isQuotedRound } from "../published/rounds.ts";
import { AggregatesSchema } from "../records/manifest.ts";
import type { Outcome } from "../records/outcome.ts";
import {
  EARLIER_REVISIONS,
  evaluatorName,
  OUR_EVALUATOR,
  PUBLISHED_EVALUATOR,
  type Verdict,
  VerdictSchema,
} from "../records/verdict.ts";
import { answerName } from "../records/vocabulary.ts";
import { judgeCasesOf } from "../score/rulings.ts";
import { loadAnswerKey } from "../sources/load_key.ts";
import {
  lastEvaluation,
  listRawAnswerFiles,
  originOf,
  roundFile,
  type RoundFolder,
  streamRawAnswers,
} from "./folder.ts";
import {
  createScorer,
  gradeAnswers,
  type PlacedGrade,
  type Questions,
  resultsOf,
} from "./grading.ts";
import { loadRound, type Round } from "./round.ts";
import { resolveBank, roundBankReference } from "./round_bank.ts";
import { assertFilesIntact, asShown, matchesPins, readHeldOut, readSeal } from "./seal.ts";
import { type LoadRoundOptions, runFacts, theirTallies } from "./sources.ts";
import {
  assertAnswersAsScored,
  assertVerdictsAsWritten,
  describeScoring,
  isForeign,
  isRepeatable,
  type PlacedVerdict,
  type Scoring,
  scoringOf,
  staleError,
  storedRulings,
  storedScoring,
  withStoredVerdicts,
} from "./verdicts.ts";

/**
 * Checks a round's verdicts, counts, figures and seal. Writes nothing. The seal is read last, so
 * that a fault is named by its line where it has one.
 */
export async function verifyRound(
  round: RoundFolder,
  options: LoadRoundOptions = {},
): Promise<Attempt> {
  const isLocal = originOf(round) === "local";
  const checked = await attempt(() => (isLocal ? checkStoredScoring : checkTheirs)(round, options));
  if (checked.status === "failed") return checked;
  // These need no outside data, so they hold even where the rest could not be checked.
  const intact = await attempt(() => {
    assertFilesIntact(round);
    readHeldOut(round);
  });
  return intact.status === "failed" ? intact : checked;
}

async function checkTheirs(place: RoundFolder, options: LoadRoundOptions): Promise<string> {
  const { name } = place;
  if (!isOfficialRound(name) && !isQuotedRound(name)) {
    throw new UnavailableError("published counts, quoted with credit; see estudo");
  }
  const round = await loadRound(place, options);
  if (isQuotedRound(name)) {
    if (round.hasAnswers) return await checkQuotedRound(name, options);
    throw new UnavailableError(
      "published figures, quoted with credit; dados --completo obtains the answers",
    );
  }
  if (!round.hasAnswers) throw new UnavailableError("its raw answers could not be obtained");
  const answers = counted(round.results(PUBLISHED_EVALUATOR).outcomes.length, "answer");
  return `${answers}, pinned; ${await reproduce(round, options)}`;
}

/**
 * Holds an official round, under bncc.dev's evaluator, to all that bncc.dev published of it.
 *
 * @returns How many of its figures match, in words.
 * @throws {CheckError} At the first that differs.
 */
export async function reproduce(round: Round, options: LoadRoundOptions = {}): Promise<string> {
  const { name, published } = round;
  if (round.hasAnswers && isOfficialRound(name)) {
    await assertMatchesSources(name, round.results(PUBLISHED_EVALUATOR), options);
  }
  return publishedMatchNote(round.leaderboard(PUBLISHED_EVALUATOR), published!);
}

/**
 * Holds a folder's verdicts and aggregates to its raw answers. Those of an earlier revision cannot
 * be given again, so they are held to each other, and their distance from today's is reported.
 *
 * @returns What was checked, in words.
 * @throws {CheckError} At the first thing that does not follow.
 * @throws {UnavailableError} If something that the check needs is missing.
 */
async function checkStoredScoring(
  round: RoundFolder,
  options: LoadRoundOptions,
): Promise<string> {
  const hasVerdicts = exists(roundFile(round, "verdicts"));
  const hasAggregates = exists(roundFile(round, "aggregates"));
  if (!hasVerdicts && !(hasAggregates && isRepeatable(storedScoring(round)!))) {
    throw new UnavailableError("it holds no verdicts; run avaliar");
  }
  const compared = await compareVerdicts(round, options);
  const { results, firstUnscored, lacksRulings, changed, scoring } = compared;
  if (firstUnscored) {
    const { place, answer } = firstUnscored;
    throw staleError(round, place, `${answerName(answer)} has no verdict`);
  }
  const seal = readSeal(round);
  const shown = asShown(round, results, seal?.incompletos ?? []);
  if (hasAggregates && !lacksRulings) assertAggregates(round, shown, scoring);
  const isPinned = !lastEvaluation(round)?.brutos_sha256 && matchesPins(round);
  // A pinned copy of a round of bncc.dev's can still be held to its judge's totals.
  if (lacksRulings && !(theirTallies(round, shown) && isPinned)) {
    throw new UnavailableError(
      "its judge's rulings, juiz.jsonl, are missing; only the rest was checked",
    );
  }

  const opening = `${counted(results.outcomes.length, "answer")}, ${evaluatorName(scoring)}`;
  const state = seal ? "sealed" : isPinned ? "pinned" : "not sealed";
  if (isRepeatable(scoring)) {
    const verdicts = hasVerdicts ? "verdicts" : "no stored verdicts";
    const aggregates = hasAggregates ? "aggregates" : "no aggregates yet";
    const caveat = lacksRulings ? "; judge's totals only, not its rulings" : "";
    return `${opening}, ${verdicts}, ${aggregates}, ${state}${caveat}`;
  }
  const [held, rest] = seal ? ["counts", "its"] : ["counts and Notas", "the rest of its"];
  const stored = hasAggregates
    ? `its ${held} follow from its verdicts, which were not graded again; ` +
      `${rest} stored leaderboard was not checked`
    : "its verdicts were not graded again";
  const commit = EARLIER_REVISIONS[scoring.avaliador_revisao ?? 0];
  return `${opening}, ${state}; ${stored}; ` +
    `today's evaluator would change ${counted(changed, "verdict")}; ` +
    `${commit ? `commit ${commit}` : "a later release"} rechecks it exactly`;
}

/** How a round's stored verdicts stand to today's. */
interface ComparedVerdicts {
  scoring: Scoring;
  /** From the stored verdicts, where they cannot be given again. */
  results: RoundResults;
  /** How many of those today's evaluator would change. */
  changed: number;
  /** The first answer that arrived after the round was scored. */
  firstUnscored?: PlacedGrade;
  /** A judge settled some cases, and its trail is not in the folder. */
  lacksRulings: boolean;
}

/**
 * Grades a scored round again, beside its stored verdicts.
 *
 * @throws {CheckError} If an answer or a verdict was edited after the round was scored.
 */
export async function compareVerdicts(
  round: RoundFolder,
  options: LoadRoundOptions,
): Promise<ComparedVerdicts> {
  const files = listRawAnswerFiles(round);
  if (files.length === 0) throw new UnavailableError("it holds no raw answers");
  const scoring = storedScoring(round);
  if (!scoring) throw new CheckError(`${roundFile(round, "verdicts")}:1: is not a verdict`);
  if (isForeign(scoring)) throw new UnavailableError(describeScoring(round, scoring));
  const questions = await questionsOf(round, options);
  const isExact = isRepeatable(scoring);
  const isPublished = scoring.avaliador_versao === PUBLISHED_EVALUATOR;
  const evaluator = isPublished ? PUBLISHED_EVALUATOR : OUR_EVALUATOR;
  const { judge, areLost = false } = storedRulings(round, evaluator);
  const score = createScorer(questions.key, { evaluator, trail: judge?.trail });
  const graded = gradeAnswers(streamRawAnswers(files), questions.bank, score);
  const hasVerdicts = exists(roundFile(round, "verdicts"));
  const pairs: IteratorObject<[PlacedGrade, PlacedVerdict?]> = hasVerdicts
    ? withStoredVerdicts(round, graded)
    : graded.map((one) => [one]);

  const found: Omit<ComparedVerdicts, "results"> = { scoring, changed: 0, lacksRulings: false };
  const checked = pairs.map(([today, stored]) => {
    const lacksRuling = isExact && areLost &&
      judgeCasesOf(today.verdict, today.answer).length > 0;
    found.lacksRulings ||= lacksRuling;
    if (hasVerdicts && !stored) found.firstUnscored ??= today;
    if (!stored || lacksRuling) return today;
    const difference = isExact
      ? verdictDifference(stored.verdict, today.verdict)
      : firstDifference(scoringOf(stored.verdict), scoring);
    if (difference) {
      const name = answerName(today.answer);
      const cause = describeDifference(difference);
      throw new CheckError(`${stored.place}: ${name}: ${cause} (${today.place})`);
    }
    if (isExact) return today;
    found.changed += Number(!isDeepStrictEqual(gradeOf(stored.verdict), gradeOf(today.verdict)));
    return { ...today, verdict: stored.verdict };
  });
  const results = { ...resultsOf(round.name, checked, questions, evaluator), ...runFacts(round) };
  if (!found.firstUnscored) assertAsRecorded(round, scoring);
  return { ...found, results };
}

async function questionsOf(round: RoundFolder, options: LoadRoundOptions): Promise<Questions> {
  if (!options.bank && !roundBankReference(round)) {
    throw new UnavailableError("unknown bank; pass --itens");
  }
  const seal = readSeal(round);
  const key = keyOfBank(seal ?? {}, await loadAnswerKey(options));
  if (seal && seal.gabarito_sha256 !== key.digest) {
    throw new UnavailableError(`it was sealed under another answer key than ${key.version}`);
  }
  return await resolveBank(round, key, { ...options, reference: options.bank });
}

/** The manifest notes what was scored and by whom, so verdicts cannot claim an earlier revision. */
function assertAsRecorded(round: RoundFolder, scoring: Scoring): void {
  const last = lastEvaluation(round);
  if (!last?.brutos_sha256) return;
  assertAnswersAsScored(round, last.brutos_sha256);
  const path = roundFile(round, "verdicts");
  if (!isDeepStrictEqual(scoringOf(last), scoring)) {
    const cause = `is by ${evaluatorName(scoring)}, and the manifest says ` +
      evaluatorName(scoringOf(last));
    throw staleError(round, path, cause);
  }
  if (!isRepeatable(scoring)) assertVerdictsAsWritten(round, last);
}

const GRADED_FIELDS = VerdictSchema.keyof().options.filter((field) => field !== "resposta_fnv");

/** Fields that the format does not know are someone else's, and are not held against the line. */
function verdictDifference(stored: Verdict, computed: Verdict): Difference | undefined {
  return GRADED_FIELDS.map((field) =>
    firstDifference(stored[field], computed[field], "computed", field)
  ).find(Boolean);
}

/** The part of a verdict that the Nota and the invention rate rest on. */
function gradeOf({ veredito, codigos_citados = [] }: Verdict): unknown {
  return [veredito, codigos_citados.map(({ codigo, escopo, texto }) => [codigo, escopo, texto])];
}

function assertAggregates(round: RoundFolder, results: RoundResults, scoring: Scoring): void {
  const path = roundFile(round, "aggregates");
  const stored = readJson(AggregatesSchema, path);
  const versions = { itens_versao: results.bankVersion, dataset_versao: results.keyVersion };
  const difference = firstCountDifference(stored.por_modelo, countOutcomes(results.outcomes)) ??
    firstDifference(stored, versions, "computed") ??
    (stored.placar && figureDifference(round, stored.placar, results, scoring));
  if (!difference) return;
  const scoredAt = lastEvaluation(round)?.avaliado_em ?? "";
  const isStale = stored.gerado_em !== undefined && stored.gerado_em < scoredAt;
  const remedy = isStale ? ". It is older than the verdicts: run agregar" : "";
  throw new CheckError(`${path}: ${describeDifference(difference)}${remedy}`);
}

const RevisedSchema = z.object({ meta: z.object({ avaliador_revisao: z.null() }) });

/** A stored leaderboard is held to its numbers. Its words are display, and may be changed. */
function figureDifference(
  round: RoundFolder,
  placar: unknown,
  results: RoundResults,
  scoring: Scoring,
): Difference | undefined {
  if (!isRepeatable(scoring)) {
    // A seal guards the figures, and so still holds if the Nota is one day defined anew.
    if (readSeal(round)) return undefined;
    const outcomes = results.outcomes.map(asCountedThen);
    return notaDifference(placar, buildLeaderboard({ ...results, outcomes }));
  }
  const leaderboard = buildLeaderboard(results);
  // Release 0.1.0 gave even an incomplete model a Nota under evaluator 2.
  const isEarlier = results.evaluator === PUBLISHED_EVALUATOR &&
    !RevisedSchema.safeParse(placar).success;
  if (isEarlier) return notaDifference(placar, leaderboard);
  const computed = JSON.parse(JSON.stringify(leaderboard));
  // Later releases may add figures, so only the stored ones are looked at.
  return firstDifference(inTodaysWords(placar, computed), computed, "stored", "placar");
}

/** Evaluator 3 counted a list as evaluator 2 does, but gave no credit outside its scope. */
function asCountedThen(outcome: Outcome): Outcome {
  if (outcome.avaliador_versao === OUR_EVALUATOR) return outcome;
  const codigos_citados = outcome.codigos_citados
    ?.map((code) => code.escopo === "fora" ? { ...code, texto: undefined } : code);
  return { ...outcome, avaliador_versao: PUBLISHED_EVALUATOR, codigos_citados };
}

const NotasSchema = z.object({
  modelos: z.array(z.object({ id: z.unknown(), modo: z.unknown(), nota: z.unknown() })),
});

/** The first Nota that today's leaderboard gives, and the stored one does not give that model. */
function notaDifference(placar: unknown, { modelos }: Leaderboard): Difference | undefined {
  const rows = NotasSchema.safeParse(placar).data?.modelos ?? [];
  for (const { id, modo, nota } of modelos) {
    if (nota === null) continue;
    const stored = rows.find((row) => row.id === id && row.modo === modo)?.nota;
    const difference = firstDifference(stored, nota, "both", `the Nota of ${id} (${modo})`);
    if (difference) return difference;
  }
}

/** These say whose a figure is, so they are data. */
const IDENTIFIERS = ["id", "modo"];

/** A stored value with each word replaced by today's. A word in a number's place is left to differ. */
function inTodaysWords(stored: unknown, today: unknown): unknown {
  const isWord = (value: unknown): boolean => typeof value === "string";
  if (isWord(stored)) return typeof today === "number" ? stored : today;
  if (typeof stored !== "object" || stored === null) return stored;
  if (Array.isArray(today) && [...today, ...Object.values(stored)].every(isWord)) return today;
  const fields = Object.entries(stored).map(([name, value]) => [
    name,
    IDENTIFIERS.includes(name) ? value : inTodaysWords(value, Object(today)[name]),
  ]);
  return Array.isArray(stored) ? fields.map(([, value]) => value) : Object.fromEntries(fields);
}
