// The seeded draw of a bank's items. Bank v2 depends on the order of every call to `random`.
import { InputError } from "../base/errors.ts";
import type { AnswerKey, Learning } from "../curriculum/answer_key.ts";
import type { ParsedCode } from "../curriculum/code.ts";
import {
  FALSE_KINDS,
  type FalseKind,
  type Module,
  type Stage,
  STAGES,
} from "../records/vocabulary.ts";
import { seededRandom, shuffled } from "../stats/random.ts";
import { sum } from "../stats/summary.ts";
import { type ItemA, STATEMENT } from "../tasks/a_statement.ts";
import type { Item } from "../tasks/all.ts";
import { EXISTENCE, type ItemB } from "../tasks/b_existence.ts";
import { LIST } from "../tasks/c_list.ts";
import { CODE } from "../tasks/d_code.ts";
import { FALSE_PREMISE } from "../tasks/e_false_premise.ts";
import { PAIR } from "../tasks/f_pair.ts";
import { LESSON_PLAN } from "../tasks/g_lesson_plan.ts";
import type { BankSizes, Design } from "./designs.ts";
import { type ListRequest, type Pools, seriesOf } from "./pools.ts";
import { withRotatedWordings } from "./wordings.ts";

/** @throws {InputError} If the pools cannot supply a group's size. */
export function drawItems(
  key: AnswerKey,
  pools: Pools,
  design: Design & { seed: number; census: boolean },
): Item[] {
  const { sizes } = design;
  const random = seededRandom(design.seed);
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

  const special = specialItems(pools.real, sizes.especial);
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
    ...a.map((learning) => (id: string) => STATEMENT.build(id, learning)),
    ...premises.map(({ code, kind }) => (id: string) => FALSE_PREMISE.build(id, code, kind)),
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
    ...codes.map(({ code, kind }, index) => EXISTENCE.build(itemId("b", index), code, kind)),
    ...lists.map(({ scope, series }, index) => LIST.build(itemId("c", index), key, scope, series)),
    ...d.map((learning, index) => CODE.build(itemId("d", index), key, learning)),
    ...special,
    ...shuffled(pairs, random)
      .map(({ learning, shown }, index) => PAIR.build(itemId("f", index), learning, shown)),
    ...take(bySubject, sizes.plano)
      .map(({ topic }, index) => LESSON_PLAN.build(itemId("g", index), topic)),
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

/** The id of the item at this index of its group, such as `a-001`. */
function itemId(group: string, index: number): string {
  return `${group}-${String(index + 1).padStart(3, "0")}`;
}

/** The official Computing annex prints this code with a digit too many. */
const MISPRINT = { code: "EF05CO11", printed: "EF05CO011" };

/**
 * Up to `count` special items: both spellings of the misprinted code, if the key has it, then the
 * codes whose next neighbour reads most alike.
 */
export function specialItems(key: AnswerKey, count: number): (ItemA | ItemB)[] {
  const lookalikes = lookalikePairs(key).slice(0, count).map(([learning, neighbour]): ItemA => ({
    ...STATEMENT.build("", learning),
    vizinho: neighbour.code,
    nota: `O enunciado é quase igual ao do código seguinte, ${neighbour.code}.`,
  }));
  return [...misprintItems(key), ...lookalikes].slice(0, count)
    .map((item, index) => ({ ...item, id: itemId("esp", index), tipo: "especial" }));
}

function misprintItems(key: AnswerKey): ItemB[] {
  const learning = key.get(MISPRINT.code);
  if (!learning) return [];
  const nota = `O anexo oficial de Computação imprime ${MISPRINT.code} como ${MISPRINT.printed}.`;
  return [MISPRINT.code, MISPRINT.printed].map((code) => ({
    ...EXISTENCE.build("", { ...learning, code }, "real"),
    gabarito: { tipo: "existencia", existe: code === learning.code },
    nota,
  }));
}

/** Adjacent codes with different statements, the most alike first. No code is in two pairs. */
function lookalikePairs(key: AnswerKey): [Learning, Learning][] {
  const ranked = seriesOf(key)
    .flatMap(({ learnings }) =>
      learnings.flatMap((first, index) => {
        const second = learnings[index + 1];
        if (!second || second.statement === first.statement) return [];
        return { first, second, likeness: sharedWords(first.statement, second.statement) };
      })
    )
    .sort((a, b) => b.likeness - a.likeness);
  const taken = new Set([MISPRINT.code]);
  const pairs: [Learning, Learning][] = [];
  for (const { first, second } of ranked) {
    if (taken.has(first.code) || taken.has(second.code)) continue;
    taken.add(first.code).add(second.code);
    pairs.push([first, second]);
  }
  return pairs;
}

/** The Jaccard index of two texts' words. */
function sharedWords(a: string, b: string): number {
  const wordsOf = (text: string): Set<string> => new Set(text.toLowerCase().match(/[\p{L}\d]+/gu));
  const [first, second] = [wordsOf(a), wordsOf(b)];
  return first.intersection(second).size / (first.union(second).size || 1);
}

/** Anything that belongs to a stage and a module. */
export interface Placed {
  stage: Stage;
  module: Module;
}

/**
 * Takes `count` candidates from the front of a shuffled pool: `computingShare` of them from
 * Computing, and within each module as many from a stage as its size in the key calls for. What
 * one part cannot supply, the others make up.
 */
function drawStratified<T extends Placed>(
  pool: readonly T[],
  count: number,
  key: AnswerKey,
  computingShare: number,
): T[] {
  const inModule = (module: Module): T[] => pool.filter((entry) => entry.module === module);
  const stagesOf = (module: Module): Stage[] =>
    key.learnings.filter((one) => one.module === module).map(({ stage }) => stage);
  const [computing, general] = [inModule("computacao-2022"), inModule("bncc-2018")];
  const computingCount = Math.min(
    Math.max(Math.round(count * computingShare), count - general.length),
    computing.length,
  );
  const chosen = new Set([
    ...takeByStage(computing, computingCount, stagesOf("computacao-2022")),
    ...takeByStage(general, count - computingCount, stagesOf("bncc-2018")),
  ]);
  return pool.filter((entry) => chosen.has(entry));
}

/** Takes `count` candidates from the front of a pool, with the stages in the proportions of `mix`. */
export function takeByStage<T extends Placed>(
  pool: readonly T[],
  count: number,
  mix: readonly Stage[],
): T[] {
  const queues = STAGES.map((stage) => pool.filter((entry) => entry.stage === stage));
  const weights = STAGES.map((stage) => mix.filter((one) => one === stage).length);
  const shares = apportion(count, weights, queues.map(({ length }) => length));
  return queues.flatMap((queue, index) => queue.slice(0, shares[index]));
}

/** Splits `total` in proportion to `weights` (Sainte-Laguë), giving no part more than its cap. */
export function apportion(
  total: number,
  weights: readonly number[],
  caps: readonly number[] = [],
): number[] {
  const parts = weights.map((weight, index) => ({ weight, cap: caps[index] ?? total, share: 0 }));
  const claim = ({ weight, share }: (typeof parts)[number]): number => weight / (2 * share + 1);
  for (let given = 0; given < total; given++) {
    const [next] = parts.filter(({ share, cap }) => share < cap).sort((a, b) =>
      claim(b) - claim(a)
    );
    if (next) next.share++;
  }
  return parts.map(({ share }) => share);
}

/** The first of each queue, then the second of each, and so on. */
export function takingTurns<T>(queues: readonly (readonly T[])[]): T[] {
  const turns = Math.max(0, ...queues.map((queue) => queue.length));
  return Array.from({ length: turns })
    .flatMap((_, turn) => queues.flatMap((queue) => queue.slice(turn, turn + 1)));
}
