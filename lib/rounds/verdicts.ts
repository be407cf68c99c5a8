import { z } from "zod";
import { InputError } from "../base/errors.ts";
import { exists, writeAtomically } from "../base/files.ts";
import { type Located, readJsonLines } from "../base/json.ts";
import { type Outcome, OutcomeSchema } from "../records/outcome.ts";
import { createOutcomeKeeper } from "../records/outcome_keeper.ts";
import {
  EVALUATOR_VERSIONS,
  type EvaluatorVersion,
  PUBLISHED_EVALUATOR,
  type TrailLine,
  TrailLineSchema,
  type Verdict,
  VerdictSchema,
} from "../records/verdict.ts";
import {
  type EvaluatorAuthor,
  evaluatorName,
  OUR_AUTHOR,
  verdictAuthor,
} from "../records/evaluator_name.ts";
import { assertUnsealed, readManifest, roundFile, type RoundFolder } from "./folder.ts";

/** Who gave a round's stored verdicts. */
export interface VerdictSource {
  version: EvaluatorVersion;
  author: EvaluatorAuthor;
  /** They are of an evaluator of bncc.dev's that this project cannot run. */
  isForeign: boolean;
}

const SourceSchema = z.looseObject({
  avaliador_versao: z.enum(EVALUATOR_VERSIONS),
  avaliador_autor: z.unknown().optional(),
});

/** Goes by the first verdict; `undefined` if the round has none. */
export function verdictSource(round: RoundFolder): VerdictSource | undefined {
  const path = roundFile(round, "verdicts");
  const [first] = exists(path) ? readJsonLines(SourceSchema, path) : [];
  if (!first) return undefined;
  return sourceOf(first.record.avaliador_versao, verdictAuthor(first.record));
}

/** Who last scored a round, by its manifest. Only this project records the answers' hashes there. */
export function lastEvaluationSource(round: RoundFolder): VerdictSource | undefined {
  const last = readManifest(round).avaliacoes.at(-1);
  return last && sourceOf(last.avaliador_versao, last.brutos_sha256 ? OUR_AUTHOR : "bncc.dev");
}

function sourceOf(version: EvaluatorVersion, author: EvaluatorAuthor): VerdictSource {
  return { version, author, isForeign: author !== OUR_AUTHOR && version !== PUBLISHED_EVALUATOR };
}

/** Says that a round's verdicts are not what their number suggests. */
export function describeForeignVerdicts(
  round: RoundFolder,
  { version, author }: VerdictSource,
): string {
  return `${round.folder} was scored by ${evaluatorName(version, "en", author)}, ` +
    `which is not ${evaluatorName(version)}`;
}

/** Streams a round's stored verdicts, each with its line. */
export function streamVerdicts(round: RoundFolder): Generator<Located<Verdict>> {
  return readJsonLines(VerdictSchema, verdictFile(round));
}

/** A round's stored verdicts. */
export function readVerdicts(round: RoundFolder): Verdict[] {
  return Array.from(streamVerdicts(round), ({ record }) => record);
}

/** A round's stored verdicts without their texts, which take most of the memory. */
export function readOutcomes(round: RoundFolder): Outcome[] {
  const keep = createOutcomeKeeper();
  return Array.from(readJsonLines(OutcomeSchema, verdictFile(round)), ({ record }) => keep(record));
}

/** Replaces a round's verdicts, all or nothing. */
export function writeVerdicts(round: RoundFolder, verdicts: Iterable<Verdict>): void {
  assertUnsealed(round);
  const lines = Iterator.from(verdicts).map((verdict) => JSON.stringify(verdict) + "\n");
  writeAtomically(roundFile(round, "verdicts"), lines);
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

function verdictFile(round: RoundFolder): string {
  const path = roundFile(round, "verdicts");
  const source = verdictSource(round);
  if (source?.isForeign) {
    throw new InputError(
      `${describeForeignVerdicts(round, source)}. To store this project's verdicts, run: ` +
        `avaliar --rodada ${round.name} --sobrescrever`,
    );
  }
  if (exists(path)) return path;
  if (!exists(round.folder)) throw new InputError(`${round.folder}: no such round`);
  throw new InputError(`${round.folder} has no verdicts. Run: avaliar --rodada ${round.name}`);
}
