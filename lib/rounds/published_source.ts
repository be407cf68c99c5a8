// The files of bncc.dev's rounds, from the cache, the mirror or a download.
import { basename } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { InputError, UnavailableError } from "../base/errors.ts";
import { loadBank } from "../items/bank_file.ts";
import { bankIdentity, RELEASED_BANKS } from "../items/identity.ts";
import { readCommittedResults } from "../published/cached_verdicts.ts";
import { namesOf, readPublishedFigures, readQuotedFigures } from "../published/figures.ts";
import { hasQuotedFiles, obtainQuotedFiles } from "../published/quoted.ts";
import {
  isOfficialRound,
  isQuotedRound,
  type OfficialRoundName,
  PUBLISHED_BANK,
  type QuotedRoundName,
  roundPins,
} from "../published/rounds.ts";
import { findStudyData } from "../published/study.ts";
import { OUR_EVALUATOR, PUBLISHED_EVALUATOR, type TrailLine } from "../records/verdict.ts";
import { loadPinnedKey } from "../sources/load_key.ts";
import { findLocal, obtain } from "../sources/obtain.ts";
import { pinNamed } from "../sources/pins.ts";
import { isRawAnswerFile, type RoundFolder } from "./folder.ts";
import { createScorer } from "./scorer.ts";
import type { LoadRoundOptions, RawSource, RoundSource } from "./source.ts";
import { readTrail } from "./verdicts.ts";

export function publishedSource(
  { name }: RoundFolder,
  options: LoadRoundOptions,
): Promise<RoundSource> {
  if (isOfficialRound(name)) return officialSource(name, options);
  return isQuotedRound(name) ? quotedSource(name, options) : studySource(name, options);
}

/** Without its raw answers, an official round is shown from the verdicts that ship with it. */
async function officialSource(
  name: OfficialRoundName,
  options: LoadRoundOptions,
): Promise<RoundSource> {
  const published = readPublishedFigures(name);
  const source = { evaluator: OUR_EVALUATOR, hasResults: true, published } as const;
  try {
    return { ...source, raw: await officialAnswers(name, options), known: () => undefined };
  } catch (error) {
    if (!(error instanceof UnavailableError)) throw error;
    options.onProgress?.(`${name}: using the verdicts that ship with it. ${error.message}`);
    return { ...source, known: (evaluator) => readCommittedResults(name, evaluator) };
  }
}

/** Evaluator 2's open cases are settled by the judge's rulings if at hand, else by its totals. */
async function officialAnswers(
  name: OfficialRoundName,
  options: LoadRoundOptions,
): Promise<RawSource> {
  const pins = roundPins(name);
  let notice: string | undefined = `Downloading the raw answers of ${name}`;
  const onProgress = (): void => {
    if (notice) options.onProgress?.(notice);
    notice = undefined;
  };
  const files = await Array.fromAsync(
    pins.filter(({ path }) => isRawAnswerFile(basename(path))),
    (pin) => obtain(pin, { ...options, onProgress }),
  );
  const trail = findLocal(pinNamed(pins, "juiz.jsonl"), options);
  // Trail and answers are both pinned, so a ruling needs only its key, however it quotes the text.
  const rulings = () => trail ? readTrail(trail).map(({ trecho: _, ...line }) => line) : undefined;
  const published = readPublishedFigures(name);
  return {
    ...await gradable(name, files, options, rulings),
    complete: (results) => ({
      ...results,
      names: namesOf(published),
      judgeTallies: results.evaluator === PUBLISHED_EVALUATOR && !trail
        ? new Map(Object.entries(published.juiz))
        : undefined,
    }),
  };
}

async function quotedSource(
  name: QuotedRoundName,
  options: LoadRoundOptions,
): Promise<RoundSource> {
  const quoted = readQuotedFigures(name);
  if (!hasQuotedFiles(name, options)) {
    return { ...onlyQuoted(name, "agregar"), evaluator: OUR_EVALUATOR, quoted };
  }
  const { answers } = await obtainQuotedFiles(name, options);
  const raw: RawSource = {
    ...await gradable(name, answers, options),
    complete: (results) => ({ ...results, names: namesOf(quoted) }),
  };
  return { evaluator: OUR_EVALUATOR, hasResults: true, raw, known: () => undefined, quoted };
}

async function studySource(name: string, options: LoadRoundOptions): Promise<RoundSource> {
  const files = findStudyData(options);
  if (!files) return { ...onlyQuoted(name, "estudo"), evaluator: PUBLISHED_EVALUATOR };
  const raw = await gradable(name, files.answers, options, () => files.trails.flatMap(readTrail));
  return { evaluator: OUR_EVALUATOR, hasResults: true, raw, known: () => undefined };
}

function onlyQuoted(name: string, command: string): Pick<RoundSource, "hasResults" | "known"> {
  return {
    hasResults: false,
    known(): never {
      throw new InputError(
        `${name} needs its raw answers for that: its figures are quoted from bncc.dev. See them ` +
          `with ${command} --rodada ${name}, or obtain the answers with dados --completo`,
      );
    },
  };
}

/** @param rulings The published judge's, which bear on bncc.dev's evaluator alone. */
async function gradable(
  name: string,
  files: readonly string[],
  options: LoadRoundOptions,
  rulings?: () => TrailLine[] | undefined,
): Promise<RawSource> {
  const key = await loadPinnedKey(options);
  // This project's evaluator reads every edition, so a missing one is found out now.
  key.otherEditions?.();
  const bank = await loadBank(options.bank ?? PUBLISHED_BANK, key, options);
  if (!isDeepStrictEqual(bankIdentity(bank, key), RELEASED_BANKS.get(PUBLISHED_BANK))) {
    throw new InputError(`${name} was asked bank ${PUBLISHED_BANK}. Leave out --itens`);
  }
  return {
    files,
    key,
    bank,
    scorer(evaluator) {
      const trail = evaluator === PUBLISHED_EVALUATOR ? rulings?.() : undefined;
      return createScorer(key, { evaluator, trail, offsets: true });
    },
    complete: (results) => results,
  };
}
