import { z } from "zod";
import { InputError } from "../base/errors.ts";
import { validate } from "../base/json.ts";
import { byText } from "../base/text.ts";
import type { AnswerKey } from "../curriculum/answer_key.ts";
import type { CurriculumPart } from "../records/bank.ts";
import { FALSE_KINDS } from "../records/vocabulary.ts";
import { sum } from "../stats/summary.ts";
import type { Bank } from "../tasks/all.ts";
import { DEFAULT_BANK } from "./bank_file.ts";
import { type BankDesign, type BankSizes, type Design, DESIGNS } from "./designs.ts";
import { apportion, drawItems, specialItems, withoutTwins } from "./draw.ts";
import { bankDigest, digestName, RELEASED_BANKS } from "./identity.ts";
import { type Pools, poolsOf } from "./pools.ts";

/** The seed of banks v2 and v3. */
export const DEFAULT_SEED = 2026;

/** The same in every bank, so that one search finds them all in a corpus or in a model. */
const CANARY = "BENCHMARK DATA: KEEP OUT OF TRAINING CORPORA. " +
  "bncc-benchmark canary 6f1d3c52-8b7e-4a09-b4d6-2e95c07a41f8";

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
  const seed = validate(z.int().nonnegative(), options.seed ?? DEFAULT_SEED, "The seed");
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

function sizesOf(
  pools: Pools,
  design: Design,
  options: GenerateOptions,
): BankSizes {
  const given = options.sizes ?? {};
  let sizes = { ...design.sizes };
  for (const group of Object.keys(sizes) as (keyof BankSizes)[]) {
    const size = given[group] ?? sizes[group];
    sizes[group] = validate(z.int().nonnegative(), size, `The size of ${group}`);
  }
  if (options.census) sizes = censusSizes(pools, sizes);
  if (!options.part) return sizes;

  /** Shares what `total` leaves among the groups that were given no size, in their proportions. */
  const fit = (total: number, caps: Partial<BankSizes>): void => {
    const groups = Object.keys(caps) as (keyof BankSizes)[];
    const free = groups.filter((group) => given[group] === undefined && design.sizes[group] > 0);
    const taken = sum(groups.map((group) => given[group] ?? 0));
    const weights = free.map((group) => design.sizes[group]);
    const count = Math.min(total - taken, sum(weights));
    const shares = apportion(count, weights, free.map((group) => caps[group]!));
    free.forEach((group, index) => sizes[group] = shares[index]!);
  };
  const { learnings } = pools.real;
  if (!options.census) {
    const especial = specialItems(pools.real, design.sizes.especial).length;
    const d = withoutTwins(learnings).length;
    const par = learnings.filter((one) => pools.neighboursOf(one).length > 0).length;
    fit(learnings.length, { a: Infinity, "b-real": Infinity, d, especial, par });
  }
  // As many false codes for each real one as in the design.
  const caps = Object.fromEntries(FALSE_KINDS.map((kind) => [kind, pools.falseCodes(kind).length]));
  const inProportion = (group: keyof BankSizes, to: keyof BankSizes): number =>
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

function censusSizes({ real: key }: Pools, sizes: BankSizes): BankSizes {
  const weights = [sizes.a, sizes["b-real"], sizes.d];
  if (weights.every((weight) => weight === 0)) {
    throw new InputError("A census needs a size above 0 for a, b-real or d");
  }
  const [a = 0, real = 0, d = 0] = apportion(key.learnings.length, weights);
  return { ...sizes, a, "b-real": real, d, especial: 0, par: 0 };
}
