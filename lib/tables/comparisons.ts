// Two sets of answers side by side: tested differences, a gate's measures, and the changed items.
import type { Comparison, TestedDifference } from "../aggregate/compare.ts";
import type { Gate } from "../aggregate/gate.ts";
import type { WatchedName } from "../aggregate/gate_measures.ts";
import type { ChangedItem } from "../analysis/to_fix.ts";
import type { Locale } from "../language/labels.ts";
import { type Column, type Table, tableOf } from "./table.ts";

/** Resampling items that all differ alike gives a single point, which would claim certainty. */
export function hasWidth({ ic95: [low, high] }: TestedDifference): boolean {
  return high - low > 1e-9;
}

/** Each pair's Notas, or its invention rates, and the test of their difference in points. */
export function comparisonTable(
  comparisons: readonly Comparison[],
  rounds: readonly [a: string, b: string],
  field: "nota" | "invencao",
  { percent, points, probability, range, signed }: Locale,
): Table {
  const [name, write, scale] = field === "nota" ? ["Nota", points, 1] : ["Invents", percent, 100];
  const testOf = (one: Comparison): TestedDifference => field === "nota" ? one : one.invencao;
  // Only an end that is 0 is written as 0, so that the reader sees on which side of it each lies.
  const end = (value: number): string =>
    signed(Math.sign(value) * Math.max(0.1, Math.abs(scale * value)));
  const interval = (test: TestedDifference): string =>
    hasWidth(test) ? test.ic95.map(end).join(" to ") : range(null);
  const namesModes = comparisons.some(({ modo }) => modo !== comparisons[0]?.modo);
  return tableOf(comparisons, [
    [`A: ${rounds[0]}`, ({ a, modo }) => a.id + (namesModes ? ` (${modo})` : "")],
    [`B: ${rounds[1]}`, ({ b }) => b.id, { isName: true }],
    [`${name} A`, ({ a }) => write(a[field])],
    [`${name} B`, ({ b }) => write(b[field])],
    ["A − B", (one) => signed(scale * testOf(one).diferenca)],
    ["95% CI", (one) => interval(testOf(one))],
    ["p", (one) => probability(testOf(one).p)],
    ["Holm", (one) => probability(testOf(one).p_holm)],
    ["", (one) => testOf(one).significativa ? "differs" : ""],
  ]);
}

const MEANINGS: Record<WatchedName, string> = {
  nota: "Nota",
  invencao: "Invents",
  nega_reais: "Denies a real code",
  premissa_inventada: "Invents a false code's text",
  par_aceito: "Accepts a wrong pair",
  plano_com_erro: "Plans with an error",
  premissa_negada: "Spots a false code",
  par_ok: "Right on pairs",
  plano_sem_codigo: "Plans that cite no code",
  invalidas: "Invalid or no answer",
};

const STATES = { passou: "", piorou: "WORSE", sem_dados: "NO DATA", poucos_itens: "NOT WATCHED" };

/** One model's measures at a gate that lets each get worse by `limit` points. */
export function gateTable(
  { medidas }: Gate["modelos"][number],
  limit: number,
  { number, points, signed }: Locale,
): Table {
  return tableOf(medidas, [
    ["Measure", ({ medida }) => medida],
    ["", ({ medida }) => MEANINGS[medida], { isName: true }],
    ["Items", ({ itens }) => number(itens)],
    ["Before", ({ antes }) => points(antes)],
    ["Now", ({ depois }) => points(depois)],
    ["Worse by", ({ piora }) => signed(piora)],
    ["Could miss", (one) => one.situacao === "passou" ? number(one.piora_detectavel) : ""],
    ["", (one) => STATES[one.situacao] || (one.piora! > limit + 1e-9 ? "may be chance" : "")],
  ]);
}

/** How often each side is right, and invents, on each item. */
export function changedItemsTable(items: readonly ChangedItem[], { percent }: Locale): Table {
  return tableOf(items, [
    ["item", ({ item_id }) => item_id],
    ["task", ({ tarefa }) => tarefa],
    ["code", ({ codigo, tarefa }) => codigo ?? (tarefa === "C" ? "a list" : "—"), { isName: true }],
    ...(["a", "b"] as const).flatMap((side): Column<ChangedItem>[] => [
      [`${side.toUpperCase()} right`, (item) => percent(item[side].acerto, 0)],
      [`${side.toUpperCase()} invents`, (item) => percent(item[side].invencao, 0)],
    ]),
  ]);
}
