// The page's leaderboard: sortable tables, in which each rate leads to the answers behind it.
import { hasEnoughAnswers } from "../aggregate/results.ts";
import type { Leaderboard } from "../aggregate/leaderboard.ts";
import type { LeaderboardRow } from "../aggregate/leaderboard_row.ts";
import { INVENTION_RATES, NOTA_RATES, OUTSIDE_RATES } from "../aggregate/measures.ts";
import {
  byInvention,
  caveatsOf,
  columnsOf,
  figureCell,
  groupRows,
  type LeaderboardColumn,
  rankedTable,
} from "../tables/leaderboard.ts";
import type { Column, Table } from "../tables/table.ts";
import { writeAddress } from "./address.ts";
import type { PageLocale } from "./labels.ts";
import { definitions, htmlTable, notes as noteList } from "./pieces.ts";
import { type Content, markup, notice, paragraph } from "./template.ts";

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
    const isSummary = !options.fields || options.fields.includes("posicao");
    const notes = caveats.filter((caveat) => isSummary && caveat !== untriaged);
    const table = { ...linkedTable(rows, options, untriaged !== undefined, locale), notes };
    const name = [options.title, heading].filter(Boolean).join(": ");
    return [
      heading && markup`<h3>${heading}</h3>`,
      rows.some(hasEnoughAnswers)
        ? htmlTable(table, { id: `${options.id}-${at + 1}`, name }, locale)
        : [paragraph(locale.translate("nothingEstablished")), noteList(notes)],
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
    .flatMap(({ rows }) => rows.some(hasEnoughAnswers) ? columnsIn(rows, fields) : []);
  return meaningsOf(
    columnsIn(leaderboard.modelos, fields).filter((one) => shown.includes(one)),
    locale,
  );
}

export function meaningsOf(columns: readonly LeaderboardColumn[], locale: PageLocale): Content {
  const terms = columns.flatMap(({ heading, meaning }) =>
    meaning ? [[heading, meaning] as const] : []
  );
  return definitions(terms, locale);
}

function columnsIn(
  rows: readonly LeaderboardRow[],
  fields: readonly string[] | undefined,
): LeaderboardColumn[] {
  const columns = columnsOf("html", rows).filter(({ unit }) => unit !== "rank" || rows.length > 1);
  if (!fields) return columns.filter(({ field }) => !PARTS.includes(field));
  return fields.flatMap((name) => columns.filter(({ field }) => field === name));
}

/** Rows of one mode, all models or all baselines. */
function linkedTable(
  rows: readonly LeaderboardRow[],
  { fields, hasAnswers, own }: TablesOptions,
  isUntriaged: boolean,
  locale: PageLocale,
): Table {
  const { translate } = locale;
  const sortedBy = fields?.[0] === "invencao" ? "invencao" : "nota";
  const linkTo = (row: LeaderboardRow, taxa = ""): string | undefined =>
    hasAnswers?.(row)
      ? writeAddress({ section: "respostas", values: { modelo: row.id, modo: row.modo, taxa } })
      : undefined;
  const columns = columnsIn(rows, fields);
  const figures = columns.map((column): Column<LeaderboardRow> => {
    const { field, unit, isBestWhenLow: isAscending } = column;
    const mark = field === "nota" && isUntriaged ? ` (${translate("untriagedMark")})` : "";
    return [
      translate(column.heading) + mark,
      (row) =>
        unit === "rate" && !hasEnoughAnswers(row) ? { text: "", value: null } : {
          ...figureCell(row, column, locale),
          link: unit === "rate" && !column.module ? linkTo(row, field) : undefined,
        },
      { sort: { field, isAscending, isCurrent: field === sortedBy } },
    ];
  });
  return rankedTable(
    sortedBy === "nota" ? rows : rows.toSorted(byInvention),
    figures,
    locale,
    {
      hasRank: columns[0]?.field === "posicao",
      nameOf: (row, marks) => ({
        note: [row.empresa, ...marks].filter(Boolean).join(" · "),
        link: linkTo(row),
        style: own?.includes(row.id) ? "own" : undefined,
      }),
    },
  );
}
