// What the repository keeps of the official rounds: figures and outcomes, never an answer.
import { join } from "node:path";
import type { RoundResults } from "../aggregate/results.ts";
import { describeDifference, firstDifference } from "../base/difference.ts";
import { CheckError, UnavailableError } from "../base/errors.ts";
import { exists, projectPath } from "../base/files.ts";
import { readJson, writeJson } from "../base/json.ts";
import {
  type PackedOutcomes,
  PackedOutcomesSchema,
  packItems,
  packVerdicts,
  unpackOutcomes,
} from "../records/packed_outcomes.ts";
import { type PublishedFigures, PublishedFiguresSchema } from "../records/published.ts";
import type { EvaluatorVersion } from "../records/verdict.ts";
import type { SourceOptions } from "../sources/locations.ts";
import { OFFICIAL_ROUNDS, type OfficialRoundName } from "../sources/pins.ts";
import {
  namesOf,
  type OfficialRound,
  type ScoredOfficialRound,
  scoreOfficialRound,
} from "./official_rounds.ts";

const FIGURES_FILE = "publicado.json";
const outcomesFile = (evaluator: EvaluatorVersion): string =>
  `vereditos-avaliador-${evaluator}.json`;
const committedFolder = (name: OfficialRoundName): string => projectPath(`resultados/${name}`);

export function isOfficialRound(name: string): name is OfficialRoundName {
  return OFFICIAL_ROUNDS.some((official) => official === name);
}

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

/**
 * An official round's outcomes as this project committed them. Needs no outside data.
 *
 * @example
 * ```ts
 * import { expect } from "vitest";
 * import { buildLeaderboard, readCommittedResults } from "bncc-benchmark";
 *
 * const { modelos } = buildLeaderboard(readCommittedResults("oficial-seca-2026-08", "2"));
 * expect(modelos[0]?.nota).toBeCloseTo(86.4, 1);
 * ```
 */
export function readCommittedResults(
  name: OfficialRoundName,
  evaluator: EvaluatorVersion,
): RoundResults {
  const path = join(committedFolder(name), outcomesFile(evaluator));
  const packed = readJson(PackedOutcomesSchema, path);
  const published = readPublishedFigures(name);
  return {
    round: name,
    bankVersion: packed.itens_versao,
    keyVersion: packed.dataset_versao,
    evaluator,
    outcomes: unpackOutcomes(packed, path),
    usage: packed.modelos.map(({ vereditos: _, ...usage }) => usage),
    names: namesOf(published),
    judgeTallies: evaluator === "2" ? new Map(Object.entries(published.juiz)) : undefined,
  };
}

/** bncc.dev's own figures for an official round. */
export function readPublishedFigures(name: OfficialRoundName): PublishedFigures {
  return readJson(PublishedFiguresSchema, join(committedFolder(name), FIGURES_FILE));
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
