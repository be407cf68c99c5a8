// Grades a round's answers, in the same way for scoring, for verifying and for figures.
import { deflateRawSync, inflateRawSync } from "node:zlib";
import type { RoundResults } from "../aggregate/results.ts";
import type { GradedAnswer } from "../aggregate/rows.ts";
import { InputError } from "../base/errors.ts";
import { compiled } from "../base/json.ts";
import type { AnswerKey } from "../curriculum/answer_key.ts";
import { bankIdentity, isNameOfBank } from "../items/identity.ts";
import { createEvaluator2 } from "../published/evaluator.ts";
import {
  createOutcomeKeeper,
  type Outcome,
  OutcomeSchema,
  type Usage,
} from "../records/outcome.ts";
import { hadNoWorkingSource, type RawAnswer } from "../records/raw_answer.ts";
import {
  answerFingerprint,
  assertEvaluator,
  EVALUATOR_REVISION,
  type EvaluatorVersion,
  type Grade,
  OUR_AUTHOR,
  OUR_EVALUATOR,
  revisionOf,
  type TrailLine,
  type Verdict,
} from "../records/verdict.ts";
import { entrantName } from "../records/vocabulary.ts";
import { applyRuling, indexTrail, judgeCasesOf } from "../score/rulings.ts";
import type { Bank, Item } from "../tasks/all.ts";
import { createEvaluator, type EvaluatorOptions } from "../tasks/evaluator.ts";
import type { PlacedAnswer } from "./folder.ts";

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

/** A bank, and the edition of the key that it was drawn from. */
export interface Questions {
  bank: Bank;
  key: AnswerKey;
}

/** A graded answer with its `file:line`. */
export type PlacedGrade = GradedAnswer & PlacedAnswer;
type Ungraded = Omit<PlacedGrade, "verdict">;

/**
 * Each answer with its item and its verdict.
 *
 * @throws {InputError} At an answer that is not to this bank.
 */
export function gradeAnswers(
  answers: Iterable<PlacedAnswer>,
  bank: Bank,
  score: Scorer,
): IteratorObject<PlacedGrade> {
  return modelByModel(answers, bank).flatMap((own) => withVerdicts(own, verdictsOf(own, score)));
}

/**
 * As {@linkcode gradeAnswers}, on every pass, for answers too many to hold. They are read each time
 * and graded only once: the verdicts are kept, compressed to about a tenth.
 */
export function gradeWithoutHolding(
  read: () => Iterable<PlacedAnswer>,
  bank: Bank,
  score: Scorer,
): Iterable<PlacedGrade> {
  const kept = new Map<string, Uint8Array>();
  function graded(own: Ungraded[]): PlacedGrade[] {
    // A run may add answers between two passes.
    const name = `${own.length} with ${own[0]!.place}`;
    const packed = kept.get(name);
    if (packed) return withVerdicts(own, JSON.parse(inflateRawSync(packed).toString()));
    const verdicts = verdictsOf(own, score);
    kept.set(name, deflateRawSync(JSON.stringify(verdicts), { level: 1 }));
    return withVerdicts(own, verdicts);
  }
  return { [Symbol.iterator]: () => modelByModel(read(), bank).flatMap(graded) };
}

function verdictsOf(own: readonly Ungraded[], score: Scorer): Verdict[] {
  const isSourceDown = hadNoWorkingSource(own.map(({ answer }) => answer));
  return own.map(({ answer, item }) => score(answer, item, isSourceDown));
}

function withVerdicts(own: readonly Ungraded[], verdicts: readonly Verdict[]): PlacedGrade[] {
  return own.map((one, at) => ({ ...one, verdict: verdicts[at]! }));
}

/** Answers are stored as they arrive. Putting each model's in the bank's order makes all repeatable. */
function* modelByModel(answers: Iterable<PlacedAnswer>, bank: Bank): Generator<Ungraded[]> {
  const positions = new Map(bank.itens.map(({ id }, position) => [id, position]));
  const inOrder = ({ answer: a }: Ungraded, { answer: b }: Ungraded): number =>
    positions.get(a.item_id)! - positions.get(b.item_id)! || a.parafrase - b.parafrase;
  let own: Ungraded[] = [];
  for (const { answer, place } of answers) {
    const item = bank.itens[positions.get(answer.item_id) ?? -1];
    if (!item || answer.parafrase >= item.parafrases.length) {
      throw new InputError(
        `${place}: bank ${bank.versao} has no item ${answer.item_id} with paraphrase ` +
          `${answer.parafrase}. Pass the round's bank with --itens`,
      );
    }
    // Banks share their item ids, so only the prompt shows that an answer belongs to another.
    const named = answer.itens_versao;
    if (named !== undefined && isReworded({ answer, item }) && !isNameOfBank(named, bank)) {
      throw new InputError(
        `${place}: answers a question of bank ${named}, not of ${bank.versao}. Check --itens`,
      );
    }
    const first = own[0]?.answer ?? answer;
    if (first.modelo !== answer.modelo || first.modo !== answer.modo) {
      yield own.sort(inOrder);
      own = [];
    }
    own.push({ item, answer, place });
  }
  if (own.length > 0) yield own.sort(inOrder);
}

/** Whether an answer records a prompt other than its item's. */
export function isReworded({ answer, item }: Omit<GradedAnswer, "verdict">): boolean {
  return Boolean(answer.prompt) && answer.prompt !== item.parafrases[answer.parafrase];
}

/** Reduces graded answers to results, keeping no text. */
export function resultsOf(
  round: string,
  graded: Iterable<GradedAnswer>,
  { bank, key }: Questions,
  evaluator: EvaluatorVersion,
): RoundResults {
  const [keep, meter] = [createOutcomeKeeper(), new UsageMeter()];
  const schema = compiled(OutcomeSchema);
  const outcomes: Outcome[] = [];
  for (const { answer, verdict } of graded) {
    outcomes.push(keep(schema.parse(verdict)));
    meter.add(answer);
  }
  return {
    round,
    bankVersion: bank.versao,
    keyVersion: key.version,
    bankIdentity: bankIdentity(bank, key),
    evaluator,
    revision: revisionOf(evaluator),
    outcomes,
    usage: meter.totals(),
  };
}

/** Adds up cost and routes per model and mode, as answers stream by. */
export class UsageMeter {
  readonly #byModel = new Map<string, Usage>();

  add(answer: RawAnswer): void {
    const name = entrantName(answer);
    const usage = this.#byModel.get(name) ?? {
      id: answer.modelo,
      modo: answer.modo,
      custo_usd: 0,
      // Route names come from servers, and one may be called `constructor`.
      rotas: Object.create(null) as Record<string, number>,
      max_tokens: null,
      medido_em: null,
    };
    this.#byModel.set(name, usage);
    const { custo_usd: cost, versao_modelo: route, max_tokens: limit, timestamp } = answer;
    usage.custo_usd = usage.custo_usd === null || typeof cost !== "number"
      ? null
      : usage.custo_usd + cost;
    if (route) usage.rotas[route] = (usage.rotas[route] ?? 0) + 1;
    if (limit) usage.max_tokens = Math.min(usage.max_tokens ?? limit, limit);
    const day = timestamp?.slice(0, 10);
    if (day && day > (usage.medido_em ?? "")) usage.medido_em = day;
  }

  /** Costs are rounded to a millionth of a dollar, so the order of the answers does not matter. */
  totals(): Usage[] {
    return Array.from(this.#byModel.values(), (usage) => ({
      ...usage,
      custo_usd: usage.custo_usd === null ? null : Math.round(usage.custo_usd * 1e6) / 1e6,
      rotas: { ...usage.rotas },
    }));
  }
}
