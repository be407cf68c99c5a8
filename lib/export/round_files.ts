// The files that can be made of a round.
import type { Leaderboard } from "../aggregate/leaderboard.ts";
import { answerRows, citationRows, type RowSource } from "../aggregate/rows.ts";
import { failedSkills, subjectRates } from "../analysis/to_fix.ts";
import {
  type CsvStyle,
  type FlatTable,
  type Pieces,
  TABLE_FORMATS,
  tablePieces,
} from "../base/sheet_writer.ts";
import type { Figure } from "../figures/figure.ts";
import { heldOutFigure, studyFigure } from "../figures/comparisons.ts";
import { roundFigures } from "../figures/round_figures.ts";
import { figurePng } from "../figures/png.ts";
import { localeOf } from "../language/labels.ts";
import type { LanguageOptions } from "../language/translate.ts";
import { studyShownWith } from "../pages/round_report.ts";
import { type PlaceOptions, placeRound } from "../rounds/beside.ts";
import type { Round } from "../rounds/round.ts";
import { leaderboardLatex } from "../tables/latex.ts";
import { figureNotes } from "../tables/leaderboard.ts";
import { escapeMarkdown, leaderboardMarkdown } from "../tables/markdown.ts";
import { TEXT_MARKS } from "./export_marks.ts";
import {
  heldOutSheet,
  leaderboardSheet,
  quotedSheet,
  sheetOf,
  slicesSheet,
  studySheet,
} from "./sheets.ts";

/** The formats in which a whole round is exported unless another is asked for. */
const MAIN_FORMATS = ["json", "csv", "svg"] as const;

/** Every format in which some part of a round can be exported. */
export const FILE_FORMATS = [
  ...new Set([...MAIN_FORMATS, ...TABLE_FORMATS, "png", "md", "tex"] as const),
];
export type FileFormat = (typeof FILE_FORMATS)[number];

/** A file of any format and size that can be made of a round. */
export interface RoundFileExport {
  name: string;
  format: FileFormat;
  /** Its text or bytes, made as they are read. */
  pieces(): Promise<Iterable<string | Uint8Array>>;
}

/** What {@linkcode roundFiles} takes. `beside` changes the leaderboard, its slices and figures. */
export interface FileExportOptions extends PlaceOptions, LanguageOptions {
  /** One or several. Default: JSON, CSV and SVG. */
  format?: FileFormat | readonly FileFormat[];
  /** Default: `excel`, with semicolons and decimal commas. `padrao` has commas and points. */
  csv?: "excel" | "padrao";
}

/** The tables made of every answer, each from one model's at a time. */
const ANSWER_TABLES = {
  dados: answerRows,
  citacoes: citationRows,
  assuntos: (model) => subjectRates(answerRows(model)),
  falhas: (model, round) => failedSkills(answerRows(model), citationRows(model), round.key()),
} satisfies Record<string, (model: RowSource, round: Round) => object[]>;

/** The parts that each take a pass over the answers, and so are made only when they are named. */
export const PARTS_BY_NAME: readonly string[] = Object.keys(ANSWER_TABLES);

/** The files that can be made of a round, the main one of each format first. Writes nothing. */
export async function roundFiles(
  round: Round,
  options: FileExportOptions = {},
): Promise<RoundFileExport[]> {
  const { heldOut, quoted } = round;
  const study = await studyShownWith(round, options);
  const files = new FileList([options.format ?? MAIN_FORMATS].flat(), options.csv);
  if (round.hasResults || !(study || heldOut || quoted)) await addResults(files, round, options);
  if (quoted) {
    // Named apart, since these figures are bncc.dev's, by its own evaluator.
    files.json("publicado", () => ({ avisos: round.notices, ...quoted }));
    files.table("publicado", () => quotedSheet(quoted));
  }
  if (study) {
    files.json("estudo", () => study);
    files.table("estudo", () => studySheet(study));
    await files.figures(() => studyFigure(study, options));
  }
  if (heldOut) {
    files.json("held-out", () => heldOut);
    files.table("held-out", () => heldOutSheet(heldOut));
    await files.figures(() => heldOutFigure(heldOut, options));
  }
  return files.all;
}

async function addResults(
  files: FileList,
  round: Round,
  options: FileExportOptions,
): Promise<void> {
  const results = round.results(options.evaluator);
  // The tables of answers need no leaderboard, so it waits for a file that shows it.
  let placing: Promise<Leaderboard> | undefined;
  const placed = (): Promise<Leaderboard> =>
    placing ??= placeRound(round, options).then(({ leaderboard, notes }) => {
      for (const note of notes) options.onProgress?.(note);
      return leaderboard;
    });
  const own = new Set(results.outcomes.map(({ modelo }) => modelo));

  files.json("leaderboard", placed);
  files.add("leaderboard", "md", async () => {
    const [leaderboard, locale] = [await placed(), localeOf(options)];
    const caveats = round.origin === "local" ? round.notices : [];
    const source = escapeMarkdown([
      figureNotes([leaderboard], locale).at(-1) ?? "",
      ...caveats.map(({ texto }) => texto[locale.language]),
    ].join(" "));
    return [`${TEXT_MARKS.md}\n${leaderboardMarkdown(leaderboard, options)}\n\n${source}\n`];
  });
  files.add(
    "leaderboard",
    "tex",
    async () => [TEXT_MARKS.tex, leaderboardLatex(await placed(), options)],
  );
  files.table("leaderboard", async () => leaderboardSheet(await placed(), own));
  files.table("recortes", async () => slicesSheet(await placed(), own));
  const tables = { julgados: ANSWER_TABLES.dados, ...ANSWER_TABLES };
  for (const name of Object.keys(tables) as (keyof typeof tables)[]) {
    const rowsOf = (model: RowSource): object[] => tables[name](model, round);
    files.table(name, () => sheetOf(name, round.byModel(results.evaluator).flatMap(rowsOf)));
  }
  await files.figures(async () => roundFigures(await placed(), options));
}

/** Gathers each part in those of its formats that are wanted. */
class FileList {
  readonly all: RoundFileExport[] = [];

  constructor(private readonly formats: readonly FileFormat[], private readonly csv?: CsvStyle) {}

  add(name: string, format: FileFormat, make: () => Pieces | Promise<Pieces>): void {
    if (!this.formats.includes(format)) return;
    this.all.push({ name, format, pieces: async () => await make() });
  }

  json(name: string, make: () => unknown): void {
    this.add(name, "json", async () => [`${JSON.stringify(await make(), null, 2)}\n`]);
  }

  table(name: string, make: () => FlatTable | Promise<FlatTable>): void {
    for (const format of TABLE_FORMATS) {
      this.add(name, format, async () => tablePieces(await make(), format, this.csv));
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
