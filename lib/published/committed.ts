// What the repository keeps of the official rounds: figures and outcomes, never an answer.
import { join } from "node:path";
import type { RoundResults } from "../aggregate/results.ts";
import { describeDifference, firstDifference } from "../base/difference.ts";
import { CheckError } from "../base/errors.ts";
import { exists } from "../base/files.ts";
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
  type PublishedFigures,
  PublishedFiguresSchema,
  type QuotedFigures,
  QuotedFiguresSchema,
} from "../records/published.ts";
import {
  EVALUATOR_VERSIONS,
  type EvaluatorVersion,
  PUBLISHED_EVALUATOR,
} from "../records/verdict.ts";
import {
  committedRound,
  isLaterFile,
  listedFiles,
  listFiles,
  ROUND_LIST,
} from "../rounds/round_list.ts";
import { hashRoundFiles } from "../rounds/seal.ts";
import { EVALUATORS } from "../score/evaluators.ts";
import {
  type LaterRoundName,
  LATEST_OFFICIAL_ROUND,
  type OfficialRoundName,
  PUBLISHED_BANK,
} from "./rounds.ts";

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
const committedFolder = (name: OfficialRoundName): string => committedRound(name).folder;

/** The path of a file that ships with the project. Fails unless it has its listed hash. */
export function committedFile(name: string, file: string): string {
  const round = committedRound(name);
  const path = join(round.folder, file);
  if (exists(path) && sha256OfFile(path) === listedFiles(round)?.[file]) return path;
  throw new CheckError(
    `${path}: changed since the round entered ${ROUND_LIST}. Restore it from the repository`,
  );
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
  const path = committedFile(name, outcomesFile(evaluator));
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
  return readJson(PublishedFiguresSchema, committedFile(name, FIGURES_FILE));
}

/** bncc.dev's own leaderboard of a later round. */
export function readQuotedFigures(name: LaterRoundName): QuotedFigures {
  return readJson(QuotedFiguresSchema, committedFile(name, FIGURES_FILE));
}

export function namesOf(published: Pick<PublishedFigures, "modelos">): RoundResults["names"] {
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
    // A copy that was taken from an earlier release lacks the later evaluators' files.
    const path = join(exists(join(folder, file)) ? folder : committedFolder(round.name), file);
    if (!exists(path)) throw new CheckError(`${path}: missing`);
    const stored = file === FIGURES_FILE
      ? readJson(PublishedFiguresSchema, path)
      : readJson(PackedOutcomesSchema, path);
    const difference = firstDifference(stored, computed);
    if (difference) throw new CheckError(`${path}: ${describeDifference(difference)}`);
  }
}

/**
 * Writes the committed files that are missing, as a new evaluator's will be, and lists them with
 * any new labels. No other file changes.
 */
export function writeMissingCommittedFiles(round: Committed): string[] {
  const place = committedRound(round.name);
  const written = filesOf(round).flatMap(([file, value]) => {
    const path = join(place.folder, file);
    if (exists(path)) return [];
    writeJson(path, value);
    return [path];
  });
  assertMatchesCommitted(round);
  const later = Object.entries(hashRoundFiles(place)).filter(([file]) => isLaterFile(file));
  listFiles(place, Object.fromEntries(later));
  return written;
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
