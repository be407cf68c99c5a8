// One answer's verdict: an evaluator's grade, with what identifies it and a judge's rulings.
import type { AnswerKey } from "../curriculum/answer_key.ts";
import { createEvaluator2 } from "../published/evaluator.ts";
import { OUR_AUTHOR } from "../records/evaluator_name.ts";
import type { RawAnswer } from "../records/raw_answer.ts";
import {
  answerFingerprint,
  assertEvaluator,
  EVALUATOR_REVISION,
  type EvaluatorVersion,
  type Grade,
  OUR_EVALUATOR,
  type TrailLine,
  type Verdict,
} from "../records/verdict.ts";
import { createEvaluator, type EvaluatorOptions } from "../tasks/evaluator.ts";
import { applyRuling, indexTrail, judgeCasesOf } from "../score/rulings.ts";
import type { Item } from "../tasks/all.ts";

/** How answers are scored. */
export interface ScorerOptions extends EvaluatorOptions {
  /** Default: this project's. */
  evaluator?: EvaluatorVersion;
  /** A judge's rulings, to settle the cases that they cover. */
  trail?: Iterable<TrailLine>;
}

/** Gives one answer its verdict. `isSourceDown`: none of its model's tool calls got through. */
export type Scorer = (answer: RawAnswer, item: Item, isSourceDown?: boolean) => Verdict;

/** @param key The edition that the items' bank was drawn from. */
export function createScorer(key: AnswerKey, options: ScorerOptions = {}): Scorer {
  const { evaluator = OUR_EVALUATOR, trail } = options;
  assertEvaluator(evaluator);
  const isOurs = evaluator === OUR_EVALUATOR;
  const evaluate = (isOurs ? createEvaluator : createEvaluator2)(key, options);
  const findRuling = trail && indexTrail(trail);

  return (answer, item, isSourceDown) => {
    const verdict: Verdict = {
      item_id: item.id,
      modelo: answer.modelo,
      parafrase: answer.parafrase,
      modo: answer.modo,
      tarefa: item.tarefa,
      tipo: item.tipo,
      estrato: item.estrato,
      avaliador_versao: evaluator,
      ...(gradeIfInvalid(answer, isOurs, isSourceDown) ?? evaluate(answer.resposta, item)),
    };
    if (item.rotacao !== undefined) {
      verdict.redacao = (item.rotacao + answer.parafrase) % item.parafrases.length;
    }
    if (isOurs) {
      verdict.avaliador_revisao = EVALUATOR_REVISION;
      verdict.avaliador_autor = OUR_AUTHOR;
    }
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

/** An answer that was cut, or that rests on a tool's outage, says nothing of the model. */
function gradeIfInvalid(
  answer: RawAnswer,
  isOurs: boolean,
  isSourceDown = false,
): Grade | undefined {
  const isComplete = (answer.finish_reason ?? "fim") === "fim";
  if (isComplete && !answer.tools_erros && !(isOurs && isSourceDown)) return undefined;
  const regra = isComplete ? "falha_de_ferramenta" : "resposta_incompleta";
  return { veredito: "resposta_invalida", ...isOurs && { evidencia: { regra } } };
}
