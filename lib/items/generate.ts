import { z } from "zod";
import { InputError } from "../base/errors.ts";
import { validate } from "../base/json.ts";
import { byText } from "../base/text.ts";
import type { AnswerKey, Learning } from "../curriculum/answer_key.ts";
import type { Bank, CurriculumPart, Item } from "../records/bank.ts";
import { FALSE_KINDS, type Module, type Stage } from "../records/vocabulary.ts";
import { KEY_DIGEST } from "../sources/load_key.ts";
import { seededRandom, shuffled } from "../stats/random.ts";
import { sum } from "../stats/summary.ts";
import { DEFAULT_BANK } from "./bank_file.ts";
import { itemBuilder, itemId } from "./build_item.ts";
import { apportion, drawStratified, takingTurns } from "./draw.ts";
import { bankDigest, digestName } from "./identity.ts";
import { type Pools, poolsOf } from "./pools.ts";
import { specialItems } from "./special_items.ts";

/** The seed of bank v2. */
export const DEFAULT_SEED = 2026;

/** How many items of each group a bank has. */
export interface BankSizes {
  a: number;
  "b-real": number;
  "falso-extensao": number;
  "falso-profundo": number;
  "falso-combinacao": number;
  c: number;
  d: number;
  especial: number;
}

/** The published composition: 300 items. */
export const DEFAULT_SIZES: Readonly<BankSizes> = {
  a: 80,
  "b-real": 60,
  "falso-extensao": 30,
  "falso-profundo": 20,
  "falso-combinacao": 10,
  c: 40,
  d: 50,
  especial: 10,
};

/** Computing is 8% of the key, and oversampled so that it can be reported on its own. */
const COMPUTING_SHARE = 0.2;

/** The same in every bank, so that one search finds them all in a corpus or in a model. */
const CANARY = "BENCHMARK DATA: KEEP OUT OF TRAINING CORPORA. " +
  "bncc-benchmark canary 6f1d3c52-8b7e-4a09-b4d6-2e95c07a41f8";

/** What to draw. */
export interface GenerateOptions {
  /** Default: the seed of bank v2. */
  seed?: number;
  /** Default: the published composition, shrunk to fit a `part`. */
  sizes?: Partial<BankSizes>;
  /** Asks only about this part of the curriculum. The key must still be the whole one. */
  part?: CurriculumPart;
  /**
   * Uses every learning exactly once, shared among A, B and D in the proportion of their sizes.
   * That leaves no code for special items.
   */
  census?: boolean;
}

/**
 * Draws a bank from a key. The same key and options always give the same bank; with the pinned key
 * and no options, that is v2.
 *
 * @throws {InputError} If the key cannot supply a group's size.
 *
 * @example
 * ```ts
 * import { expect } from "vitest";
 * import { createAnswerKey, generateBank } from "bncc-benchmark";
 *
 * const key = createAnswerKey("exemplo", [{ codigo: "EF01MA01", texto: "Contar tampinhas." }]);
 * const sizes = { "b-real": 0, "falso-extensao": 1, "falso-profundo": 2, c: 0, d: 0 };
 * const bank = generateBank(key, { seed: 7, sizes, census: true });
 * expect(bank.distribuicao).toMatchObject({ "A:real": 1, "B:falso-profundo": 2 });
 * ```
 */
export function generateBank(key: AnswerKey, options: GenerateOptions = {}): Bank {
  const seed = validate(z.int().nonnegative(), options.seed ?? DEFAULT_SEED, "The seed");
  const { part } = options;
  const pools = poolsOf(key, part);
  const sizes = sizesOf(key, pools, options);
  const itens = drawItems(key, pools, seed, sizes, options.census ?? false);
  if (itens.length === 0) throw new InputError("Every size is 0, and a bank needs an item");
  const isDefault = !part && key.digest === KEY_DIGEST && seed === DEFAULT_SEED &&
    JSON.stringify(sizes) === JSON.stringify(DEFAULT_SIZES);
  const groups = [...Map.groupBy(itens, ({ tarefa, tipo }) => `${tarefa}:${tipo}`)]
    .sort(([a], [b]) => byText(a, b));
  return {
    versao: isDefault ? DEFAULT_BANK : digestName("gerado", bankDigest({ itens })),
    canario: CANARY,
    seed,
    dataset_versao: key.version,
    gabarito_sha256: key.digest,
    ...(part && { recorte: part }),
    distribuicao: Object.fromEntries(groups.map(([name, items]) => [name, items.length])),
    itens,
  };
}

function sizesOf(key: AnswerKey, pools: Pools, options: GenerateOptions): BankSizes {
  const given = options.sizes ?? {};
  let sizes = { ...DEFAULT_SIZES };
  for (const group of Object.keys(sizes) as (keyof BankSizes)[]) {
    const size = given[group] ?? sizes[group];
    sizes[group] = validate(z.int().nonnegative(), size, `The size of ${group}`);
  }
  if (options.census) sizes = censusSizes(pools, sizes);
  if (!options.part) return sizes;

  /** Shares what `total` leaves among the groups that were given no size, in their proportions. */
  const fit = (total: number, caps: Partial<BankSizes>): void => {
    const groups = Object.keys(caps) as (keyof BankSizes)[];
    const free = groups.filter((group) => given[group] === undefined);
    const taken = sum(groups.map((group) => given[group] ?? 0));
    const weights = free.map((group) => DEFAULT_SIZES[group]);
    const count = Math.min(total - taken, sum(weights));
    const shares = apportion(count, weights, free.map((group) => caps[group]!));
    free.forEach((group, index) => sizes[group] = shares[index]!);
  };
  const { learnings } = pools.real;
  if (!options.census) {
    const especial = specialItems(pools.real, itemBuilder(key), DEFAULT_SIZES.especial).length;
    const d = withoutTwins(learnings).length;
    fit(learnings.length, { a: Infinity, "b-real": Infinity, d, especial });
  }
  // As many false codes as real ones, as in the published composition.
  const falseCodes = FALSE_KINDS.map((kind) => [kind, pools.falseCodes(kind).length]);
  fit(sizes["b-real"], Object.fromEntries(falseCodes));
  fit(pools.scopes.length, { c: Infinity });
  return sizes;
}

function censusSizes({ real: key }: Pools, sizes: BankSizes): BankSizes {
  const weights = [sizes.a, sizes["b-real"], sizes.d];
  if (weights.every((weight) => weight === 0)) {
    throw new InputError("A census needs a size above 0 for a, b-real or d");
  }
  const [a = 0, real = 0, d = 0] = apportion(key.learnings.length, weights);
  return { ...sizes, a, "b-real": real, d, especial: 0 };
}

function drawItems(
  key: AnswerKey,
  pools: Pools,
  seed: number,
  sizes: BankSizes,
  census: boolean,
): Item[] {
  const random = seededRandom(seed);
  const build = itemBuilder(key);
  const assertEnough = (group: keyof BankSizes, available: number): void => {
    if (sizes[group] <= available) return;
    throw new InputError(
      `${group}: ${sizes[group]} items were asked for, but ${pools.name} ` +
        `leaves only ${available}. Ask for fewer`,
    );
  };
  const draw = <T extends { stage: Stage; module: Module }>(
    group: keyof BankSizes,
    pool: readonly T[],
    computingShare = COMPUTING_SHARE,
  ): T[] => {
    assertEnough(group, pool.length);
    return drawStratified(pool, sizes[group], pools.real, computingShare);
  };

  const special = specialItems(pools.real, build, sizes.especial);
  assertEnough("especial", special.length);
  const used = new Set(special.map(({ codigo }) => codigo));
  const drawLearnings = (group: "a" | "b-real" | "d"): Learning[] => {
    const unused = shuffled(pools.real.learnings.filter(({ code }) => !used.has(code)), random);
    // Two codes with one statement would make the same task D question twice.
    const pool = group === "d" ? withoutTwins(unused) : unused;
    const drawn = draw(group, pool, census ? shareOfComputing(pool) : COMPUTING_SHARE);
    for (const { code } of drawn) used.add(code);
    return drawn;
  };
  const [d, a, real] = [drawLearnings("d"), drawLearnings("a"), drawLearnings("b-real")];

  const falseCodes = FALSE_KINDS.flatMap((kind) => {
    const candidates = shuffled(pools.falseCodes(kind), random);
    const spreadOverSeries = takingTurns([...Map.groupBy(candidates, (c) => c.prefix).values()]);
    return draw(kind, spreadOverSeries).map((code) => ({ code, kind }));
  });
  // Mixed, so that neither an id nor a place in the bank tells whether a code exists.
  const realCodes = real.map((code) => ({ code, kind: "real" as const }));
  const codes = shuffled([...realCodes, ...falseCodes], random);
  const scopes = shuffled(pools.scopes, random)
    .map((scope) => ({ scope, stage: scope.etapa, module: scope.modulo }));

  return [
    ...a.map((learning, index) => build.statement(itemId("a", index), learning)),
    ...codes.map(({ code, kind }, index) => build.existence(itemId("b", index), code, kind)),
    ...draw("c", scopes).map(({ scope }, index) => build.list(itemId("c", index), scope)),
    ...d.map((learning, index) => build.code(itemId("d", index), learning)),
    ...special,
  ];
}

function withoutTwins(learnings: readonly Learning[]): Learning[] {
  return [...new Map(learnings.map((learning) => [learning.statement, learning])).values()];
}

function shareOfComputing(learnings: readonly Learning[]): number {
  const computing = learnings.filter(({ module }) => module === "computacao-2022");
  return computing.length / (learnings.length || 1);
}
