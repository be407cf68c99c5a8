import { z } from "zod";
import { InputError } from "../base/errors.ts";
import { validate } from "../base/json.ts";
import type { BankQuestion, RunSlice } from "../items/select.ts";
import type { JsonObject, Target } from "../providers/target.ts";
import { addCosts } from "../providers/usage.ts";
import { type RawAnswer, RawAnswerSchema } from "../records/raw_answer.ts";
import { answerName, questionName } from "../records/vocabulary.ts";
import type { AnswerLog } from "../rounds/answer_log.ts";
import type { RoundFolder } from "../rounds/folder.ts";
import { AnswerFiles } from "./answer_files.ts";
import type { Condition } from "./condition.ts";
import { assertSameConfiguration } from "./configuration.ts";
import type { Answer, Expense } from "./model_run.ts";
import { OpenExpenses } from "./open_expenses.ts";
import type { Bank } from "../tasks/all.ts";

let compiledSchema: z.ZodType<RawAnswer> | undefined;

/** A set of questions, and the folder that their answers go to. */
export interface Destination {
  round: RoundFolder;
  bank: Bank;
  questions: readonly BankQuestion[];
  slice?: RunSlice;
  ownerOnly: boolean;
}

/** One target's answers at one destination: what is stored, what is open, and how to add more. */
export class AnswerSheet {
  readonly files: AnswerFiles;
  /** The answers to the questions of this run, by {@linkcode questionName}. */
  readonly #answers = new Map<string, RawAnswer>();
  readonly #wanted: ReadonlySet<string>;
  /** Every stored answer, to this run's questions or to others. */
  readonly #everAnswered = new Map<string, RawAnswer>();
  #log?: AnswerLog;
  #expenses?: OpenExpenses;

  /** Reads and checks what is stored. It writes nothing. */
  constructor(
    readonly target: Target,
    readonly destination: Destination,
    readonly condition: Pick<Condition, "mode" | "mechanism">,
    readonly configuration: JsonObject,
  ) {
    const { round, questions, slice } = destination;
    this.files = new AnswerFiles(round, target.id, condition.mode, slice);
    this.#wanted = new Set(questions.map((one) => questionName(one.item.id, one.paraphrase)));
    for (const { answer, place } of this.files.stored) {
      if (answer.modelo !== target.id || answer.modo !== condition.mode) {
        throw new InputError(`${place}: ${answerName(answer)} belongs in another file. Move it`);
      }
      assertSameConfiguration(answer.configuracao, this, place);
      this.#note(answer);
    }
  }

  /** The answers to this run's questions, earlier ones included. */
  get answers(): RawAnswer[] {
    return [...this.#answers.values()];
  }

  get costUsd(): number | null {
    return this.answers.map(({ custo_usd = null }) => custo_usd).reduce(addCosts, 0);
  }

  /** How many answers were cut, refused or otherwise not complete, by `finish_reason`, or empty. */
  get unfinished(): Record<string, number> {
    const groups = Map.groupBy(
      this.answers,
      ({ finish_reason, finish_reason_bruto: raw, resposta, tools_erros }) => {
        if (tools_erros) return "falha_de_ferramenta";
        const stop = finish_reason ?? "fim";
        if (stop === "fim" && resposta.trim() === "") return "empty";
        return stop === "desconhecido" && raw ? `${stop} (${raw})` : stop;
      },
    );
    groups.delete("fim");
    return Object.fromEntries([...groups].map(([reason, answers]) => [reason, answers.length]));
  }

  get openQuestions(): BankQuestion[] {
    return this.destination.questions.filter((question) => !this.has(question));
  }

  has({ item, paraphrase }: BankQuestion): boolean {
    return this.#everAnswered.has(questionName(item.id, paraphrase));
  }

  /** Takes the file for this run, until the result is disposed of. */
  lock(): Disposable {
    using held = new DisposableStack();
    this.#log = held.use(this.files.lock(this.destination));
    const isAnswered = (name: string): boolean => this.#everAnswered.has(name);
    this.#expenses = held.use(
      new OpenExpenses(this.files.path, { ...this.destination, isAnswered }),
    );
    return held.move();
  }

  /** What an open question has taken in earlier runs, if anything. */
  expenseOf({ item, paraphrase }: BankQuestion): Expense | undefined {
    return this.#expenses?.of(questionName(item.id, paraphrase));
  }

  /** Keeps what a question has taken so far, in case no answer comes. */
  recordExpense(itemId: string, paraphrase: number, { calls, usage, uncertainUsd }: Expense): void {
    this.#expenses?.record({
      item_id: itemId,
      parafrase: paraphrase,
      chamadas: calls,
      tokens: usage.tokens,
      custo_usd: usage.costUsd,
      incerto_usd: uncertainUsd,
    });
  }

  /** Puts back the answers that the file lost, if another program changed it. Returns how many. */
  restore(): number {
    if (!this.#lockedLog.wasChanged()) return 0;
    const onDisk = this.files.namesOnDisk();
    const lost = [...this.#everAnswered.values()].filter((one) => !onDisk.has(answerName(one)));
    for (const answer of lost) this.#lockedLog.append(answer);
    return lost.length;
  }

  /** Refuses a file that another program has left damaged. */
  assertReadable(): void {
    if (this.#lockedLog.wasChanged()) this.files.assertReadable();
  }

  foldSlices(): void {
    this.files.foldSlices(this.#lockedLog);
  }

  /** Waits until the disk has every answer. */
  flush(): void {
    this.#lockedLog.flush();
  }

  add(question: BankQuestion, answer: Answer): void {
    const { reply, usage, maxTokens } = answer;
    const { bank } = this.destination;
    const record: RawAnswer = {
      item_id: question.item.id,
      modelo: this.target.id,
      parafrase: question.paraphrase,
      modo: this.condition.mode,
      mecanismo_grounding: this.condition.mechanism,
      prompt: question.prompt,
      timestamp: new Date().toISOString(),
      tools_chamadas: 0,
      dataset_versao: bank.dataset_versao,
      itens_versao: bank.versao,
      versao_modelo: reply.route,
      resposta: reply.text,
      custo_usd: usage.costUsd,
      max_tokens: maxTokens < Infinity ? maxTokens : undefined,
      tokens: usage.tokens,
      finish_reason: reply.stop,
      finish_reason_bruto: reply.rawStop,
      parametros: reply.settings,
      chamadas: answer.calls,
      latencia_ms: answer.latencyMs,
      ...answer.fields,
      configuracao: this.configuration,
    };
    // Targets and conditions may be the user's, and one bad record makes a whole file unreadable.
    validate(
      compiledSchema ??= z.compile(RawAnswerSchema),
      record,
      `The answer of ${this.target.id}`,
    );
    this.#lockedLog.append(record);
    this.#note(record);
  }

  get #lockedLog(): AnswerLog {
    if (!this.#log) throw new Error("An answer sheet must be locked before it is written to");
    return this.#log;
  }

  #note(answer: RawAnswer): void {
    const name = questionName(answer.item_id, answer.parafrase);
    this.#everAnswered.set(name, answer);
    if (this.#wanted.has(name)) this.#answers.set(name, answer);
  }
}
