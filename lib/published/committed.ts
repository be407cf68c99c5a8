// What the repository keeps of the official rounds: figures and outcomes, never an answer.
import { join } from "node:path";
import type { RoundResults } from "../aggregate/results.ts";
import { describeDifference, firstDifference } from "../base/difference.ts";
import { CheckError } from "../base/errors.ts";
import { exists, projectPath } from "../base/files.ts";
import { readJson, writeJson } from "../base/json.ts";
import { RELEASED_BANKS } from "../items/identity.ts";
import {
  type PackedOutcomes,
  PackedOutcomesSchema,
  packItems,
  packVerdicts,
  unpackOutcomes,
} from "../records/packed_outcomes.ts";
import { type PublishedFigures, PublishedFiguresSchema } from "../records/published.ts";
import {
  EVALUATOR_VERSIONS,
  type EvaluatorVersion,
  PUBLISHED_EVALUATOR,
} from "../records/verdict.ts";
import { EVALUATORS } from "../score/evaluators.ts";
import { LATEST_OFFICIAL_ROUND, type OfficialRoundName, PUBLISHED_BANK } from "./rounds.ts";

/** What an official round's committed files hold. */
export interface Committed {
  name: OfficialRoundName;
  published: PublishedFigures;
  /** Each evaluator's results before any ruling of a judge. */
  unjudged: Record<EvaluatorVersion, RoundResults>;
}

const FIGURES_FILE = "publicado.json";
const outcomesFile = (evaluator: EvaluatorVersion): string =>
  `vereditos-avaliador-${evaluator}.json`;
const committedFolder = (name: OfficialRoundName): string => projectPath(`resultados/${name}`);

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
    bankIdentity: RELEASED_BANKS.get(packed.itens_versao),
    evaluator,
    outcomes: unpackOutcomes(packed, path),
    usage: packed.modelos.map(({ vereditos: _, ...usage }) => usage),
    names: namesOf(published),
    judgeTallies: evaluator === PUBLISHED_EVALUATOR
      ? new Map(Object.entries(published.juiz))
      : undefined,
  };
}

/** bncc.dev's own figures for an official round. */
export function readPublishedFigures(name: OfficialRoundName): PublishedFigures {
  return readJson(PublishedFiguresSchema, join(committedFolder(name), FIGURES_FILE));
}

export function namesOf(published: PublishedFigures): RoundResults["names"] {
  return new Map(published.modelos.map((model) => [model.id, model]));
}

/** The latest official results, if these are of new models that answered its bank with no source. */
export function publishedPeers(results: RoundResults): RoundResults | undefined {
  const { bankVersion, evaluator, outcomes } = results;
  // The published judge's totals do not hold for a part of the questions.
  if (bankVersion !== PUBLISHED_BANK || EVALUATORS[evaluator].needsJudge) return undefined;
  const ids = new Set(readPublishedFigures(LATEST_OFFICIAL_ROUND).modelos.map(({ id }) => id));
  const fits = outcomes.some(({ modo }) => modo === "seco") &&
    !outcomes.some(({ modelo }) => ids.has(modelo));
  return fits ? readCommittedResults(LATEST_OFFICIAL_ROUND, evaluator) : undefined;
}

/** Fails on the first committed value that the raw answers do not give. */
export function assertMatchesCommitted(
  round: Committed,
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
export function writeMissingCommittedFiles(round: Committed): string[] {
  return filesOf(round).flatMap(([file, value]) => {
    const path = join(committedFolder(round.name), file);
    if (exists(path)) return [];
    writeJson(path, value);
    return [path];
  });
}

function filesOf(round: Committed): [string, PublishedFigures | PackedOutcomes][] {
  return [
    [FIGURES_FILE, round.published],
    ...EVALUATOR_VERSIONS.map((
      evaluator,
    ): [string, PackedOutcomes] => [outcomesFile(evaluator), pack(round.unjudged[evaluator])]),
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
