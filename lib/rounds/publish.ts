// Seals a round, and checks that it may be listed.
import { buildLeaderboard, type Leaderboard } from "../aggregate/leaderboard.ts";
import { isValid } from "../aggregate/measures.ts";
import { CheckError } from "../base/errors.ts";
import { exists } from "../base/files.ts";
import type { Checksums } from "../base/hash.ts";
import { byText } from "../base/text.ts";
import { selectQuestions } from "../items/select.ts";
import type { Execution, IncompleteModel, Manifest, Seal } from "../records/manifest.ts";
import type { RawAnswer } from "../records/raw_answer.ts";
import {
  type AnswerIdentity,
  isBaselineId,
  type Mode,
  questionName,
} from "../records/vocabulary.ts";
import type { Bank } from "../tasks/all.ts";
import { assertReplaceable, updateVerdicts, writeAggregates } from "./evaluate.ts";
import {
  assertNothingUnderWay,
  assertUnsealed,
  isSealed,
  readManifest,
  readRawAnswers,
  requireRawAnswers,
  roundFile,
  type RoundFolder,
} from "./folder.ts";
import { loadRound, withoutModels } from "./round.ts";
import { assertHoldsNoVault, hashRoundFiles, readHeldOut, writeSeal } from "./seal.ts";
import type { LoadRoundOptions } from "./sources.ts";
import { describeScoring, isRepeatable, storedScoring } from "./verdicts.ts";
import { compareVerdicts, verifyRound } from "./verify.ts";

/**
 * Scores a round with today's evaluator, aggregates its complete models, and seals it for good.
 *
 * @throws {CheckError} If it was edited after it was scored, no model is complete, or its private
 * set is not scored and `withoutHeldOut` is not set. Nothing is changed.
 */
export async function publishRound(
  place: RoundFolder,
  { withoutHeldOut, ...options }: LoadRoundOptions & { withoutHeldOut?: boolean } = {},
): Promise<{ seal: Seal; leaderboard: Leaderboard }> {
  assertUnsealed(place);
  assertNothingUnderWay(place);
  const files = requireRawAnswers(place);
  assertHoldsNoVault(place.folder);
  assertReplaceable(place);
  const heldOut = readHeldOut(place);
  if (exists(roundFile(place, "verdicts"))) await compareVerdicts(place, options);
  const round = await loadRound(place, options);
  const manifest = readManifest(round);
  const unscored = !heldOut &&
    signOfPrivateSet(manifest, round.bank(), () => readRawAnswers(files));
  if (unscored && !withoutHeldOut) {
    throw new CheckError(
      `${round.name} was not sealed: a private set was asked (${unscored}), and after the seal ` +
        "it could never be scored. Run held-out pontuar first. If the vault is lost, add " +
        "--sem-held-out, which the seal records",
    );
  }
  const all = round.results();
  const incomplete = findIncompleteModels(all.outcomes, round.bank(), manifest);
  const results = withoutModels(all, incomplete);
  if (results.outcomes.length === 0) {
    throw new CheckError(
      `${round.name} was not sealed, since no model is complete: ` +
        `${incomplete.map(describeIncomplete).join("; ")}. Resume with the same executar command`,
    );
  }
  const ofModels = results.outcomes.filter(({ modelo }) => !isBaselineId(modelo));
  if (ofModels.length > 0 && !ofModels.some(isValid)) {
    throw new CheckError(
      `${round.name} was not sealed, since no model has a valid answer. See their finish_reason`,
    );
  }
  const leaderboard = buildLeaderboard(results);
  await updateVerdicts(round, options);
  // A run may have begun in the seconds that scoring took.
  assertNothingUnderWay(round);
  writeAggregates(round, results, leaderboard);
  const seal = writeSeal(round, {
    gabarito_sha256: round.key().digest,
    incompletos: incomplete,
    ...unscored && { sem_held_out: true },
  });
  return { seal, leaderboard };
}

/**
 * What the list beside a sealed round is to hold for it, so as to guard its seal too.
 *
 * @throws {CheckError} If it is not sealed, or cannot be checked exactly, or fails.
 */
export async function listableFiles(round: RoundFolder): Promise<Checksums> {
  if (!isSealed(round)) throw new CheckError(`${round.folder} is not sealed. Run publicar first`);
  const scoring = storedScoring(round);
  if (scoring && !isRepeatable(scoring)) {
    throw new CheckError(`${describeScoring(round, scoring)}. Only today's can be listed`);
  }
  const { status, detail } = await verifyRound(round);
  if (status !== "passed") throw new CheckError(`${round.name} was not listed: ${detail}`);
  return hashRoundFiles(round);
}

export function describeIncomplete({ id, modo, respostas, esperadas }: IncompleteModel): string {
  return `${id} (${modo}) has ${respostas} of ${esperadas} answers`;
}

/**
 * The models that lack some of their mode's questions. Those are all that any run in the manifest
 * set out to ask; with no run on record, the whole bank in the paraphrases that were answered.
 */
function findIncompleteModels(
  answers: readonly AnswerIdentity[],
  bank: Bank,
  manifest: Manifest,
): IncompleteModel[] {
  const modes = new Set([...answers, ...manifest.execucoes].map(({ modo }) => modo));
  return [...modes].flatMap((modo) => {
    const inMode = answers.filter((answer) => answer.modo === modo);
    const planned = plannedQuestions(modo, inMode, bank, manifest);
    const byModel = Map.groupBy(inMode, ({ modelo }) => modelo);
    const launched = manifest.execucoes.filter((run) => run.modo === modo)
      .flatMap(({ modelos }) => modelos.map(({ id }) => id));
    return [...new Set([...byModel.keys(), ...launched])].sort().flatMap((id) => {
      const respostas = byModel.get(id)?.filter((a) =>
        planned.has(questionName(a.item_id, a.parafrase))
      ).length ?? 0;
      return respostas < planned.size ? [{ id, modo, respostas, esperadas: planned.size }] : [];
    });
  });
}

function plannedQuestions(
  mode: Mode,
  answers: readonly AnswerIdentity[],
  bank: Bank,
  manifest: Manifest,
): Set<string> {
  const answered = 1 + answers.reduce((last, { parafrase }) => Math.max(last, parafrase), 0);
  const plans = manifest.execucoes.filter(({ modo }) => modo === mode).map(({ flags }) => flags);
  const questions = new Set<string>();
  for (const plan of plans.length > 0 ? plans : [undefined]) {
    const selection = {
      limit: plan?.limite ?? undefined,
      paraphrases: plan?.parafrases ?? answered,
    };
    for (const { item, paraphrase } of selectQuestions(bank, selection)) {
      questions.add(questionName(item.id, paraphrase));
    }
  }
  return questions;
}

type Arrival = Pick<RawAnswer, "item_id" | "modelo" | "modo" | "timestamp">;

/** Fewer answers than this may look shuffled by chance. */
const LEAST_ANSWERS = 30;

/**
 * What shows that a private set was asked, if anything does.
 *
 * @param readAnswers Called only for runs of 0.1.0, whose manifest does not say.
 */
function signOfPrivateSet(
  { execucoes }: Manifest,
  bank: Bank,
  readAnswers: () => readonly Arrival[],
): string | undefined {
  if (execucoes.some((run) => run.conjunto_privado)) return "its manifest records it";
  const unknown = execucoes.filter(mayBePrivate);
  if (unknown.length === 0) return undefined;
  const byModel = Map.groupBy(readAnswers().filter(({ modo }) => modo === "seco"), (a) => a.modelo);
  const positions = new Map(bank.itens.map(({ id }, position) => [id, position]));
  const wasShuffled = (run: Execution, model: string): boolean => {
    const next = execucoes.slice(execucoes.indexOf(run) + 1)
      .find(({ modo, modelos }) => modo === "seco" && modelos.some(({ id }) => id === model));
    const arrivals = (byModel.get(model) ?? [])
      .filter(({ timestamp = "" }) =>
        timestamp >= run.executado_em && (!next || timestamp < next.executado_em)
      )
      .sort((a, b) => byText(a.timestamp!, b.timestamp!));
    const atOnce = Number(run.flags?.concorrencia ?? 0);
    return isShuffled(arrivals.map(({ item_id }) => positions.get(item_id) ?? 0), bank, atOnce);
  };
  return unknown.some((run) => run.modelos.some(({ id }) => wasShuffled(run, id)))
    ? "its questions were asked in a random order, as only held-out executar asks them"
    : undefined;
}

/** A run of this project's that does not say, with the only flags that `held-out executar` takes. */
function mayBePrivate({ id, conjunto_privado, modo, flags }: Execution): boolean {
  return id !== undefined && conjunto_privado === undefined && modo === "seco" &&
    flags?.limite === null && !flags.lote && !flags.fatia;
}

/**
 * A plain run follows the bank, give or take the calls made at once. In a shuffled one, seven steps
 * in ten are longer than a sixth of the bank.
 */
function isShuffled(positions: readonly number[], { itens }: Bank, atOnce: number): boolean {
  const far = Math.max(itens.length / 6, atOnce / 3);
  const jumps = positions.slice(1).filter((one, at) => Math.abs(one - positions[at]!) > far);
  return positions.length >= LEAST_ANSWERS && jumps.length > positions.length / 2;
}
