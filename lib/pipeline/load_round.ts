// One value for a round of any origin. Nothing else works out what kind of round it has.
import { basename, join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { isBankOf, type RoundResults } from "../aggregate/results.ts";
import type { Study } from "../aggregate/study.ts";
import { InputError, UnavailableError } from "../base/errors.ts";
import { exists } from "../base/files.ts";
import { sha256OfFile } from "../base/hash.ts";
import { readJson } from "../base/json.ts";
import type { AnswerKey } from "../curriculum/answer_key.ts";
import { type BankReference, loadBank } from "../items/bank_file.ts";
import { bankIdentity, RELEASED_BANKS } from "../items/identity.ts";
import { readCommittedResults } from "../published/committed.ts";
import { loadOfficialRound, obtainRoundFiles, type OfficialRound } from "../published/official.ts";
import { findPublishedRound, type OfficialRoundName, PUBLISHED_BANK } from "../published/rounds.ts";
import { publishedStudy } from "../published/study.ts";
import type { Bank } from "../records/bank.ts";
import { type HeldOutReport, HeldOutReportSchema } from "../records/held_out.ts";
import { DEFAULT_EVALUATOR, type EvaluatorVersion } from "../records/verdict.ts";
import { isBaselineId } from "../records/vocabulary.ts";
import {
  type AnswerRow,
  answerRows,
  type CitationRow,
  citationRows,
  type ScoredAnswers,
} from "../report/rows.ts";
import { streamRawAnswers } from "../rounds/raw_answers.ts";
import {
  isRawAnswerFile,
  listRawAnswerFiles,
  listRounds,
  openRound,
  type Round,
  roundFile,
} from "../rounds/round.ts";
import { resolveBank } from "../rounds/round_bank.ts";
import { assertSameFiles, readSeal } from "../rounds/seal.ts";
import { createScorer } from "../score/score_answers.ts";
import { loadAnswerKey, loadPinnedKey } from "../sources/load_key.ts";
import type { SourceOptions } from "../sources/locations.ts";
import {
  type AnswerAndVerdict,
  readStoredResults,
  streamScoredAnswers,
  studyOf,
  UNKNOWN_VERSION,
} from "./stored_results.ts";

/**
 * - `local`: its answers and verdicts are in its folder.
 * - `official`: bncc.dev's answers, scored by this project, whose results are committed.
 * - `quoted`: bncc.dev's own figures, restated with credit and not recomputed.
 */
export type RoundOrigin = "local" | "official" | "quoted";

/** A round of any origin. Each part is read when it is asked for. */
export interface LoadedRound extends Round {
  /** Where its figures come from. */
  origin: RoundOrigin;
  /** False for a quoted round, and for a folder with nothing but a held-out result. */
  hasAnswers: boolean;
  /** Its published held-out result, if it has one. */
  readonly heldOut?: HeldOutReport;
  /**
   * Its stored verdicts, ready to aggregate. Needs no outside data.
   *
   * @param evaluator Chooses among an official round's results; a local round must have used it.
   * @throws {InputError} If it has none by that evaluator.
   * @throws {CheckError} If the raw answers have changed since they were scored.
   */
  results(evaluator?: EvaluatorVersion): RoundResults;
  /** The answer key that its bank is read with. */
  key(): Promise<AnswerKey>;
  /** The bank that it was scored with. */
  bank(): Promise<Bank>;
  /**
   * The raw answers behind `results`, each with its verdict; `undefined` if it has none, or they
   * cannot be obtained. Each pass streams the files, so a round of any size fits in memory.
   */
  answers(evaluator?: EvaluatorVersion): Promise<Iterable<AnswerAndVerdict> | undefined>;
  /** A row for each answer. Its texts are `null` where the raw answers cannot be obtained. */
  rows(evaluator?: EvaluatorVersion): Promise<AnswerRow[]>;
  /** A row for each code that a model listed. */
  citations(evaluator?: EvaluatorVersion): Promise<CitationRow[]>;
  /**
   * Its grounding study, if models answered in more than one mode; baselines do not count, since
   * they ignore the source. bncc.dev's rounds come with bncc.dev's study.
   */
  study(evaluator?: EvaluatorVersion): Promise<Study | undefined>;
  /** An official round only: scores it again, beside the figures that bncc.dev published. */
  reproduce?(): Promise<OfficialRound>;
}

/** What {@linkcode loadRound} takes. */
export interface LoadRoundOptions extends SourceOptions {
  /** The folder of rounds. Default: `resultados`. */
  results?: string;
  /** The bank that it was scored with, by name, file or value. Default: its own. */
  bank?: BankReference;
  /**
   * Hears that `bank` can change no figure: it has another triage, or the round is bncc.dev's.
   * Default: such a bank is refused.
   */
  onIdleBank?: (message: string) => void;
}

/**
 * Loads a round: one of your own, or one of bncc.dev's, whose names work from any folder.
 *
 * @throws {InputError} If there is no such round, or it was scored with another bank.
 * @throws {CheckError} If it is sealed, and a file has changed since.
 *
 * @example
 * ```ts
 * import { expect } from "vitest";
 * import { buildLeaderboard, loadRound } from "bncc-benchmark";
 *
 * const round = await loadRound("oficial-seca-2026-08");
 * expect(round.origin).toBe("official");
 * expect(buildLeaderboard(round.results("2")).modelos[0]?.nota).toBeCloseTo(86.4, 1);
 * ```
 */
export async function loadRound(
  round: string | Round,
  options: LoadRoundOptions = {},
): Promise<LoadedRound> {
  const place = typeof round === "string" ? openRound(round, options.results) : round;
  const loaded = readRound(place, options);
  if (options.bank !== undefined) await loaded.bank();
  return loaded;
}

/** The round itself if it is loaded already, unless it must be held to another bank. */
export async function ensureLoaded(round: Round, options: LoadRoundOptions): Promise<LoadedRound> {
  const isLoaded = "origin" in round && options.bank === undefined;
  return isLoaded ? round as LoadedRound : await loadRound(round, options);
}

/** Goes by the list of published rounds. Only someone's own copy of one's answers is local. */
export function originOf(round: Round): RoundOrigin {
  const kind = findPublishedRound(round.name)?.kind;
  if (kind === undefined || kind === "trial") return "local";
  const isCopy = !exists(roundFile(round, "origin")) && listRawAnswerFiles(round).length > 0;
  return isCopy ? "local" : kind;
}

/** Refuses a name that is neither a folder nor one of bncc.dev's rounds. */
export function assertRoundExists(round: Round): void {
  if (exists(round.folder) || originOf(round) !== "local") return;
  throw new InputError(`${round.folder}: no such round`);
}

/** All of a round's answers at once, with its key and bank. */
export async function gatherAnswers(
  round: Pick<LoadedRound, "answers" | "key" | "bank">,
  evaluator?: EvaluatorVersion,
): Promise<ScoredAnswers | undefined> {
  const stream = await round.answers(evaluator);
  if (!stream) return undefined;
  const [key, bank] = [await round.key(), await round.bank()];
  const pairs = [...stream];
  const answers = pairs.map(({ answer }) => answer);
  return { key, bank, answers, verdicts: pairs.map(({ verdict }) => verdict) };
}

/** What each origin gives in its own way. */
type Parts = Omit<LoadedRound, keyof Round | "origin" | "heldOut" | "rows" | "citations">;

const PARTS: Record<RoundOrigin, (round: Round, options: LoadRoundOptions) => Parts> = {
  local: localParts,
  official: officialParts,
  quoted: quotedParts,
};

function readRound({ name, folder }: Round, options: LoadRoundOptions = {}): LoadedRound {
  const round = { name, folder };
  assertRoundExists(round);
  assertSealedFilesIntact(round);
  const origin = originOf(round);
  const parts = PARTS[origin](round, options);
  return {
    ...round,
    origin,
    ...parts,
    rows: async (evaluator) =>
      answerRows(parts.results(evaluator), await gatherAnswers(parts, evaluator)),
    citations: async (evaluator) =>
      citationRows(parts.results(evaluator), await gatherAnswers(parts, evaluator)),
    get heldOut(): HeldOutReport | undefined {
      return readHeldOut(round);
    },
  };
}

/** A stray file, such as someone's notes, changes no figure, so only `verificar` minds it. */
function assertSealedFilesIntact(round: Round): void {
  const sealed = readSeal(round)?.sha256;
  if (!sealed) return;
  const ownFiles = (["bank", "trail", "heldOut"] as const).map((file) => roundFile(round, file));
  const added = [...listRawAnswerFiles(round), ...ownFiles].map((path) => basename(path));
  const found = [...new Set([...Object.keys(sealed), ...added])]
    .filter((name) => exists(join(round.folder, name)))
    .map((name) => [name, sha256OfFile(join(round.folder, name))]);
  assertSameFiles(round, sealed, Object.fromEntries(found), "the round was sealed");
}

function localParts(round: Round, options: LoadRoundOptions): Parts {
  const hasAnswers = listRawAnswerFiles(round).length > 0;
  let stored: RoundResults | undefined;
  const results = (evaluator = stored?.evaluator): RoundResults =>
    stored && stored.evaluator === evaluator
      ? stored
      : stored = readStoredResults(round, evaluator);
  const chosen = once(async () => {
    const scored = exists(roundFile(round, "verdicts")) ? results() : undefined;
    const choice = { ...options, reference: options.bank };
    const { bank, key } = await resolveBank(round, await loadAnswerKey(options), choice);
    if (scored) assertAsked(bank, scored);
    if (scored && options.bank !== undefined) checkTriage(bank, scored, options);
    return { bank, key };
  });
  return {
    hasAnswers,
    results,
    key: async () => (await chosen()).key,
    bank: async () => (await chosen()).bank,
    // deno-lint-ignore require-await
    async answers(evaluator) {
      if (!hasAnswers) return undefined;
      // Refuses stale verdicts, and another evaluator's.
      results(evaluator);
      return { [Symbol.iterator]: () => streamScoredAnswers(round) };
    },
    // deno-lint-ignore require-await
    async study(evaluator) {
      if (!hasAnswers) return undefined;
      const models = results(evaluator).outcomes.filter(({ modelo }) => !isBaselineId(modelo));
      const modes = new Set(models.map(({ modo }) => modo));
      return modes.size > 1 ? studyOf(round, results(evaluator)) : undefined;
    },
  };
}

function quotedParts({ name }: Round, options: LoadRoundOptions): Parts {
  const { onIdleBank = refuse } = options;
  const key = once(() => loadPinnedKey(options));
  return {
    hasAnswers: false,
    results() {
      throw new InputError(
        `${name} has no verdicts: its figures are quoted from bncc.dev. See: estudo --rodada ${name}`,
      );
    },
    key,
    bank: once(async () => {
      const bank = await loadBank(options.bank ?? PUBLISHED_BANK, await key(), options);
      const identity = bankIdentity(bank, await key());
      if (isDeepStrictEqual(identity, RELEASED_BANKS.get(PUBLISHED_BANK))) return bank;
      onIdleBank(`${name} was scored with bank ${PUBLISHED_BANK}, as published. Leave out --itens`);
      return await loadBank(PUBLISHED_BANK, await key(), options);
    }),
    answers: () => Promise.resolve(undefined),
    study: (evaluator) => publishedStudy({ ...options, evaluator }),
  };
}

function officialParts(round: Round, options: LoadRoundOptions): Parts {
  const name = round.name as OfficialRoundName;
  const { key, bank } = quotedParts(round, options);
  return {
    hasAnswers: true,
    results: (evaluator = DEFAULT_EVALUATOR) => readCommittedResults(name, evaluator),
    key,
    bank,
    async answers(evaluator = DEFAULT_EVALUATOR) {
      try {
        const files = await obtainRoundFiles(name, isRawAnswerFile, options);
        const score = createScorer({ key: await key(), bank: await bank(), evaluator });
        return {
          [Symbol.iterator]: () =>
            streamRawAnswers(files).map(({ answer }) => ({ answer, verdict: score(answer) })),
        };
      } catch (error) {
        if (!(error instanceof UnavailableError)) throw error;
        options.onProgress?.(`${name}: its raw answers are left out. ${error.message}`);
        return undefined;
      }
    },
    // The study is another round, which keeps the evaluator that it was published with.
    study: () => publishedStudy({ ...options, evaluator: undefined }),
    reproduce: once(() => loadOfficialRound(name, options)),
  };
}

/** Banks share their item ids, so another one would put answers beside the wrong questions. */
function assertAsked(bank: Bank, results: RoundResults): void {
  const { round, bankVersion } = results;
  if (bankVersion === UNKNOWN_VERSION || isBankOf(results, bank)) return;
  throw new InputError(
    `${round} was scored with bank ${bankVersion}, and this one (${bank.versao}) asks other ` +
      `questions. Check --itens, or score it again: avaliar --rodada ${round}`,
  );
}

/** Verdicts carry the triage that they were scored under, so another would change no figure. */
function checkTriage(
  bank: Bank,
  { round, outcomes }: RoundResults,
  { onIdleBank = refuse }: LoadRoundOptions,
): void {
  const triage = new Map(bank.itens.map((item) => [item.id, item.verificacao_antivexame]));
  const other = outcomes.find(({ item_id, antivexame_categoria }) =>
    antivexame_categoria !== triage.get(item_id)?.categoria
  );
  if (!other) return;
  onIdleBank(
    `${round} was scored under another triage than this bank's, as at item ${other.item_id}. ` +
      `To use this one, pass the same --itens to: avaliar --rodada ${round}`,
  );
}

function refuse(message: string): never {
  throw new InputError(message);
}

function once<T>(load: () => Promise<T>): () => Promise<T> {
  let loading: Promise<T> | undefined;
  return () => loading ??= load();
}

/** A round's `held-out.json`, if it has one. A field outside the allowlist is an error. */
export function readHeldOut(round: Round): HeldOutReport | undefined {
  const path = roundFile(round, "heldOut");
  return exists(path) ? readJson(HeldOutReportSchema, path) : undefined;
}

/** Every `held-out.json` under a folder of rounds, by the round's name. */
export function listHeldOutReports(results?: string): HeldOutReport[] {
  return listRounds(results).flatMap((round) => readHeldOut(round) ?? []);
}

/** A round's stored verdicts: {@linkcode LoadedRound.results}, with no need to wait. */
export function readRoundResults(round: Round, evaluator?: EvaluatorVersion): RoundResults {
  return readRound(round).results(evaluator);
}

/**
 * The study of a scored round, from its own verdicts and raw answers, even if it has one mode.
 *
 * @throws {InputError} If the round has no verdicts, or has another evaluator's.
 * @throws {CheckError} If the raw answers have changed since they were scored.
 */
export function roundStudy(round: Round, evaluator?: EvaluatorVersion): Study {
  return studyOf(round, readRoundResults(round, evaluator));
}
