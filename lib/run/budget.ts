import type { TargetRequest } from "../providers/target.ts";
import { isFree, priceOf, type Prices } from "../providers/usage.ts";
import { sum } from "../stats/summary.ts";

/** Token limits do not bound a bill: a model with a limit of 1,024 has been billed for 13,256. */
const MOST_BILLED_OUTPUT = 16_384;
const FEWEST_CHARACTERS_PER_TOKEN = 2;

const NO_LIMIT: Disposable = { [Symbol.dispose]() {} };

interface Call {
  model: string;
  mostUsd: number;
}

/**
 * A cap on spending, kept in two steps.
 *
 * A question starts if there is room for its model's dearest answer so far, so that few are left
 * half asked. A model has no more questions under way than it has had answers.
 *
 * A call goes out beside others of its model only if the most that all of them could cost still
 * fits. Near the cap each model has one call under way, so only that call can exceed the cap.
 */
export class Budget {
  #spent = 0;
  readonly #models = new Map<string, { dearest: number; answers: number }>();
  readonly #questions = new Set<{ model: string }>();
  readonly #calls = new Set<Call>();
  #change = Promise.withResolvers<void>();

  constructor(readonly limitUsd: number) {}

  spend(costUsd: number): void {
    this.#spent += costUsd;
  }

  /** Notes that one of a model's answers cost this much. */
  expect(model: string, costUsd: number): void {
    const { dearest = 0, answers = 0 } = this.#models.get(model) ?? {};
    this.#models.set(model, { dearest: Math.max(costUsd, dearest), answers: answers + 1 });
  }

  /** Waits for room for one question, to hold until it ends. `undefined` if there will be none. */
  admitQuestion(model: string): Promise<Disposable | undefined> | Disposable {
    if (this.limitUsd === Infinity) return NO_LIMIT;
    return this.#admit({ model }, this.#questions, () => this.#hasRoomForQuestion(model));
  }

  /** The same for one call, which costs `mostUsd()` at most. */
  admitCall(model: string, mostUsd: () => number): Promise<Disposable | undefined> | Disposable {
    if (this.limitUsd === Infinity) return NO_LIMIT;
    const call = { model, mostUsd: Math.max(mostUsd(), this.#models.get(model)?.dearest ?? 0) };
    return this.#admit(call, this.#calls, () => this.#hasRoomForCall(call));
  }

  async #admit<T>(
    one: T,
    underWay: Set<T>,
    hasRoom: () => boolean,
  ): Promise<Disposable | undefined> {
    while (!hasRoom()) {
      if (underWay.size === 0) return undefined;
      await this.#change.promise;
    }
    underWay.add(one);
    return {
      [Symbol.dispose]: () => {
        underWay.delete(one);
        this.#change.resolve();
        this.#change = Promise.withResolvers();
      },
    };
  }

  #hasRoomForQuestion(model: string): boolean {
    const underWay = [...this.#questions];
    const { dearest, answers = 1 } = this.#models.get(model) ?? {};
    if (underWay.filter((one) => one.model === model).length >= answers) return false;
    // A model that has not answered yet is taken to be as dear as the dearest.
    const ofAny = Math.max(0, ...this.#models.values().map((one) => one.dearest));
    const held = sum(underWay.map((one) => this.#models.get(one.model)?.dearest ?? ofAny));
    const left = this.limitUsd - this.#spent - held;
    return dearest === undefined ? left > 0 : dearest === 0 || dearest <= left + 1e-12;
  }

  #hasRoomForCall({ model, mostUsd }: Call): boolean {
    const onWire = [...this.#calls];
    const held = sum(onWire.map((one) => one.mostUsd).filter(Number.isFinite));
    const left = this.limitUsd - this.#spent - held;
    return mostUsd === 0 ||
      (onWire.some((one) => one.model === model) ? mostUsd <= left : left > 0);
  }
}

/** More than a call can be expected to cost; `Infinity` for a target with no price or token limit. */
export function mostCostOf(request: TargetRequest, prices?: Prices): number {
  if (isFree(prices)) return 0;
  return costWith(request, Math.max(request.maxTokens, MOST_BILLED_OUTPUT), prices) ?? Infinity;
}

/** A call that timed out counts as its whole token limit. */
export function timedOutCostOf(request: TargetRequest, prices?: Prices): number {
  return costWith(request, request.maxTokens, prices) ?? 0;
}

function costWith({ system, turns, tools }: TargetRequest, saida: number, prices?: Prices) {
  const characters = JSON.stringify([system, turns, tools]).length;
  const entrada = Math.ceil(characters / FEWEST_CHARACTERS_PER_TOKEN);
  return saida === Infinity ? null : priceOf({ entrada, saida }, prices);
}
