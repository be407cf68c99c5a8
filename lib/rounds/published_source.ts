// The parts of bncc.dev's rounds.
import { isDeepStrictEqual } from "node:util";
import type { RoundResults } from "../aggregate/results.ts";
import { InputError, UnavailableError } from "../base/errors.ts";
import { loadBank } from "../items/bank_file.ts";
import { bankIdentity, RELEASED_BANKS } from "../items/identity.ts";
import { namesOf, readCommittedResults, readQuotedFigures } from "../published/committed.ts";
import { hasLaterFiles, obtainLaterFiles } from "../published/later_files.ts";
import { loadOfficialRound, obtainRoundFiles } from "../published/official.ts";
import {
  isLaterRound,
  type LaterRoundName,
  type OfficialRoundName,
  PUBLISHED_BANK,
} from "../published/rounds.ts";
import { publishedStudy } from "../published/study.ts";
import {
  DEFAULT_EVALUATOR,
  type EvaluatorVersion,
  OUR_EVALUATOR,
  PUBLISHED_EVALUATOR,
} from "../records/verdict.ts";
import { isRawAnswerFile, type RoundFolder } from "./folder.ts";
import { loadPinnedKey } from "../sources/load_key.ts";
import { type LoadRoundOptions, once, refuse, type RoundParts } from "./round_parts.ts";
import { resultsOf, scoreFiles } from "./grading.ts";

export function officialParts(round: RoundFolder, options: LoadRoundOptions): RoundParts {
  const name = round.name as OfficialRoundName;
  const { key, bank } = keyAndBank(round, options);
  const results = (evaluator = DEFAULT_EVALUATOR): RoundResults =>
    readCommittedResults(name, evaluator);
  return {
    hasAnswers: true,
    ownEvaluator: DEFAULT_EVALUATOR,
    results,
    resultsUnder: (evaluator) => Promise.try(results, evaluator),
    key,
    bank,
    async answers(evaluator = DEFAULT_EVALUATOR) {
      try {
        const files = await obtainRoundFiles(name, isRawAnswerFile, options);
        return scoreFiles(files, { key: await key(), bank: await bank(), evaluator });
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

export function quotedParts(round: RoundFolder, options: LoadRoundOptions): RoundParts {
  const { name } = round;
  return isLaterRound(name) ? laterParts({ ...round, name }, options) : studyParts(round, options);
}

function laterParts(
  round: RoundFolder & { name: LaterRoundName },
  options: LoadRoundOptions,
): RoundParts {
  const { name } = round;
  const { key, bank } = keyAndBank(round, options);
  const quoted = readQuotedFigures(name);
  const hasAnswers = hasLaterFiles(name, options);
  const results = (): never => {
    throw new InputError(
      hasAnswers
        ? `${name} has no stored verdicts of this project's. Score it in memory with resultsUnder`
        : `${name} has no verdicts: its figures are quoted from bncc.dev. See them with ` +
          `agregar --rodada ${name}, or obtain its answers with dados --completo`,
    );
  };
  const scored = async (evaluator: EvaluatorVersion) => {
    const { answers } = await obtainLaterFiles(name, options);
    const scoring = { key: await key(), bank: await bank(), evaluator };
    return { scoring, pairs: scoreFiles(answers, scoring) };
  };
  const scoredResults = once(async (evaluator: EvaluatorVersion): Promise<RoundResults> => {
    if (!hasAnswers) return results();
    const { pairs, scoring } = await scored(evaluator);
    return { ...resultsOf(name, pairs, scoring), names: namesOf(quoted) };
  });
  return {
    key,
    bank,
    quoted,
    hasAnswers,
    ownEvaluator: OUR_EVALUATOR,
    results,
    resultsUnder: (evaluator = OUR_EVALUATOR) => scoredResults(evaluator),
    answers: async (evaluator = OUR_EVALUATOR) =>
      hasAnswers ? (await scored(evaluator)).pairs : undefined,
    study: () => Promise.resolve(undefined),
  };
}

function studyParts(round: RoundFolder, options: LoadRoundOptions): RoundParts {
  const results = (): never => {
    throw new InputError(
      `${round.name} has no verdicts: its figures are quoted from bncc.dev. ` +
        `See: estudo --rodada ${round.name}`,
    );
  };
  return {
    ...keyAndBank(round, options),
    hasAnswers: false,
    ownEvaluator: PUBLISHED_EVALUATOR,
    results,
    resultsUnder: () => Promise.try(results),
    answers: () => Promise.resolve(undefined),
    study: (evaluator) => publishedStudy({ ...options, evaluator }),
  };
}

function keyAndBank(
  { name }: RoundFolder,
  options: LoadRoundOptions,
): Pick<RoundParts, "key" | "bank"> {
  const { onIdleBank = refuse } = options;
  const key = once(() => loadPinnedKey(options));
  return {
    key,
    bank: once(async () => {
      const bank = await loadBank(options.bank ?? PUBLISHED_BANK, await key(), options);
      const identity = bankIdentity(bank, await key());
      if (isDeepStrictEqual(identity, RELEASED_BANKS.get(PUBLISHED_BANK))) return bank;
      onIdleBank(`${name} was scored with bank ${PUBLISHED_BANK}, as published. Leave out --itens`);
      return await loadBank(PUBLISHED_BANK, await key(), options);
    }),
  };
}
