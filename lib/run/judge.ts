import { exists } from "../base/files.ts";
import { type AnswerKey, keyOfBank } from "../curriculum/answer_key.ts";
import type { ModelDefinition } from "../providers/definition.ts";
import { readEnvironment } from "../providers/endpoint.ts";
import { entryTarget } from "../providers/entry_target.ts";
import { SetupError } from "../providers/errors.ts";
import type { EvaluatorVersion, TrailLine } from "../records/verdict.ts";
import { mendLastLine, openAnswerLog } from "../rounds/answer_log.ts";
import {
  assertUnsealed,
  requireRawAnswers,
  roundFile,
  type RoundFolder,
  streamRawAnswers,
} from "../rounds/folder.ts";
import { createScorer, gradeAnswers } from "../rounds/grading.ts";
import { readTrail, type Rulings } from "../rounds/verdicts.ts";
import { askModels, assertCallable, type CallOptions } from "./ask_models.ts";
import type { Failure } from "./events.ts";
import type { Job } from "./model_run.ts";
import {
  indexTrail,
  type JudgeCase,
  judgeCasesOf,
  readRuling,
  RUBRIC_VERSION,
  rubricPrompt,
  rulingsBy,
} from "../score/rulings.ts";
import type { Bank } from "../tasks/all.ts";

/** What {@linkcode judgeRound} takes. */
export interface JudgeOptions extends CallOptions {
  judge: ModelDefinition;
  key: AnswerKey;
  bank: Bank;
  evaluator?: EvaluatorVersion;
}

/** A judge's rulings on a round. */
export interface Judged {
  /** What `evaluateRound` takes as its `judge`. */
  judge: Rulings;
  /** Why some cases have no ruling yet. Calling again asks only those. */
  failure?: Failure;
}

/** Asks a model to rule on the open cases of a round, appending each ruling to `juiz.jsonl`. */
export async function judgeRound(round: RoundFolder, options: JudgeOptions): Promise<Judged> {
  const { judge, env = readEnvironment() } = options;
  if (judge.provedor === "comando") {
    throw new SetupError("unsupported", `${judge.id} is a command, which only executar may start`);
  }
  assertUnsealed(round);
  const cases = casesByPrompt(round, options);
  const path = roundFile(round, "trail");
  // A locked file is never mended, so this comes before the lock.
  if (exists(path) && mendLastLine(path)) options.onEvent?.({ type: "mended", path });
  using log = openAnswerLog(path);
  const trail = rulingsBy(readTrail(path), judge.id, RUBRIC_VERSION);
  // A reply that could not be read settles nothing, so its case is asked again.
  const findRuling = indexTrail(trail.filter(({ veredito }) => veredito !== "indeterminado"));

  /** Models often give the same text, and one call settles every copy of it. */
  const record = (judgeCases: readonly JudgeCase[], ruling: Partial<TrailLine>): void =>
    judgeCases.forEach(({ verdict, citation, text }, index) => {
      const line: TrailLine = {
        veredito: "indeterminado",
        ...ruling,
        item_id: verdict.item_id,
        modelo: verdict.modelo,
        parafrase: verdict.parafrase,
        modo: verdict.modo,
        codigo: citation?.codigo,
        rubrica_versao: RUBRIC_VERSION,
        trecho: text,
        juiz_modelo: judge.id,
        ...(index > 0 && REUSED),
      };
      log.append(line);
      trail.push(line);
    });

  const jobs = [...cases].flatMap(([text, copies]): Job[] => {
    const open = copies.filter((copy) => !findRuling(copy));
    const earlier = copies.map(findRuling).find(Boolean);
    if (earlier) record(open, { ...earlier, ...REUSED });
    return earlier ? [] : [{
      ask: async (callModel) => ({ reply: await callModel([{ role: "user", text }]) }),
      onAnswer: ({ reply, expense }) =>
        record(open, {
          veredito: reply.stop === "fim" ? readRuling(reply.text) : "indeterminado",
          resposta_bruta: reply.text,
          juiz_versao_modelo: reply.route,
          tokens: expense.tokens,
          custo_usd: expense.custo_usd,
          do_cache: false,
        }),
    }];
  });
  const rulings = { id: judge.id, rubric: RUBRIC_VERSION, trail };
  if (jobs.length === 0) return { judge: rulings };
  assertCallable([judge], { ...options, env });
  const [outcome] = await askModels([{ target: await entryTarget(judge, env), jobs }], options);
  return { judge: rulings, failure: outcome?.failure };
}

const REUSED = { custo_usd: 0, do_cache: true };

function casesByPrompt(round: RoundFolder, options: JudgeOptions): Map<string, JudgeCase[]> {
  const { bank, evaluator } = options;
  const key = keyOfBank(bank, options.key);
  const answers = streamRawAnswers(requireRawAnswers(round));
  const cases = gradeAnswers(answers, bank, createScorer(key, { evaluator }))
    .flatMap(({ item, answer, verdict }) =>
      judgeCasesOf(verdict, answer).map((one) => ({ ...one, item }))
    );
  return Map.groupBy(cases, ({ item, citation, text }) => {
    const code = citation?.codigo ?? (item.tarefa === "A" ? item.codigo : "");
    return rubricPrompt(key.get(code)?.statement ?? "", text);
  });
}
