// The page's leaderboard: sortable tables, their notes and a glossary.
import type { Leaderboard } from "../../aggregate/leaderboard.ts";
import type { LeaderboardRow } from "../../aggregate/leaderboard_row.ts";
import {
  caveatsOf,
  cellText,
  columnsOf,
  groupRows,
  intervalText,
  type LeaderboardColumn,
  tallyMark,
} from "../leaderboard.ts";
import type { PageLocale } from "./labels.ts";
import { type Content, type Markup, markup, notes, notice, table } from "./markup.ts";

/** A table per mode, baselines apart, each with the notes that apply to it. */
export function leaderboardTables(
  leaderboard: Leaderboard,
  { title, linksToAnswers }: { title: string; linksToAnswers: boolean },
  locale: PageLocale,
): Content {
  const { untriaged } = caveatsOf(leaderboard, locale);
  const options = { isUntriaged: untriaged !== undefined, linksToAnswers };
  const tables = groupRows(leaderboard, locale, (row) => row).map(({ heading, rows }) => {
    const caveats = Object.values(caveatsOf(leaderboard, locale, { rows, mark: "†" }));
    return [
      heading && markup`<h3>${heading}</h3>`,
      leaderboardTable(rows, { ...options, name: heading || title }, locale),
      notes(caveats.filter((caveat) => caveat !== untriaged)),
    ];
  });
  return [untriaged && notice(untriaged), tables];
}

/** What each column of a leaderboard's tables means. */
export function glossary({ modelos }: Leaderboard, { translate }: PageLocale): Content {
  const terms = columnsOf("html", modelos).map(({ heading, meaning }) =>
    meaning && markup`<div><dt>${translate(heading)}</dt><dd>${translate(meaning)}</dd></div>`
  );
  return markup`<h3>${translate("glossary")}</h3><dl class="glossary">${terms}</dl>`;
}

interface TableOptions {
  name: string;
  /** Says so under the Nota's heading. */
  isUntriaged: boolean;
  /** Whether a model's name leads to its answers. */
  linksToAnswers: boolean;
}

/** Rows of one mode, all models or all baselines. The page's script makes it sortable. */
function leaderboardTable(
  rows: readonly LeaderboardRow[],
  options: TableOptions,
  locale: PageLocale,
): Markup {
  const { translate } = locale;
  const columns = columnsOf("html", rows);
  const rank = columns.filter(({ field }) => field === "posicao" && rows.length > 1);
  const figures = columns.filter(({ field }) => field !== "posicao");
  const drawn = ({ field }: LeaderboardColumn): boolean =>
    field === "nota" && rows.some((r) => r.nota !== null);

  const heading = (column: LeaderboardColumn): Content => {
    const order = column.isBestWhenLow ? "ascending" : "descending";
    const isNota = column.field === "nota";
    return [
      markup`<th scope="col" data-order="${order}"${isNota && markup` aria-sort="${order}"`}>`,
      translate(column.heading),
      isNota && options.isUntriaged && ` (${translate("untriagedMark")})`,
      markup`</th>`,
      drawn(column) && markup`<th class="drawing" aria-hidden="true">0–100</th>`,
    ];
  };
  const nameHeading = rows[0]?.linha_de_base ? translate("baseline") : translate("model");
  return table(
    options.name,
    [
      rank.map(heading),
      markup`<th scope="col" class="name" data-order="ascending">${nameHeading}</th>`,
      figures.map(heading),
    ],
    rows.map((row) => [
      rank.map((column) => figureCell(row, column, locale)),
      nameCell(row, options),
      figures.map((column) => [figureCell(row, column, locale), drawn(column) && drawingCell(row)]),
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

function figureCell(row: LeaderboardRow, column: LeaderboardColumn, locale: PageLocale): Markup {
  const value = row[column.field];
  if (typeof value !== "number") {
    return markup`<td><span role="img" aria-label="${locale.translate("noFigure")}">—</span></td>`;
  }
  const figure = tallyMark(row, column) + cellText(row, column, locale);
  const interval = intervalText(row, column, locale);
  return markup`<td data-value="${value}">${[
    column.field === "nota" ? markup`<strong>${figure}</strong>` : figure,
    interval && markup`<small>${interval}</small>`,
  ]}</td>`;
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
