// Comparisons, as a terminal shows them.
import type {
  Comparison,
  Comparisons,
  TestedDifference,
  UncomparedModel,
} from "../aggregate/compare.ts";
import { incompleteReason } from "../aggregate/completeness.ts";
import type { Gate } from "../aggregate/gate.ts";
import type { ChangedItem } from "../analysis/to_fix.ts";
import { counted } from "../base/text.ts";
import { type EvaluatorFields, evaluatorName } from "../records/verdict.ts";
import { SIGNIFICANCE } from "../stats/significance.ts";
import { changedItemsTable, comparisonTable, gateTable, hasWidth } from "../tables/comparisons.ts";
import { LOCALE } from "./leaderboard_table.ts";
import { formatTables, wrap } from "./output.ts";
import { oneLine } from "./to_fix_text.ts";

/** The Nota's table and the invention rate's, and then the models that were left out. */
export function formatComparisons(
  { comparacoes, incompletos }: Comparisons,
  rounds: readonly [a: string, b: string],
  evaluator: EvaluatorFields,
): string {
  const table = (field: "nota" | "invencao"): string =>
    formatTables(comparisonTable(comparacoes, rounds, field, LOCALE));
  const tally = (tests: readonly TestedDifference[]): string =>
    `${tests.filter(({ p }) => p < SIGNIFICANCE).length} of ${tests.length} differ taken alone, ` +
    `and ${tests.filter(({ significativa }) => significativa).length} after Holm's correction.`;
  const sizes = comparacoes.map(({ perguntas }) => perguntas);
  const shared = [...new Set([Math.min(...sizes), Math.max(...sizes)])].map((size) =>
    LOCALE.number(size)
  );
  const tables = comparacoes.length === 0 ? [] : [
    table("nota"),
    `At 5%, ${tally(comparacoes)} Each pair is scored on the questions that both answered ` +
    `(${shared.join(" to ")}), by ${evaluatorName(evaluator)}.`,
    table("invencao"),
    `In invention, where less is better, ${tally(comparacoes.map(({ invencao }) => invencao))}`,
  ];
  if (!comparacoes.every((one) => hasWidth(one) && hasWidth(one.invencao))) {
    tables.push("No interval is given where the difference is the same in every item of a kind.");
  }
  const leftOut = incompletos.map((model) => `Not compared: ${describeUncompared(model)}.`);
  return [...tables, leftOut.join("\n")].filter(Boolean).join("\n\n");
}

function describeUncompared(model: UncomparedModel): string {
  const { id, modo, rodada } = model;
  return `${id} (${modo}) is not complete in ${rodada}: ${incompleteReason(model, LOCALE)}`;
}

/** A table for each model that a gate looked at. */
export function formatGate(
  { modelos, queda_maxima }: Gate,
  rounds: readonly [later: string, earlier: string],
  evaluator: EvaluatorFields,
): string {
  const tables = modelos.map((model) =>
    `${model.id} in ${rounds[0]} against ${model.contra} in ${rounds[1]} (${model.modo}), on the ` +
    `${counted(model.perguntas, "question")} that both were set, ` +
    `by ${evaluatorName(evaluator)}\n\n${formatTables(gateTable(model, queda_maxima, LOCALE))}`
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
  const [header, ...lines] = formatTables(changedItemsTable(items, LOCALE)).split("\n");
  const said = items.map(({ a }) => a.resposta === null ? "" : `  ${oneLine(a.resposta, 60)}`);
  return [title, `${header}  A's worst answer`, ...lines.map((line, at) => line + said[at])].join(
    "\n",
  );
}
