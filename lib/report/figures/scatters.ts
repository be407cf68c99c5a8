import type { Leaderboard } from "../../aggregate/leaderboard.ts";
import type { LeaderboardRow } from "../../aggregate/leaderboard_row.ts";
import { MODES } from "../../records/vocabulary.ts";
import { hasSeveralModes, notaCaveats, sourceNotes, starredName } from "../entrants.ts";
import { type LanguageOptions, type Locale, localeOf } from "../labels.ts";
import { drawFigure, type Figure } from "./figure.ts";
import type { Point } from "./geometry.ts";
import { type Axis, scatterChart } from "./scatter_chart.ts";
import { COLORS, nthSeries, referenceSeries, type Series } from "./theme.ts";

const TIERS = ["topo de linha", "econômico"] as const;

/** Faithful text against accepted false codes: the published scatter. */
export function scatterFigure(
  leaderboard: Leaderboard,
  options?: LanguageOptions,
): Promise<Figure> {
  const locale = localeOf(options);
  const { say, percent } = locale;
  const { placed, leftOut } = placeRows(leaderboard, locale, (row) => [
    row.a_fiel,
    row.invencao_pura,
  ]);
  const points = placed.map((point) => ({
    ...point,
    label: point.row.nome + point.suffix,
    description: `${point.name}: ${say("a_fiel")} ${percent(point.x)}, ` +
      `${say("invencao_pura")} ${percent(point.y)}`,
  }));
  const highest = Math.max(0.2, ...points.map(({ y }) => Math.ceil(10 * y) / 10));
  const formatTick = (rate: number): string => percent(rate, 0);
  const chart = scatterChart({
    points,
    x: { label: say("faithfulAxis"), domain: [0, 1], formatTick },
    y: { label: say("falseAxis"), domain: [0, highest], formatTick },
    height: 520,
  }, locale);
  const frame = {
    name: "dispersao",
    title: say("scatterTitle"),
    lead: say("scatterLead"),
    notes: [leftOut, ...sourceNotes([leaderboard], locale)],
  };
  return drawFigure(frame, chart, locale);
}

/** What each model's answers cost against its Nota. One that cost nothing is left out. */
export function costFigure(leaderboard: Leaderboard, options?: LanguageOptions): Promise<Figure> {
  const locale = localeOf(options);
  const { say, number } = locale;
  const { placed, leftOut } = placeRows(leaderboard, locale, (row) => [
    row.custo_usd || null,
    row.nota,
  ]);
  const points = placed.map((point) => ({
    ...point,
    label: starredName(point.row) + point.suffix,
    description: `${point.name}: US$ ${number(point.x, 2)}, ${say("nota")} ${number(point.y, 1)}`,
  }));
  const chart = scatterChart({
    points,
    x: costAxis(points.map(({ x }) => x), locale),
    y: { label: say("notaAxis"), domain: [0, 100], formatTick: number },
    lines: [{
      points: frontier(points.filter(({ row }) => !row.linha_de_base)),
      color: COLORS.pale,
    }],
    height: 520,
  }, locale);
  const frame = {
    name: "custo",
    title: say("costTitle"),
    lead: say("costLead"),
    notes: [leftOut, ...notaCaveats(leaderboard, locale), ...sourceNotes([leaderboard], locale)],
  };
  return drawFigure(frame, chart, locale);
}

/** The rows that have both coordinates, and a note that names the others. */
function placeRows(
  leaderboard: Leaderboard,
  locale: Locale,
  coordinates: (row: LeaderboardRow) => [x: number | null, y: number | null],
): {
  placed: (Point & { row: LeaderboardRow; series: Series; name: string; suffix: string })[];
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
    const suffix = hasSeveralModes(leaderboard) ? `, ${locale.say(row.modo).toLowerCase()}` : "";
    if (x !== null && y !== null) return { x, y, row, series, name, suffix };
    missing.add(name);
    return [];
  });
  const names = [...missing].join(", ");
  return { placed, leftOut: names !== "" && locale.say("leftOut", { names }) };
}

/** Models are told apart by mode if there are several, else by tier if each has one. */
function seriesChooser(leaderboard: Leaderboard, { say }: Locale): (row: LeaderboardRow) => Series {
  const byMode = hasSeveralModes(leaderboard);
  const kinds = byMode ? MODES : TIERS;
  const series = new Map<string | null, Series>(
    kinds.map((kind, index) => [kind, nthSeries(index, say(kind))]),
  );
  const own = (row: LeaderboardRow): Series | undefined => series.get(byMode ? row.modo : row.tier);
  const fitsAll = leaderboard.modelos.every((row) => row.linha_de_base || own(row));
  const hasBaselines = leaderboard.modelos.some((row) => row.linha_de_base);
  const plain = nthSeries(0, hasBaselines ? say("model") : "");
  const baseline = referenceSeries(say("baseline"), "square");
  return (row) => row.linha_de_base ? baseline : (fitsAll && own(row)) || plain;
}

function costAxis(costs: readonly number[], { say, number }: Locale): Axis {
  const powers = (costs.length > 0 ? costs : [1]).map(Math.log10);
  const lowest = Math.floor(Math.min(...powers));
  const highest = Math.floor(Math.max(...powers)) + 1;
  return {
    label: say("costAxis"),
    domain: [10 ** lowest, 10 ** highest],
    isLogarithmic: true,
    ticks: Array.from({ length: highest - lowest + 1 }, (_, step) => 10 ** (lowest + step)),
    formatTick: (cost) => number(cost, Math.max(0, -Math.round(Math.log10(cost)))),
  };
}

/** The points that no cheaper one beats, cheapest first. */
function frontier(points: readonly Point[]): Point[] {
  return points.filter((point) => !points.some(({ x, y }) => x <= point.x && y > point.y))
    .sort((a, b) => a.x - b.x);
}
