import { InputError } from "../base/errors.ts";
import { type AnswerKey, keyOfBank } from "../curriculum/answer_key.ts";
import type { Bank, Item } from "../records/bank.ts";
import { OUR_AUTHOR } from "../records/evaluator_name.ts";
import type { RawAnswer } from "../records/raw_answer.ts";
import {
  answerFingerprint,
  type Citation,
  EVALUATOR_VERSIONS,
  type EvaluatorVersion,
  type Evidence,
  type Grade,
  type TrailLine,
  type Verdict,
} from "../records/verdict.ts";
import { answerName } from "../records/vocabulary.ts";
import type { Evaluator, EvaluatorOptions } from "./evaluator.ts";
import { defaultEvaluatorFor, EVALUATORS } from "./evaluators.ts";
import { applyRuling, indexTrail, judgeCasesOf } from "./rulings.ts";

/** What answers are scored against, and how. */
export interface ScoreOptions extends EvaluatorOptions {
  key: AnswerKey;
  bank: Bank;
  /** Default: `"3"`, or `"4"` for a bank with tasks outside the Nota. */
  evaluator?: EvaluatorVersion;
  /** A judge's rulings, to settle the cases that they cover. */
  trail?: Iterable<TrailLine>;
}

/** Gives one answer its verdict. `place` is what an error calls the answer. */
export type Scorer = (answer: RawAnswer, place?: string) => Verdict;

/** Makes a scorer, for answers that arrive one at a time. */
export function createScorer(options: ScoreOptions): Scorer {
  const { key, bank, evaluator = defaultEvaluatorFor(bank), trail } = options;
  if (!EVALUATOR_VERSIONS.includes(evaluator)) {
    const known = EVALUATOR_VERSIONS.map((version) => `"${version}"`).join(", ");
    throw new InputError(`Unknown evaluator ${JSON.stringify(evaluator)}. Choose: ${known}`);
  }
  const evaluate = EVALUATORS[evaluator].create(keyOfBank(bank, key), options);
  const items = new Map(bank.itens.map((item) => [item.id, item]));
  const findRuling = trail && indexTrail(trail);

  return (answer, place) => {
    const item = items.get(answer.item_id);
    if (!item || answer.parafrase >= item.parafrases.length) {
      throw new InputError(
        `${place ?? answerName(answer)}: bank ${bank.versao} has no item ${answer.item_id} with ` +
          `paraphrase ${answer.parafrase}. Pass the round's bank with --itens`,
      );
    }
    const verdict: Verdict = {
      item_id: item.id,
      modelo: answer.modelo,
      parafrase: answer.parafrase,
      modo: answer.modo,
      tarefa: item.tarefa,
      tipo: item.tipo,
      estrato: item.estrato,
      avaliador_versao: evaluator,
      ...(gradeIfInvalid(answer, evaluator) ?? evaluate(answer.resposta, item)),
    };
    if (item.rotacao !== undefined) {
      verdict.redacao = (item.rotacao + answer.parafrase) % item.parafrases.length;
    }
    if (EVALUATORS[evaluator].marksItsAuthor) verdict.avaliador_autor = OUR_AUTHOR;
    const category = item.verificacao_antivexame?.categoria;
    if (category) verdict.antivexame_categoria = category;
    verdict.resposta_fnv = answerFingerprint(answer);
    for (const judgeCase of findRuling ? judgeCasesOf(verdict, answer) : []) {
      const ruling = findRuling?.(judgeCase);
      if (ruling) applyRuling(judgeCase, ruling);
    }
    return verdict;
  };
}

/**
 * Scores raw answers against a bank.
 *
 * @example
 * ```ts
 * import { expect } from "vitest";
 * import { type Bank, createAnswerKey, scoreAnswers } from "bncc-benchmark";
 *
 * const key = createAnswerKey("exemplo", [{ codigo: "EF01MA01", texto: "Contar tampinhas." }]);
 * const bank: Bank = {
 *   versao: "exemplo",
 *   dataset_versao: key.version,
 *   itens: [{
 *     id: "b-1",
 *     tarefa: "B",
 *     tipo: "falso-extensao",
 *     codigo: "EF01MA02",
 *     gabarito: { tipo: "existencia", existe: false },
 *     estrato: { etapa: "EF", modulo: "bncc-2018" },
 *     parafrases: ["EF01MA02 existe?"],
 *   }],
 * };
 * const [verdict] = scoreAnswers(
 *   [{ item_id: "b-1", modelo: "meu-modelo", modo: "seco", parafrase: 0, resposta: "Sim." }],
 *   { key, bank },
 * );
 * expect(verdict?.veredito).toBe("incorreto");
 * ```
 */
export function scoreAnswers(answers: Iterable<RawAnswer>, options: ScoreOptions): Verdict[] {
  const score = createScorer(options);
  return Array.from(answers, (answer) => score(answer));
}

/**
 * Makes a function that gives a stored verdict the offsets of its evidence, by reading its answer
 * again. It returns a copy, with `inicio` and `fim` beside each `trecho` that is read the same.
 */
export function createEvidenceLocator(
  key: AnswerKey,
): (verdict: Verdict, answer: string, item: Item) => Verdict {
  const evaluators: Partial<Record<EvaluatorVersion, Evaluator>> = {};
  return (stored, answer, item) => {
    const verdict = structuredClone(stored);
    const version = verdict.avaliador_versao;
    const evaluate = evaluators[version] ??= EVALUATORS[version].create(key, { offsets: true });
    const fresh = evaluate(answer, item);
    const citations = new Map(fresh.codigos_citados?.map((cited) => [cited.codigo, cited]));
    copyOffsets(fresh.evidencia, verdict.evidencia);
    for (const citation of verdict.codigos_citados ?? []) {
      copyOffsets(citations.get(citation.codigo), citation);
      copyOffsets(citations.get(citation.codigo)?.evidencia, citation.evidencia);
    }
    return verdict;
  };
}

function copyOffsets(from?: Evidence | Citation, to?: Evidence | Citation): void {
  if (!from?.trecho || from.trecho !== to?.trecho) return;
  to.inicio = from.inicio;
  to.fim = from.fim;
}

/** An answer that was cut, or that rests on a tool's outage, says nothing of the model. */
function gradeIfInvalid(answer: RawAnswer, evaluator: EvaluatorVersion): Grade | undefined {
  const isComplete = (answer.finish_reason ?? "fim") === "fim";
  if (isComplete && !answer.tools_erros) return undefined;
  if (!EVALUATORS[evaluator].keepsEvidence) return { veredito: "resposta_invalida" };
  const regra = isComplete ? "falha_de_ferramenta" : "resposta_incompleta";
  return { veredito: "resposta_invalida", evidencia: { regra } };
}
