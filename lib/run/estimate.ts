import { selectQuestions } from "../items/select.ts";
import { isBaseline, isModel, type Respondent } from "../providers/baselines.ts";
import { isProduct, type ModelDefinition } from "../providers/definition.ts";
import { readEnvironment } from "../providers/endpoint.ts";
import { entryTarget, systemPromptOf } from "../providers/entry_target.ts";
import { loadRegistry } from "../providers/registry.ts";
import type { Target } from "../providers/target.ts";
import { BATCH_PRICE_SHARE, priceOf } from "../providers/usage.ts";
import type { NotaTask } from "../records/vocabulary.ts";
import { assertUnlocked, mendLastLine } from "../rounds/answer_log.ts";
import { isSealed, listRawAnswerFiles } from "../rounds/folder.ts";
import { sum } from "../stats/summary.ts";
import { taskOf } from "../tasks/all.ts";
import { answersFile, nameOf, overlapping, readAnswers } from "./answer_sheet.ts";
import { assertBatchable } from "./batch.ts";
import { type Condition, NO_SOURCE } from "./condition.ts";
import published from "./published_tokens.json" with { type: "json" };
import { bankOf, type RoundOptions } from "./run_round.ts";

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

/**
 * Prices what `runRound` would still ask. It needs no key and calls no model. A condition of several
 * calls counts as its first.
 */
export async function estimateRound(
  options: Omit<RoundOptions<Respondent | Target>, "condition"> & {
    condition?: Pick<Condition, "mode" | "message">;
  },
): Promise<Estimate[]> {
  const { round, models, condition = NO_SOURCE } = options;
  if (options.batch) {
    const env = options.env ?? readEnvironment();
    const targets = models.flatMap((one) =>
      isBaseline(one) ? [] : isModel(one) ? entryTarget(one, env) : Promise.resolve(one)
    );
    assertBatchable(await Promise.all(targets), { condition });
  }
  if (!isSealed(round)) listRawAnswerFiles(round).forEach(mendLastLine);
  const { bank } = await bankOf(options);
  const questions = selectQuestions(bank, options).map((question) => {
    const { item, prompt } = question;
    const added = (condition.message?.(question).text ?? prompt).length - prompt.length;
    return { name: nameOf(question), task: taskOf(item).pricedAs, added };
  });

  return models.map((model): Estimate => {
    const files = overlapping(answersFile(round, model.id, condition.mode, options.slice));
    files.forEach(assertUnlocked);
    const done = new Set(readAnswers(files).map(({ answer }) => nameOf(answer)));
    const open = questions.filter(({ name }) => !done.has(name));
    const estimate = { model: model.id, questions: open.length };
    if (isBaseline(model)) {
      return { ...estimate, inputTokens: 0, outputTokens: 0, costUsd: 0, basis: "baseline" };
    }
    const own = isModel(model) && !isProduct(model) ? publishedMeans(model) : undefined;
    const tokens = (side: 0 | 1): number =>
      sum(open.map(({ task }) => own?.[task][side] ?? median(task, side)));
    const system = (isModel(model) ? systemPromptOf(model) : model.system) ?? "";
    const characters = sum(open.map(({ added }) => system.length + added));
    const entrada = Math.round(tokens(0) + characters / CHARACTERS_PER_TOKEN);
    const saida = Math.round(tokens(1));
    const price = priceOf({ entrada, saida }, isModel(model) ? model.precos : model.prices);
    const costUsd = price && price * (options.batch ? BATCH_PRICE_SHARE : 1);
    const basis = own ? "published" : "median";
    return { ...estimate, inputTokens: entrada, outputTokens: saida, costUsd, basis };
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
