import { InputError } from "../base/errors.ts";
import { readJsonLines } from "../base/json.ts";
import type { Usage } from "../records/outcome.ts";
import { type RawAnswer, RawAnswerSchema } from "../records/raw_answer.ts";
import { answerName, entrantName } from "../records/vocabulary.ts";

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

/** Adds up cost and routes per model and mode, as answers stream by. */
export class UsageMeter {
  readonly #byModel = new Map<string, Usage>();

  add(answer: RawAnswer): void {
    const name = entrantName(answer);
    const usage = this.#byModel.get(name) ?? {
      id: answer.modelo,
      modo: answer.modo,
      custo_usd: 0,
      // Route names come from servers, and one may be called `constructor`.
      rotas: Object.create(null) as Record<string, number>,
      max_tokens: null,
      medido_em: null,
    };
    this.#byModel.set(name, usage);
    const { custo_usd: cost, versao_modelo: route, max_tokens: limit, timestamp } = answer;
    usage.custo_usd = usage.custo_usd === null || typeof cost !== "number"
      ? null
      : usage.custo_usd + cost;
    if (route) usage.rotas[route] = (usage.rotas[route] ?? 0) + 1;
    if (limit) usage.max_tokens = Math.min(usage.max_tokens ?? limit, limit);
    const day = timestamp?.slice(0, 10);
    if (day && day > (usage.medido_em ?? "")) usage.medido_em = day;
  }

  /** Costs are rounded to a millionth of a dollar, so the order of the answers does not matter. */
  totals(): Usage[] {
    return Array.from(this.#byModel.values(), (usage) => ({
      ...usage,
      custo_usd: usage.custo_usd === null ? null : Math.round(usage.custo_usd * 1e6) / 1e6,
      rotas: { ...usage.rotas },
    }));
  }
}
