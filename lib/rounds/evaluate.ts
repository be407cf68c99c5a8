import { InputError } from "../base/errors.ts";
import { exists, readBytes, writeAtomically } from "../base/files.ts";
import { sha256OfFile } from "../base/hash.ts";
import { counted } from "../base/text.ts";
import { type AnswerKey, keyOfBank } from "../curriculum/answer_key.ts";
import { bankIdentity, goesBy, underOwnName } from "../items/identity.ts";
import type { Bank, Item } from "../records/bank.ts";
import type { Evaluation } from "../records/manifest.ts";
import { type EvaluatorVersion, type TrailLine, type Verdict } from "../records/verdict.ts";
import { OUR_AUTHOR } from "../records/evaluator_name.ts";
import { pendingCases } from "../aggregate/measures.ts";
import {
  assertUnsealed,
  listRawAnswerFiles,
  readManifest,
  roundFile,
  type RoundFolder,
  updateManifest,
} from "./folder.ts";
import { hashRawAnswers } from "./seal.ts";
import { type PlacedAnswer, streamRawAnswers, UsageMeter } from "./raw_answers.ts";
import {
  describeForeignVerdicts,
  type VerdictSource,
  verdictSource,
  writeVerdicts,
} from "./verdicts.ts";
import { defaultEvaluatorFor } from "../score/evaluators.ts";
import { createScorer } from "../score/score_answers.ts";

/** What {@linkcode evaluateRound} takes. */
export interface EvaluateOptions {
  key: AnswerKey;
  bank: Bank;
  /** Default: `"3"`. */
  evaluator?: EvaluatorVersion;
  /** Rulings to apply, and what the manifest calls their judge: a model's id, or `trilha`. */
  judge?: { id: string; rubric?: string; trail: readonly TrailLine[] };
  /** Lets these verdicts replace those of bncc.dev's evaluator 3. A copy of theirs is kept. */
  overwrite?: boolean;
  onWarning?: (message: string) => void;
}

/** A round's raw-answer files. Refuses a round that has none. */
export function requireRawAnswers(round: RoundFolder): string[] {
  const files = listRawAnswerFiles(round);
  if (files.some((file) => Deno.statSync(file).size > 0)) return files;
  const cause = exists(round.folder) ? "holds no raw answers" : "no such round";
  throw new InputError(`${round.folder}: ${cause}. Answers come from executar or importar`);
}

/** Refuses, unless asked, to replace verdicts that this project could not give again. */
export function assertReplaceable(round: RoundFolder, overwrite = false): void {
  const source = overwrite ? undefined : readableSource(round);
  if (!source?.isForeign) return;
  throw new InputError(
    `${describeForeignVerdicts(round, source)}. agregar scores it in memory. ` +
      "To replace their verdicts, and keep a copy, add --sobrescrever",
  );
}

/** Who gave the stored verdicts, unless they are damaged: scoring again is how those are mended. */
export function readableSource(round: RoundFolder): VerdictSource | undefined {
  try {
    return verdictSource(round);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
  }
}

/** Even under evaluator 2, bncc.dev's verdicts rest on rulings that were paid for. */
function keepTheirVerdicts(round: RoundFolder, { onWarning }: EvaluateOptions): void {
  if ((readableSource(round)?.author ?? OUR_AUTHOR) === OUR_AUTHOR) return;
  const [path, copy] = [roundFile(round, "verdicts"), roundFile(round, "theirVerdicts")];
  if (exists(copy) && sha256OfFile(copy) !== sha256OfFile(path)) {
    throw new InputError(`${copy} holds other verdicts of bncc.dev's than ${path}. Move one away`);
  }
  writeAtomically(copy, readBytes(path));
  onWarning?.(`the verdicts that bncc.dev's harness wrote are kept in ${copy}`);
}

/** Scores a round's raw answers into `julgados.jsonl`, and records how in its manifest. */
export function evaluateRound(round: RoundFolder, options: EvaluateOptions): Evaluation {
  const { key, bank, evaluator = defaultEvaluatorFor(bank), judge } = options;
  assertUnsealed(round);
  const files = requireRawAnswers(round);
  assertReplaceable(round, options.overwrite);
  // A damaged manifest must stop the work before the verdicts are replaced.
  readManifest(round);
  // Hashed first: if a run appends meanwhile, the verdicts will be known to be stale.
  const hashes = hashRawAnswers(round);
  const score = createScorer({ key, bank, evaluator, trail: judge?.trail });
  const items = new Map(bank.itens.map((item) => [item.id, item]));
  const meter = new UsageMeter();
  const totals = { julgados: 0, pendentes: 0, indeterminados: 0 };
  const reworded: string[] = [];

  function* verdicts(): Generator<Verdict> {
    for (const placed of streamRawAnswers(files)) {
      const verdict = score(placed.answer, placed.place);
      if (isReworded(placed, items.get(verdict.item_id), bank)) reworded.push(placed.place);
      meter.add(placed.answer);
      totals.julgados++;
      totals.pendentes += pendingCases(verdict);
      totals.indeterminados += unreadableRulings(verdict);
      yield verdict;
    }
  }
  keepTheirVerdicts(round, options);
  writeVerdicts(round, inBankOrder(verdicts(), bank));

  if (reworded.length > 0) {
    const answers = counted(reworded.length, "answer");
    options.onWarning?.(`${answers} had a prompt that is not the bank's, first at ${reworded[0]}`);
  }
  const evaluation: Evaluation = {
    avaliado_em: new Date().toISOString(),
    avaliador_versao: evaluator,
    avaliador_autor: OUR_AUTHOR,
    rubrica_versao: judge?.rubric ?? null,
    juiz: judge ? { id: judge.id } : null,
    itens_versao: nameToRecord(round, bank),
    dataset_versao: keyOfBank(bank, key).version,
    banco: bankIdentity(bank, key),
    ...totals,
    brutos_sha256: hashes,
    uso: meter.totals(),
  };
  updateManifest(round, (manifest) => void manifest.avaliacoes.push(evaluation));
  return evaluation;
}

function unreadableRulings({ veredito, codigos_citados = [] }: Verdict): number {
  const grades = [veredito, ...codigos_citados.map(({ texto }) => texto)];
  return grades.filter((grade) => grade === "indeterminado").length;
}

/** A caller may have cut the bank down. A name that the round has settled already is kept. */
function nameToRecord(round: RoundFolder, bank: Bank): string {
  const isSettled = bank.editado_de !== undefined || exists(roundFile(round, "bank"));
  return (isSettled ? bank : underOwnName(bank)).versao;
}

/** Banks share their item ids, so only the prompt shows that an answer belongs to another bank. */
function isReworded({ answer, place }: PlacedAnswer, item: Item | undefined, bank: Bank): boolean {
  if (!answer.prompt || answer.prompt === item?.parafrases[answer.parafrase]) return false;
  const version = answer.itens_versao;
  if (version === undefined || goesBy(bank, version)) return true;
  throw new InputError(
    `${place}: answers a question of bank ${version}, not of ${bank.versao}. Check --itens`,
  );
}

/** Answers are stored as they arrive; sorting each model's makes the verdicts repeatable. */
function* inBankOrder(verdicts: Iterable<Verdict>, bank: Bank): Generator<Verdict> {
  const positions = new Map(bank.itens.map(({ id }, position) => [id, position]));
  const inOrder = (a: Verdict, b: Verdict): number =>
    positions.get(a.item_id)! - positions.get(b.item_id)! || a.parafrase - b.parafrase;
  let batch: Verdict[] = [];
  for (const verdict of verdicts) {
    if (batch[0] && (batch[0].modelo !== verdict.modelo || batch[0].modo !== verdict.modo)) {
      yield* batch.sort(inOrder);
      batch = [];
    }
    batch.push(verdict);
  }
  yield* batch.sort(inOrder);
}
