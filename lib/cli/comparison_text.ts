// Comparisons, as a terminal shows them.
import type {
  Comparison,
  Comparisons,
  TestedDifference,
  UncomparedModel,
} from "../aggregate/compare.ts";
import { incompleteReason } from "../aggregate/completeness.ts";
import type { Gate } from "../aggregate/gate.ts";
import type { WatchedName } from "../aggregate/gate_measures.ts";
import type { ChangedItem, ItemResult } from "../analysis/to_fix.ts";
import { counted } from "../base/text.ts";
import { type EvaluatorFields, evaluatorName } from "../records/evaluator_name.ts";
import { SIGNIFICANCE } from "../stats/significance.ts";
import { LOCALE } from "./leaderboard_table.ts";
import { formatTable, wrap } from "./output.ts";
import { oneLine } from "./to_fix_text.ts";

const { number, percent, points, probability, signed } = LOCALE;

/** The Nota's table and the invention rate's, and then the models that were left out. */
export function formatComparisons(
  { comparacoes, incompletos }: Comparisons,
  rounds: readonly [a: string, b: string],
  evaluator: EvaluatorFields,
): string {
  const namesModes = comparacoes.some(({ modo }) => modo !== comparacoes[0]?.modo);
  const table = (name: string, cells: (comparison: Comparison) => string[]): string =>
    formatTable([
      [`A: ${rounds[0]}`, `B: ${rounds[1]}`, `${name} A`, `${name} B`, ...TEST_HEADINGS],
      ...comparacoes.map((comparison) => [
        comparison.a.id + (namesModes ? ` (${comparison.modo})` : ""),
        comparison.b.id,
        ...cells(comparison),
      ]),
    ], 2);
  const tally = (tests: readonly TestedDifference[]): string =>
    `${tests.filter(({ p }) => p < SIGNIFICANCE).length} of ${tests.length} differ taken alone, ` +
    `and ${tests.filter(({ significativa }) => significativa).length} after Holm's correction.`;
  const sizes = comparacoes.map(({ perguntas }) => perguntas);
  const shared = [...new Set([Math.min(...sizes), Math.max(...sizes)])].map((size) => number(size));
  const tables = comparacoes.length === 0 ? [] : [
    table("Nota", (one) => [points(one.a.nota), points(one.b.nota), ...testCells(one, 1)]),
    `At 5%, ${tally(comparacoes)} Each pair is scored on the questions that both answered ` +
    `(${shared.join(" to ")}), by ${evaluatorName(evaluator)}.`,
    table("Invents", ({ a, b, invencao }) => [
      percent(a.invencao),
      percent(b.invencao),
      ...testCells(invencao, 100),
    ]),
    `In invention, where less is better, ${tally(comparacoes.map(({ invencao }) => invencao))}`,
  ];
  if (!comparacoes.every((one) => hasWidth(one) && hasWidth(one.invencao))) {
    tables.push("No interval is given where the difference is the same in every item of a kind.");
  }
  const leftOut = incompletos.map((model) => `Not compared: ${describeUncompared(model)}.`);
  return [...tables, leftOut.join("\n")].filter(Boolean).join("\n\n");
}

const TEST_HEADINGS = ["A − B", "95% CI", "p", "Holm", ""];

/** Resampling items that all differ alike gives a single point, which would claim certainty. */
function hasWidth({ ic95: [low, high] }: TestedDifference): boolean {
  return high - low > 1e-9;
}

/** @param scale Turns the difference into points. */
function testCells(test: TestedDifference, scale: number): string[] {
  // Only an end that is 0 is written as 0, so that the reader sees on which side of it each lies.
  const end = (value: number): string => signed(Math.sign(value) * Math.max(0.1, Math.abs(value)));
  return [
    signed(scale * test.diferenca),
    hasWidth(test) ? test.ic95.map((value) => end(scale * value)).join(" to ") : LOCALE.range(null),
    probability(test.p),
    probability(test.p_holm),
    test.significativa ? "differs" : "",
  ];
}

function describeUncompared(model: UncomparedModel): string {
  const { id, modo, rodada } = model;
  return `${id} (${modo}) is not complete in ${rodada}: ${incompleteReason(model, LOCALE)}`;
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
  { modelos, queda_maxima }: Gate,
  rounds: readonly [later: string, earlier: string],
  evaluator: EvaluatorFields,
): string {
  const tables = modelos.map(({ id, contra, modo, perguntas, medidas }) =>
    `${id} in ${rounds[0]} against ${contra} in ${rounds[1]} (${modo}), on the ` +
    `${counted(perguntas, "question")} that both were set, by ${evaluatorName(evaluator)}\n\n` +
    formatTable([
      ["Measure", "", "Items", "Before", "Now", "Worse by", "Could miss", ""],
      ...medidas.map((one) => [
        one.medida,
        MEANINGS[one.medida],
        number(one.itens),
        points(one.antes),
        points(one.depois),
        signed(one.piora),
        one.situacao === "passou" ? number(one.piora_detectavel) : "",
        STATES[one.situacao] || (one.piora! > queda_maxima + 1e-9 ? "may be chance" : ""),
      ]),
    ], 2)
  );
  const note = "Figures are points, out of 100. Could miss: a worsening of this size fails the " +
    "gate about 4 times in 5, and a smaller one less often.";
  return tables.length === 0 ? "" : [...tables, wrap(note)].join("\n\n");
}

/** What a gate that passed could have missed: in the two main figures, at worst, and altogether. */
export function describeBlindSpots({ modelos }: Gate): string {
  const list = (names: string[]): string => new Intl.ListFormat("en").format(new Set(names));
  const { passou: watched = [], poucos_itens: unwatched } = Object.groupBy(
    modelos.flatMap(({ medidas }) => medidas),
    ({ situacao }) => situacao,
  );
  const sorted = watched.sort((a, b) => b.piora_detectavel - a.piora_detectavel);
  const main = ["nota", "invencao"].flatMap((name) =>
    sorted.find(({ medida }) => medida === name) ?? []
  );
  const sizes = [...main, sorted[0]!]
    .map(({ medida, piora_detectavel }) => `${piora_detectavel} points in ${medida}`);
  const missed = `It could have missed a worsening of up to ${list(sizes)}`;
  if (!unwatched) return missed;
  return `${missed}. It could not watch ${list(unwatched.map(({ medida }) => medida))}: ` +
    "with so few items, even a total failure in one of them would pass";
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
  const shares = (result: ItemResult): string[] =>
    [result.acerto, result.invencao].map((share) => percent(share, 0));
  const [header, ...lines] = formatTable([
    ["item", "task", "code", "A right", "A invents", "B right", "B invents"],
    ...items.map(({ item_id, tarefa, codigo, a, b }) => [
      item_id,
      tarefa,
      codigo ?? (tarefa === "C" ? "a list" : "—"),
      ...shares(a),
      ...shares(b),
    ]),
  ], 3).split("\n");
  const said = items.map(({ a }) => a.resposta === null ? "" : `  ${oneLine(a.resposta, 60)}`);
  return [title, `${header}  A's worst answer`, ...lines.map((line, at) => line + said[at])].join(
    "\n",
  );
}
