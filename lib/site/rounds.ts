// The rounds that the site shows, and which of them leads.
import { isPartial } from "../aggregate/results.ts";
import type { LeaderboardRow } from "../aggregate/leaderboard_row.ts";
import { byText } from "../base/text.ts";
import { InputError } from "../base/errors.ts";
import { type FileFormat, roundFiles } from "../export/round_files.ts";
import { loadRound, type Round } from "../rounds/round.ts";
import { gatherReport } from "../pages/round_report.ts";
import { listedFiles } from "../published/round_list.ts";
import { PUBLISHED_ROUNDS } from "../published/rounds.ts";
import type { Report } from "../pages/render.ts";
import type { Locale } from "../language/labels.ts";
import { isSealed, listRounds } from "../rounds/folder.ts";
import type { SourceOptions } from "../sources/obtain.ts";
import { hasCounts } from "../tables/quoted.ts";

/** Which rounds, and where their data is looked for. */
export interface SiteOptions extends SourceOptions {
  /** The folder of rounds, of which only the sealed ones are shown. Default: `resultados`. */
  results?: string;
  /** The round whose findings lead. Default: the latest that is on the public record. */
  headline?: string;
  /** Whether to make each round's downloads. */
  downloads?: boolean;
}

export interface SiteRound {
  /** Not the round itself, which holds all its answers. */
  round: Pick<Round, "name" | "folder" | "origin" | "hasAnswers" | "notices">;
  report: Report;
  /** `YYYY-MM`, or empty if it is not known. */
  month: string;
  downloads: Download[];
}

export interface Site {
  /** The latest first. */
  rounds: SiteRound[];
  /** It has two ranked models, or is quoted with its counts. */
  headline: SiteRound;
}

/** The small tables for a spreadsheet and for a program; those of every answer, compressed. */
const FORMATS = {
  leaderboard: ["json", "csv"],
  publicado: ["json", "csv"],
  dados: ["xlsx", "parquet"],
  citacoes: ["parquet"],
  estudo: ["json", "csv"],
  "held-out": ["json", "csv"],
} satisfies Record<string, FileFormat[]>;

interface Download {
  part: keyof typeof FORMATS;
  /** From the site's root. */
  path: string;
  pieces: (string | Uint8Array)[];
}

/** bncc.dev's rounds and every sealed one, read one at a time. */
export async function readSite(options: SiteOptions): Promise<Site> {
  const names = new Set([
    ...PUBLISHED_ROUNDS.filter(({ kind }) => kind !== "trial").map(({ name }) => name),
    ...listRounds(options.results).filter(isSealed).map(({ name }) => name),
  ]);
  const rounds = await Array.fromAsync(names, (name) => readRound(name, options));
  rounds.sort((a, b) => byText(dayOf(b), dayOf(a)) || byText(b.round.name, a.round.name));
  return { rounds, headline: headlineOf(rounds, options.headline) };
}

/** The round that is named, or else the first that is on the public record. */
export function headlineOf(rounds: readonly SiteRound[], name?: string): SiteRound {
  const candidates = rounds.filter((one) =>
    (one.report.quoted && hasCounts(one.report.quoted)) || rankedModels(one).length > 1
  );
  const headline = candidates.find((one) => name ? one.round.name === name : isOnRecord(one));
  if (headline) return headline;
  throw new InputError(
    `${name} cannot lead: that takes a sealed round with two complete models. ` +
      `Choose: ${candidates.map(({ round }) => round.name).join(", ")}`,
  );
}

async function readRound(name: string, options: SiteOptions): Promise<SiteRound> {
  options.onProgress?.(`Reading ${name}`);
  const round = await loadRound(name, options);
  const { folder, origin, hasAnswers, notices } = round;
  const report = await gatherReport(round, { ...options, beside: false });
  return {
    round: { name, folder, origin, hasAnswers, notices },
    report,
    month: monthIn(report.leaderboard?.meta.medido_em ?? name),
    downloads: options.downloads ? await downloadsOf(round, report, options) : [],
  };
}

async function downloadsOf(
  round: Round,
  report: Report,
  options: SiteOptions,
): Promise<Download[]> {
  const formats = Object.values(FORMATS).flat();
  const files = await roundFiles(round, { ...options, format: formats, beside: false });
  const downloads: Download[] = [];
  for (const { part, format, path } of possibleDownloads(round.name)) {
    const file = files.find((one) => one.name === part && one.format === format);
    // An official round comes with bncc.dev's study, which has downloads of its own.
    if (!file || (part === "estudo" && report.study?.rodada !== round.name)) continue;
    downloads.push({ part, path, pieces: [...await file.pieces()] });
  }
  return downloads;
}

/** Every download that a round could have. */
export function possibleDownloads(
  round: string,
): (Omit<Download, "pieces"> & { format: string })[] {
  return (Object.keys(FORMATS) as Download["part"][]).flatMap((part) =>
    FORMATS[part].map((format) => ({ part, format, path: `dados/${round}/${part}.${format}` }))
  );
}

export function roundPage(name: string): string {
  return `rodada-${name}.html`;
}

/** The `YYYY-MM` in a date or in a round's name; empty if there is none, as in `ano-2026-27`. */
export function monthIn(text: string): string {
  return /\d{4}-(?:0[1-9]|1[0-2])(?!\d)/.exec(text)?.[0] ?? "";
}

function dayOf({ report, month }: SiteRound): string {
  return report.leaderboard?.meta.medido_em ?? month;
}

function rankedModels({ report }: SiteRound): LeaderboardRow[] {
  const rows = report.leaderboard?.modelos ?? [];
  return rows.filter(({ posicao_invencao, modo }) => posicao_invencao && modo === "seco");
}

/** bncc.dev's, or listed and of a whole bank. Anyone may seal a trial, and it must not lead. */
function isOnRecord(one: SiteRound): boolean {
  if (one.round.origin !== "local") return true;
  return listedFiles(one.round.folder) !== undefined &&
    rankedModels(one).every((row) => row.perguntas_do_banco !== null && !isPartial(row));
}

/** `agosto de 2026`. */
export function writtenMonth({ month }: SiteRound, { language }: Locale): string {
  const format = { month: "long", year: "numeric", timeZone: "UTC" } as const;
  return month ? new Date(month).toLocaleDateString(language, format) : "—";
}
