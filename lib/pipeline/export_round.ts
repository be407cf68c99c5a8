// The files that can be made of a round.
import { buildLeaderboard } from "../aggregate/leaderboard.ts";
import type { EvaluatorVersion } from "../records/verdict.ts";
import type { Figure } from "../report/figures/figure.ts";
import { heldOutFigure } from "../report/figures/held_out.ts";
import { roundFigures } from "../report/figures/round_figures.ts";
import { studyFigure } from "../report/figures/study.ts";
import type { LanguageOptions } from "../report/labels.ts";
import {
  answersSheet,
  heldOutSheet,
  leaderboardSheet,
  slicesSheet,
  studySheet,
} from "../report/sheets.ts";
import type { Round } from "../rounds/round.ts";
import type { SourceOptions } from "../sources/locations.ts";
import { ensureLoaded } from "./load_round.ts";

/** The format of an exported file. */
export type ExportFormat = "json" | "csv" | "svg";
export const EXPORT_FORMATS: readonly ExportFormat[] = ["json", "csv", "svg"];

/** A file that can be made of a round. */
export interface Export {
  /** The same in every round and language. */
  name: string;
  format: ExportFormat;
  contents(): string | Promise<string>;
}

/** What {@linkcode roundExports} takes. */
export interface ExportOptions extends SourceOptions, LanguageOptions {
  /** Default: all. */
  format?: ExportFormat;
  /** For a round that bncc.dev published: whose verdicts. */
  evaluator?: EvaluatorVersion;
}

/**
 * The JSON, CSV and SVG files of a round, the main one of each format first. Writes nothing.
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
export async function roundExports(round: Round, options: ExportOptions = {}): Promise<Export[]> {
  const { format, evaluator } = options;
  const loaded = await ensureLoaded(round, options);
  const { heldOut } = loaded;
  const study = await loaded.study(evaluator);
  const files: Export[] = [];
  const json = (name: string, value: unknown): void =>
    void files.push({
      name,
      format: "json",
      contents: () => `${JSON.stringify(value, null, 2)}\n`,
    });
  const csv = (name: string, contents: Export["contents"]): void =>
    void files.push({ name, format: "csv", contents });
  // Drawing takes a while, and only drawing tells which figures a round has.
  const svg = async (draw: () => Promise<Figure | Figure[]>): Promise<void> => {
    for (const { name, svg } of (format ?? "svg") === "svg" ? [await draw()].flat() : []) {
      files.push({ name, format: "svg", contents: () => svg });
    }
  };

  if (loaded.hasAnswers || !(study || heldOut)) {
    const results = loaded.results(evaluator);
    const leaderboard = buildLeaderboard(results);
    json("leaderboard", leaderboard);
    csv("leaderboard", () => leaderboardSheet(leaderboard));
    csv("recortes", () => slicesSheet(leaderboard));
    csv("julgados", async () => {
      const scored = await loaded.answers(evaluator) ?? [];
      return answersSheet(results.outcomes, Array.from(scored, ({ answer }) => answer));
    });
    await svg(() => roundFigures(leaderboard, options));
  }
  if (study) {
    json("estudo", study);
    csv("estudo", () => studySheet(study));
    await svg(() => studyFigure(study, options));
  }
  if (heldOut) {
    json("held-out", heldOut);
    csv("held-out", () => heldOutSheet(heldOut));
    await svg(() => heldOutFigure(heldOut, options));
  }
  return files.filter((file) => file.format === (format ?? file.format));
}
