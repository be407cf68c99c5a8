import type { LeaderboardRow } from "../../aggregate/leaderboard_row.ts";
import { NOTA_RATES } from "../../aggregate/measures.ts";
import type { Interval } from "../../stats/intervals.ts";
import type { PageVoice } from "./labels.ts";
import { type Content, type Markup, markup } from "./markup.ts";
import { noFigure, table } from "./parts.ts";

const COLUMNS = [
  "posicao",
  "nota",
  "nota_liquida",
  ...NOTA_RATES,
  "a_abstencao",
  "custo_usd",
] as const;
export type Column = (typeof COLUMNS)[number];

const BEST_WHEN_LOW: readonly Column[] = ["posicao", "invencao_pura", "custo_usd"];

export interface TableOptions {
  name: string;
  /** Says so under the Nota's heading. */
  isUntriaged: boolean;
  /** Whether a model's name leads to its answers. */
  linksToAnswers: boolean;
}

/** The Nota and its rates always; any other column only if some row has a figure in it. */
export function columnsOf(rows: readonly LeaderboardRow[]): Column[] {
  const always: readonly Column[] = ["nota", ...NOTA_RATES];
  return COLUMNS.filter((name) => always.includes(name) || rows.some((row) => row[name] !== null));
}

export function columnName(column: Column, { say }: PageVoice): string {
  return say(column === "posicao" ? "rank" : column);
}

/** Rows of one mode, all models or all baselines. The page's script makes it sortable. */
export function leaderboardTable(
  rows: readonly LeaderboardRow[],
  options: TableOptions,
  voice: PageVoice,
): Markup {
  const { say } = voice;
  const columns = columnsOf(rows);
  const rank = columns.filter((column) => column === "posicao" && rows.length > 1);
  const figures = columns.filter((column) => column !== "posicao");
  const drawn = (column: Column): boolean => column === "nota" && rows.some((r) => r.nota !== null);

  const heading = (column: Column): Content => {
    const order = BEST_WHEN_LOW.includes(column) ? "ascending" : "descending";
    const isNota = column === "nota";
    return [
      markup`<th scope="col" data-order="${order}"${isNota && markup` aria-sort="${order}"`}>`,
      columnName(column, voice),
      isNota && options.isUntriaged && ` (${say("untriagedMark")})`,
      markup`</th>`,
      drawn(column) && markup`<th class="drawing" aria-hidden="true">0–100</th>`,
    ];
  };
  const nameHeading = rows[0]?.linha_de_base ? say("baseline") : say("model");
  return table(
    options.name,
    [
      rank.map(heading),
      markup`<th scope="col" class="name" data-order="ascending">${nameHeading}</th>`,
      figures.map(heading),
    ],
    rows.map((row) => [
      rank.map((column) => figureCell(row, column, voice)),
      nameCell(row, options),
      figures.map((column) => [figureCell(row, column, voice), drawn(column) && drawingCell(row)]),
    ]),
  );
}

function nameCell({ id, modo, nome, empresa }: LeaderboardRow, options: TableOptions): Markup {
  const name = options.linksToAnswers
    ? markup`<a href="#respostas" data-model="${id}" data-mode="${modo}">${nome}</a>`
    : nome;
  const maker = empresa && markup`<small>${empresa}</small>`;
  return markup`<th scope="row" class="name" data-name="${nome}">${name}${maker}</th>`;
}

function figureCell(row: LeaderboardRow, column: Column, voice: PageVoice): Markup {
  const value = row[column];
  if (value === null) return markup`<td>${noFigure(voice)}</td>`;
  const { text, interval } = written(row, column, value, voice);
  const figure = [row.contagens_do_juiz.includes(column) && "†", text];
  return markup`<td data-value="${value}">${[
    column === "nota" ? markup`<strong>${figure}</strong>` : figure,
    interval && markup`<small>${interval}</small>`,
  ]}</td>`;
}

function written(
  row: LeaderboardRow,
  column: Column,
  value: number,
  voice: PageVoice,
): { text: string; interval?: string | null } {
  const range = (interval: Interval | null, format?: (end: number) => string): string | null =>
    interval && voice.range(interval, format);
  switch (column) {
    case "posicao":
      return { text: String(value), interval: range(row.posicao_ic95, voice.number) };
    case "nota":
    case "nota_liquida":
      return { text: voice.points(value), interval: range(row[`${column}_ic95`]) };
    case "custo_usd":
      return { text: voice.number(value, 2) };
    default:
      return {
        text: voice.percent(value),
        interval: range(row.ic95[column], (rate) => voice.number(100 * rate)),
      };
  }
}

/** The Nota and its interval on a line from 0 to 100. It repeats the cell before it. */
function drawingCell({ nota, nota_ic95 }: LeaderboardRow): Markup {
  const at = (points: number): string => `${points.toFixed(1)}%`;
  const line = (name: string, [from, to]: readonly [number, number]): Markup =>
    markup`<line class="${name}" x1="${at(from)}" x2="${at(to)}" y1="50%" y2="50%"/>`;
  const drawing = nota !== null && markup`<svg class="bar">${[
    line("track", [0, 100]),
    nota_ic95 && line("interval", nota_ic95),
    markup`<circle cx="${at(nota)}" cy="50%" r="3.5"/>`,
  ]}</svg>`;
  return markup`<td class="drawing" aria-hidden="true">${drawing}</td>`;
}
