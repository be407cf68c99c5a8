// What scoring left in a round's folder: its verdicts, who gave them, and a judge's rulings.
import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import { CheckError, InputError } from "../base/errors.ts";
import { exists } from "../base/files.ts";
import { type Checksums, sha256OfFile } from "../base/hash.ts";
import { readJsonLines } from "../base/json.ts";
import type { Evaluation } from "../records/manifest.ts";
import {
  answerFingerprint,
  EVALUATOR_REVISION,
  type EvaluatorFields,
  evaluatorName,
  type EvaluatorVersion,
  OUR_AUTHOR,
  OUR_EVALUATOR,
  PUBLISHED_EVALUATOR,
  type TrailLine,
  TrailLineSchema,
  type Verdict,
  verdictAuthor,
  VerdictSchema,
} from "../records/verdict.ts";
import { answerName } from "../records/vocabulary.ts";
import { REPLAYED_JUDGE, rulingsBy } from "../score/rulings.ts";
import {
  isSealed,
  lastEvaluation,
  type PlacedAnswer,
  roundFile,
  type RoundFolder,
} from "./folder.ts";
import { assertSameFiles, hashRawAnswers } from "./seal.ts";

/** Who gave a round's stored verdicts. */
export type Scoring = Required<EvaluatorFields>;

const StampSchema = VerdictSchema
  .pick({ avaliador_versao: true, avaliador_revisao: true, avaliador_autor: true }).loose();

/** Who gave a verdict, or made a manifest's entry. */
export function scoringOf(record: z.infer<typeof StampSchema>): Scoring {
  const { avaliador_versao, avaliador_revisao = 0 } = record;
  return {
    avaliador_versao,
    avaliador_revisao: avaliador_versao === OUR_EVALUATOR ? avaliador_revisao : null,
    // Only this project records the answers' hashes.
    avaliador_autor: record.brutos_sha256 ? OUR_AUTHOR : verdictAuthor(record),
  };
}

/** Who scored a round, by its first verdict or else its manifest; `undefined` if nobody did. */
export function storedScoring(round: RoundFolder): Scoring | undefined {
  const [first = lastEvaluation(round)] = readableVerdicts(round, StampSchema);
  if (first) return scoringOf(first);
  // Only bncc.dev's harness leaves aggregates with no word of their evaluator.
  if (!exists(roundFile(round, "aggregates"))) return undefined;
  return scoringOf({ avaliador_versao: PUBLISHED_EVALUATOR });
}

/** Those before any damage, which stops no figure: `verificar` reports it, and scoring mends it. */
export function* readableVerdicts<T>(round: RoundFolder, schema: z.ZodType<T>): Generator<T> {
  try {
    for (const { record } of readJsonLines(schema, roundFile(round, "verdicts"))) yield record;
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
  }
}

/** Whether today's code can give these verdicts again. */
export function isRepeatable({ avaliador_versao, avaliador_revisao }: Scoring): boolean {
  return avaliador_versao === PUBLISHED_EVALUATOR || avaliador_revisao === EVALUATOR_REVISION;
}

/** Whether they are of an evaluator of bncc.dev's that this project never had. */
export function isForeign(scoring: Scoring): boolean {
  return scoring.avaliador_autor !== OUR_AUTHOR && !isRepeatable(scoring);
}

export function describeScoring(round: RoundFolder, scoring: Scoring): string {
  return `${round.folder} holds verdicts by ${evaluatorName(scoring)}`;
}

/** What a round is shown with: bncc.dev's evaluator only if its user scored it with that. */
export function ownEvaluator(round: RoundFolder): EvaluatorVersion {
  const { avaliador_versao, avaliador_autor } = storedScoring(round) ?? {};
  const isChosen = avaliador_versao === PUBLISHED_EVALUATOR && avaliador_autor === OUR_AUTHOR;
  return isChosen ? PUBLISHED_EVALUATOR : OUR_EVALUATOR;
}

/** The last scoring, if it is today's, and no answer, ruling or verdict has changed since. */
export function currentEvaluation(round: RoundFolder): Evaluation | undefined {
  const [last, path] = [lastEvaluation(round), roundFile(round, "verdicts")];
  const isCurrent = last && isRepeatable(scoringOf(last)) && exists(path) &&
    last.julgados_sha256 === sha256OfFile(path) &&
    (!last.juiz || (last.juiz_sha256 !== undefined && last.juiz_sha256 === hashTrail(round))) &&
    isDeepStrictEqual(last.brutos_sha256, hashRawAnswers(round));
  return isCurrent ? last : undefined;
}

export function hashTrail(round: RoundFolder): string | undefined {
  const path = roundFile(round, "trail");
  return exists(path) ? sha256OfFile(path) : undefined;
}

/** Fails if a raw-answer file has changed since a scoring. */
export function assertAnswersAsScored(round: RoundFolder, hashes: Checksums): void {
  assertSameFiles(round, hashes, hashRawAnswers(round), "the round was scored");
}

/** Verdicts that cannot be given again have only their hash to vouch for them. 0.1.0 kept none. */
export function assertVerdictsAsWritten(round: RoundFolder, { julgados_sha256 }: Evaluation): void {
  const path = roundFile(round, "verdicts");
  if (!julgados_sha256 || julgados_sha256 === sha256OfFile(path)) return;
  throw staleError(round, path, "changed since the round was scored");
}

/** A stored verdict with its `file:line`. */
export interface PlacedVerdict {
  verdict: Verdict;
  place: string;
}

/**
 * Each answer with its stored verdict, if it has one. Both list one model after another, so only
 * about one model's verdicts are held at a time.
 *
 * @throws {CheckError} If an answer that was scored has since been changed or removed.
 */
export function* withStoredVerdicts<Answer extends PlacedAnswer>(
  round: RoundFolder,
  answers: Iterable<Answer>,
): Generator<[Answer, PlacedVerdict | undefined]> {
  const verdicts = readJsonLines(VerdictSchema, roundFile(round, "verdicts"));
  const seen = new Set<string>();
  const waiting = new Map<string, PlacedVerdict>();
  const readVerdict = (): boolean => {
    const { done, value } = verdicts.next();
    if (done) return false;
    const name = answerName(value.record);
    const place = `${roundFile(round, "verdicts")}:${value.line}`;
    if (seen.has(name)) throw staleError(round, place, `${name} is repeated`);
    seen.add(name);
    waiting.set(name, { verdict: value.record, place });
    return true;
  };
  try {
    for (const placed of answers) {
      const name = answerName(placed.answer);
      while (!waiting.has(name) && readVerdict());
      const stored = waiting.get(name);
      waiting.delete(name);
      const scored = stored?.verdict.resposta_fnv;
      if (scored && scored !== answerFingerprint(placed.answer)) {
        throw staleError(round, placed.place, `${name} is not the answer that was scored`);
      }
      yield [placed, stored];
    }
    readVerdict();
    for (const [name, { place }] of waiting) {
      throw staleError(round, place, `${name} has no raw answer`);
    }
  } finally {
    verdicts.return(undefined);
  }
}

/** The stored verdicts are not those of the raw answers. */
export function staleError(round: RoundFolder, place: string, cause: string): CheckError {
  const remedy = isSealed(round) ? "" : `. Score the round again: avaliar --rodada ${round.name}`;
  return new CheckError(`${place}: ${cause}${remedy}`);
}

/** A judge, and its rulings. */
export interface Rulings {
  /** What the manifest calls the judge: a model's id, or `trilha`. */
  id: string;
  rubric?: string;
  trail: readonly TrailLine[];
}

/**
 * The rulings that a round was last scored with, or `areLost` if their file is gone. bncc.dev's
 * evaluator and this project's put other questions to a judge, so neither takes the other's.
 */
export function storedRulings(
  round: RoundFolder,
  evaluator: EvaluatorVersion,
): { judge?: Rulings; areLost?: boolean } {
  const [scoring, last] = [storedScoring(round), lastEvaluation(round)];
  if (!scoring || isForeign(scoring)) return {};
  const wasPublished = scoring.avaliador_versao === PUBLISHED_EVALUATOR;
  // With no manifest to say, an evaluator that needs a judge is taken to have had one.
  const wasJudged = last ? Boolean(last.juiz) : wasPublished;
  if (!wasJudged || wasPublished !== (evaluator === PUBLISHED_EVALUATOR)) return {};
  const path = roundFile(round, "trail");
  if (!exists(path)) return { areLost: true };
  const [id, rubric] = [last?.juiz?.id ?? REPLAYED_JUDGE, last?.rubrica_versao ?? undefined];
  return { judge: { id, rubric, trail: rulingsBy(readTrail(path), id, rubric) } };
}

/** Rulings that only the judge of bncc.dev's evaluator 3 gives. */
const ForeignRulingSchema = z.looseObject({ veredito: z.enum(["abstencao", "negacao"]) });
const AnyTrailLineSchema = z.preprocess(
  (line) => ForeignRulingSchema.safeParse(line).success ? null : line,
  TrailLineSchema.nullable(),
);

/** A judge's trail, in the order of its rulings, without those that no evaluator here can apply. */
export function readTrail(path: string): TrailLine[] {
  return [...readJsonLines(AnyTrailLineSchema, path)].flatMap(({ record }) => record ?? []);
}
