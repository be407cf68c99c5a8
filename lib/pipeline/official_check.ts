// Holds the official rounds' committed results to their raw answers.
import { join } from "node:path";
import type { RoundResults } from "../aggregate/results.ts";
import { describeDifference, firstDifference } from "../base/difference.ts";
import { CheckError, UnavailableError } from "../base/errors.ts";
import { exists } from "../base/files.ts";
import { readJson, writeJson } from "../base/json.ts";
import {
  type PackedOutcomes,
  PackedOutcomesSchema,
  packItems,
  packVerdicts,
} from "../records/packed_outcomes.ts";
import { type PublishedFigures, PublishedFiguresSchema } from "../records/published.ts";
import type { SourceOptions } from "../sources/locations.ts";
import type { OfficialRoundName } from "../sources/pins.ts";
import {
  committedFolder,
  FIGURES_FILE,
  outcomesFile,
  readCommittedResults,
  readPublishedFigures,
} from "./committed_results.ts";
import {
  type OfficialRound,
  type ScoredOfficialRound,
  scoreOfficialRound,
} from "./official_rounds.ts";

/**
 * An official round, scored from its raw answers and checked against the committed results. Where
 * the raw answers cannot be obtained, the committed results themselves, without `raw`.
 */
export async function loadOfficialRound(
  name: OfficialRoundName,
  options: SourceOptions = {},
): Promise<OfficialRound> {
  try {
    const round = await scoreOfficialRound(name, options);
    assertMatchesCommitted(round);
    return round;
  } catch (error) {
    if (!(error instanceof UnavailableError)) throw error;
    options.onProgress?.(`${name}: using the committed results. ${error.message}`);
    const results = { 2: readCommittedResults(name, "2"), 3: readCommittedResults(name, "3") };
    return { name, published: readPublishedFigures(name), results };
  }
}

/** Fails on the first committed value that the raw answers do not give. */
export function assertMatchesCommitted(
  round: ScoredOfficialRound,
  folder: string = committedFolder(round.name),
): void {
  for (const [file, computed] of filesOf(round)) {
    const path = join(folder, file);
    if (!exists(path)) throw new CheckError(`${path}: missing`);
    const stored = file === FIGURES_FILE
      ? readJson(PublishedFiguresSchema, path)
      : readJson(PackedOutcomesSchema, path);
    const difference = firstDifference(stored, computed);
    if (difference) throw new CheckError(`${path}: ${describeDifference(difference)}`);
  }
}

/** Writes the committed files that are missing, as a new evaluator's will be. Others never change. */
export function writeMissingCommittedFiles(round: ScoredOfficialRound): string[] {
  return filesOf(round).flatMap(([file, value]) => {
    const path = join(committedFolder(round.name), file);
    if (exists(path)) return [];
    writeJson(path, value);
    return [path];
  });
}

function filesOf(round: ScoredOfficialRound): [string, PublishedFigures | PackedOutcomes][] {
  return [
    [FIGURES_FILE, round.published],
    [outcomesFile("2"), pack(round.unjudged)],
    [outcomesFile("3"), pack(round.results[3])],
  ];
}

function pack(results: RoundResults): PackedOutcomes {
  const byModel = Map.groupBy(results.outcomes, ({ modelo, modo }) => `${modelo}/${modo}`);
  return {
    formato: 1,
    rodada: results.round,
    itens_versao: results.bankVersion,
    dataset_versao: results.keyVersion,
    avaliador_versao: results.evaluator,
    itens: packItems(results.outcomes),
    modelos: (results.usage ?? []).map((usage) => ({
      ...usage,
      vereditos: packVerdicts(byModel.get(`${usage.id}/${usage.modo}`) ?? []),
    })),
  };
}
