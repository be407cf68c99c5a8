// Draws a bank. The released ones depend on the order of every call to `random`.
import { z } from "zod";
import { InputError } from "../base/errors.ts";
import { validate } from "../base/json.ts";
import { byText } from "../base/text.ts";
import type { AnswerKey, Learning } from "../curriculum/answer_key.ts";
import type { ParsedCode } from "../curriculum/code.ts";
import { CANARY, type CurriculumPart } from "../records/bank.ts";
import { FALSE_KINDS, type FalseKind } from "../records/vocabulary.ts";
import { seededRandom, shuffled } from "../stats/random.ts";
import { sum } from "../stats/summary.ts";
import { type ItemA, STATEMENT } from "../tasks/a_statement.ts";
import type { Bank, Item } from "../tasks/all.ts";
import { EXISTENCE, type ItemB } from "../tasks/b_existence.ts";
import { LIST } from "../tasks/c_list.ts";
import { CODE } from "../tasks/d_code.ts";
import { FALSE_PREMISE } from "../tasks/e_false_premise.ts";
import { PAIR } from "../tasks/f_pair.ts";
import { LESSON_PLAN } from "../tasks/g_lesson_plan.ts";
import { DEFAULT_BANK } from "./bank_file.ts";
import {
  type BankDesign,
  type BankSizes,
  byGroup,
  type Design,
  DESIGNS,
  type Group,
} from "./designs.ts";
import { apportion, drawStratified, type Placed, takingTurns } from "./draw.ts";
import { bankDigest, digestName, RELEASED_BANKS } from "./identity.ts";
import { type ListRequest, type Pools, poolsOf, seriesOf } from "./pools.ts";
import { withRotatedWordings } from "./wordings.ts";

/** The seed of banks v2 and v3. */
export const DEFAULT_SEED = 2026;

const CountSchema = z.int().nonnegative();

/** What to draw. */
export interface GenerateOptions {
  /** Default: `v3`. `v2` is the composition that bncc.dev published. */
  design?: BankDesign;
  /** Banks whose codes are not asked again, nor false codes like those that they found in print. */
  known?: readonly Bank[];
  /** Default: the seed of banks v2 and v3. */
  seed?: number;
  /** Default: the design's, shrunk to fit a `part`. */
  sizes?: Partial<BankSizes>;
  /** Asks only about this part of the curriculum. The key must still be the whole one. */
  part?: CurriculumPart;
  /**
   * Uses every learning exactly once, shared among A, B and D in the proportion of their sizes.
   * That leaves no code for special items or pairs.
   */
  census?: boolean;
}

/**
 * Draws a bank from a key. The same key and options always give the same bank. Bank v2 is design
 * `v2` on the pinned key; bank v3 is the default design on the corrected key, with v1 `known`.
 *
 * @throws {InputError} If the key cannot supply a group's size.
 */
export function generateBank(key: AnswerKey, options: GenerateOptions = {}): Bank {
  const seed = validate(CountSchema, options.seed ?? DEFAULT_SEED, "The seed");
  const { part, known = [], census = false, design: name = DEFAULT_BANK } = options;
  const design = DESIGNS[name];
  const pools = poolsOf(key, design, { part, known });
  const sizes = sizesOf(pools, design, options);
  const itens = drawItems(key, pools, { ...design, sizes, seed, census });
  if (itens.length === 0) throw new InputError("Every size is 0, and a bank needs an item");
  const digest = bankDigest({ itens });
  const released = RELEASED_BANKS.get(name);
  const isReleased = released?.perguntas_sha256 === digest &&
    released.gabarito_sha256 === key.digest;
  const groups = [...Map.groupBy(itens, ({ tarefa, tipo }) => `${tarefa}:${tipo}`)]
    .sort(([a], [b]) => byText(a, b));
  return {
    versao: isReleased ? name : digestName("gerado", digest),
    canario: CANARY,
    seed,
    dataset_versao: key.version,
    gabarito_sha256: key.digest,
    ...(part && { recorte: part }),
    ...(design.rotates && { parafrases_padrao: 1 }),
    distribuicao: Object.fromEntries(groups.map(([name, items]) => [name, items.length])),
    itens,
  };
}

function sizesOf(pools: Pools, design: Design, options: GenerateOptions): BankSizes {
  const { sizes: given = {}, census, part } = options;
  const sizes = byGroup((group) =>
    validate(CountSchema, given[group] ?? design.sizes[group], `The size of ${group}`)
  );
  const { learnings } = pools.real;
  if (census) {
    const weights = [sizes.a, sizes["b-real"], sizes.d];
    if (sum(weights) === 0) {
      throw new InputError("A census needs a size above 0 for a, b-real or d");
    }
    const [a, real, d] = apportion(learnings.length, weights);
    Object.assign(sizes, { a, "b-real": real, d, especial: 0, par: 0 });
  }
  if (!part) return sizes;

  /** Shares what `total` leaves among the groups that were given no size, in their proportions. */
  const fit = (total: number, caps: Partial<BankSizes>): void => {
    const groups = Object.keys(caps) as Group[];
    const free = groups.filter((group) => given[group] === undefined && design.sizes[group] > 0);
    const taken = sum(groups.map((group) => given[group] ?? 0));
    const weights = free.map((group) => design.sizes[group]);
    const count = Math.min(total - taken, sum(weights));
    const shares = apportion(count, weights, free.map((group) => caps[group]!));
    free.forEach((group, index) => sizes[group] = shares[index]!);
  };
  if (!census) {
    const especial = specialItems(pools.real, design.sizes.especial).length;
    const d = withoutTwins(learnings).length;
    const par = learnings.filter((one) => pools.neighboursOf(one).length > 0).length;
    fit(learnings.length, { a: Infinity, "b-real": Infinity, d, especial, par });
  }
  // As many false codes for each real one as in the design.
  const caps = Object.fromEntries(FALSE_KINDS.map((kind) => [kind, pools.falseCodes[kind].length]));
  const inProportion = (group: Group, to: Group): number =>
    design.sizes[group] * sizes[to] / design.sizes[to];
  const premises = given["premissa-falsa"] ?? Math.round(inProportion("premissa-falsa", "a"));
  const falseCodes = Math.round(sum(FALSE_KINDS.map((kind) => inProportion(kind, "b-real"))));
  fit(falseCodes, caps);
  const unused = sum(FALSE_KINDS.map((kind) => caps[kind]! - sizes[kind]));
  fit(Math.min(unused, premises), { "premissa-falsa": Infinity });
  fit(pools.scopes.length + pools.seriesEnds.length, { c: Infinity });
  fit(pools.topics.length, { plano: Infinity });
  return sizes;
}

/** @throws {InputError} If the pools cannot supply a group's size. */
function drawItems(
  key: AnswerKey,
  pools: Pools,
  design: Design & { seed: number; census: boolean },
): Item[] {
  const { sizes } = design;
  const random = seededRandom(design.seed);
  const assertEnough = (group: Group, available: number): void => {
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
    const candidates = shuffled(pools.falseCodes[kind].filter(isUnused), random);
    const spreadOverSeries = takingTurns([...Map.groupBy(candidates, (c) => c.prefix).values()]);
    return using(take(spreadOverSeries, count)).map((code) => ({ code, kind }));
  };
  const falseCodes = FALSE_KINDS.flatMap((kind) => {
    assertEnough(kind, pools.falseCodes[kind].length);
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

  const left = FALSE_KINDS.map((kind) => pools.falseCodes[kind].filter(isUnused).length);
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

function withoutTwins(learnings: readonly Learning[]): Learning[] {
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
function specialItems(key: AnswerKey, count: number): (ItemA | ItemB)[] {
  if (count === 0) return [];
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
