import { isBaseline, isModel, type Respondent } from "../providers/baselines.ts";
import { isProduct, type ModelDefinition } from "../providers/definition.ts";
import { readEnvironment } from "../providers/endpoint.ts";
import { systemPromptOf } from "../providers/entry_target.ts";
import { loadRegistry } from "../providers/registry.ts";
import type { Target } from "../providers/target.ts";
import { BATCH_PRICE_SHARE, priceOf } from "../providers/usage.ts";
import { type Mode, type NotaTask, questionName } from "../records/vocabulary.ts";
import { mendLastLine } from "../rounds/answer_log.ts";
import { isSealed, listRawAnswerFiles } from "../rounds/folder.ts";
import { AnswerFiles } from "./answer_files.ts";
import { assertBatchable } from "./batch.ts";
import { type Condition, NO_SOURCE } from "./condition.ts";
import published from "./published_tokens.json" with { type: "json" };
import { selectQuestions } from "../items/select.ts";
import { taskOf } from "../tasks/all.ts";
import { bankOf, type RoundOptions, targetOf } from "./run_round.ts";

/** A rough figure for Portuguese prose. */
const CHARACTERS_PER_TOKEN = 3.5;

/** Mean `[input, output]` tokens of an answer, by task. */
type TaskMeans = Record<NotaTask, readonly number[]>;
const MEANS: ReadonlyMap<string, TaskMeans> = new Map(Object.entries(published.modelos));

/** What one model's open questions should cost. */
export interface Estimate {
  model: string;
  questions: number;
  inputTokens: number;
  outputTokens: number;
  /** `null` when the model has no price. */
  costUsd: number | null;
  /** Whose published token counts were used: this model's, or the median model's. */
  basis: "published" | "median" | "baseline";
}

/** What {@linkcode estimateRound} takes. A condition of several calls counts as its first. */
export type EstimateOptions<Model = Respondent> = Omit<RoundOptions<Model>, "condition"> & {
  condition?: { mode: Mode; message?: Condition["message"] };
};

/** Prices what {@linkcode runRound} would still ask. It needs no key and calls no model. */
export async function estimateRound(
  options: EstimateOptions<Respondent | Target>,
): Promise<Estimate[]> {
  const { round, condition = NO_SOURCE } = options;
  if (options.batch) {
    const env = options.env ?? readEnvironment();
    const models = options.models.filter((model) => !isBaseline(model));
    const targets = await Promise.all(models.map((model) => targetOf(model, { ...options, env })));
    assertBatchable(targets, { condition });
  }
  if (!isSealed(round)) listRawAnswerFiles(round).forEach(mendLastLine);
  const { bank } = await bankOf(options);
  const questions = selectQuestions(bank, options).map((question) => {
    const { item, prompt, paraphrase } = question;
    const added = (condition.message?.(question).text ?? prompt).length - prompt.length;
    const name = questionName(item.id, paraphrase);
    return { name, task: taskOf(item).pricedAs, addedTokens: added / CHARACTERS_PER_TOKEN };
  });

  return options.models.map((model): Estimate => {
    const { stored } = new AnswerFiles(round, model.id, condition.mode, options.slice);
    const done = new Set(
      stored.map(({ answer }) => questionName(answer.item_id, answer.parafrase)),
    );
    const open = questions.filter(({ name }) => !done.has(name));
    const estimate = { model: model.id, questions: open.length };
    if (isBaseline(model)) {
      return { ...estimate, inputTokens: 0, outputTokens: 0, costUsd: 0, basis: "baseline" };
    }
    const own = isModel(model) && !isProduct(model) ? publishedMeans(model) : undefined;
    const sum = (side: 0 | 1): number =>
      open.reduce((total, { task }) => total + (own?.[task][side] ?? median(task, side)), 0);
    const system = (isModel(model) ? systemPromptOf(model) : model.system) ?? "";
    const opening = sum(0) + open.length * system.length / CHARACTERS_PER_TOKEN;
    const entrada = Math.round(open.reduce((total, one) => total + one.addedTokens, opening));
    const saida = Math.round(sum(1));
    const price = priceOf({ entrada, saida }, isModel(model) ? model.precos : model.prices);
    return {
      ...estimate,
      inputTokens: entrada,
      outputTokens: saida,
      costUsd: price === null ? null : price * (options.batch ? BATCH_PRICE_SHARE : 1),
      basis: own ? "published" : "median",
    };
  });
}

/** The counts of the same model, by whichever route it was published. */
function publishedMeans({ modelo }: ModelDefinition): TaskMeans | undefined {
  const bare = (name: string): string =>
    name.replace(/^.*(\/|anthropic\.)/, "").replace(/(-\d{8})?(-v\d+:\d+)?$/, "");
  const same = loadRegistry().find((one) => MEANS.has(one.id) && bare(one.modelo) === bare(modelo));
  return same && MEANS.get(same.id);
}

function median(task: NotaTask, side: 0 | 1): number {
  const counts = [...MEANS.values()].map((means) => means[task][side] ?? 0).sort((a, b) => a - b);
  return counts[counts.length >> 1] ?? 0;
}
