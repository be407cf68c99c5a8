import { basename, dirname, join } from "node:path";
import { z } from "zod";
import { exists, listFolder } from "../base/files.ts";
import { readJsonLines } from "../base/json.ts";
import { TokensSchema } from "../records/raw_answer.ts";
import { questionName } from "../records/vocabulary.ts";
import { type AnswerLog, mendLastLine, openAnswerLog } from "../rounds/answer_log.ts";
import { slicesOf, unsliced } from "./answer_files.ts";
import type { Expense } from "./model_run.ts";

/** All that one question has taken so far. A later line on the same question replaces it. */
export const ExpenseLineSchema = z.object({
  item_id: z.string(),
  parafrase: z.int(),
  chamadas: z.int(),
  tokens: TokensSchema.nullable(),
  custo_usd: z.number().nullable(),
  incerto_usd: z.number().optional(),
});
type ExpenseLine = z.infer<typeof ExpenseLineSchema>;

/**
 * `gastos-<modelo>-<modo>.jsonl`: what was billed for questions that have no answer yet. A later
 * run counts it against the budget, and adds it to the answer when one comes.
 */
export class OpenExpenses implements Disposable {
  readonly #path: string;
  readonly #lines = new Map<string, ExpenseLine>();
  /** The questions listed in each file. Slices have a file each. */
  readonly #questionsIn = new Map<string, Set<string>>();
  #log?: AnswerLog;

  constructor(
    answersPath: string,
    readonly options: { ownerOnly: boolean; isAnswered(question: string): boolean },
  ) {
    const folder = dirname(answersPath);
    this.#path = join(folder, basename(answersPath).replace(/^brutos-/, "gastos-"));
    for (const path of listFolder(folder).map((name) => join(folder, name))) {
      if (unsliced(path) !== unsliced(this.#path)) continue;
      // Another slice's run may be writing its file.
      if (path !== this.#path && slicesOf(path) && slicesOf(this.#path)) continue;
      mendLastLine(path);
      for (const { record } of readJsonLines(ExpenseLineSchema, path)) this.#note(record, path);
    }
  }

  /** What a question has taken in earlier tries, if anything. */
  of(question: string): Expense | undefined {
    const line = this.#lines.get(question);
    return line && {
      calls: line.chamadas,
      usage: { tokens: line.tokens, costUsd: line.custo_usd },
      uncertainUsd: line.incerto_usd,
    };
  }

  record(line: ExpenseLine): void {
    this.#log ??= openAnswerLog(this.#path, this.options);
    this.#log.append(line);
    this.#note(line, this.#path);
  }

  /** Removes the files whose questions all have an answer by now. */
  [Symbol.dispose](): void {
    this.#log?.[Symbol.dispose]();
    for (const [path, questions] of this.#questionsIn) {
      if (questions.values().every(this.options.isAnswered) && exists(path)) Deno.removeSync(path);
    }
  }

  #note(line: ExpenseLine, path: string): void {
    const name = questionName(line.item_id, line.parafrase);
    if (line.chamadas >= (this.#lines.get(name)?.chamadas ?? 0)) this.#lines.set(name, line);
    this.#questionsIn.set(path, (this.#questionsIn.get(path) ?? new Set<string>()).add(name));
  }
}
