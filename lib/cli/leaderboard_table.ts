import { type Leaderboard, shownLeaderboard } from "../aggregate/leaderboard.ts";
import type { LeaderboardRow } from "../aggregate/leaderboard_row.ts";
import { NOTA_RATES, OUTSIDE_RATES } from "../aggregate/measures.ts";
import { counted } from "../base/text.ts";
import { evaluatorName } from "../records/evaluator_name.ts";
import type { QuotedFigures } from "../records/published.ts";
import { type Locale, localeOf } from "../report/labels.ts";
import {
  caveatsOf,
  cellText,
  COLUMNS,
  columnsOf,
  intervalText,
  type LeaderboardColumn,
  marksOf,
  tallyMark,
} from "../report/leaderboard.ts";
import { TERMINAL_FORMATS } from "../report/numbers.ts";
import { formatTable } from "./output.ts";

export const LOCALE: Locale = { ...localeOf({ language: "en" }), ...TERMINAL_FORMATS };

export const HEADINGS_NOTE =
  "↓ Lower is better. Invents: the mean of the four tasks' rates of invention; silence has 0%. " +
  "Inv.#: its rank.\nGuesses: of the misses in A and D, those that are wrong and not abstentions. " +
  "Net: correct minus wrong; silence is 0.";

type OwnColumn = [heading: string, cell: (row: LeaderboardRow) => string];

/** One of the leaderboard's columns, or a heading with its own cells. */
type TerminalColumn = LeaderboardColumn | OwnColumn;

/** A leaderboard for a terminal: a table per mode, baselines apart, and the notes that apply. */
export function formatLeaderboard(leaderboard: Leaderboard): string {
  const { meta, modelos } = shownLeaderboard(leaderboard);
  const title = `${meta.rodada}: ${counted(meta.total_respostas, "answer")}, ` +
    `bank ${meta.itens_versao}, ${evaluatorName(meta.avaliador_versao)}`;
  const columns = columnsOf("terminal", modelos).filter(({ field }) => field !== "posicao");
  const sections = Map.groupBy(
    modelos,
    (row) => `${row.linha_de_base ? "Baseline" : "Model"} (${row.modo})`,
  );
  const notes = [HEADINGS_NOTE, ...terminalCaveats([leaderboard])].join("\n");
  return [title, rankedTables(sections, columns), ...outsideTable(modelos), notes].join("\n\n");
}

/** The rates outside the Nota, a line each, for a bank that has such tasks. */
function outsideTable(rows: readonly LeaderboardRow[]): string[] {
  const lines = rows.flatMap((row) =>
    OUTSIDE_RATES.flatMap((name) => {
      const [column, counts] = [COLUMNS.find(({ field }) => field === name)!, row.contagens[name]];
      if (!counts) return [];
      return [[
        `${row.id} (${row.modo})`,
        LOCALE.translate(column.heading) + (column.isBestWhenLow ? "↓" : ""),
        cellText(row, column, LOCALE),
        intervalText(row, column, LOCALE) ?? "",
        `${counts.eventos} of ${counts.n}`,
      ]];
    })
  );
  const heading = ["Outside the Nota", "", "Rate", "95% CI", "Counts"];
  return lines.length === 0 ? [] : [formatTable([heading, ...lines], 2)];
}

/** bncc.dev's own leaderboard of a round, with the figures that it published. */
export function formatQuoted(quoted: QuotedFigures): string {
  const { rodada, credito, itens_versao, avaliador_versao, avaliador_autor, modelos } = quoted;
  const rates = [...NOTA_RATES, "a_aluc", "a_abstencao"] as const;
  const table = formatTable([
    [
      "#",
      "Model",
      "Nota",
      ...rates.map((name) => COLUMNS.find(({ field }) => field === name)!.short),
      "A denies",
      "Invalid",
      "US$",
    ],
    ...modelos.map((model) => [
      String(model.posicao),
      model.id,
      LOCALE.points(model.nota),
      ...[...rates, "a_negacao" as const].map((name) => LOCALE.percent(model[name])),
      String(model.cortados),
      LOCALE.number(model.custo_usd, 2),
    ]),
  ], 2);
  return [
    `${rodada}: quoted from bncc.dev, and not recomputed here. Bank ${itens_versao}, ` +
    `${evaluatorName(avaliador_versao, "en", avaliador_autor)}\n${credito}`,
    table,
    "↓ Lower is better. Intervals and the invention rate need the raw answers: dados --completo",
  ].join("\n\n");
}

/** Each row's rank and id, its figures and, last, its marks. */
export function rankedTable(
  heading: string,
  rows: readonly LeaderboardRow[],
  columns: readonly TerminalColumn[],
): string {
  return rankedTables([[heading, rows]], columns);
}

/** Several such tables, each under its heading. They share their widths, so columns line up. */
function rankedTables(
  sections: Iterable<readonly [heading: string, rows: readonly LeaderboardRow[]]>,
  columns: readonly TerminalColumn[],
): string {
  const cells = columns.flatMap((column) => Array.isArray(column) ? [column] : cellsOf(column));
  const lines = [...sections].flatMap(([heading, rows]) => [
    { texts: [], marks: "" },
    { texts: ["#", heading, ...cells.map(([name]) => name)], marks: "" },
    ...rows.map((row) => ({
      texts: [String(row.posicao ?? ""), row.id, ...cells.map(([, cell]) => cell(row))],
      marks: marksOf(row, LOCALE).join(", "),
    })),
  ]).slice(1);
  return formatTable(lines.map(({ texts }) => texts), 2).split("\n")
    .map((line, at) => lines[at]?.marks ? `${line}  (${lines[at].marks})` : line).join("\n");
}

/** The invention rate's interval is no field of a row, so it is added here as a column. */
function cellsOf(column: LeaderboardColumn): OwnColumn[] {
  const figure: OwnColumn = [
    column.short,
    (row) => tallyMark(row, column) + cellText(row, column, LOCALE),
  ];
  if (column.field !== "invencao") return [figure];
  return [figure, ["95% CI", (row) => intervalText(row, column, LOCALE) ?? LOCALE.range(null)]];
}

/** The caveats of some leaderboards, each once. */
export function terminalCaveats(leaderboards: readonly Leaderboard[], showsNota = true): string[] {
  const options = { mark: "†", nameField: "id", showsNota } as const;
  const lines = leaderboards.flatMap((leaderboard) => {
    const caveats = caveatsOf(leaderboard, LOCALE, options);
    if (caveats.tallied) {
      caveats.tallied +=
        "\n  `dados --completo` obtains the judge's rulings, which are then replayed.";
    }
    return Object.values(caveats);
  });
  return [...new Set(lines)];
}
