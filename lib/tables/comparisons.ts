// Two sets of answers side by side: tested differences, a gate's measures, the items that changed,
// and the held-out test's gaps.
import type { Comparison, Comparisons, TestedDifference } from "../aggregate/compare.ts";
import { incompleteReason } from "../aggregate/results.ts";
import { type Gate, isOverLimit, type WatchedName } from "../aggregate/gate.ts";
import type { ChangedItem } from "../analysis/to_fix.ts";
import { counted } from "../base/text.ts";
import type { Locale } from "../language/labels.ts";
import type { HeldOutModel } from "../records/held_out.ts";
import { type EvaluatorFields, evaluatorName } from "../records/verdict.ts";
import { isBaselineId } from "../records/vocabulary.ts";
import { SIGNIFICANCE } from "../stats/significance.ts";
import { type Column, type Table, tableOf } from "./table.ts";
import { formatTables, oneLine, paragraphs, TERMINAL, wrap } from "./terminal.ts";

const { number, percent, points, probability, range, signed } = TERMINAL;

/** Resampling items that all differ alike gives a single point, which would claim certainty. */
const hasWidth = ({ ic95: [low, high] }: TestedDifference): boolean => high - low > 1e-9;

/** The Nota's table and the invention rate's, and then the models that were left out. */
export function formatComparisons(
  { comparacoes, incompletos }: Comparisons,
  evaluator: EvaluatorFields,
): string {
  const leftOut = incompletos.map((model) =>
    `Not compared: ${model.id} (${model.modo}) is not complete in ${model.rodada}: ` +
    `${incompleteReason(model, TERMINAL)}.`
  ).join("\n");
  if (comparacoes.length === 0) return leftOut;
  const inventions = comparacoes.map(({ invencao }) => invencao);
  const tally = (tests: readonly TestedDifference[]): string =>
    `${tests.filter(({ p }) => p < SIGNIFICANCE).length} of ${tests.length} differ taken alone, ` +
    `and ${tests.filter(({ significativa }) => significativa).length} after Holm's correction.`;
  const shared = TERMINAL.span(comparacoes.map(({ perguntas }) => perguntas), number);
  return paragraphs(
    comparisonTable(comparacoes, "nota"),
    `At 5%, ${tally(comparacoes)} Each pair is scored on the questions that both answered ` +
      `(${shared}), by ${evaluatorName(evaluator)}.`,
    comparisonTable(comparacoes, "invencao"),
    `In invention, where less is better, ${tally(inventions)}`,
    ![...comparacoes, ...inventions].every(hasWidth) &&
      "No interval is given where the difference is the same in every item of a kind.",
    leftOut,
  );
}

/** Each pair's Notas, or its invention rates, and the test of their difference in points. */
function comparisonTable(comparisons: readonly Comparison[], field: "nota" | "invencao"): Table {
  const [name, write, scale] = field === "nota" ? ["Nota", points, 1] : ["Invents", percent, 100];
  const testOf = (one: Comparison): TestedDifference => field === "nota" ? one : one.invencao;
  // Only an end that is 0 is written as 0, so that the reader sees on which side of it each lies.
  const end = (value: number): string =>
    signed(Math.sign(value) * Math.max(0.1, Math.abs(scale * value)));
  return tableOf(comparisons, [
    [`A: ${comparisons[0]?.a.rodada}`, ({ a }) => a.id],
    [`B: ${comparisons[0]?.b.rodada}`, ({ b }) => b.id, { isName: true }],
    [`${name} A`, ({ a }) => write(a[field])],
    [`${name} B`, ({ b }) => write(b[field])],
    ["A − B", (one) => signed(scale * testOf(one).diferenca)],
    ["95% CI", (one) => range(hasWidth(testOf(one)) ? testOf(one).ic95 : null, end)],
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

/** A table for each model that a gate looked at. */
export function formatGate(
  gate: Gate,
  [later, earlier]: readonly [string, string],
  evaluator: EvaluatorFields,
): string {
  const parts = gate.modelos.flatMap(({ id, contra, modo, perguntas, medidas }) => [
    `${id} in ${later} against ${contra} in ${earlier} (${modo}), on the ` +
    `${counted(perguntas, "question")} that both were set, by ${evaluatorName(evaluator)}`,
    tableOf(medidas, [
      ["Measure", ({ medida }) => medida],
      ["", ({ medida }) => MEANINGS[medida], { isName: true }],
      ["Items", ({ itens }) => number(itens)],
      ["Before", ({ antes }) => points(antes)],
      ["Now", ({ depois }) => points(depois)],
      ["Worse by", ({ piora }) => signed(piora)],
      ["Could miss", (one) => one.situacao === "passou" ? number(one.piora_detectavel) : ""],
      [
        "",
        (one) =>
          STATES[one.situacao] || (isOverLimit(one, gate.queda_maxima) ? "may be chance" : ""),
      ],
    ]),
  ]);
  const note = "Figures are points, out of 100. Could miss: a worsening of this size fails the " +
    "gate about 4 times in 5, and a smaller one less often.";
  return paragraphs(...parts, parts.length > 0 && wrap(note));
}

/** What a gate that passed could not tell from chance, could have missed, and could not watch. */
export function describeBlindSpots({ modelos, queda_maxima }: Gate): string {
  const list = (names: string[]): string => new Intl.ListFormat("en").format(new Set(names));
  const measures = modelos.flatMap(({ medidas }) => medidas);
  const { passou: watched = [], poucos_itens: unwatched } = Object.groupBy(
    measures,
    (one) => one.situacao,
  );
  watched.sort((a, b) => b.piora_detectavel - a.piora_detectavel);
  const main = ["nota", "invencao"].flatMap((name) =>
    watched.find((one) => one.medida === name) ?? []
  );
  const sizes = [...main, watched[0]!].map((one) =>
    `${one.piora_detectavel} points in ${one.medida}`
  );
  const worse = measures.filter((one) => isOverLimit(one, queda_maxima))
    .map(({ medida, piora }) => `${points(piora)} points in ${medida}`);
  return [
    worse.length > 0 &&
    `It saw a worsening of ${list(worse)}, on too few items to tell from chance`,
    `It could have missed a worsening of up to ${list(sizes)}`,
    unwatched && `It could not watch ${list(unwatched.map(({ medida }) => medida))}: ` +
      "with so few items, even a total failure in one of them would pass",
  ].filter(Boolean).join(". ");
}

const MOST_ITEMS = 15;

/** The items that changed in one comparison, each with what A now says where it got worse. */
export function formatChangedItems(
  { a, b, modo }: Comparison,
  all: readonly ChangedItem[],
): string {
  const items = all.slice(0, MOST_ITEMS);
  const title = `${a.id} in ${a.rodada} (A) against ${b.id} in ${b.rodada} (B), ${modo}: ` +
    `${counted(all.length, "item")} changed` +
    (all.length > items.length ? `. The worst ${items.length} (--json has all):` : "");
  if (items.length === 0) return title;
  const table = tableOf(items, [
    ["item", ({ item_id }) => item_id],
    ["task", ({ tarefa }) => tarefa],
    ["code", ({ codigo, tarefa }) => codigo ?? (tarefa === "C" ? "a list" : "—"), { isName: true }],
    ...(["a", "b"] as const).flatMap((side): Column<ChangedItem>[] => [
      [`${side.toUpperCase()} right`, (item) => percent(item[side].acerto, 0)],
      [`${side.toUpperCase()} invents`, (item) => percent(item[side].invencao, 0)],
    ]),
  ]);
  const said = items.map(({ a }) => a.resposta === null ? "" : `  ${oneLine(a.resposta, 60)}`);
  const [header, ...lines] = formatTables(table).split("\n");
  return [title, `${header}  A's worst answer`, ...lines.map((line, at) => line + said[at])].join(
    "\n",
  );
}

/** Each model's gap between public and private items. */
export function heldOutTable(
  models: readonly HeldOutModel[],
  names: ReadonlyMap<string, string> | undefined,
  { translate, signed, range }: Locale,
  conclusionOf = ({ conclusao }: HeldOutModel): string => translate(conclusao),
): Table {
  const whole = (points: number): string => signed(points, 0);
  return tableOf(models, [
    [
      translate(models.every(({ id }) => isBaselineId(id)) ? "baseline" : "model"),
      ({ id }) => names?.get(id) ?? id,
    ],
    [translate("gap"), ({ gap }) => ({ text: whole(gap), style: "strong" })],
    [translate("interval"), ({ ic95 }) => range(ic95, whole)],
    [translate("conclusion"), conclusionOf],
  ]);
}
