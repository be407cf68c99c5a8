// The figures of one leaderboard. Those on two axes are in scatters.ts.
import { isPartial } from "../aggregate/completeness.ts";
import type { Leaderboard } from "../aggregate/leaderboard.ts";
import type { LeaderboardRow } from "../aggregate/leaderboard_row.ts";
import { LABELS } from "../language/labels.ts";
import { MODULES } from "../records/vocabulary.ts";
import { sum } from "../stats/summary.ts";
import { figureNotes, groupRows, hasSeveralModes, starredName } from "../tables/leaderboard.ts";
import { canvasOf, type Chart, drawFigure, type Figure, type FigureOptions } from "./figure.ts";
import { inventionFigure, inventionRankFigure } from "./invention.ts";
import { describeRows, dotChart, layOutRows, rateOfCount } from "./row_chart.ts";
import { costFigure, scatterFigure } from "./scatters.ts";
import { COLORS, FONT_SIZE, nthSeries, referenceSeries } from "./theme.ts";

/**
 * Every figure that a leaderboard has the data for, in reading order.
 *
 * @example
 * ```ts
 * import { expect } from "vitest";
 * import { buildLeaderboard, readCommittedResults, roundFigures } from "bncc-benchmark";
 *
 * const leaderboard = buildLeaderboard(readCommittedResults("oficial-seca-2026-08"));
 * const figures = await roundFigures(leaderboard, { language: "en" });
 * expect(figures.map(({ name }) => name)).toContain("dispersao");
 * ```
 */
export function roundFigures(
  leaderboard: Leaderboard,
  options?: FigureOptions,
): Promise<Figure[]> {
  const count = (test: (row: LeaderboardRow) => unknown): number =>
    leaderboard.modelos.filter((row) => row.completo && test(row)).length;
  const isKnown = ({ taxa }: { taxa: number | null }): boolean => taxa !== null;
  // A part of a bank, split again by wording, leaves too few questions for a Nota.
  const comparesWordings = (row: LeaderboardRow): boolean =>
    (row.nota_por_parafrase?.length ?? 0) > 1 && (repeatsItems(leaderboard) || !isPartial(row));
  const drawers = [
    count((row) => typeof row.invencao === "number") > 0 && inventionRankFigure,
    count((row) => typeof row.invencao === "number") > 1 && inventionFigure,
    count((row) => row.nota !== null) > 0 && notaFigure,
    count((row) => row.a_fiel !== null && row.invencao_pura !== null) > 0 && scatterFigure,
    count((row) => row.a_fiel !== null) > 0 && answerKindsFigure,
    count(() => true) > 0 && Object.values(leaderboard.recortes).flat().some(isKnown) &&
    slicesFigure,
    count((row) => row.recortes.por_modulo.filter(isKnown).length > 1) > 0 && modulesFigure,
    count(comparesWordings) > 0 && paraphrasesFigure,
    count((row) => row.nota !== null && row.custo_usd) > 1 && costFigure,
  ];
  return Promise.all(drawers.flatMap((draw) => draw ? draw(leaderboard, options) : []));
}

/**
 * Each model's Nota, with its interval and the ranks that it could hold.
 *
 * @example
 * ```ts
 * import { expect } from "vitest";
 * import { buildLeaderboard, notaFigure, readCommittedResults } from "bncc-benchmark";
 *
 * const leaderboard = buildLeaderboard(readCommittedResults("oficial-seca-2026-08", "2"));
 * const { svg } = await notaFigure(leaderboard, { language: "pt" });
 * expect(svg).toContain("86,4");
 * ```
 */
export function notaFigure(leaderboard: Leaderboard, options?: FigureOptions): Promise<Figure> {
  const locale = canvasOf(options);
  const { translate, points, range, number } = locale;
  const [model, baseline] = [nthSeries(0, ""), referenceSeries("", "square")];
  const hasIntervals = leaderboard.modelos.some(({ nota_ic95 }) => nota_ic95);
  const columns = [
    translate("nota"),
    ...hasIntervals ? [translate("interval"), translate("rankRange")] : [],
  ];
  const chart = dotChart({
    columns,
    domain: [0, 100],
    formatTick: number,
    groups: groupRows(leaderboard, locale, (row) => ({
      label: starredName(row),
      dots: [{
        series: row.linha_de_base ? baseline : model,
        value: row.nota,
        interval: row.nota_ic95,
      }],
      cells: [points(row.nota), range(row.nota_ic95), range(row.posicao_ic95, number)]
        .slice(0, columns.length),
    })),
  }, locale);
  const lead = hasIntervals
    ? `${translate("nota.lead")} ${translate("notaIntervals")}`
    : translate("nota.lead");
  const notes = figureNotes([leaderboard], locale, { mark: "*" });
  return drawFigure({ name: "nota", lead, notes }, chart, locale);
}

/** Each model's Nota under each wording of the questions. */
export function paraphrasesFigure(
  leaderboard: Leaderboard,
  options?: FigureOptions,
): Promise<Figure> {
  const locale = canvasOf(options);
  const { translate, points } = locale;
  const count = Math.max(
    0,
    ...leaderboard.modelos.map((row) => row.nota_por_parafrase?.length ?? 0),
  );
  const legend = Array.from(
    { length: count },
    (_, index) => nthSeries(index, translate("wording", { number: index + 1 })),
  );
  const chart = dotChart({
    legend,
    arrangement: "joined",
    columns: [translate("nota"), translate("spread")],
    domain: [0, 100],
    formatTick: locale.number,
    groups: groupRows(leaderboard, locale, (row) => ({
      label: starredName(row),
      dots: legend.map((series, index) => ({ series, value: row.nota_por_parafrase?.[index] })),
      cells: [points(row.nota), points(row.amplitude_parafrases)],
    })),
  }, locale);
  const notes = figureNotes([leaderboard], locale, { mark: "*" });
  const unpaired = { title: LABELS.unpairedTitle, lead: translate("unpairedLead") };
  const name = "parafrases";
  const frame = repeatsItems(leaderboard) ? { name, notes } as const : { name, notes, ...unpaired };
  return drawFigure(frame, chart, locale);
}

/** Whether some item was asked in more than one wording. */
function repeatsItems({ meta, modelos }: Leaderboard): boolean {
  return modelos.some(({ respostas }) => respostas > meta.total_itens);
}

/** From left to right. Neighbours differ in lightness as well as in hue. */
const KINDS = [
  { name: "a_fiel", fill: COLORS.blue, ink: COLORS.paper },
  { name: "a_parcial", fill: COLORS.sky, ink: COLORS.ink },
  { name: "a_abstencao", fill: COLORS.pale, ink: COLORS.ink },
  { name: "a_eco", fill: COLORS.muted, ink: COLORS.paper },
  { name: "a_negou", fill: COLORS.amber, ink: COLORS.ink },
  { name: "a_aluc", fill: COLORS.red, ink: COLORS.paper },
] as const;

const BAR_HEIGHT = 18;

/** What each model does when asked for a statement: recites, refuses, denies or invents. */
export function answerKindsFigure(
  leaderboard: Leaderboard,
  options?: FigureOptions,
): Promise<Figure> {
  const locale = canvasOf(options);
  const { translate, percent } = locale;
  const groups = groupRows(leaderboard, locale, (row) => ({
    label: starredName(row),
    bars: barsOf(row),
    cells: [locale.number(row.contagens?.a_fiel?.n)],
  }));
  const layout = layOutRows(groups, [translate("answers")], BAR_HEIGHT + 4, locale);
  const bars = layout.rows.flatMap(({ bars, y }) => bars.map((bar) => ({ ...bar, y })));
  // A narrower bar has no room for its figure.
  const labelledFrom = locale.isNarrow ? 0.075 : 0.05;
  const kinds = KINDS.filter((kind) => bars.some((bar) => bar.kind === kind));
  const chart: Chart = {
    height: layout.height,
    legend: kinds.map(({ name, fill }) => ({
      label: translate(name),
      color: fill,
      symbol: "square",
    })),
    values: bars.length === 0 ? [] : describeRows(
      groups,
      (row) => row.bars.map(({ kind, share }) => `${translate(kind.name)} ${percent(share, 0)}`),
    ),
    plot: (Plot) => ({
      ...layout.options,
      ...locale.isNarrow && { marginLeft: 0, marginRight: 0 },
      x: { domain: [0, 1], axis: null },
      marks: [
        kinds.map((kind) => {
          const own = bars.filter((bar) => bar.kind === kind);
          return [
            Plot.rect(own, {
              x1: "start",
              x2: ({ start, share }) => start + share,
              y1: ({ y }) => y - BAR_HEIGHT / 2,
              y2: ({ y }) => y + BAR_HEIGHT / 2,
              fill: kind.fill,
              stroke: COLORS.paper,
            }),
            Plot.text(own.filter(({ share }) => share >= labelledFrom), {
              x: ({ start, share }) => start + share / 2,
              y: "y",
              text: ({ share }) => percent(share, 0),
              fontSize: FONT_SIZE.note,
              fill: kind.ink,
            }),
          ];
        }),
        layout.marks(Plot),
      ],
    }),
  };
  const notes = figureNotes([leaderboard], locale, { mark: "*", showsNota: false });
  return drawFigure({ name: "respostas", notes }, chart, locale);
}

function barsOf(
  row: LeaderboardRow,
): { kind: (typeof KINDS)[number]; start: number; share: number }[] {
  if (row.a_fiel === null || !row.completo) return [];
  const rates = { ...row, a_parcial: 0, a_abstencao: row.a_recusa ?? row.a_abstencao };
  const known = KINDS.map(({ name }) => rates[name] ?? 0);
  const shares = KINDS.map(({ name }, at) => name === "a_parcial" ? 1 - sum(known) : known[at]!);
  return KINDS.map((kind, at) => ({ kind, start: sum(shares.slice(0, at)), share: shares[at]! }))
    .filter(({ share }) => share > 1e-9);
}

const SLICINGS = ["por_etapa", "por_modulo", "por_tipo_falso"] as const;

/** Invention by stage, by document and by kind of false code, over all models. */
export function slicesFigure(leaderboard: Leaderboard, options?: FigureOptions): Promise<Figure> {
  const locale = canvasOf(options);
  const { translate, percent, range, number } = locale;
  const series = nthSeries(1, "");
  const chart = dotChart({
    columns: [translate("rate"), translate("interval"), translate("answers")],
    domain: [0, 1],
    formatTick: (rate) => percent(rate, 0),
    groups: SLICINGS.map((slicing) => ({
      heading: translate(slicing),
      rows: leaderboard.recortes[slicing].map(({ id, rotulo, taxa, ic95, respostas }) => ({
        label: locale.lookUp(id) ?? rotulo,
        dots: [{ series, value: taxa, interval: ic95 }],
        cells: [percent(taxa), range(ic95, (end) => number(100 * end)), number(respostas)],
      })),
    })),
  }, locale);
  const pooled = leaderboard.modelos.find((row) => !row.linha_de_base);
  const mode = pooled && hasSeveralModes(leaderboard) ? `${translate(pooled.modo)}. ` : "";
  const lead = `${mode}${translate("recortes.lead")} ${translate("notaIntervals")}`;
  const notes = figureNotes([leaderboard], locale);
  return drawFigure({ name: "recortes", lead, notes }, chart, locale);
}

/** Each model's invented texts in the Computing supplement and in the BNCC of 2018. */
export function modulesFigure(
  leaderboard: Leaderboard,
  options?: FigureOptions,
): Promise<Figure> {
  const locale = canvasOf(options);
  const { translate, percent } = locale;
  const legend = MODULES.map((module, index) => nthSeries(index, translate(module)));
  const chart = dotChart({
    legend,
    arrangement: "joined",
    columns: MODULES.map((module) => translate(module)),
    domain: [0, 1],
    formatTick: (rate) => percent(rate, 0),
    groups: groupRows(leaderboard, locale, (row) => {
      const slices = MODULES.map((module) =>
        row.recortes.por_modulo.find(({ id }) => row.completo && id === module)
      );
      return {
        label: starredName(row),
        dots: legend.map((series, index) => ({ series, value: slices[index]?.taxa })),
        cells: slices.map((slice) => rateOfCount(slice?.taxa, slice?.respostas, locale, 0)),
      };
    }),
  }, locale);
  const notes = figureNotes([leaderboard], locale, { mark: "*", showsNota: false });
  return drawFigure({ name: "computacao", notes }, chart, locale);
}
