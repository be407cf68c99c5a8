// The files that can be made of a round.
import { UnavailableError } from "../base/errors.ts";
import type { CsvStyle } from "../base/sheet_csv.ts";
import { type Pieces, type Table, TABLE_FORMATS, tablePieces } from "../base/sheet_table.ts";
import type { LeaderboardRow } from "../aggregate/leaderboard_row.ts";
import { shownLeaderboard } from "../aggregate/leaderboard.ts";
import type { EvaluatorVersion } from "../records/verdict.ts";
import type { Figure } from "./figures/figure.ts";
import { heldOutFigure } from "./figures/held_out.ts";
import { figurePng } from "./figures/png.ts";
import { roundFigures } from "./figures/round_figures.ts";
import { studyFigure } from "./figures/study.ts";
import { type LanguageOptions, localeOf } from "./labels.ts";
import { leaderboardLatex } from "./latex.ts";
import { figureNotes } from "./leaderboard.ts";
import { escapeMarkdown, leaderboardMarkdown } from "./markdown.ts";
import { answerRows, citationRows } from "../aggregate/rows.ts";
import {
  heldOutTable,
  leaderboardTable,
  quotedTable,
  slicesTable,
  studyTable,
  tableOf,
} from "./sheets.ts";
import { failedSkills, subjectRates } from "./to_fix.ts";
import type { RoundFolder } from "../rounds/folder.ts";
import type { SourceOptions } from "../sources/locations.ts";
import { answersByModel, type ModelAnswers } from "../rounds/by_model.ts";
import { TEXT_MARKS } from "./export_marks.ts";
import { ensureLoaded, type Round } from "../rounds/round.ts";
import { type PlaceOptions, placeRound } from "../rounds/beside.ts";

/** The formats in which a whole round is exported unless another is asked for. */
export type ExportFormat = "json" | "csv" | "svg";
export const EXPORT_FORMATS: readonly ExportFormat[] = ["json", "csv", "svg"];

/** Every format in which some part of a round can be exported. */
export type FileFormat = ExportFormat | "xlsx" | "jsonl" | "parquet" | "png" | "md" | "tex";
export const FILE_FORMATS: readonly FileFormat[] = [
  ...new Set([...EXPORT_FORMATS, ...TABLE_FORMATS, "png", "md", "tex"] as const),
];

/** A text file that can be made of a round. */
export interface Export {
  /** The same in every round and language. */
  name: string;
  format: ExportFormat;
  contents(): string | Promise<string>;
}

/** A file of any format and size that can be made of a round. */
export interface RoundFileExport {
  name: string;
  format: FileFormat;
  /** Its text or bytes, made as they are read. */
  pieces(): Promise<Iterable<string | Uint8Array>>;
}

/** What {@linkcode roundExports} takes. */
export interface ExportOptions extends SourceOptions, LanguageOptions {
  /** Default: all. */
  format?: ExportFormat;
  /** Whose verdicts. Default: the round's own. */
  evaluator?: EvaluatorVersion;
}

/** What {@linkcode roundFiles} takes. `beside` changes the leaderboard, its slices and figures. */
export interface FileExportOptions
  extends Omit<ExportOptions, "format">, Pick<PlaceOptions, "beside" | "results"> {
  /** One or several. Default: JSON, CSV and SVG. */
  format?: FileFormat | readonly FileFormat[];
  /** Default: `excel`, with semicolons and decimal commas. `padrao` has commas and points. */
  csv?: "excel" | "padrao";
}

/** The tables made of every answer, each from one model's at a time. */
const ANSWER_TABLES = {
  dados: ({ results, scored }) => answerRows(results, scored),
  citacoes: ({ results, scored }) => citationRows(results, scored),
  assuntos: ({ results, scored }) => subjectRates(answerRows(results, scored)),
  falhas({ results, scored }) {
    if (!scored) throw new UnavailableError(`${results.round}: falhas needs its raw answers`);
    return failedSkills(answerRows(results, scored), citationRows(results, scored), scored.key);
  },
} satisfies Record<string, (model: ModelAnswers) => object[]>;

/** The parts that each take a pass over the answers, and so are made only when they are named. */
export const PARTS_BY_NAME: readonly string[] = Object.keys(ANSWER_TABLES);

/**
 * The JSON, CSV and SVG files of a round's own models, the main one of each format first. Writes
 * nothing. {@linkcode roundFiles} has more parts and formats.
 *
 * @throws {InputError} If the round has no verdicts.
 * @throws {CheckError} If its raw answers have changed since they were scored.
 *
 * @example
 * ```ts
 * import { expect } from "vitest";
 * import { loadRound, roundExports } from "bncc-benchmark";
 *
 * const [table] = await roundExports(await loadRound("oficial-seca-2026-08"), { format: "csv" });
 * expect(await table?.contents()).toContain(";GPT-5.6 Sol;OpenAI;");
 * ```
 */
export async function roundExports(
  round: RoundFolder,
  options: ExportOptions = {},
): Promise<Export[]> {
  const files = await roundFiles(round, { ...options, beside: false });
  const wanted = files.filter(({ name }) => !PARTS_BY_NAME.includes(name));
  return await Promise.all(wanted.map(async ({ name, format, pieces }) => {
    const read = async (): Promise<string> => [...await pieces()].join("");
    // Callers need not await any but the table of answers, which is too large to make unasked.
    const text = name === "julgados" ? undefined : await read();
    return { name, format: format as ExportFormat, contents: () => text ?? read() };
  }));
}

/**
 * The files that can be made of a round, the main one of each format first. Writes nothing.
 *
 * @throws {InputError} If the round has no verdicts.
 * @throws {CheckError} If its raw answers have changed since they were scored.
 */
export async function roundFiles(
  round: RoundFolder,
  options: FileExportOptions = {},
): Promise<RoundFileExport[]> {
  const loaded = await ensureLoaded(round, options);
  const { heldOut, quoted } = loaded;
  const study = await loaded.study(options.evaluator);
  const files = new FileList([options.format ?? EXPORT_FORMATS].flat(), options.csv);
  if (loaded.hasAnswers || !(study || heldOut || quoted)) await addResults(files, loaded, options);
  if (quoted) {
    // Named apart, since these figures are bncc.dev's, by its own evaluator.
    files.json("publicado", { avisos: loaded.notices, ...quoted });
    files.table("publicado", () => quotedTable(quoted));
  }
  if (study) {
    files.json("estudo", study);
    files.table("estudo", () => studyTable(study));
    await files.figures(() => studyFigure(study, options));
  }
  if (heldOut) {
    files.json("held-out", heldOut);
    files.table("held-out", () => heldOutTable(heldOut));
    await files.figures(() => heldOutFigure(heldOut, options));
  }
  return files.all;
}

async function addResults(
  files: FileList,
  round: Round,
  options: FileExportOptions,
): Promise<void> {
  const results = await round.resultsUnder(options.evaluator);
  const placed = await placeRound(results, options);
  for (const note of placed.notes) options.onProgress?.(note);
  const leaderboard = shownLeaderboard(placed.leaderboard);
  const own = new Set(results.outcomes.map(({ modelo }) => modelo));
  const roundOf = ({ id }: LeaderboardRow): string =>
    placed.beside && !own.has(id) ? placed.beside : results.round;

  files.json("leaderboard", leaderboard);
  files.add("leaderboard", "md", () => {
    const source = escapeMarkdown(figureNotes([leaderboard], localeOf(options)).at(-1) ?? "");
    return [`${TEXT_MARKS.md}\n${leaderboardMarkdown(leaderboard, options)}\n\n${source}\n`];
  });
  files.add("leaderboard", "tex", () => [TEXT_MARKS.tex, leaderboardLatex(leaderboard, options)]);
  files.table("leaderboard", () => leaderboardTable(leaderboard, roundOf));
  files.table("recortes", () => slicesTable(leaderboard, roundOf));
  const tables = { julgados: ANSWER_TABLES.dados, ...ANSWER_TABLES };
  for (const name of Object.keys(tables) as (keyof typeof tables)[]) {
    files.table(name, async () => {
      const models = await answersByModel(round, results.evaluator);
      return tableOf(name, Iterator.from(models).flatMap<object>((model) => tables[name](model)));
    });
  }
  await files.figures(() => roundFigures(leaderboard, options));
}

/** Gathers each part in those of its formats that are wanted. */
class FileList {
  readonly all: RoundFileExport[] = [];

  constructor(private readonly formats: readonly FileFormat[], private readonly csv?: CsvStyle) {}

  add(name: string, format: FileFormat, make: () => Pieces | Promise<Pieces>): void {
    if (!this.formats.includes(format)) return;
    this.all.push({ name, format, pieces: async () => await make() });
  }

  json(name: string, value: unknown): void {
    this.add(name, "json", () => [`${JSON.stringify(value, null, 2)}\n`]);
  }

  table(name: string, make: () => Table | Promise<Table>): void {
    for (const format of TABLE_FORMATS) {
      this.add(name, format, async () => await tablePieces(await make(), format, this.csv));
    }
  }

  /** Drawing takes a while, and only drawing tells which figures a round has. */
  async figures(draw: () => Promise<Figure | Figure[]>): Promise<void> {
    if (!this.formats.includes("svg") && !this.formats.includes("png")) return;
    for (const figure of [await draw()].flat()) {
      this.add(figure.name, "svg", () => [figure.svg]);
      this.add(figure.name, "png", async () => [await figurePng(figure)]);
    }
  }
}
