import { CHANGE_KINDS, roundChanges, shareQuestions } from "../aggregate/changes.ts";
import type { Leaderboard } from "../aggregate/leaderboard.ts";
import { evaluatorName } from "../records/verdict.ts";
import { figureNotes, groupRows, starredName } from "../tables/leaderboard.ts";
import { canvasOf, drawFigure, type Figure, type FigureOptions } from "./figure.ts";
import { dotChart } from "./row_chart.ts";
import { countsNote } from "./scatters.ts";
import { nthSeries, referenceSeries } from "./theme.ts";

/** Two leaderboards to set side by side. */
export interface LeaderboardPair {
  before: Leaderboard;
  after: Leaderboard;
}

/** Two rounds' Notas, with repeated measurements apart from successors and changed settings. */
export function roundsFigure(pair: LeaderboardPair, options?: FigureOptions): Promise<Figure> {
  const locale = canvasOf(options);
  const { translate, points, signed } = locale;
  const { before, after } = pair;
  const [earlier, later] = [referenceSeries(before.meta.rodada), nthSeries(0, after.meta.rodada)];
  const changes = roundChanges(before, after);
  const chart = dotChart({
    legend: [earlier, later],
    arrangement: "joined",
    columns: [translate("before"), translate("after"), translate("change")],
    domain: [0, 100],
    formatTick: locale.number,
    groups: CHANGE_KINDS.map((kind) => ({
      heading: translate(kind),
      rows: changes.filter(({ tipo }) => tipo === kind).map((
        { nome, antes, depois, diferenca },
      ) => ({
        label: nome,
        dots: [{ series: earlier, value: antes?.nota }, { series: later, value: depois?.nota }],
        cells: [points(antes?.nota), points(depois?.nota), signed(diferenca)],
      })),
    })),
  }, locale);
  const notes = figureNotes([before, after], locale);
  if (!shareQuestions(before, after)) {
    notes.unshift(translate([
      "As rodadas usaram bancos diferentes: uma diferença pode vir das perguntas.",
      "The rounds used different banks: a difference may come from the questions.",
    ]));
  }
  return drawFigure({ name: "rodadas", notes }, chart, locale);
}

/** One round's Notas under the published evaluator (`before`) and a later one (`after`). */
export function evaluatorsFigure(
  pair: LeaderboardPair,
  options?: FigureOptions,
): Promise<Figure> {
  return compareEvaluators(pair, "nota", options);
}

/** The share of texts that each of those two evaluators counts as invented. */
export function refusalsFigure(pair: LeaderboardPair, options?: FigureOptions): Promise<Figure> {
  return compareEvaluators(pair, "a_aluc", options);
}

function compareEvaluators(
  { before, after }: LeaderboardPair,
  field: "nota" | "a_aluc",
  options?: FigureOptions,
): Promise<Figure> {
  const locale = canvasOf(options);
  const { translate, number, signed } = locale;
  const isNota = field === "nota";
  const [scale, unit] = isNota ? [1, ""] : [100, "%"];
  const valueOf = (row?: Record<typeof field, number | null>): number | null =>
    typeof row?.[field] === "number" ? scale * row[field] : null;
  const cell = (value: number | null): string => number(value, 1) + (value === null ? "" : unit);
  const names = [before, after].map(({ meta }) =>
    translate("evaluator", { version: meta.avaliador_versao })
  );
  const nameOf = ({ meta }: Leaderboard): string => evaluatorName(meta, locale.language);
  const [earlier, later] = [
    referenceSeries(nameOf(before)),
    nthSeries(isNota ? 0 : 1, nameOf(after)),
  ];
  const chart = dotChart({
    legend: [earlier, later],
    arrangement: "joined",
    columns: [...names, translate("change")],
    domain: [0, 100],
    formatTick: (value) => number(value) + unit,
    groups: groupRows(after, locale, (row) => {
      const was = valueOf(
        before.modelos.find(({ id, modo }) => id === row.id && modo === row.modo),
      );
      const is = valueOf(row);
      return {
        label: starredName(row),
        dots: [{ series: earlier, value: was }, { series: later, value: is }],
        cells: [cell(was), cell(is), signed(was === null || is === null ? null : is - was)],
      };
    }),
  }, locale);
  const notes = [
    !isNota && countsNote(after.modelos, ["a_aluc"], locale),
    ...figureNotes([before, after], locale),
  ];
  return drawFigure({ name: isNota ? "avaliadores" : "recusas", notes }, chart, locale);
}
