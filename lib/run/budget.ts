/**
 * A cap on spending. Token limits do not bound a call's cost, so each question in flight holds
 * back the price of its model's dearest answer so far. Until a model has answered once, it gets
 * one question at a time, which holds back as much as the dearest model's.
 */
export class Budget {
  #spent = 0;
  #held = 0;
  #inFlight = 0;
  readonly #dearest = new Map<string, number>();
  readonly #probing = new Set<string>();
  #change = Promise.withResolvers<void>();

  constructor(readonly limitUsd: number) {}

  spend(costUsd: number): void {
    this.#spent += costUsd;
  }

  /**
   * Waits for room for one question. Returns what to call when the question ends, with its cost if
   * it was answered; or `undefined` if there will be no room.
   */
  async admit(model: string): Promise<((costUsd?: number) => void) | undefined> {
    if (this.limitUsd === Infinity) return () => {};
    while (this.#probing.has(model) || !this.#fits(model)) {
      if (this.#inFlight === 0) return undefined;
      await this.#change.promise;
    }
    const hold = this.#dearest.get(model) ?? 0;
    if (!this.#dearest.has(model)) this.#probing.add(model);
    this.#held += hold;
    this.#inFlight++;
    return (costUsd) => {
      this.#held -= hold;
      this.#inFlight--;
      this.#probing.delete(model);
      if (costUsd !== undefined) this.expect(model, costUsd);
      this.#change.resolve();
      this.#change = Promise.withResolvers();
    };
  }

  /** Notes that one of a model's answers cost this much. */
  expect(model: string, costUsd: number): void {
    this.#dearest.set(model, Math.max(costUsd, this.#dearest.get(model) ?? 0));
  }

  #fits(model: string): boolean {
    const heldForProbes = this.#probing.size * Math.max(0, ...this.#dearest.values());
    const left = this.limitUsd - this.#spent - this.#held - heldForProbes;
    const hold = this.#dearest.get(model);
    return hold === undefined ? left > 0 : hold === 0 || hold <= left + 1e-12;
  }
}
