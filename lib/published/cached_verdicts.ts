// The official rounds' verdicts, without any text, for working with no raw answers at hand.
import { join } from "node:path";
import type { RoundResults } from "../aggregate/results.ts";
import { InputError } from "../base/errors.ts";
import { sha256OfFile } from "../base/hash.ts";
import { readJson, writeJson } from "../base/json.ts";
import { RELEASED_BANKS } from "../items/identity.ts";
import {
  type PackedOutcomes,
  PackedOutcomesSchema,
  packItems,
  packVerdicts,
  unpackOutcomes,
} from "../records/packed_outcomes.ts";
import {
  assertEvaluator,
  type EvaluatorVersion,
  OUR_EVALUATOR,
  PUBLISHED_EVALUATOR,
} from "../records/verdict.ts";
import { entrantName } from "../records/vocabulary.ts";
import { namesOf, readPublishedFigures } from "./figures.ts";
import { listFiles, shippedFile, shippedFolder } from "./round_list.ts";
import {
  findPublishedRound,
  isOfficialRound,
  LATEST_OFFICIAL_ROUND,
  OFFICIAL_ROUNDS,
  type OfficialRoundName,
  PUBLISHED_BANK,
} from "./rounds.ts";

const cacheName = (evaluator: EvaluatorVersion): string => `vereditos-avaliador-${evaluator}.json`;

/**
 * July's or August's results, from the verdicts that ship with the project. They are what
 * `loadRound` works out from the raw answers, and need no outside data.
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
  evaluator: EvaluatorVersion = OUR_EVALUATOR,
): RoundResults {
  assertEvaluator(evaluator);
  // Notebooks are not type-checked, so any name may arrive.
  if (!isOfficialRound(name)) {
    const known = OFFICIAL_ROUNDS.join(" or ");
    throw new InputError(`${name} is not ${known}. Load any other round with loadRound`);
  }
  const path = shippedFile(name, cacheName(evaluator));
  const packed = readJson(PackedOutcomesSchema, path);
  const published = readPublishedFigures(name);
  return {
    round: name,
    bankVersion: packed.itens_versao,
    keyVersion: packed.dataset_versao,
    bankIdentity: RELEASED_BANKS.get(packed.itens_versao),
    evaluator,
    revision: packed.avaliador_revisao,
    outcomes: unpackOutcomes(packed, path),
    usage: packed.modelos.map(({ vereditos: _, ...usage }) => usage),
    names: namesOf(published),
    judgeTallies: evaluator === PUBLISHED_EVALUATOR
      ? new Map(Object.entries(published.juiz))
      : undefined,
  };
}

/** The latest official results, if these are someone else's, of its bank with no source. */
export function publishedPeers(results: RoundResults): RoundResults | undefined {
  const { bankVersion, evaluator, revision, outcomes } = results;
  // The published judge's totals do not hold for a part of the questions.
  if (bankVersion !== PUBLISHED_BANK || evaluator !== OUR_EVALUATOR) return undefined;
  if (findPublishedRound(results.round) || !outcomes.some(({ modo }) => modo === "seco")) {
    return undefined;
  }
  // With every published model in it, a round is a copy or a rerun, and needs no peers.
  const ids = new Set(outcomes.map(({ modelo }) => modelo));
  const { modelos } = readPublishedFigures(LATEST_OFFICIAL_ROUND);
  if (modelos.every(({ id }) => ids.has(id))) return undefined;
  const peers = readCommittedResults(LATEST_OFFICIAL_ROUND);
  return peers.revision === revision ? peers : undefined;
}

/** Replaces an official round's cache, and its entry in the list. Returns its path. */
export function writeCachedVerdicts(results: RoundResults): string {
  const [folder, file] = [shippedFolder(results.round), cacheName(results.evaluator)];
  const path = join(folder, file);
  writeJson(path, packResults(results));
  listFiles(folder, { [file]: sha256OfFile(path) });
  return path;
}

export function packResults(results: RoundResults): PackedOutcomes {
  const byModel = Map.groupBy(results.outcomes, entrantName);
  return {
    formato: 1,
    rodada: results.round,
    itens_versao: results.bankVersion,
    dataset_versao: results.keyVersion,
    avaliador_versao: results.evaluator,
    avaliador_revisao: results.revision,
    itens: packItems(results.outcomes),
    modelos: (results.usage ?? []).map((usage) => ({
      ...usage,
      vereditos: packVerdicts(byModel.get(entrantName(usage)) ?? []),
    })),
  };
}
