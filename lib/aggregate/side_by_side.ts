import { InputError } from "../base/errors.ts";
import type { Outcome } from "../records/outcome.ts";
import { questionName } from "../records/vocabulary.ts";
import { assertComparable } from "./compare.ts";
import type { RoundResults } from "./results.ts";

/**
 * One round's models together with another's, which are cut down to the questions that the first
 * asked. An id that both rounds have takes the other round's name as a suffix.
 */
export function placeBeside(own: RoundResults, other: RoundResults): RoundResults {
  assertComparable(own, other);
  const question = (outcome: Outcome): string =>
    `${outcome.modo}/${questionName(outcome.item_id, outcome.parafrase)}`;
  const asked = new Set(own.outcomes.map(question));
  const taken = new Set(own.outcomes.map(({ modelo }) => modelo));
  const rename = (id: string): string => taken.has(id) ? `${id}@${other.round}` : id;
  const shared = other.outcomes.filter((outcome) => asked.has(question(outcome)));
  if (shared.length === 0) {
    throw new InputError(`${own.round} and ${other.round} share no question`);
  }
  // Costs and a judge's totals are of a whole round, and do not hold for a part of it.
  const isWhole = shared.length === other.outcomes.length;
  const renamed = <T>(byId: ReadonlyMap<string, T> = new Map()): [string, T][] =>
    Array.from(byId, ([id, value]) => [rename(id), value]);
  return {
    ...own,
    outcomes: own.outcomes.concat(shared.map((o) => ({ ...o, modelo: rename(o.modelo) }))),
    usage: [
      ...own.usage ?? [],
      ...(isWhole ? other.usage ?? [] : []).map((usage) => ({ ...usage, id: rename(usage.id) })),
    ],
    names: new Map([...own.names ?? [], ...renamed(other.names)]),
    judgeTallies: new Map(isWhole ? renamed(other.judgeTallies) : []),
  };
}
