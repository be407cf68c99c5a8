// The groups of items that are compared, the codes that each may ask about, and the draw among them.
import { byText } from "../lib/base/text.ts";
import type { AnswerKey } from "../lib/curriculum/answer_key.ts";
import { parseCode, type ParsedCode } from "../lib/curriculum/code.ts";
import { isInScope } from "../lib/curriculum/scope.ts";
import { type BankDesign, designOf, DESIGNS } from "../lib/items/designs.ts";
import { apportion, takeByStage } from "../lib/items/draw.ts";
import { usableFalseCodes } from "../lib/items/pools.ts";
import type { Outcome } from "../lib/records/outcome.ts";
import { FALSE_KINDS, type FalseKind, type Module } from "../lib/records/vocabulary.ts";
import { sum } from "../lib/stats/summary.ts";
import type { Bank, Item } from "../lib/tasks/all.ts";

/** Items that are compared with each other, public against private. */
export interface HeldOutStratum {
  name: string;
  dimension: "a" | "d" | "b-real" | "b-falso";
  task: "A" | "B" | "D";
  kind: "real" | FalseKind;
  module: Module;
}

const GENERAL = "bncc-2018";
const COMPUTING = "computacao-2022";

/** Task C, special items and task B of Computing are missing: too few are left to hold out. */
export const STRATA: readonly HeldOutStratum[] = [
  { name: "a-2018", dimension: "a", task: "A", kind: "real", module: GENERAL },
  { name: "a-computacao", dimension: "a", task: "A", kind: "real", module: COMPUTING },
  { name: "d-2018", dimension: "d", task: "D", kind: "real", module: GENERAL },
  { name: "d-computacao", dimension: "d", task: "D", kind: "real", module: COMPUTING },
  { name: "b-real", dimension: "b-real", task: "B", kind: "real", module: GENERAL },
  ...FALSE_KINDS.map((kind): HeldOutStratum => (
    { name: kind, dimension: "b-falso", task: "B", kind, module: GENERAL }
  )),
];

/** The stratum of an item or of a verdict; none if it has no private counterpart. */
export function findStratum(
  { tarefa, tipo, estrato }: Pick<Outcome, "tarefa" | "tipo" | "estrato">,
): HeldOutStratum | undefined {
  return STRATA.find(({ task, kind, module }) =>
    task === tarefa && kind === tipo && module === estrato.modulo
  );
}

/**
 * A set's size, by the design of the bank that it mirrors. More items would add little power, since
 * the public side's error stays the same.
 */
const SET_SIZES: Readonly<Record<BankDesign, number>> = { v2: 300, v3: 600 };

/** In a smaller stratum, one private answer would move the published gap by several points. */
const FEWEST_PRIVATE_ITEMS = 5;
/** A variance needs two. */
const FEWEST_PUBLIC_ITEMS = 2;

/** What one stratum has on each side. With no `codes`, it has dropped out. */
export interface StratumDraw {
  stratum: HeldOutStratum;
  publicItems: Item[];
  poolSize: number;
  /** Its share of the set, had its pool been large enough. */
  wanted: number;
  codes: ParsedCode[];
}

type Candidates = Pick<StratumDraw, "stratum" | "publicItems"> & { pool: ParsedCode[] };

/**
 * Draws the codes of a private set, in the proportions of the bank that it mirrors.
 *
 * @param rank Orders candidates; those that come first are drawn.
 */
export function drawCodes(
  key: AnswerKey,
  mirrored: Bank,
  others: readonly Bank[],
  rank: (label: string) => string,
): StratumDraw[] {
  const pools = poolsOf(key, mirrored, others);
  const strata = STRATA.map((stratum) => matchStages(stratum, mirrored, pools.get(stratum) ?? []));
  const publicCounts = strata.map(({ publicItems }) => publicItems.length);
  const size = SET_SIZES[designOf(mirrored)];
  const wanted = apportion(size, publicCounts, publicCounts.map((n) => n > 0 ? size : 0));
  const sizes = apportion(size, publicCounts, strata.map((one) => capacityOf(one, strata)));

  const usedStatements = new Set<string | undefined>();
  const statementOf = ({ code }: ParsedCode): string | undefined => key.get(code)?.statement;
  return strata.map(({ stratum, publicItems, pool }, index) => {
    const ranked = sortedBy(pool, ({ code }) => rank(`${stratum.name}/${code}`));
    const eligible = stratum.kind === "real"
      ? firstOfEach(ranked, statementOf).filter((code) => !usedStatements.has(statementOf(code)))
      : firstOfEach(ranked, ({ prefix }) => prefix);
    // Stages differ in difficulty, so the private side copies the public mix as far as it can.
    const stages = publicItems.map(({ estrato }) => estrato.etapa);
    const drawn = takeByStage(eligible, sizes[index] ?? 0, stages);
    const codes = drawn.length < FEWEST_PRIVATE_ITEMS ? [] : drawn;
    for (const code of codes) usedStatements.add(statementOf(code));
    return { stratum, publicItems, poolSize: pool.length, wanted: wanted[index] ?? 0, codes };
  });
}

const CODE_IN_PROSE = /\bE[IFM]\d\d[A-Z]{2,3}\d{2,3}\b/g;

/** Each stratum's candidates: what neither the mirrored bank nor any other one gives away. */
export function poolsOf(
  key: AnswerKey,
  mirrored: Bank,
  others: readonly Bank[],
): Map<HeldOutStratum, ParsedCode[]> {
  const named = [mirrored, ...others].flatMap(({ itens }) => itens.flatMap(codesNamedBy));
  const exposed = new Set([...named, ...named.flatMap((code) => key.twinsOf(code))]);
  // A list of task C tells that its codes exist, and where their series end, but not their text.
  const lists = mirrored.itens.filter((item) => item.tarefa === "C");
  const isListed = (code: ParsedCode): boolean =>
    lists.some(({ pedido, gabarito }) =>
      pedido.fim_da_serie
        ? gabarito.codigosValidos.includes(code.code)
        : isInScope(code, pedido.escopo)
    );
  const endedSeries = new Set(mirrored.itens.map((item) => {
    if (item.tarefa === "C") return item.pedido.fim_da_serie;
    return item.gabarito.existe === false ? parseCode(item.codigo)?.prefix : undefined;
  }));
  // Private false codes must be as hard as the public ones, so they pass the same filters.
  const design = DESIGNS[designOf(mirrored)];
  const known = others.filter(({ versao }) => design.avoids.includes(versao));

  const candidates = ({ task, kind }: HeldOutStratum): readonly ParsedCode[] => {
    const codes: readonly ParsedCode[] = kind === "real"
      ? key.learnings
      : usableFalseCodes(key, kind, design, known, ({ prefix }) => !endedSeries.has(prefix));
    return task === "B" ? codes.filter((code) => !isListed(code)) : codes;
  };
  return new Map(STRATA.map((stratum) => [
    stratum,
    candidates(stratum).filter(({ code, module }) =>
      module === stratum.module && !exposed.has(code)
    ),
  ]));
}

/** The code that an item asks about, and the neighbours that its notes name. */
function codesNamedBy(item: Item): string[] {
  if (item.tarefa === "C") return [];
  const notes = [
    item.tarefa === "A" && item.vizinho,
    item.tarefa === "F" && item.gabarito.codigo,
    item.nota,
    item.verificacao_antivexame?.notas,
  ];
  return [item.codigo, ...notes.join(" ").match(CODE_IN_PROSE) ?? []];
}

/** A stage that only one side could have is left out of both, or its difficulty would be a gap. */
function matchStages(stratum: HeldOutStratum, mirrored: Bank, pool: ParsedCode[]): Candidates {
  const items = mirrored.itens.filter((item) => findStratum(item) === stratum);
  const stages = new Set(items.map(({ estrato }) => estrato.etapa))
    .intersection(new Set(pool.map(({ stage }) => stage)));
  return {
    stratum,
    publicItems: items.filter(({ estrato }) => stages.has(estrato.etapa)),
    pool: pool.filter(({ stage }) => stages.has(stage)),
  };
}

/** At most half of a pool is drawn, so that no code is more likely in the set than out of it. */
function capacityOf({ stratum, publicItems, pool }: Candidates, all: Candidates[]): number {
  if (publicItems.length < FEWEST_PUBLIC_ITEMS) return 0;
  let limit = new Set(pool.map(({ prefix }) => prefix)).size;
  if (stratum.kind === "real") {
    // Tasks A, B and D draw on the same learnings, and split their half.
    const sharers = all.filter((one) =>
      one.stratum.kind === "real" && one.stratum.module === stratum.module
    );
    const share = publicItems.length / sum(sharers.map((one) => one.publicItems.length));
    limit = share * Math.max(...sharers.map((one) => one.pool.length)) / 2;
  }
  const capacity = Math.floor(Math.min(limit, pool.length / 2));
  return capacity < FEWEST_PRIVATE_ITEMS ? 0 : capacity;
}

/** A copy in the order of each value's label, the same in every locale. */
export function sortedBy<T>(values: readonly T[], labelOf: (value: T) => string): T[] {
  return values.map((value) => ({ value, label: labelOf(value) }))
    .sort((a, b) => byText(a.label, b.label))
    .map(({ value }) => value);
}

function firstOfEach<T>(values: readonly T[], groupOf: (value: T) => unknown): T[] {
  return [...Map.groupBy(values, groupOf).values()].flatMap((group) => group.slice(0, 1));
}
