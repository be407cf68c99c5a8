// Stores a round's verdicts and aggregates, for other programs to read and for a seal to cover.
import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import { countOutcomes } from "../aggregate/counts.ts";
import type { Leaderboard } from "../aggregate/leaderboard.ts";
import { pendingCases } from "../aggregate/measures.ts";
import type { RoundResults } from "../aggregate/results.ts";
import { InputError } from "../base/errors.ts";
import { exists, readBytes, writeAtomically } from "../base/files.ts";
import { sha256OfFile } from "../base/hash.ts";
import { writeJson } from "../base/json.ts";
import { counted } from "../base/text.ts";
import { keyOfBank } from "../curriculum/answer_key.ts";
import { bankIdentity, renamedIfEdited } from "../items/identity.ts";
import type { Aggregates, Evaluation } from "../records/manifest.ts";
import {
  type EvaluatorVersion,
  OUR_AUTHOR,
  OUR_EVALUATOR,
  revisionOf,
  type Verdict,
} from "../records/verdict.ts";
import { answerIdentityShape, answerName } from "../records/vocabulary.ts";
import type { Bank } from "../tasks/all.ts";
import {
  assertUnsealed,
  lastEvaluation,
  requireRawAnswers,
  roundFile,
  type RoundFolder,
  streamRawAnswers,
  updateManifest,
} from "./folder.ts";
import { createScorer, gradeAnswers, isReworded, type Questions, UsageMeter } from "./grading.ts";
import { bankToScore } from "./round_bank.ts";
import { hashRawAnswers } from "./seal.ts";
import type { LoadRoundOptions } from "./sources.ts";
import {
  currentEvaluation,
  describeScoring,
  hashTrail,
  isForeign,
  ownEvaluator,
  readableVerdicts,
  type Rulings,
  storedRulings,
  storedScoring,
} from "./verdicts.ts";

/** What {@linkcode evaluateRound} takes. */
export interface EvaluateOptions extends Questions {
  /** Default: this project's. */
  evaluator?: EvaluatorVersion;
  /** Rulings to apply. */
  judge?: Rulings;
  /** Lets these verdicts replace those of bncc.dev's evaluator 3. A copy of theirs is kept. */
  overwrite?: boolean;
  onWarning?: (message: string) => void;
}

/** Scores a round's raw answers into `julgados.jsonl`, and records how in its manifest. */
export function evaluateRound(round: RoundFolder, options: EvaluateOptions): Evaluation {
  const { bank, evaluator = OUR_EVALUATOR, judge } = options;
  const key = keyOfBank(bank, options.key);
  assertUnsealed(round);
  const files = requireRawAnswers(round);
  assertReplaceable(round, options.overwrite);
  // A damaged manifest must stop the work before the verdicts are replaced.
  const last = lastEvaluation(round);
  // Hashed first: if a run appends meanwhile, the verdicts will be known to be stale.
  const hashes = hashRawAnswers(round);
  const scored = isDeepStrictEqual(last?.brutos_sha256, hashes) ? undefined : fingerprintsIn(round);
  const score = createScorer(key, { evaluator, trail: judge?.trail });
  const meter = new UsageMeter();
  const totals = { julgados: 0, pendentes: 0, indeterminados: 0 };
  const [reworded, edited]: [string[], string[]] = [[], []];
  const lines = gradeAnswers(streamRawAnswers(files), bank, score).map((graded) => {
    const { answer, verdict, place } = graded;
    const before = scored?.get(answerName(answer));
    if (before && before !== verdict.resposta_fnv) edited.push(place);
    if (isReworded(graded)) reworded.push(place);
    meter.add(answer);
    totals.julgados++;
    totals.pendentes += pendingCases(verdict);
    totals.indeterminados += unreadableRulings(verdict);
    return JSON.stringify(verdict) + "\n";
  });
  keepTheirVerdicts(round, options);
  const path = roundFile(round, "verdicts");
  writeAtomically(path, lines);

  const warn = ([first, ...others]: string[], fact: string): void => {
    if (first) {
      options.onWarning?.(`${counted(1 + others.length, "answer")} ${fact}, first at ${first}`);
    }
  };
  warn(reworded, "had a prompt that is not the bank's");
  warn(edited, "changed since the round was last scored");
  const evaluation: Evaluation = {
    avaliado_em: new Date().toISOString(),
    avaliador_versao: evaluator,
    avaliador_revisao: revisionOf(evaluator),
    avaliador_autor: OUR_AUTHOR,
    rubrica_versao: judge?.rubric ?? null,
    juiz: judge ? { id: judge.id } : null,
    itens_versao: nameToRecord(round, bank),
    dataset_versao: key.version,
    banco: bankIdentity(bank, key),
    ...totals,
    brutos_sha256: hashes,
    julgados_sha256: sha256OfFile(path),
    ...judge && { juiz_sha256: hashTrail(round) },
    uso: meter.totals(),
  };
  updateManifest(round, (manifest) => void manifest.avaliacoes.push(evaluation));
  return evaluation;
}

/**
 * Brings a round's stored verdicts up to date, under its own evaluator, bank and rulings.
 *
 * @throws {InputError} If that would lose rulings, or verdicts that cannot be given again.
 */
export async function updateVerdicts(
  round: RoundFolder,
  options: LoadRoundOptions = {},
): Promise<void> {
  if (!options.bank && currentEvaluation(round)) return;
  const evaluator = ownEvaluator(round);
  const { judge, areLost } = storedRulings(round, evaluator);
  if (areLost) {
    throw new InputError(
      `${roundFile(round, "trail")}: is missing, and the stored verdicts rest on its rulings. ` +
        `Restore it, or do without: avaliar --rodada ${round.name} --juiz nenhum`,
    );
  }
  const chosen = await bankToScore(round, options);
  const onWarning = (message: string): void => options.onProgress?.(`warning: ${message}`);
  evaluateRound(round, { ...chosen, evaluator, judge, onWarning });
  chosen.keep();
}

/** Writes `agregados.json`: the counts under their published names, and the leaderboard. */
export function writeAggregates(
  round: RoundFolder,
  results: RoundResults,
  leaderboard: Leaderboard,
): void {
  assertUnsealed(round);
  const aggregates: Aggregates = {
    rodada: round.name,
    gerado_em: new Date().toISOString(),
    dataset_versao: results.keyVersion,
    itens_versao: results.bankVersion,
    por_modelo: countOutcomes(results.outcomes),
    placar: { ...leaderboard },
  };
  writeJson(roundFile(round, "aggregates"), aggregates);
}

/** Refuses, unless asked, to replace verdicts that this project never could give. */
export function assertReplaceable(round: RoundFolder, overwrite = false): void {
  const scoring = storedScoring(round);
  if (overwrite || !scoring || !isForeign(scoring)) return;
  throw new InputError(
    `${describeScoring(round, scoring)}. To replace them, and keep a copy, run: ` +
      `avaliar --rodada ${round.name} --sobrescrever`,
  );
}

/** Even under evaluator 2, bncc.dev's verdicts rest on rulings that were paid for. */
function keepTheirVerdicts(round: RoundFolder, { onWarning }: EvaluateOptions): void {
  const [path, copy] = [roundFile(round, "verdicts"), roundFile(round, "theirVerdicts")];
  if (!exists(path) || storedScoring(round)?.avaliador_autor !== "bncc.dev") return;
  if (exists(copy) && sha256OfFile(copy) !== sha256OfFile(path)) {
    throw new InputError(`${copy} holds other verdicts of bncc.dev's than ${path}. Move one away`);
  }
  writeAtomically(copy, readBytes(path));
  onWarning?.(`the verdicts that bncc.dev's harness wrote are kept in ${copy}`);
}

const FingerprintSchema = z.object({ ...answerIdentityShape, resposta_fnv: z.string().optional() });

/** The checksum of each answer as it was when it got its stored verdict. */
function fingerprintsIn(round: RoundFolder): Map<string, string | undefined> | undefined {
  if (!exists(roundFile(round, "verdicts"))) return undefined;
  const verdicts = readableVerdicts(round, FingerprintSchema);
  return new Map(verdicts.map((verdict) => [answerName(verdict), verdict.resposta_fnv] as const));
}

function unreadableRulings({ veredito, codigos_citados = [] }: Verdict): number {
  const grades = [veredito, ...codigos_citados.map(({ texto }) => texto)];
  return grades.filter((grade) => grade === "indeterminado").length;
}

/** A caller may have cut the bank down. A name that the round has settled already is kept. */
function nameToRecord(round: RoundFolder, bank: Bank): string {
  const isSettled = bank.editado_de !== undefined || exists(roundFile(round, "bank"));
  return (isSettled ? bank : renamedIfEdited(bank)).versao;
}
