import { InputError } from "../base/errors.ts";
import { exists, writeAtomically } from "../base/files.ts";
import { type Located, readJsonLines } from "../base/json.ts";
import { type Outcome, OutcomeSchema } from "../records/outcome.ts";
import {
  type TrailLine,
  TrailLineSchema,
  type Verdict,
  VerdictSchema,
} from "../records/verdict.ts";
import { assertUnsealed, type Round, roundFile } from "./round.ts";

/** Streams a round's stored verdicts, each with its line. */
export function streamVerdicts(round: Round): Generator<Located<Verdict>> {
  return readJsonLines(VerdictSchema, verdictFile(round));
}

/** A round's stored verdicts. */
export function readVerdicts(round: Round): Verdict[] {
  return Array.from(streamVerdicts(round), ({ record }) => record);
}

/** A round's stored verdicts without their texts, which take most of the memory. */
export function readOutcomes(round: Round): Outcome[] {
  return Array.from(readJsonLines(OutcomeSchema, verdictFile(round)), ({ record }) => record);
}

/** Replaces a round's verdicts, all or nothing. */
export function writeVerdicts(round: Round, verdicts: Iterable<Verdict>): void {
  assertUnsealed(round);
  const lines = Iterator.from(verdicts).map((verdict) => JSON.stringify(verdict) + "\n");
  writeAtomically(roundFile(round, "verdicts"), lines);
}

/** A judge's trail, in the order of its rulings. */
export function readTrail(path: string): TrailLine[] {
  return Array.from(readJsonLines(TrailLineSchema, path), ({ record }) => record);
}

function verdictFile(round: Round): string {
  const path = roundFile(round, "verdicts");
  if (exists(path)) return path;
  if (!exists(round.folder)) throw new InputError(`${round.folder}: no such round`);
  throw new InputError(`${round.folder} has no verdicts. Run: avaliar --rodada ${round.name}`);
}
