import { sum } from "../stats/summary.ts";

/** To be called when a question or a call ends, to free its room. */
type Release<Result extends unknown[] = []> = (...result: Result) => void;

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

  /**
   * Waits for room for one question. Returns what to call when the question ends, with its cost if
   * it was answered; or `undefined` if there will be no room.
   */
  async admitQuestion(model: string): Promise<Release<[costUsd?: number]> | undefined> {
    if (this.limitUsd === Infinity) return () => {};
    while (!this.#hasRoomForQuestion(model)) {
      if (this.#questions.size === 0) return undefined;
      await this.#change.promise;
    }
    const question = { model };
    this.#questions.add(question);
    return (costUsd) => {
      if (costUsd !== undefined) this.expect(model, costUsd);
      this.#questions.delete(question);
      this.#announce();
    };
  }

  /** The same for one call, which costs `mostUsd` at most: `Infinity` if nothing bounds it. */
  async admitCall(model: string, mostUsd: number): Promise<Release | undefined> {
    if (this.limitUsd === Infinity) return () => {};
    const call = { model, mostUsd: Math.max(mostUsd, this.#models.get(model)?.dearest ?? 0) };
    while (!this.#hasRoomForCall(call)) {
      if (this.#calls.size === 0) return undefined;
      await this.#change.promise;
    }
    this.#calls.add(call);
    return () => {
      this.#calls.delete(call);
      this.#announce();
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

  #announce(): void {
    this.#change.resolve();
    this.#change = Promise.withResolvers();
  }
}
