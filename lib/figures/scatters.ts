import type { Leaderboard } from "../aggregate/leaderboard.ts";
import type { LeaderboardRow } from "../aggregate/leaderboard_row.ts";
import { MODES } from "../records/vocabulary.ts";
import type { LabelName, Locale } from "../language/labels.ts";
import { figureNotes, hasSeveralModes, starredName } from "../tables/leaderboard.ts";
import type { RateName } from "../tasks/all.ts";
import { canvasOf, drawFigure, type Figure, type FigureOptions } from "./figure.ts";
import type { Point } from "./place_labels.ts";
import { type Axis, scatterChart } from "./scatter_chart.ts";
import { type ChartSeries, COLORS, modeSeries, nthSeries, referenceSeries } from "./theme.ts";

const TIERS = ["topo de linha", "econômico"] as const;

/** Faithful text against accepted false codes: the published scatter. */
export async function scatterFigure(
  leaderboard: Leaderboard,
  options?: FigureOptions,
): Promise<Figure> {
  const locale = canvasOf(options);
  const { translate, percent } = locale;
  const { placed, leftOut } = placeRows(leaderboard, locale, (row) => [
    row.a_fiel,
    row.invencao_pura,
  ]);
  const points = placed.map((point) => ({
    ...point,
    label: starredName(point.row),
    description: `${point.name}: ${translate("a_fiel")} ${percent(point.x)}, ` +
      `${translate("invencao_pura")} ${percent(point.y)}`,
  }));
  const highest = Math.max(0.2, ...points.map(({ y }) => Math.ceil(10 * y) / 10));
  const formatTick = (rate: number): string => percent(rate, 0);
  const chart = await scatterChart({
    points,
    x: { label: translate("faithfulAxis"), domain: [0, 1], formatTick },
    y: { label: translate("falseAxis"), domain: [0, highest], formatTick },
    height: 520,
  }, locale);
  const notes = [
    leftOut,
    countsNote(placed.map(({ row }) => row), ["a_fiel", "invencao_pura"], locale),
    ...figureNotes([leaderboard], locale),
  ];
  return drawFigure({ name: "dispersao", notes }, chart, locale);
}

/** What each model's answers cost against its Nota. One that cost nothing is left out. */
export async function costFigure(
  leaderboard: Leaderboard,
  options?: FigureOptions,
): Promise<Figure> {
  const locale = canvasOf(options);
  const { translate, number } = locale;
  const { placed, leftOut } = placeRows(leaderboard, locale, (row) => [
    row.custo_usd || null,
    row.nota,
  ]);
  const points = placed.map((point) => ({
    ...point,
    label: starredName(point.row),
    description: `${point.name}: US$ ${number(point.x, 2)}, ${translate("nota")} ${
      number(point.y, 1)
    }`,
  }));
  const chart = await scatterChart({
    points,
    x: costAxis(points.map(({ x }) => x), locale),
    y: { label: translate("notaAxis"), domain: [0, 100], formatTick: number },
    lines: [{
      points: frontier(points.filter(({ row }) => !row.linha_de_base && !row.memorizacao)),
      color: COLORS.pale,
    }],
    height: 520,
  }, locale);
  const notes = [leftOut, ...figureNotes([leaderboard], locale, { mark: "*" })];
  return drawFigure({ name: "custo", notes }, chart, locale);
}

/** How many cases are behind some rates, for a figure that has no room to say so beside each. */
export function countsNote(
  rows: readonly LeaderboardRow[],
  rates: readonly (RateName & LabelName)[],
  { translate, range, number }: Locale,
): string | false {
  const counts = rates.flatMap((rate) => {
    const sizes = rows.flatMap(({ contagens }) => contagens?.[rate]?.n ?? []);
    const extent = range([Math.min(...sizes), Math.max(...sizes)], number);
    return sizes.length > 0 ? `${translate(rate).toLowerCase()}, ${extent}` : [];
  });
  const opening = translate(["Casos avaliados por modelo", "Cases per model"]);
  return counts.length > 0 && `${opening}: ${counts.join("; ")}.`;
}

/** The complete rows that have both coordinates, and a note that names the others. */
export function placeRows(
  leaderboard: Leaderboard,
  locale: Locale,
  coordinates: (row: LeaderboardRow) => [x: number | null, y: number | null],
): {
  placed: (Point & { row: LeaderboardRow; series: ChartSeries; name: string; suffix: string })[];
  leftOut: string | false;
} {
  const seriesOf = seriesChooser(leaderboard, locale);
  const missing = new Set<string>();
  const modelsFirst = leaderboard.modelos.toSorted((a, b) => +a.linha_de_base - +b.linha_de_base);
  const placed = modelsFirst.flatMap((row) => {
    const [x, y] = coordinates(row);
    const series = seriesOf(row);
    const name = series.label ? `${row.nome} (${series.label})` : row.nome;
    // Dots may coincide, and then only its label tells which mode each stands for.
    const suffix = hasSeveralModes(leaderboard)
      ? `, ${locale.translate(row.modo).toLowerCase()}`
      : "";
    if (row.completo && x !== null && y !== null) return { x, y, row, series, name, suffix };
    missing.add(name);
    return [];
  });
  const names = [...missing].join(", ");
  return { placed, leftOut: names !== "" && locale.translate("leftOut", { names }) };
}

/** Models are told apart by mode if there are several, else by tier if each has one. */
function seriesChooser(
  leaderboard: Leaderboard,
  { translate }: Locale,
): (row: LeaderboardRow) => ChartSeries {
  const byMode = hasSeveralModes(leaderboard);
  const series = new Map<string | null, ChartSeries>(
    byMode
      ? MODES.map((mode) => [mode, modeSeries(mode, translate(mode))])
      : TIERS.map((tier, index) => [tier, nthSeries(index, translate(tier))]),
  );
  const own = (row: LeaderboardRow): ChartSeries | undefined =>
    series.get(byMode ? row.modo : row.tier);
  const fitsAll = leaderboard.modelos.every((row) => row.linha_de_base || own(row));
  const hasBaselines = leaderboard.modelos.some((row) => row.linha_de_base);
  const plain = nthSeries(0, hasBaselines ? translate("model") : "");
  const baseline = referenceSeries(translate("baseline"), "square");
  return (row) => row.linha_de_base ? baseline : (fitsAll && own(row)) || plain;
}

function costAxis(costs: readonly number[], { translate, number }: Locale): Axis {
  return {
    label: translate("costAxis"),
    // A lone cost at a power of ten would leave the scale no width.
    domain: costs.length > 0 ? [Math.min(...costs), 1.01 * Math.max(...costs)] : [1, 10],
    isLogarithmic: true,
    formatTick: (cost) => number(cost, Math.max(0, -Math.round(Math.log10(cost)))),
  };
}

/** The points that no cheaper one beats, cheapest first. */
function frontier(points: readonly Point[]): Point[] {
  return points.filter((point) => !points.some(({ x, y }) => x <= point.x && y > point.y))
    .sort((a, b) => a.x - b.x);
}
