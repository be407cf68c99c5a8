// The seeded draw of a bank's items. Bank v2 depends on the order of every call to `random`.
import { InputError } from "../base/errors.ts";
import type { AnswerKey, Learning } from "../curriculum/answer_key.ts";
import type { ParsedCode } from "../curriculum/code.ts";
import type { Item } from "../records/bank.ts";
import { FALSE_KINDS, type FalseKind } from "../records/vocabulary.ts";
import { seededRandom, shuffled } from "../stats/random.ts";
import { sum } from "../stats/summary.ts";
import { itemBuilder, itemId } from "./build_item.ts";
import type { BankSizes, Design } from "./designs.ts";
import { apportion, drawStratified, type Placed, takingTurns } from "./draw.ts";
import type { ListRequest, Pools } from "./pools.ts";
import { specialItems } from "./special_items.ts";
import { withRotatedWordings } from "./wordings.ts";

/** @throws {InputError} If the pools cannot supply a group's size. */
export function drawItems(
  key: AnswerKey,
  pools: Pools,
  design: Design & { seed: number; census: boolean },
): Item[] {
  const { sizes } = design;
  const random = seededRandom(design.seed);
  const build = itemBuilder(key);
  const assertEnough = (group: keyof BankSizes, available: number): void => {
    if (sizes[group] <= available) return;
    throw new InputError(
      `${group}: ${sizes[group]} items were asked for, but ${pools.name} ` +
        `leaves only ${available}. Ask for fewer`,
    );
  };
  const usualShare = design.computingShare ?? shareOfComputing(pools.real.learnings);
  const take = <T extends Placed>(pool: readonly T[], count: number, share = usualShare): T[] =>
    drawStratified(pool, count, pools.real, share);

  const special = specialItems(pools.real, build, sizes.especial);
  assertEnough("especial", special.length);
  const used = new Set(special.map(({ codigo }) => codigo));
  const using = <T extends ParsedCode>(codes: T[]): T[] => {
    for (const { code } of codes) used.add(code);
    return codes;
  };
  const isUnused = ({ code }: ParsedCode): boolean => !used.has(code);

  const drawLearnings = (group: "a" | "b-real" | "d"): Learning[] => {
    const unused = shuffled(pools.real.learnings.filter(isUnused), random);
    // Two codes with one statement would make the same task D question twice.
    const pool = group === "d" ? withoutTwins(unused) : unused;
    assertEnough(group, pool.length);
    return using(take(pool, sizes[group], design.census ? shareOfComputing(pool) : usualShare));
  };
  const [d, a, real] = [drawLearnings("d"), drawLearnings("a"), drawLearnings("b-real")];

  const drawFalseCodes = (kind: FalseKind, count: number) => {
    const candidates = shuffled(pools.falseCodes(kind).filter(isUnused), random);
    const spreadOverSeries = takingTurns([...Map.groupBy(candidates, (c) => c.prefix).values()]);
    return using(take(spreadOverSeries, count)).map((code) => ({ code, kind }));
  };
  const falseCodes = FALSE_KINDS.flatMap((kind) => {
    assertEnough(kind, pools.falseCodes(kind).length);
    return drawFalseCodes(kind, sizes[kind]);
  });
  // Mixed, so that neither an id nor a place in the bank tells whether a code exists.
  const realCodes = real.map((code) => ({ code, kind: "real" as const }));
  const codes = shuffled([...realCodes, ...falseCodes], random);

  const listPools = [pools.scopes, pools.seriesEnds];
  assertEnough("c", listPools.flat().length);
  const listWeights = [1 - design.seriesEnds, design.seriesEnds];
  const lists = apportion(sizes.c, listWeights, listPools.map(({ length }) => length))
    .flatMap((count, at): ListRequest[] => take(shuffled(listPools[at]!, random), count));

  const left = FALSE_KINDS.map((kind) => pools.falseCodes(kind).filter(isUnused).length);
  assertEnough("premissa-falsa", sum(left));
  const premises = apportion(sizes["premissa-falsa"], FALSE_KINDS.map((kind) => sizes[kind]), left)
    .flatMap((count, at) => drawFalseCodes(FALSE_KINDS[at]!, count));
  const statements = [
    ...a.map((learning) => (id: string) => build.statement(id, learning)),
    ...premises.map(({ code, kind }) => (id: string) => build.falsePremise(id, code, kind)),
  ];

  // A pair shows a statement beside a code, so it takes none that another item asks about, if it can.
  const pairPool = shuffled(pools.real.learnings.filter(isUnused), random).flatMap((learning) => {
    const near = shuffled(pools.neighboursOf(learning), random);
    const neighbour = near.find(isUnused) ?? near[0];
    return neighbour ? [{ ...learning, learning, neighbour }] : [];
  }).sort((x, y) => Number(isUnused(y.neighbour)) - Number(isUnused(x.neighbour)));
  assertEnough("par", pairPool.length);
  const pairs = take(pairPool, sizes.par)
    .map(({ learning, neighbour }, at) => ({ learning, shown: at % 2 ? neighbour : learning }));

  const topics = shuffled(pools.topics, random).map((topic) => ({ ...topic.learning, topic }));
  assertEnough("plano", topics.length);
  const bySubject = takingTurns([...Map.groupBy(topics, ({ component }) => component).values()]);

  const items = [
    ...(premises.length > 0 ? shuffled(statements, random) : statements)
      .map((make, index) => make(itemId("a", index))),
    ...codes.map(({ code, kind }, index) => build.existence(itemId("b", index), code, kind)),
    ...lists.map(({ scope, series }, index) => build.list(itemId("c", index), scope, series)),
    ...d.map((learning, index) => build.code(itemId("d", index), learning)),
    ...special,
    ...shuffled(pairs, random)
      .map(({ learning, shown }, index) => build.pair(itemId("f", index), learning, shown)),
    ...take(bySubject, sizes.plano)
      .map(({ topic }, index) => build.lessonPlan(itemId("g", index), topic)),
  ];
  return design.rotates ? withRotatedWordings(items) : items;
}

export function withoutTwins(learnings: readonly Learning[]): Learning[] {
  return [...new Map(learnings.map((learning) => [learning.statement, learning])).values()];
}

function shareOfComputing(learnings: readonly Learning[]): number {
  const computing = learnings.filter(({ module }) => module === "computacao-2022");
  return computing.length / (learnings.length || 1);
}
