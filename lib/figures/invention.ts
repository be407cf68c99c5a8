// Who invents least. Silence invents nothing, so the Nota always stands beside the rate.
import type { Leaderboard } from "../aggregate/leaderboard.ts";
import { INVENTION_RATES } from "../aggregate/measures.ts";
import type { QuotedRound } from "../published/quoted.ts";
import { evaluatorName } from "../records/verdict.ts";
import { MODULES } from "../records/vocabulary.ts";
import type { Interval } from "../stats/intervals.ts";
import { byInvention, figureNotes, groupRows, starredName } from "../tables/leaderboard.ts";
import { deniesAtMost, moduleShare, quotedNotes } from "../tables/quoted.ts";
import { type Canvas, canvasOf, drawFigure, type Figure, type FigureOptions } from "./figure.ts";
import { dotChart, type DotRow } from "./row_chart.ts";
import { scatterChart } from "./scatter_chart.ts";
import { countsNote, placeRows } from "./scatters.ts";
import { nthSeries, referenceSeries } from "./theme.ts";

// deno-fmt-ignore
const WORDS = {
  rankTitle: ["Quem menos inventa", "Who invents least"],
  rankLead: ["A média do quanto cada modelo inventa nos quatro tipos de pergunta. Quem nunca responde tem 0%, e por isso a Nota vai ao lado.", "The mean of how often each model invents in the four kinds of question. Silence scores 0%, so the Nota stands beside it."],
  title: ["Invenção e Nota", "Invention against Nota"],
  lead: ["O melhor lugar é embaixo, à direita: sabe muito e inventa pouco. Embaixo, à esquerda, fica quem prefere não responder.", "The best place is the lower right: it knows much and invents little. The lower left is for those that would rather not answer."],
  invention: ["Invenção", "Invention"],
  computing: ["Comp.", "Comp."],
  denies: ["Nega", "Denies"],
  columns: ["2018 e Comp.: o documento de 2018 e Computação, à parte. Nega: diz que um código real não existe, o que a taxa não conta.", "2018 and Comp.: the 2018 curriculum and Computing, apart. Denies: says that a real code does not exist, which the rate does not count."],
  theirs: ["Pelos números do bncc.dev.", "By bncc.dev's figures."],
  quotedSource: ["Fonte: bncc.dev (CC BY 4.0), rodada {round}, {evaluator}. Não recalculado aqui.", "Source: bncc.dev (CC BY 4.0), round {round}, {evaluator}. Not recomputed here."],
} as const;

/**
 * Each model's invention rate, least first, with its interval, its two modules, its denials of real
 * codes and its Nota. It also takes a quoted round whose counts are known.
 */
export function inventionRankFigure(
  round: Leaderboard | QuotedRound,
  options?: FigureOptions,
): Promise<Figure> {
  const canvas = canvasOf(options);
  const { translate, percent } = canvas;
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
    domain: [0, 1],
    formatTick: (rate) => percent(rate, 0),
  }, canvas);
  const lead = [isQuoted && WORDS.theirs, WORDS.rankLead, "notaIntervals" as const, WORDS.columns]
    .flatMap((text) => text ? translate(text) : []).join(" ");
  return drawFigure({ name: "invencao", title: WORDS.rankTitle, lead, notes }, chart, canvas);
}

interface RankRows {
  groups: { heading?: string; rows: DotRow[] }[];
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

/** The invention rate against the Nota. */
export async function inventionFigure(
  leaderboard: Leaderboard,
  options?: FigureOptions,
): Promise<Figure> {
  const canvas = canvasOf(options);
  const { translate, percent, number, points } = canvas;
  const { placed, leftOut } = placeRows(leaderboard, canvas, (row) => [row.nota, row.invencao]);
  const highest = Math.max(0.2, ...placed.map(({ y }) => Math.ceil(10 * y) / 10));
  const chart = await scatterChart({
    points: placed.map((point) => ({
      ...point,
      label: starredName(point.row),
      description: `${point.name}: ${translate("nota")} ${points(point.x)}, ` +
        `${translate("invencao")} ${percent(point.y)}`,
    })),
    x: { label: translate("notaAxis"), domain: [0, 100], formatTick: number },
    y: { label: translate("invencao"), domain: [0, highest], formatTick: (y) => percent(y, 0) },
    height: 520,
  }, canvas);
  const notes = [
    leftOut,
    countsNote(placed.map(({ row }) => row), INVENTION_RATES, canvas),
    ...figureNotes([leaderboard], canvas, {}),
  ];
  const frame = { name: "invencao-nota", title: WORDS.title, lead: translate(WORDS.lead), notes };
  return drawFigure(frame, chart, canvas);
}
