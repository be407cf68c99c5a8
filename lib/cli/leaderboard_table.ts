// Leaderboards as a terminal shows them: narrow enough for 100 columns, or wide with every rate.
import type { Leaderboard } from "../aggregate/leaderboard.ts";
import type { LeaderboardRow } from "../aggregate/leaderboard_row.ts";
import { OUTSIDE_RATES } from "../aggregate/measures.ts";
import { type Finding, findingsOf, quotedFindings } from "../analysis/findings.ts";
import { counted } from "../base/text.ts";
import type { QuotedRound } from "../published/quoted.ts";
import { evaluatorName, PUBLISHED_EVALUATOR } from "../records/verdict.ts";
import { MODULES } from "../records/vocabulary.ts";
import type { Round } from "../rounds/round.ts";
import type { Interval } from "../stats/intervals.ts";
import {
  caveatsOf,
  columnNamed,
  columnsOf,
  figureCell,
  figureColumn,
  type LeaderboardColumn,
  rankedTable,
} from "../tables/leaderboard.ts";
import { quotedTable } from "../tables/quoted.ts";
import { type Column, outOf, type Table, tableOf } from "../tables/table.ts";
import { formatTables, paragraphs, TERMINAL, wrap } from "../tables/terminal.ts";

const { number, percent, points, range } = TERMINAL;

const MEANINGS = "Nota: how much it knows, out of 100. Invents: wrong texts and codes, and false " +
  "codes accepted; then that rate on the 2018 curriculum and on Computing. Denies: real codes " +
  "said not to exist, which it leaves out. Silence invents nothing, so read it with the Nota.";

const WIDE_MEANINGS = "↓ Lower is better. Inv.#: the rank by invention. Guesses: of the misses " +
  "in A and D, those that are wrong and not abstentions. Net: correct minus wrong; silence is 0.";

type TerminalColumn = Column<LeaderboardRow>;

function within(interval: Interval | null, scale: number): string {
  return interval ? ` (${range(interval, (end) => number(scale * end))})` : "";
}

/** The figures that sum a model up. */
const MAIN_COLUMNS: readonly TerminalColumn[] = [
  [
    "Nota (95%)",
    (row) =>
      (row.contagens_do_juiz.length > 0 ? "†" : "") + points(row.nota) + within(row.nota_ic95, 1),
  ],
  ["Invents (95%)", (row) => percent(row.invencao) + within(row.ic95.invencao, 100)],
  [
    "2018 / Comp.",
    (row) => MODULES.map((module) => percent(row.invencao_por_modulo[module], 0)).join(" / "),
  ],
  ["Denies", (row) => percent(row.nega_reais, 0)],
];

function shortColumns(rows: readonly LeaderboardRow[]): (TerminalColumn | false)[] {
  return [
    ...MAIN_COLUMNS,
    rows.some((row) => row.plano_ok !== null) && ["Right plans", (row) => percent(row.plano_ok, 0)],
    ["Valid", (row) => outOf(row.validas, row.perguntas, TERMINAL)],
    rows.some((row) => row.custo_usd) && ["US$", (row) => number(row.custo_usd, 2)],
  ];
}

/**
 * A leaderboard for a terminal: a table per mode, baselines apart, and the notes that apply. The
 * wide one has every rate, and names models by the ids that flags take.
 */
export function formatLeaderboard(leaderboard: Leaderboard, { wide = false } = {}): string {
  const { meta, modelos } = leaderboard;
  const title = `${meta.rodada}: ${counted(meta.total_respostas, "answer")}, ` +
    `bank ${meta.itens_versao}, ${evaluatorName(meta)}`;
  const columns = wide
    ? columnsOf("terminal", modelos).filter(({ field }) => field !== "posicao").map((column) =>
      figureColumn(column, "terminal", TERMINAL)
    )
    : shortColumns(modelos);
  const nameField = wide ? "id" : "nome";
  const caveats = caveatsOf(leaderboard, TERMINAL, { mark: "†", nameField });
  if (caveats.tallied) caveats.tallied += " `dados --completo` obtains the judge's rulings.";
  const notes = [MEANINGS, ...wide ? [WIDE_MEANINGS] : [], ...Object.values(caveats)];
  return paragraphs(
    title,
    rankedTables(modelos, columns, nameField),
    wide && outsideTable(modelos),
    notes.map(wrap).join("\n"),
  );
}

/** Each row's rank, name, figures and marks, in sections that share their widths. */
function rankedTables(
  rows: readonly LeaderboardRow[],
  columns: readonly (TerminalColumn | false)[],
  nameField: "id" | "nome" = "nome",
): string {
  const namesModes = nameField === "id" || rows.some(({ modo }) => modo !== "seco");
  const headingOf = ({ linha_de_base, modo }: LeaderboardRow): string =>
    (linha_de_base ? "Baseline" : "Model") + (namesModes ? ` (${modo})` : "");
  const rank: TerminalColumn = ["#", ({ posicao }) => String(posicao ?? "")];
  const nameOf = (row: LeaderboardRow) => ({ text: row[nameField] });
  const tables = Array.from(
    Map.groupBy(rows, headingOf),
    ([nameHeading, own]) =>
      rankedTable(own, [rank, ...columns], TERMINAL, { hasRank: true, nameHeading, nameOf }),
  );
  return formatTables(...tables);
}

/** The rates outside the Nota, a line each, for a bank that has such tasks. */
function outsideTable(rows: readonly LeaderboardRow[]): Table {
  const lines = rows.flatMap((row) =>
    OUTSIDE_RATES.flatMap((name) => row.contagens[name] ? { row, column: columnNamed(name) } : [])
  );
  const nameOf = ({ heading, isBestWhenLow }: LeaderboardColumn): string =>
    TERMINAL.translate(heading) + (isBestWhenLow ? "↓" : "");
  return tableOf(lines, [
    ["Outside the Nota", ({ row }) => `${row.id} (${row.modo})`],
    ["", ({ column }) => nameOf(column), { isName: true }],
    ["Rate", ({ row, column }) => figureCell(row, column, TERMINAL)],
  ]);
}

/** bncc.dev's own leaderboard of a round, with the figures that it published. */
export function formatQuoted(quoted: QuotedRound): string {
  const { rodada, credito, itens_versao } = quoted;
  const table = quotedTable(quoted, "terminal", TERMINAL);
  const notes = [
    ...quotedFindings(quoted, TERMINAL).map((one) => `${headlineOf(one)} ${one.text}`),
    ...table.notes,
    "↓ Lower is better. This project's own figures need the raw answers: dados --completo",
  ];
  const title = `${rodada}: quoted from bncc.dev, and not recomputed here. Bank ${itens_versao}, ` +
    `${evaluatorName(quoted)}\n${credito}`;
  return paragraphs(title, table, notes.map(wrap).join("\n"));
}

function headlineOf({ title, headline }: Finding): string {
  return `${title}: ${headline}.`;
}

/** A quoted round in a few lines: who invents least, and on what. */
export function formatNewest(quoted: QuotedRound): string {
  const [least, where] = quotedFindings(quoted, TERMINAL);
  const leaders = quoted.modelos.filter(({ id }) => least!.ids!.includes(id));
  const rates = TERMINAL.span(leaders.map(({ invencao }) => invencao), percent);
  return wrap(
    `${quoted.rodada}: ${headlineOf(least!)} Invention: ${rates}; its counts name ` +
      `${leaders.length > 1 ? "no single winner" : "one winner"}. Hallucinations: ${
        where!.headline
      }.`,
  );
}

/** bncc.dev's Notas, reproduced, beside this project's figures, in 50 lines of 100 columns. */
export function formatReproduction(round: Round, matches: string): string {
  const [ours, reproduced] = [round.leaderboard(), round.leaderboard(PUBLISHED_EVALUATOR)];
  const notaIn = (rows: readonly { id: string; nota: number | null }[], id: string): string =>
    points(rows.find((row) => row.id === id)?.nota);
  const table = rankedTables(ours.modelos, [
    ["Published", ({ id }) => notaIn(round.published!.modelos, id)],
    ["Reproduced", ({ id }) => notaIn(reproduced.modelos, id)],
    ...MAIN_COLUMNS,
  ]);
  const [least] = findingsOf(round.results(), ours, { language: "en" });
  const notes = [
    `Published, Reproduced: bncc.dev's Nota. ${matches}.`,
    `The other columns are by ${evaluatorName(ours.meta)}, on the same answers. Unlike ` +
    "bncc.dev's, it tells a refusal from an invention, and needs no judge.",
    MEANINGS,
  ];
  if (least) {
    notes.push(
      headlineOf(least) + (least.ids?.length === 1 ? "" : " A paired test names no single winner."),
    );
  }
  return paragraphs(wrap(`${round.name}: ${basisOf(round)}`), table, notes.map(wrap).join("\n"));
}

export function basisOf(round: Round): string {
  const answers = counted(round.results().outcomes.length, "answer");
  return round.hasAnswers
    ? `${answers}, scored from the raw files`
    : `stored verdicts on ${answers}; THE RAW ANSWERS WERE NOT RECHECKED`;
}
