// The page's leaderboard: sortable tables, in which each rate leads to the answers behind it.
import type { Leaderboard } from "../aggregate/leaderboard.ts";
import type { LeaderboardRow, RatioName } from "../aggregate/leaderboard_row.ts";
import { CODE_RATES, INVENTION_RATES, NOTA_RATES, OUTSIDE_RATES } from "../aggregate/measures.ts";
import {
  caveatsOf,
  cellText,
  columnsOf,
  groupRows,
  intervalText,
  type LeaderboardColumn,
  marksOf,
  tallyMark,
} from "../tables/leaderboard.ts";
import { answersAddress } from "./address.ts";
import type { ShownRate } from "./explorer_data.ts";
import type { PageLocale } from "./labels.ts";
import { definitions, notes, notice, table } from "./markup.ts";
import { type Content, type Markup, markup } from "./template.ts";

interface TablesOptions {
  /** Begins each table's id. */
  id: string;
  title: string;
  /** The columns after the names. Default: all but the parts of the Nota and of invention. */
  fields?: readonly string[];
  /** Whether the page has a row's answers. */
  hasAnswers?(row: LeaderboardRow): boolean;
  /** The ids to mark, among another round's models. */
  own?: readonly string[];
}

const PARTS: readonly string[] = [...NOTA_RATES, ...INVENTION_RATES, ...OUTSIDE_RATES];

/** A table per mode, baselines apart. The summary tables are followed by their caveats. */
export function leaderboardTables(
  leaderboard: Leaderboard,
  options: TablesOptions,
  locale: PageLocale,
): Content {
  const { untriaged } = caveatsOf(leaderboard, locale);
  const tables = groupRows(leaderboard, locale, (row) => row).map(({ heading, rows }, at) => {
    const caveats = Object.values(caveatsOf(leaderboard, locale, { rows, mark: "†" }));
    const title = [options.title, heading].filter(Boolean).join(": ");
    const own = { ...options, id: `${options.id}-${at + 1}`, title };
    const isSummary = !options.fields || options.fields.includes("posicao");
    return [
      heading && markup`<h3>${heading}</h3>`,
      leaderboardTable(rows, own, untriaged !== undefined, locale),
      isSummary && notes(caveats.filter((caveat) => caveat !== untriaged)),
    ];
  });
  return [!options.fields && untriaged && notice(untriaged), tables];
}

/** What some columns mean. */
export function glossary(
  leaderboard: Leaderboard,
  fields: readonly string[] | undefined,
  locale: PageLocale,
): Content {
  const shown = groupRows(leaderboard, locale, (row) => row)
    .flatMap(({ rows }) => columnsIn(rows, fields));
  return meaningsOf(
    columnsIn(leaderboard.modelos, fields).filter((one) => shown.includes(one)),
    locale,
  );
}

export function meaningsOf(
  columns: readonly LeaderboardColumn[],
  { translate }: PageLocale,
): Content {
  return definitions(
    columns.flatMap(({ heading, meaning }) =>
      meaning ? [[translate(heading), translate(meaning)]] : []
    ),
  );
}

/** The rates that the tables link to. */
export function shownRates({ modelos }: Leaderboard, { translate }: PageLocale): ShownRate[] {
  return columnsOf("html", modelos).filter(({ unit }) => unit === "rate")
    .map(({ field: name, heading }) => ({
      name,
      label: translate(heading),
      countsCodes: CODE_RATES.includes(name),
      parts: name === "invencao" ? INVENTION_RATES : undefined,
    }));
}

function columnsIn(
  rows: readonly LeaderboardRow[],
  fields: readonly string[] | undefined,
): LeaderboardColumn[] {
  const columns = columnsOf("html", rows).filter(({ unit }) => unit !== "rank" || rows.length > 1);
  if (!fields) return columns.filter(({ field }) => !PARTS.includes(field));
  return fields.flatMap((name) => columns.filter(({ field }) => field === name));
}

/** Rows of one mode, all models or all baselines. The page's script makes it sortable. */
function leaderboardTable(
  rows: readonly LeaderboardRow[],
  { id, title, fields, hasAnswers, own }: TablesOptions,
  isUntriaged: boolean,
  locale: PageLocale,
): Markup {
  const { translate } = locale;
  const columns = columnsIn(rows, fields);
  const { rank = [], figures = [] } = Object.groupBy(
    columns,
    ({ field }) => field === "posicao" ? "rank" : "figures",
  );
  const sortedBy = fields?.[0] === "invencao" ? "invencao" : "nota";
  const sorted = sortedBy === "nota"
    ? rows
    : rows.toSorted((a, b) => (a.invencao ?? 2) - (b.invencao ?? 2));
  const heading = ({ field, heading, isBestWhenLow }: LeaderboardColumn): Content => {
    const order = isBestWhenLow ? "ascending" : "descending";
    const mark = field === "nota" && isUntriaged && ` (${translate("untriagedMark")})`;
    return markup`<th scope="col" data-field="${field}" data-order="${order}"${
      field === sortedBy && markup` aria-sort="${order}"`
    }>${translate(heading)}${mark}</th>`;
  };
  const nameHeading = rows[0]?.linha_de_base ? translate("baseline") : translate("model");
  return table(
    { id, name: title },
    [
      rank.map(heading),
      markup`<th scope="col" class="name" data-field="nome" data-order="ascending">${nameHeading}</th>`,
      figures.map(heading),
    ],
    sorted.map((row) => {
      const filter = hasAnswers?.(row) ? { modelo: row.id, modo: row.modo } : undefined;
      return [
        rank.map((column) => figureCell(row, column, undefined, locale)),
        nameCell(row, filter, own?.includes(row.id) ?? false, locale),
        figures.map((column) => figureCell(row, column, filter, locale)),
      ];
    }),
  );
}

type RowFilter = Record<string, string> | undefined;

function nameCell(
  row: LeaderboardRow,
  filter: RowFilter,
  isOwn: boolean,
  locale: PageLocale,
): Markup {
  const name = filter ? markup`<a href="${answersAddress(filter)}">${row.nome}</a>` : row.nome;
  const about = [row.empresa, ...marksOf(row, locale)].filter(Boolean).join(" · ");
  return markup`<th scope="row" class="name${isOwn && " own"}" data-name="${row.nome}">${name}${
    about && markup`<small>${about}</small>`
  }</th>`;
}

function figureCell(
  row: LeaderboardRow,
  column: LeaderboardColumn,
  filter: RowFilter,
  locale: PageLocale,
): Markup {
  const { translate, number } = locale;
  const { field, unit } = column;
  const value = row[field];
  if (typeof value !== "number") {
    return markup`<td><span role="img" aria-label="${translate("noFigure")}">—</span></td>`;
  }
  const text = tallyMark(row, column) + cellText(row, column, locale);
  const counts = row.contagens?.[field as RatioName];
  const figure = [
    field === "nota" || field === "invencao" ? markup`<strong>${text}</strong>` : text,
    counts &&
    markup` <small class="counts">${
      translate("outOf", { count: number(counts.eventos), all: number(counts.n) })
    }</small>`,
  ];
  const interval = intervalText(row, column, locale);
  return markup`<td data-value="${value}">${
    filter && unit === "rate"
      ? markup`<a href="${answersAddress({ ...filter, taxa: field })}">${figure}</a>`
      : figure
  }${interval && markup`<small>${interval}</small>`}</td>`;
}
