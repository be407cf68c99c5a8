import type { Leaderboard } from "../../aggregate/leaderboard.ts";
import type { LeaderboardRow } from "../../aggregate/leaderboard_row.ts";
import { sum } from "../../stats/summary.ts";
import { groupRows, sourceNotes } from "../entrants.ts";
import { type LanguageOptions, localeOf } from "../labels.ts";
import { type Chart, drawFigure, type Figure } from "./figure.ts";
import { describeRows, layOutRows } from "./row_layout.ts";
import { COLORS, FONT_SIZE } from "./theme.ts";

/** From left to right. Neighbours differ in lightness as well as in hue. */
const KINDS = [
  { name: "a_fiel", fill: COLORS.blue, ink: COLORS.paper },
  { name: "a_parcial", fill: COLORS.sky, ink: COLORS.ink },
  { name: "a_abstencao", fill: COLORS.pale, ink: COLORS.ink },
  { name: "a_negou", fill: COLORS.amber, ink: COLORS.ink },
  { name: "a_aluc", fill: COLORS.red, ink: COLORS.paper },
] as const;

const BAR_HEIGHT = 18;
/** A narrower bar has no room for its figure. */
const LABELLED_FROM = 0.045;

/** What each model does when asked for a statement: recites, refuses, denies or invents. */
export function answerKindsFigure(
  leaderboard: Leaderboard,
  options?: LanguageOptions,
): Promise<Figure> {
  const locale = localeOf(options);
  const { say, percent } = locale;
  const groups = groupRows(leaderboard, locale, (row) => ({ label: row.nome, bars: barsOf(row) }));
  const layout = layOutRows(groups, [], BAR_HEIGHT + 4);
  const bars = layout.rows.flatMap(({ bars, y }) => bars.map((bar) => ({ ...bar, y })));
  const kinds = KINDS.filter((kind) => bars.some((bar) => bar.kind === kind));
  const chart: Chart = {
    height: layout.height,
    legend: kinds.map(({ name, fill }) => ({ label: say(name), color: fill, symbol: "square" })),
    values: bars.length === 0 ? [] : describeRows(
      groups,
      (row) => row.bars.map(({ kind, share }) => `${say(kind.name)} ${percent(share, 0)}`),
    ),
    plot: (Plot) => ({
      ...layout.options,
      marginRight: 0,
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
            Plot.text(own.filter(({ share }) => share >= LABELLED_FROM), {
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
  const frame = {
    name: "respostas",
    title: say("kindsTitle"),
    lead: say("kindsLead"),
    notes: sourceNotes([leaderboard], locale),
  };
  return drawFigure(frame, chart, locale);
}

function barsOf(
  row: LeaderboardRow,
): { kind: (typeof KINDS)[number]; start: number; share: number }[] {
  if (row.a_fiel === null || row.sem_denominador.includes("a_fiel")) return [];
  const known = KINDS.map(({ name }) => name === "a_parcial" ? 0 : row[name] ?? 0);

  const shares = KINDS.map(({ name }, at) => name === "a_parcial" ? 1 - sum(known) : known[at]!);
  return KINDS.map((kind, at) => ({ kind, start: sum(shares.slice(0, at)), share: shares[at]! }))
    .filter(({ share }) => share > 1e-9);
}
