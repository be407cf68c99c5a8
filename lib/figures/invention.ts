// Who invents least. Silence invents nothing, so the Nota always stands beside the rate.
import type { Leaderboard } from "../aggregate/leaderboard.ts";
import { INVENTION_RATES } from "../aggregate/measures.ts";
import { figureNotes, groupRows, starredName } from "../tables/leaderboard.ts";
import { canvasOf, drawFigure, type Figure, type FigureOptions } from "./figure.ts";
import { dotChart } from "./row_chart.ts";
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
} as const;

/** Each model's invention rate, least first, with its interval and its Nota. */
export function inventionRankFigure(
  leaderboard: Leaderboard,
  options?: FigureOptions,
): Promise<Figure> {
  const canvas = canvasOf(options);
  const { translate, percent, points, range, number } = canvas;
  const [model, baseline] = [nthSeries(1, ""), referenceSeries("", "square")];
  const groups = groupRows(leaderboard, canvas, (row) => ({
    label: starredName(row),
    dots: [{
      series: row.linha_de_base ? baseline : model,
      value: row.invencao,
      interval: row.ic95.invencao,
    }],
    cells: [
      percent(row.invencao),
      range(row.ic95.invencao, (end) => number(100 * end)),
      points(row.nota),
    ],
  }));
  for (const { rows } of groups) {
    rows.sort((a, b) => (a.dots[0]!.value ?? 2) - (b.dots[0]!.value ?? 2));
  }
  const chart = dotChart({
    groups,
    columns: [translate(WORDS.invention), translate("interval"), translate("nota")],
    domain: [0, 1],
    formatTick: (rate) => percent(rate, 0),
  }, canvas);
  const lead = `${translate(WORDS.rankLead)} ${translate("notaIntervals")}`;
  const notes = [
    countsNote(leaderboard.modelos.filter(({ completo }) => completo), INVENTION_RATES, canvas),
    ...figureNotes([leaderboard], canvas, { mark: "*" }),
  ];
  return drawFigure({ name: "invencao", title: WORDS.rankTitle, lead, notes }, chart, canvas);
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
      label: point.row.nome,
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
