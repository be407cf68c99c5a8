// Gathers what a round's report shows.
import { hasEnoughAnswers } from "../aggregate/results.ts";
import type { Study } from "../aggregate/study.ts";
import { sealedFigures } from "../analysis/sealed_figures.ts";
import { failedSkills, subjectRates } from "../analysis/to_fix.ts";
import type { LanguageOptions } from "../language/translate.ts";
import { loadRegistry } from "../providers/registry.ts";
import { PUBLISHED_STUDY } from "../published/rounds.ts";
import { type EvaluatorVersion, PUBLISHED_EVALUATOR } from "../records/verdict.ts";
import { isBaselineId } from "../records/vocabulary.ts";
import { type PlaceOptions, placeRound } from "../rounds/beside.ts";
import { loadRound, type Round } from "../rounds/round.ts";
import { reproduce } from "../rounds/verify.ts";
import { packAnswers } from "./pack_answers.ts";
import { ownRows, renderReport, type Report } from "./render.ts";

/**
 * Any round's report, as the pieces of one HTML file that works offline.
 *
 * @throws {CheckError} If evaluator 2 does not give an official round's published leaderboard.
 */
export async function roundReport(
  round: Round,
  options: PlaceOptions & LanguageOptions = {},
): Promise<string[]> {
  return await renderReport(await gatherReport(round, options), options.language ?? "pt");
}

/** What a round's report shows, in any language. */
export async function gatherReport(round: Round, options: PlaceOptions): Promise<Report> {
  const { name, heldOut, quoted } = round;
  const study = await studyShownWith(round, options);
  const scores = round.hasResults || !(study || heldOut || quoted)
    ? await scoresOf(round, options)
    : {};
  const known = [...loadRegistry(), ...scores.leaderboard?.modelos ?? []];
  // In bncc.dev's study, a model that was asked through its maker's own API has a suffix.
  const names = known.flatMap(({ id, nome = id }) => [[id, nome], [`${id}-direto`, nome]] as const);
  const caveats = round.origin === "local" ? round.notices : [];
  return { round: name, ...scores, caveats, quoted, study, heldOut, names: new Map(names) };
}

/**
 * A round's study, if models answered in more than one mode; baselines do not count, since they
 * ignore the source. An official round comes with bncc.dev's study, as it was published.
 */
export async function studyShownWith(
  round: Round,
  options: PlaceOptions,
): Promise<Study | undefined> {
  if (round.origin === "official") {
    return (await loadRound(PUBLISHED_STUDY, options)).study(PUBLISHED_EVALUATOR);
  }
  const { evaluator } = options;
  if (!round.hasResults) {
    return round.origin === "quoted" && !round.quoted ? round.study(evaluator) : undefined;
  }
  const models = round.results(evaluator).outcomes.filter(({ modelo }) => !isBaselineId(modelo));
  return new Set(models.map(({ modo }) => modo)).size > 1 ? round.study(evaluator) : undefined;
}

type Scores = Omit<Report, "round">;

async function scoresOf(round: Round, options: PlaceOptions): Promise<Scores> {
  const { evaluator = round.evaluator } = options;
  const { results, leaderboard, beside } = await placeRound(round, options);
  const own = round.leaderboard(evaluator).modelos.map(({ id }) => id);
  const scores: Scores = {
    results,
    leaderboard,
    sealed: sealedFigures(round),
    beside: beside ? { round: beside, own } : undefined,
  };
  if (round.hasAnswers) {
    const answers = { key: round.key(), bank: round.bank(), graded: round.answers(evaluator) };
    scores.answers = packAnswers(answers, leaderboard, ownRows({ ...scores, leaderboard }));
    scores.toFix = whatToFix(round, evaluator);
  }
  if (round.published) await reproduce(round, options);
  if (round.published && evaluator !== PUBLISHED_EVALUATOR) {
    const version = round.published.meta.versao;
    scores.published = { leaderboard: round.leaderboard(PUBLISHED_EVALUATOR), version };
  }
  return scores;
}

/** With more rows than this, a round is a survey of models and not one team's to fix. */
const MOST_ROWS_TO_FIX = 4;

function whatToFix(round: Round, evaluator: EvaluatorVersion): Report["toFix"] {
  const { modelos } = round.leaderboard(evaluator);
  const toFix = modelos.filter(hasEnoughAnswers);
  if (toFix.length === 0 || modelos.length > MOST_ROWS_TO_FIX) return undefined;
  const rows = round.rows(evaluator)
    .filter((row) => toFix.some(({ id, modo }) => id === row.modelo && modo === row.modo));
  const skills = failedSkills(rows, round.citations(evaluator), round.key());
  return { rates: subjectRates(rows), skills };
}
