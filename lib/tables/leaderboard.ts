// What every rendering of a leaderboard shows: its columns, its groups of rows and its caveats.
import { incompleteReason, isPartial } from "../aggregate/results.ts";
import type { Leaderboard } from "../aggregate/leaderboard.ts";
import type { LeaderboardRow } from "../aggregate/leaderboard_row.ts";
import { NOTA_RATES, OUTSIDE_RATES, type RatioName } from "../aggregate/measures.ts";
import { LABELS, type Locale } from "../language/labels.ts";
import type { Translation } from "../language/translate.ts";
import { findPublishedRound } from "../published/rounds.ts";
import { type EvaluatorFields, evaluatorName } from "../records/verdict.ts";
import { type Mode, type Module, MODULES } from "../records/vocabulary.ts";
import type { Interval } from "../stats/intervals.ts";
import { HEADINGS } from "../tasks/all.ts";
import type { Heading } from "../tasks/task.ts";
import { type Cell, type Column, type Medium, outOf, type Table, tableOf } from "./table.ts";

/** The fields of a row that hold a figure or an interval. */
export type FigureField = {
  [Name in keyof LeaderboardRow]-?: LeaderboardRow[Name] extends
    number | Interval | null | undefined ? Name : never;
}[keyof LeaderboardRow];

export interface LeaderboardColumn extends Heading {
  field: FigureField | `invencao_${Module}`;
  /** Set if the column is the invention rate on one module. */
  module?: Module;
  unit: "rank" | "points" | "rate" | "dollars";
  /** Default: all. LaTeX has Markdown's. The page writes each interval under its figure, and so has no column for it. */
  tables?: readonly Medium[];
  /** Left out unless this holds for some row. */
  appliesTo?(row: LeaderboardRow): boolean;
}

function rate(
  field: keyof typeof HEADINGS,
  place?: Pick<LeaderboardColumn, "tables" | "appliesTo">,
): LeaderboardColumn {
  return { field, unit: "rate", ...place, ...HEADINGS[field] };
}

// deno-fmt-ignore
export const MODULE_HEADINGS: Record<Module, Heading> = {
  "bncc-2018": { short: "2018", heading: ["Invenção, BNCC 2018", "Invention, BNCC 2018"], meaning: ["A taxa de invenção só nas perguntas sobre o documento de 2018.", "The invention rate on the questions about the 2018 curriculum alone."] },
  "computacao-2022": { short: "Computing", heading: ["Invenção, Computação", "Invention, Computing"], meaning: ["A mesma taxa no complemento de Computação, de 2022.", "The same rate on the Computing supplement, of 2022."] },
};

const tellsEchoes = (row: LeaderboardRow): boolean => typeof row.a_eco === "number";

/** From left to right. The model's name goes after the first. */
// deno-fmt-ignore
export const COLUMNS: readonly LeaderboardColumn[] = [
  { field: "posicao", unit: "rank", isBestWhenLow: true, short: "#", heading: LABELS.rank,
    meaning: ["Abaixo dela, as posições que o intervalo de 95% admite.", "Under it, the ranks that the 95% interval allows."] },
  { field: "nota", unit: "points", short: "Nota", heading: LABELS.nota,
    meaning: ["A média das cinco taxas. Os códigos falsos entram como 100% menos a taxa.", "The mean of the five rates. False codes enter as 100% minus their rate."] },
  { field: "nota_ic95", unit: "points", tables: ["terminal", "markdown"], short: "95% CI", heading: LABELS.interval },
  { field: "posicao_ic95", unit: "rank", tables: ["terminal"], short: "Ranks", heading: LABELS.rankRange },
  { field: "invencao", unit: "rate", isBestWhenLow: true, short: "Invents↓", heading: LABELS.invencao,
    meaning: ["A média do quanto inventa em cada um dos quatro tipos de pergunta. Menos é melhor, mas quem nunca responde tem 0%: leia com a Nota.", "The mean of how often it invents in each of the four kinds of question. Less is better, but never answering gives 0%: read it with the Nota."] },
  ...MODULES.map((module) => ({ field: `invencao_${module}`, module, unit: "rate", isBestWhenLow: true, ...MODULE_HEADINGS[module] } as const)),
  { field: "nega_reais", unit: "rate", isBestWhenLow: true, short: "Denies↓", heading: LABELS.nega_reais,
    meaning: ["Diante de um código que existe, diz que não existe. É um erro, mas fica fora da taxa de invenção.", "Shown a real code, says that it does not exist. That is an error, but outside the invention rate."] },
  { field: "posicao_invencao", unit: "rank", isBestWhenLow: true, short: "Inv.#", heading: LABELS.posicao_invencao,
    meaning: ["1 é quem menos inventa.", "1 invents least."] },
  { field: "erro_sem_saber", unit: "rate", tables: ["terminal", "html"], isBestWhenLow: true, short: "Guesses↓", heading: LABELS.erro_sem_saber,
    meaning: ["Das vezes em que não acerta um enunciado ou um código, aquelas em que responde errado em vez de se abster.", "Of the times that it misses a statement or a code, those in which it answers wrongly and does not abstain."] },
  { field: "nota_liquida", unit: "points", tables: ["terminal", "html"], short: "Net", heading: ["Nota líquida", "Net Nota"],
    meaning: ["Acertos menos erros, de −100 a 100. Não responder vale 0.", "Correct minus wrong, from −100 to 100. Silence scores 0."] },
  rate("b_reais"),
  rate("invencao_pura"),
  rate("a_fiel"),
  rate("d_ok"),
  rate("c_texto_ok"),
  rate("a_abstencao", { tables: ["terminal", "html"], appliesTo: (row) => row.a_abstencao !== null && !tellsEchoes(row) }),
  rate("a_recusa", { tables: ["terminal", "html"], appliesTo: tellsEchoes }),
  rate("a_eco", { tables: ["terminal", "html"], appliesTo: tellsEchoes }),
  rate("a_aluc", { tables: ["html"] }),
  rate("c_invencao", { tables: ["html"] }),
  rate("d_erro", { tables: ["html"] }),
  ...OUTSIDE_RATES.map((name) => rate(name, { tables: ["html"] })),
  rate("c_inventados", { tables: [] }),
  { field: "custo_usd", unit: "dollars", tables: ["terminal", "html"], isBestWhenLow: true, short: "US$", heading: ["Custo (US$)", "Cost (US$)"],
    meaning: ["O preço de todas as respostas. Um traço: não é conhecido.", "The price of all the answers. A dash: it is not known."] },
];

/** A table's columns: the Nota and its rates always, and any other that has a figure to show. */
export function columnsOf(medium: Medium, rows: readonly LeaderboardRow[]): LeaderboardColumn[] {
  const table = medium === "latex" ? "markdown" : medium;
  const always: readonly string[] = ["nota", ...NOTA_RATES];
  return COLUMNS.filter((column) =>
    (column.tables?.includes(table) ?? true) &&
    (!column.appliesTo || rows.some(column.appliesTo)) &&
    (always.includes(column.field) || rows.some((row) => valueIn(row, column) !== null))
  );
}

function valueIn(
  row: LeaderboardRow,
  { field, module }: LeaderboardColumn,
): LeaderboardRow[FigureField] {
  return module ? row.invencao_por_modulo[module] : row[field as FigureField];
}

/** A row's figure in a column, with all that is known of it. */
export function figureCell(
  row: LeaderboardRow,
  column: LeaderboardColumn,
  locale: Locale,
  rateDigits = 1,
): Cell {
  const { field, unit, module } = column;
  const { number, percent, range } = locale;
  const write = (figure: number | null): string =>
    unit === "rate" ? percent(figure, rateDigits) : number(figure, DIGITS[unit]);
  // A rate's interval is in points, with no percent sign.
  const writeEnd = (end: number): string =>
    unit === "rate" ? number(100 * end, field === "invencao" ? 1 : 0) : write(end);
  const [value, counts] = [valueIn(row, column), row.contagens?.[field as RatioName]];
  const interval = module
    ? row.ic95.invencao_por_modulo[module]
    : row.ic95[field as RatioName] ?? row[`${field}_ic95` as FigureField];
  return {
    text: Array.isArray(value) ? range(value, write) : write(value),
    value: Array.isArray(value) ? undefined : value ?? null,
    mark: row.contagens_do_juiz.includes(field) ? "†" : "",
    counts: counts ? outOf(counts.eventos, counts.n, locale) : undefined,
    interval: Array.isArray(interval) ? range(interval, writeEnd) : undefined,
    style: (field === "nota" || field === "invencao") && value !== null ? "strong" : undefined,
  };
}

const DIGITS = { rank: 0, points: 1, dollars: 2 };

/** A figure's column outside the page, which alone has room for every count and interval. */
export function figureColumn(
  column: LeaderboardColumn,
  medium: Medium,
  locale: Locale,
): Column<LeaderboardRow> {
  const isInvention = column.field === "invencao";
  return [headingOf(column, medium, locale), (row) => {
    const cell = figureCell(row, column, locale, medium === "markdown" && !isInvention ? 0 : 1);
    return { ...cell, counts: undefined, interval: isInvention ? cell.interval : undefined };
  }];
}

export function headingOf(column: LeaderboardColumn, medium: Medium, locale: Locale): string {
  return medium === "terminal" ? column.short : locale.translate(column.heading);
}

export function columnNamed(name: string): LeaderboardColumn {
  return COLUMNS.find(({ field }) => field === name)!;
}

/** A table of a leaderboard's rows for each mode, baselines apart, as a document shows them. */
export function documentTables(
  leaderboard: Leaderboard,
  medium: "markdown" | "latex",
  locale: Locale,
): Table[] {
  const columns = columnsOf(medium, leaderboard.modelos);
  const figures = columns.map((column) => figureColumn(column, medium, locale));
  return groupRows(leaderboard, locale, (row) => row).map(({ heading, rows }) => ({
    ...rankedTable(rows, figures, locale, {
      hasRank: columns[0]?.field === "posicao",
      nameHeading: medium === "latex" ? locale.translate("model") : undefined,
    }),
    heading,
  }));
}

interface RankedOptions {
  /** Whether the first of the figures is the rank, which goes before the name. */
  hasRank: boolean;
  /** Default: "Model" or "Baseline". */
  nameHeading?: string;
  /** What this medium changes in the cell of a row's name. */
  nameOf?(row: LeaderboardRow, marks: string[]): Partial<Cell>;
}

/** Rows of one mode, all models or all baselines. Every medium's leaderboard is made of these. */
export function rankedTable(
  rows: readonly LeaderboardRow[],
  figures: readonly (Column<LeaderboardRow> | false)[],
  locale: Locale,
  { hasRank, nameHeading, nameOf }: RankedOptions,
): Table {
  const name: Column<LeaderboardRow> = [
    nameHeading ?? locale.translate(rows[0]?.linha_de_base ? "baseline" : "model"),
    (row) => {
      const marks = marksOf(row, locale);
      return { text: row.nome, note: marks.join(", "), ...nameOf?.(row, marks) };
    },
    { isName: true, sort: { field: "nome", isAscending: true } },
  ];
  return tableOf(rows, figures.toSpliced(Number(hasRank), 0, name));
}

/** A row's name, starred if it is not complete, and with a sign if the held-out test flagged it. */
export function starredName(row: LeaderboardRow): string {
  return row.nome + (row.completo ? "" : " *") + (row.memorizacao ? " ‡" : "");
}

/** The words that go beside a row's name: what sets it apart from a whole run of a bare model. */
function marksOf(row: LeaderboardRow, { translate }: Locale): string[] {
  return [
    row.memorizacao && translate("memorized"),
    !row.completo && translate("incomplete"),
    isPartial(row) && translate("partial"),
    row.importado && translate("imported"),
    row.sistema && translate("systemPrompt"),
  ].filter((mark) => typeof mark === "string");
}

type Inventing = Partial<Pick<LeaderboardRow, "invencao" | "memorizacao" | "silencioso">>;

/** Least invention first. A flagged or a silent model comes after those that take a rank. */
export function byInvention(a: Inventing, b: Inventing): number {
  const place = ({ invencao, memorizacao, silencioso }: Inventing): number =>
    (invencao ?? 4) + (memorizacao || silencioso ? 2 : 0);
  return place(a) - place(b);
}

export function hasSeveralModes({ modelos }: Leaderboard): boolean {
  return new Set(modelos.map(({ modo }) => modo)).size > 1;
}

/** The rows as they are shown, by mode, with each mode's baselines apart. Models with no source need no heading. */
export function groupRows<Shown>(
  leaderboard: Leaderboard,
  { translate }: Locale,
  present: (row: LeaderboardRow) => Shown,
): { heading: string; rows: Shown[] }[] {
  const { modelos } = leaderboard;
  const namesModes = modelos.some(({ modo }) => modo !== "seco");
  const groups = Map.groupBy(
    modelos,
    (row) =>
      [namesModes && translate(row.modo), row.linha_de_base && translate("baselines")]
        .filter(Boolean).join(" · "),
  );
  return Array.from(groups, ([heading, rows]) => ({ heading, rows: rows.map(present) }));
}

/** Something that a reader must know before trusting a leaderboard's figures. */
interface Caveat {
  text: Translation;
  concerns(row: LeaderboardRow, leaderboard: Leaderboard): boolean;
  /** If set, the rows concerned are named after the text, each with this in brackets. */
  detail?(row: LeaderboardRow, leaderboard: Leaderboard, locale: Locale): string;
  /** What the cells or names that it concerns carry. */
  mark?: CaveatOptions["mark"];
  /** It concerns the rates too, and so figures that show no Nota. */
  isAboutRates?: boolean;
}

const mostAnswers = (row: LeaderboardRow, { modelos }: Leaderboard): number =>
  Math.max(...modelos.map(({ modo, respostas }) => modo === row.modo ? respostas : 0));

// deno-fmt-ignore
const CAVEATS = {
  flagged: {
    text: ["‡ Sem posição, porque o teste com perguntas secretas indica que decorou o banco", "‡ No rank, because the held-out test indicates that it memorized the bank"],
    concerns: (row) => row.memorizacao,
    detail: () => "",
    isAboutRates: true,
  },
  silent: {
    text: ["Sem posição em invenção, por deixar de responder metade das perguntas ou mais", "No rank by invention, for withholding half of the answers or more"],
    concerns: (row) => row.silencioso && !row.linha_de_base,
    detail: () => "",
  },
  untriaged: {
    text: ["Os códigos falsos deste banco não passaram por triagem, e todos contam na Nota. Alguns podem existir em currículos estaduais: a Nota não se compara à de um banco triado", "This bank's false codes are not triaged, so all of them count in the Nota. Some may exist in state curricula: the Nota is not comparable with that of a triaged bank"],
    concerns: (_, { meta }) => meta.codigos_falsos === "todos",
  },
  baselines: {
    text: ["Linhas de base são regras fixas, e não modelos: servem de régua e não recebem posição", "Baselines are fixed rules, not models: they serve as yardsticks and take no rank"],
    concerns: (row) => row.linha_de_base,
  },
  tallied: {
    text: ["Os casos que o avaliador 2 deixa a um juiz vêm dos totais publicados por bncc.dev, que somam exatamente esses casos, mas não dão intervalos", "The cases that evaluator 2 leaves to a judge rest on bncc.dev's published totals, which add up to exactly those cases, but give no intervals"],
    concerns: (row) => row.contagens_do_juiz.length > 0,
    mark: "†",
    isAboutRates: true,
  },
  pending: {
    text: ["Sem Nota, porque há casos à espera de um juiz (use avaliar --juiz, ou o avaliador 4)", "No Nota, because some cases are pending a judge (use avaliar --juiz, or evaluator 4)"],
    concerns: (row) => row.nota === null && row.completo,
    detail: () => "",
  },
  fewerAnswers: {
    text: ["Menos respostas que os outros", "Fewer answers than the others"],
    concerns: (row, leaderboard) => row.completo && row.respostas < mostAnswers(row, leaderboard),
    detail: (row, leaderboard, { translate, number }) =>
      translate(["só {count} de {most}", "only {count} of {most}"], { count: number(row.respostas), most: number(mostAnswers(row, leaderboard)) }),
    isAboutRates: true,
  },
  incomplete: {
    text: ["Sem Nota nem posição, por falta de respostas", "No Nota or rank, for lack of answers"],
    concerns: (row) => !row.completo,
    detail: (row, _, locale) => incompleteReason(row, locale),
    mark: "*",
    isAboutRates: true,
  },
  partial: {
    text: ["Rodada parcial, com só uma parte das perguntas do banco", "A partial run, on only some of the bank's questions"],
    concerns: isPartial,
    detail: (row, _, { translate, number }) =>
      translate("outOf", { count: number(row.perguntas), all: number(row.perguntas_do_banco) }),
    isAboutRates: true,
  },
  imported: {
    text: ["Respostas importadas, sem registro de como as perguntas foram feitas", "Imported answers, with no record of how the questions were asked"],
    concerns: (row) => row.importado,
    detail: () => "",
    isAboutRates: true,
  },
  systemPrompt: {
    text: ["Responderam com uma instrução de sistema, que os modelos publicados não tiveram", "Asked with a system prompt, which the published models did not have"],
    concerns: (row) => row.sistema,
    detail: () => "",
    isAboutRates: true,
  },
  invalidAnswers: {
    text: ["Respostas inválidas ficam fora da Nota. Se contassem como erro, ela seria", "Invalid answers are left out of the Nota. Were they counted as wrong, it would be"],
    concerns: ({ nota, nota_com_cortados: lower }) => nota !== null && lower !== null && lower.toFixed(1) !== nota.toFixed(1),
    detail: (row, _, { translate, points, number }) =>
      translate(["{nota}; inválidas: {count} de {all}", "{nota}; invalid: {count} of {all}"], { nota: points(row.nota_com_cortados), count: number(row.cortados), all: number(row.respostas) }),
  },
} satisfies Record<string, Caveat>;

const UNANSWERED = ["Executados, sem nenhuma resposta", "Run, with no answer at all"] as const;

interface CaveatOptions {
  /** The rows that are shown. Default: all. */
  rows?: readonly LeaderboardRow[];
  /** The mark that this rendering draws, which then opens its caveat. */
  mark?: "†" | "*";
  /** The field that names a row. Default: `nome`. */
  nameField?: "nome" | "id";
  /** Default: true. */
  showsNota?: boolean;
}

/** The caveats that apply, as sentences, each under its name in the list. */
export function caveatsOf(
  leaderboard: Leaderboard,
  locale: Locale,
  options: CaveatOptions = {},
): Partial<Record<keyof typeof CAVEATS | "unanswered", string>> {
  const { nameField = "nome", showsNota = true } = options;
  const rows = options.rows ?? leaderboard.modelos;
  const namesModes = rows.some(({ modo }) => modo !== rows[0]?.modo);
  const modeOf = ({ modo }: { modo: Mode }): string => locale.translate(modo).toLowerCase();
  const sentences = Object.entries<Caveat>(CAVEATS).flatMap(([name, caveat]) => {
    const { text, concerns, detail, mark, isAboutRates } = caveat;
    const concerned = rows.filter((row) => concerns(row, leaderboard));
    if (concerned.length === 0 || !(showsNota || isAboutRates)) return [];
    const subjects = detail && concerned.map((row) => {
      const own = detail(row, leaderboard, locale);
      return row[nameField] + (namesModes ? `, ${modeOf(row)}` : "") + (own && ` (${own})`);
    });
    const opening = mark && mark === options.mark ? `${mark} ` : "";
    const ending = subjects ? `: ${subjects.join("; ")}` : "";
    return [[name, `${opening}${locale.translate(text)}${ending}.`]];
  });
  const unanswered = leaderboard.meta.sem_respostas?.map((one) => `${one.id} (${modeOf(one)})`);
  // The table of the baselines leaves them to that of the models.
  if (unanswered && !options.rows?.[0]?.linha_de_base) {
    sentences.push(["unanswered", `${locale.translate(UNANSWERED)}: ${unanswered.join("; ")}.`]);
  }
  return Object.fromEntries(sentences);
}

/** Names the rounds behind a figure, and their evaluators. */
export function sourceNote(
  rounds: readonly (EvaluatorFields & Pick<Leaderboard["meta"], "rodada" | "ao_lado_de">)[],
  { language, translate }: Locale,
): string {
  const list = (values: string[]): string => [...new Set(values)].join(" → ");
  const names = rounds.map(({ rodada, ao_lado_de: other }) =>
    other
      ? translate(["{rodada} ao lado de {other}", "{rodada} beside {other}"], { rodada, other })
      : rodada
  );
  const evaluators = rounds.map((meta) => evaluatorName(meta, language));
  return translate("plainSource", { round: `${list(names)}, ${list(evaluators)}` });
}

/** The notes that end a figure of some leaderboards: their caveats, and whose data it is. */
export function figureNotes(
  leaderboards: readonly Leaderboard[],
  locale: Locale,
  options: CaveatOptions = { showsNota: false },
): string[] {
  const metas = leaderboards.map(({ meta }) => meta);
  const source = sourceNote(metas, locale);
  const isOfficial = metas.some(({ rodada }) => findPublishedRound(rodada));
  const peers = metas.find(({ ao_lado_de = "" }) => findPublishedRound(ao_lado_de))?.ao_lado_de;
  const credit = locale.translate("answersCredit");
  return [
    ...new Set(leaderboards.flatMap((one) => Object.values(caveatsOf(one, locale, options)))),
    isOfficial ? `${source} ${credit}` : peers ? `${source} ${peers}: ${credit}` : source,
  ];
}
