import { InputError } from "../base/errors.ts";
import { readJsonLines } from "../base/json.ts";
import { type RawAnswer, RawAnswerSchema } from "../records/raw_answer.ts";
import { answerName } from "../records/vocabulary.ts";

/** A raw answer with its `file:line`. */
export interface PlacedAnswer {
  answer: RawAnswer;
  place: string;
}

/** Streams the answers of some files, refusing a damaged line or an answer stored twice. */
export function* streamRawAnswers(paths: readonly string[]): Generator<PlacedAnswer> {
  const places = new Map<string, string>();
  for (const path of paths) {
    for (const { record: answer, line } of readJsonLines(RawAnswerSchema, path)) {
      const name = answerName(answer);
      const place = `${path}:${line}`;
      const earlier = places.get(name);
      if (earlier) {
        throw new InputError(`${place}: ${name} is already at ${earlier}. Keep one of the two`);
      }
      places.set(name, place);
      yield { answer, place };
    }
  }
}

/** All the answers of some files, in file order. */
export function readRawAnswers(paths: readonly string[]): RawAnswer[] {
  return Array.from(streamRawAnswers(paths), ({ answer }) => answer);
}
