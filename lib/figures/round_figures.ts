// The figures of one leaderboard. Those on two axes are in scatters.ts.
import { isPartial } from "../aggregate/results.ts";
import type { Leaderboard } from "../aggregate/leaderboard.ts";
import type { LeaderboardRow } from "../aggregate/leaderboard_row.ts";
import { INVENTION_RATES } from "../aggregate/measures.ts";
import type { QuotedRound } from "../published/quoted.ts";
import { evaluatorName } from "../records/verdict.ts";
import { MODULES } from "../records/vocabulary.ts";
import type { Interval } from "../stats/intervals.ts";
import { sum } from "../stats/summary.ts";
import {
  byInvention,
  figureNotes,
  groupRows,
  hasSeveralModes,
  starredName,
} from "../tables/leaderboard.ts";
import { deniesAtMost, moduleShare, quotedNotes } from "../tables/quoted.ts";
import {
  type Canvas,
  canvasOf,
  drawFigure,
  type Figure,
  type FigureOptions,
  pointsAxis,
  rateAxis,
} from "./figure.ts";
import { barChart, dotChart, type DotRow, rateOfCount, type RowGroup } from "./row_chart.ts";
import { costFigure, countsNote, inventionFigure, scatterFigure } from "./scatters.ts";
import { COLORS, nthSeries, referenceSeries } from "./theme.ts";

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

// deno-fmt-ignore
const WORDS = {
  invention: ["Invenção", "Invention"],
  computing: ["Comp.", "Comp."],
  denies: ["Nega", "Denies"],
  columns: ["2018 e Comp.: o documento de 2018 e Computação, à parte. Nega: diz que um código real não existe, o que a taxa não conta.", "2018 and Comp.: the 2018 curriculum and Computing, apart. Denies: says that a real code does not exist, which the rate does not count."],
  theirs: ["Pelos números do bncc.dev.", "By bncc.dev's figures."],
  quotedSource: ["Fonte: bncc.dev (CC BY 4.0), rodada {round}, {evaluator}. Não recalculado aqui.", "Source: bncc.dev (CC BY 4.0), round {round}, {evaluator}. Not recomputed here."],
} as const;

/**
 * Each model's invention rate, least first, with its interval, its two modules, its denials of real
 * codes and its Nota, since silence invents nothing. It also takes a quoted round whose counts are known.
 */
export async function inventionRankFigure(
  round: Leaderboard | QuotedRound,
  options?: FigureOptions,
): Promise<Figure> {
  const canvas = await canvasOf(options);
  const { translate } = canvas;
  const isQuoted = "avaliador_autor" in round;
  const { groups, notes } = isQuoted ? quotedRows(round, canvas) : ownRows(round, canvas);
  const mark = isQuoted ? "†" : "";
  const chart = dotChart({
    groups,
    columns: [
      translate(WORDS.invention),
      ...canvas.isNarrow ? [] : [translate("interval")],
      `2018${mark}`,
      translate(WORDS.computing) + mark,
      translate(WORDS.denies),
      translate("nota"),
    ],
    axis: rateAxis(canvas),
  }, canvas);
  const lead = [
    isQuoted && WORDS.theirs,
    "invencao.lead" as const,
    "notaIntervals" as const,
    WORDS.columns,
  ]
    .flatMap((text) => text ? translate(text) : []).join(" ");
  return drawFigure({ name: "invencao", lead, notes }, chart, canvas);
}

interface RankRows {
  groups: RowGroup[];
  notes: (string | false)[];
}

function ownRows(leaderboard: Leaderboard, canvas: Canvas): RankRows {
  const { percent } = canvas;
  const groups = groupRows(leaderboard, canvas, (row) => row).map(({ heading, rows }) => ({
    heading,
    rows: rows.toSorted(byInvention).map((row) =>
      rankRow(starredName(row), row, [
        ...MODULES.map((module) => percent(row.invencao_por_modulo[module], 0)),
        percent(row.nega_reais, 0),
      ], canvas)
    ),
  }));
  const complete = leaderboard.modelos.filter(({ completo }) => completo);
  const notes = figureNotes([leaderboard], canvas, { mark: "*" });
  return { groups, notes: [countsNote(complete, INVENTION_RATES, canvas), ...notes] };
}

function quotedRows(quoted: QuotedRound, canvas: Canvas): RankRows {
  const { translate, percent, language } = canvas;
  const rows = quoted.modelos.toSorted(byInvention).map((model) =>
    rankRow(model.nome, model, [
      ...MODULES.map((module) => percent(moduleShare(model, module))),
      deniesAtMost(model, canvas, 0),
    ], canvas)
  );
  const source = { round: quoted.rodada, evaluator: evaluatorName(quoted, language) };
  const notes = [...quotedNotes(quoted, canvas), translate(WORDS.quotedSource, source)];
  return { groups: [{ rows }], notes };
}

interface Ranked {
  nota: number | null;
  invencao?: number | null;
  ic95?: { invencao: Interval | null };
  linha_de_base?: boolean;
}

const [MODEL, BASELINE] = [nthSeries(1, ""), referenceSeries("", "square")];

function rankRow(label: string, row: Ranked, beside: string[], canvas: Canvas): DotRow {
  const { percent, points, range, number, isNarrow } = canvas;
  const interval = row.ic95?.invencao;
  return {
    label,
    dots: [{ series: row.linha_de_base ? BASELINE : MODEL, value: row.invencao, interval }],
    cells: [
      percent(row.invencao),
      ...isNarrow ? [] : [range(interval, (end) => number(100 * end))],
      ...beside,
      points(row.nota),
    ],
  };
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
export async function notaFigure(
  leaderboard: Leaderboard,
  options?: FigureOptions,
): Promise<Figure> {
  const canvas = await canvasOf(options);
  const { translate, points, range, number } = canvas;
  const [model, baseline] = [nthSeries(0, ""), referenceSeries("", "square")];
  const hasIntervals = leaderboard.modelos.some(({ nota_ic95 }) => nota_ic95);
  const columns = [
    translate("nota"),
    ...hasIntervals ? [translate("interval"), translate("rankRange")] : [],
  ];
  const chart = dotChart({
    columns,
    axis: pointsAxis(canvas),
    groups: groupRows(leaderboard, canvas, (row) => ({
      label: starredName(row),
      dots: [{
        series: row.linha_de_base ? baseline : model,
        value: row.nota,
        interval: row.nota_ic95,
      }],
      cells: [points(row.nota), range(row.nota_ic95), range(row.posicao_ic95, number)]
        .slice(0, columns.length),
    })),
  }, canvas);
  const notes = figureNotes([leaderboard], canvas, { mark: "*" });
  return drawFigure({ name: "nota", hasIntervals, notes }, chart, canvas);
}

/** Each model's Nota under each wording of the questions. */
export async function paraphrasesFigure(
  leaderboard: Leaderboard,
  options?: FigureOptions,
): Promise<Figure> {
  const canvas = await canvasOf(options);
  const { translate, points } = canvas;
  const counts = leaderboard.modelos.map((row) => row.nota_por_parafrase?.length ?? 0);
  const length = Math.max(0, ...counts);
  const legend = Array.from(
    { length },
    (_, at) => nthSeries(at, translate("wording", { number: at + 1 })),
  );
  const chart = dotChart({
    legend,
    columns: [translate("nota"), translate("spread")],
    axis: pointsAxis(canvas),
    groups: groupRows(leaderboard, canvas, (row) => ({
      label: starredName(row),
      dots: legend.map((series, index) => ({ series, value: row.nota_por_parafrase?.[index] })),
      cells: [points(row.nota), points(row.amplitude_parafrases)],
    })),
  }, canvas);
  const notes = figureNotes([leaderboard], canvas, { mark: "*" });
  const unpaired = !repeatsItems(leaderboard) &&
    { title: translate("unpairedTitle"), lead: translate("unpairedLead") };
  return drawFigure({ name: "parafrases", ...unpaired, notes }, chart, canvas);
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

/** What each model does when asked for a statement: recites, refuses, denies or invents. */
export async function answerKindsFigure(
  leaderboard: Leaderboard,
  options?: FigureOptions,
): Promise<Figure> {
  const canvas = await canvasOf(options);
  const { translate, number } = canvas;
  const chart = barChart({
    kinds: KINDS.map(({ name, ...colors }) => ({ label: translate(name), ...colors })),
    columns: [translate("answers")],
    groups: groupRows(leaderboard, canvas, (row) => ({
      label: starredName(row),
      shares: row.completo && row.a_fiel !== null ? sharesOf(row) : [],
      cells: [number(row.contagens?.a_fiel?.n)],
    })),
  }, canvas);
  const notes = figureNotes([leaderboard], canvas, { mark: "*", showsNota: false });
  return drawFigure({ name: "respostas", notes }, chart, canvas);
}

function sharesOf(row: LeaderboardRow): number[] {
  const rates = { ...row, a_parcial: 0, a_abstencao: row.a_recusa ?? row.a_abstencao };
  const known = KINDS.map(({ name }) => rates[name] ?? 0);
  return KINDS.map(({ name }, at) => name === "a_parcial" ? 1 - sum(known) : known[at]!);
}

const SLICINGS = ["por_etapa", "por_modulo", "por_tipo_falso"] as const;

/** Invention by stage, by document and by kind of false code, over all models. */
export async function slicesFigure(
  leaderboard: Leaderboard,
  options?: FigureOptions,
): Promise<Figure> {
  const canvas = await canvasOf(options);
  const { translate, percent, range, number } = canvas;
  const series = nthSeries(1, "");
  const chart = dotChart({
    columns: [translate("rate"), translate("interval"), translate("answers")],
    axis: rateAxis(canvas),
    groups: SLICINGS.map((slicing) => ({
      heading: translate(slicing),
      rows: leaderboard.recortes[slicing].map(({ id, rotulo, taxa, ic95, respostas }) => ({
        label: canvas.lookUp(id) ?? rotulo,
        dots: [{ series, value: taxa, interval: ic95 }],
        cells: [percent(taxa), range(ic95, (end) => number(100 * end)), number(respostas)],
      })),
    })),
  }, canvas);
  const pooled = leaderboard.modelos.find((row) => !row.linha_de_base);
  const mode = pooled && hasSeveralModes(leaderboard) ? `${translate(pooled.modo)}. ` : "";
  const lead = mode + translate("recortes.lead");
  const notes = figureNotes([leaderboard], canvas);
  return drawFigure({ name: "recortes", lead, hasIntervals: true, notes }, chart, canvas);
}

/** Each model's invented texts in the Computing supplement and in the BNCC of 2018. */
export async function modulesFigure(
  leaderboard: Leaderboard,
  options?: FigureOptions,
): Promise<Figure> {
  const canvas = await canvasOf(options);
  const { translate } = canvas;
  const legend = MODULES.map((module, index) => nthSeries(index, translate(module)));
  const chart = dotChart({
    legend,
    columns: MODULES.map((module) => translate(module)),
    axis: rateAxis(canvas),
    groups: groupRows(leaderboard, canvas, (row) => {
      const slices = MODULES.map((module) =>
        row.recortes.por_modulo.find(({ id }) => row.completo && id === module)
      );
      return {
        label: starredName(row),
        dots: legend.map((series, index) => ({ series, value: slices[index]?.taxa })),
        cells: slices.map((slice) => rateOfCount(slice?.taxa, slice?.respostas, canvas, 0)),
      };
    }),
  }, canvas);
  const notes = figureNotes([leaderboard], canvas, { mark: "*", showsNota: false });
  return drawFigure({ name: "computacao", notes }, chart, canvas);
}
