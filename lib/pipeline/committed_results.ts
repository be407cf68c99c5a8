// What the repository keeps of the official rounds: figures and outcomes, never an answer.
import { join } from "node:path";
import type { RoundResults } from "../aggregate/results.ts";
import { projectPath } from "../base/files.ts";
import { readJson } from "../base/json.ts";
import { PackedOutcomesSchema, unpackOutcomes } from "../records/packed_outcomes.ts";
import { type PublishedFigures, PublishedFiguresSchema } from "../records/published.ts";
import type { EvaluatorVersion } from "../records/verdict.ts";
import { OFFICIAL_ROUNDS, type OfficialRoundName } from "../sources/pins.ts";

export const FIGURES_FILE = "publicado.json";
export const outcomesFile = (evaluator: EvaluatorVersion): string =>
  `vereditos-avaliador-${evaluator}.json`;
export const committedFolder = (name: OfficialRoundName): string =>
  projectPath(`resultados/${name}`);

export function isOfficialRound(name: string): name is OfficialRoundName {
  return OFFICIAL_ROUNDS.some((official) => official === name);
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

export function namesOf(published: PublishedFigures): RoundResults["names"] {
  return new Map(published.modelos.map((model) => [model.id, model]));
}
