// The rounds that the site shows, and which of them leads.
import { isPartial } from "../aggregate/completeness.ts";
import type { LeaderboardRow } from "../aggregate/leaderboard_row.ts";
import { byText } from "../base/text.ts";
import { InputError } from "../base/errors.ts";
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
}

export interface SiteRound {
  round: Round;
  report: Report;
  /** `YYYY-MM`, or empty if it is not known. */
  month: string;
}

/** It has two ranked models, or is quoted with its counts. */
export type Headline = SiteRound;

/** bncc.dev's rounds and every sealed one, the latest first. */
export async function siteRounds(
  options: SiteOptions,
): Promise<{ rounds: SiteRound[]; headline: Headline }> {
  const names = new Set([
    ...PUBLISHED_ROUNDS.filter(({ kind }) => kind !== "trial").map(({ name }) => name),
    ...listRounds(options.results).filter(isSealed).map(({ name }) => name),
  ]);
  const rounds = await Array.fromAsync(names, async (name): Promise<SiteRound> => {
    options.onProgress?.(`Reading ${name}`);
    const round = await loadRound(name, options);
    const report = await gatherReport(round, { ...options, beside: false });
    return { round, report, month: monthIn(report.leaderboard?.meta.medido_em ?? name) };
  });
  rounds.sort((a, b) => byText(dayOf(b), dayOf(a)) || byText(b.round.name, a.round.name));

  const candidates = rounds.filter(canLead);
  const headline = candidates.find((one) =>
    options.headline ? one.round.name === options.headline : isOnRecord(one)
  );
  if (headline) return { rounds, headline };
  throw new InputError(
    `${options.headline} cannot lead: that takes a sealed round with two complete models. ` +
      `Choose: ${candidates.map(({ round }) => round.name).join(", ")}`,
  );
}

/** The `YYYY-MM` in a date or in a round's name; empty if there is none, as in `ano-2026-27`. */
export function monthIn(text: string): string {
  return /\d{4}-(?:0[1-9]|1[0-2])(?!\d)/.exec(text)?.[0] ?? "";
}

function dayOf({ report, month }: SiteRound): string {
  return report.leaderboard?.meta.medido_em ?? month;
}

function canLead(one: SiteRound): boolean {
  if (one.report.quoted && hasCounts(one.report.quoted)) return true;
  return rankedModels(one).length > 1;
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
