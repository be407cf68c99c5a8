// Seals a round, once nothing that belongs in it is still to come.
import { buildLeaderboard, type Leaderboard } from "../aggregate/leaderboard.ts";
import { isValid } from "../aggregate/measures.ts";
import { CheckError } from "../base/errors.ts";
import { exists } from "../base/files.ts";
import { byText } from "../base/text.ts";
import { selectQuestions } from "../items/select.ts";
import type { Execution, IncompleteModel, Manifest, Seal } from "../records/manifest.ts";
import {
  type AnswerIdentity,
  isBaselineId,
  questionName,
  wordingsIn,
} from "../records/vocabulary.ts";
import type { Bank } from "../tasks/all.ts";
import { assertReplaceable, updateVerdicts, writeAggregates } from "./evaluate.ts";
import {
  assertNothingUnderWay,
  assertUnsealed,
  listRawAnswerFiles,
  readManifest,
  readRawAnswers,
  requireRawAnswers,
  roundFile,
  type RoundFolder,
} from "./folder.ts";
import { loadRound } from "./round.ts";
import { assertHoldsNoVault, asShown, readHeldOut, writeSeal } from "./seal.ts";
import type { LoadRoundOptions } from "./sources.ts";
import { compareVerdicts } from "./verify.ts";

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
  requireRawAnswers(place);
  assertHoldsNoVault(place);
  assertReplaceable(place);
  const heldOut = readHeldOut(place);
  if (exists(roundFile(place, "verdicts"))) await compareVerdicts(place, options);
  const round = await loadRound(place, options);
  const manifest = readManifest(round);
  const unscored = !heldOut && signOfPrivateSet(round, manifest, round.bank());
  if (unscored && !withoutHeldOut) {
    throw new CheckError(
      `${round.name} was not sealed: a private set was asked (${unscored}), and after the seal ` +
        "it could never be scored. Run held-out pontuar first. If the vault is lost, add " +
        "--sem-held-out, which the seal records",
    );
  }
  const all = round.results();
  const incomplete = findIncompleteModels(all.outcomes, round.bank(), manifest);
  const results = asShown(round, all, incomplete);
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
    const runs = manifest.execucoes.filter((run) => run.modo === modo);
    const answered = wordingsIn(inMode);
    const planned = new Set(
      (runs.length > 0 ? runs.map(({ flags }) => flags) : [undefined]).flatMap((plan) =>
        selectQuestions(bank, {
          limit: plan?.limite ?? undefined,
          paraphrases: plan?.parafrases ?? answered,
        })
      ).map(({ item, paraphrase }) => questionName(item.id, paraphrase)),
    );
    const byModel = Map.groupBy(inMode, ({ modelo }) => modelo);
    const launched = runs.flatMap(({ modelos }) => modelos.map(({ id }) => id));
    return [...new Set([...byModel.keys(), ...launched])].sort().flatMap((id) => {
      const respostas = (byModel.get(id) ?? [])
        .filter(({ item_id, parafrase }) => planned.has(questionName(item_id, parafrase))).length;
      return respostas < planned.size ? [{ id, modo, respostas, esperadas: planned.size }] : [];
    });
  });
}

/** Fewer answers than this may look shuffled by chance. */
const LEAST_ANSWERS = 30;

/** What shows that a private set was asked, if anything does. 0.1.0's manifests do not say. */
function signOfPrivateSet(
  round: RoundFolder,
  { execucoes }: Manifest,
  bank: Bank,
): string | undefined {
  if (execucoes.some((run) => run.conjunto_privado)) return "its manifest records it";
  const unknown = execucoes.filter(mayBePrivate);
  if (unknown.length === 0) return undefined;
  const answers = readRawAnswers(listRawAnswerFiles(round)).filter(({ modo }) => modo === "seco");
  const byModel = Map.groupBy(answers, ({ modelo }) => modelo);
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
