// One respondent's files in a round: its answers, and what its open questions have cost so far.
import { rmSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import { InputError } from "../base/errors.ts";
import { listFolder } from "../base/files.ts";
import { compiled, parsedIfJson, readJsonLines, validate } from "../base/json.ts";
import type { BankQuestion, RunSlice } from "../items/select.ts";
import { addCosts, type Expense, ExpenseSchema } from "../providers/usage.ts";
import { type RawAnswer, RawAnswerSchema } from "../records/raw_answer.ts";
import { answerName, type Mode, MODES, questionName } from "../records/vocabulary.ts";
import {
  type AnswerLog,
  assertUnlocked,
  LockedError,
  mendLastLine,
  openAnswerLog,
} from "../rounds/answer_log.ts";
import { type PlacedAnswer, rawAnswerFile, type RoundFolder } from "../rounds/folder.ts";
import { sum } from "../stats/summary.ts";
import type { Bank } from "../tasks/all.ts";
import type { Configuration } from "./configuration.ts";
import { type Answer, endingOf } from "./model_run.ts";

const SLICE_MARK = /\.fatia-\d+-de-(\d+)(?=\.jsonl?$)/;

/** A line of `gastos-<modelo>-<modo>.jsonl`. A later one on the same question replaces it. */
export const ExpenseLineSchema = z.object({
  item_id: z.string(),
  parafrase: z.int(),
  ...ExpenseSchema.shape,
});
export type ExpenseLine = z.infer<typeof ExpenseLineSchema>;

/** The fields by which a record names its question. */
export function idsOf({ item, paraphrase }: BankQuestion): { item_id: string; parafrase: number } {
  return { item_id: item.id, parafrase: paraphrase };
}

/** A question's name, from the bank or from a record about it. */
export function nameOf(one: BankQuestion | ReturnType<typeof idsOf>): string {
  const { item_id, parafrase } = "item_id" in one ? one : idsOf(one);
  return questionName(item_id, parafrase);
}

/** The file that a run appends a model's answers to. */
export function answersFile(round: RoundFolder, id: string, mode: Mode, slice?: RunSlice): string {
  const mark = slice ? `.fatia-${slice.index}-de-${slice.count}` : "";
  return rawAnswerFile(round, id, mode).replace(/\.jsonl$/, `${mark}$&`);
}

/** The file of open expenses, or of batches, that goes with a file of answers. */
export function companionOf(answers: string, kind: "gastos" | "lote"): string {
  const name = basename(answers).replace(/^brutos/, kind);
  return join(dirname(answers), kind === "lote" ? name.replace(/\.jsonl$/, ".json") : name);
}

/**
 * The files of one kind, model and mode that may hold the same questions as `own`, the whole run's
 * first. Other slices of the same split are left out: they share no question.
 */
export function overlapping(own: string): string[] {
  const [whole, split] = [own.replace(SLICE_MARK, ""), SLICE_MARK.exec(own)?.[1]];
  return listFolder(dirname(own)).map((name) => join(dirname(own), name))
    .filter((path) => path.replace(SLICE_MARK, "") === whole)
    .filter((path) => path === own || SLICE_MARK.exec(path)?.[1] !== split)
    .sort((a, b) => a.length - b.length);
}

/** Every answer in some files, once each. Only a merge that was cut short leaves a copy. */
export function readAnswers(paths: readonly string[]): PlacedAnswer[] {
  const answers = new Map<string, PlacedAnswer>();
  for (const path of paths) {
    for (const { record: answer, line } of readJsonLines(RawAnswerSchema, path)) {
      const [name, place] = [answerName(answer), `${path}:${line}`];
      const earlier = answers.get(name);
      if (!earlier) answers.set(name, { answer, place });
      else if (earlier.place.startsWith(`${path}:`) || !isDeepStrictEqual(earlier.answer, answer)) {
        throw new InputError(
          `${place}: ${name} is already at ${earlier.place}. Keep one of the two`,
        );
      }
    }
  }
  return [...answers.values()];
}

/** The records in files that another program may have damaged, or be in the middle of writing. */
function intactRecords<T>(schema: z.ZodType<T>, paths: readonly string[]): T[] {
  return paths.flatMap((path) => Deno.readTextFileSync(path).split("\n"))
    .flatMap((line) => schema.safeParse(parsedIfJson(line.trim())).data ?? []);
}

/** A set of questions, and the folder that their answers go to. */
export interface Destination {
  round: RoundFolder;
  bank: Bank;
  questions: readonly BankQuestion[];
  slice?: RunSlice;
  ownerOnly?: boolean;
}

/** One respondent's answers at one destination: what is stored, what is open, and how to add more. */
export class AnswerSheet {
  /** The file that this run appends to. */
  readonly path: string;
  /** The answers to this run's questions, earlier ones included. */
  readonly answers: RawAnswer[] = [];
  readonly #wanted: ReadonlySet<string>;
  /** Every stored answer, to this run's questions or to others. */
  readonly stored = new Map<string, RawAnswer>();
  readonly #inOtherFiles: RawAnswer[] = [];
  readonly #sizesWhenRead = new Map<string, number>();
  readonly #expenses = new Map<string, ExpenseLine>();
  #log!: AnswerLog;
  #expenseLog?: AnswerLog;

  /** Reads and checks what is stored. Nothing may be written before {@linkcode lock}. */
  constructor(readonly configuration: Configuration, readonly destination: Destination) {
    const { target: { id }, condition: { mode } } = configuration;
    this.path = answersFile(destination.round, id, mode, destination.slice);
    this.#wanted = new Set(destination.questions.map(nameOf));
    for (const path of overlapping(this.path)) {
      assertUnlocked(path);
      this.#sizesWhenRead.set(path, Deno.statSync(path).size);
    }
    for (const { answer, place } of readAnswers([...this.#sizesWhenRead.keys()])) {
      if (answer.modelo !== id || answer.modo !== mode) {
        throw new InputError(`${place}: ${answerName(answer)} belongs in another file. Move it`);
      }
      configuration.assertSameAs(answer.configuracao, place);
      if (!place.startsWith(`${this.path}:`)) this.#inOtherFiles.push(answer);
      this.#note(answer);
    }
  }

  get costUsd(): number | null {
    return this.answers.map(({ custo_usd = null }) => custo_usd).reduce(addCosts, 0);
  }

  /** What the round has paid for this respondent's other questions and modes, answered or not. */
  spentElsewhereUsd(): number {
    const [{ target, condition }, { round, slice }] = [this.configuration, this.destination];
    const paid = new Map<string, number>();
    for (const mode of MODES) {
      // A slice cannot tell other slices' questions, which count against their part of the budget.
      if (mode === condition.mode && slice) continue;
      const answers = answersFile(round, target.id, mode);
      const paths = [companionOf(answers, "gastos"), answers].flatMap(overlapping);
      for (const record of intactRecords(ExpenseLineSchema, paths)) {
        if (mode === condition.mode && this.#wanted.has(nameOf(record))) continue;
        paid.set(mode + nameOf(record), (record.custo_usd ?? 0) + (record.incerto_usd ?? 0));
      }
    }
    return sum([...paid.values()]) / (slice?.count ?? 1);
  }

  /** How many answers were cut, refused or otherwise not complete, by `finish_reason`, or empty. */
  get unfinished(): Record<string, number> {
    const groups = Map.groupBy(this.answers, (answer) => {
      const [ending, raw] = [endingOf(answer), answer.finish_reason_bruto];
      return ending === "desconhecido" && raw ? `${ending} (${raw})` : ending;
    });
    groups.delete("fim");
    return Object.fromEntries([...groups].map(([reason, answers]) => [reason, answers.length]));
  }

  get openQuestions(): BankQuestion[] {
    return this.destination.questions.filter((question) => !this.has(question));
  }

  has(question: BankQuestion): boolean {
    return this.stored.has(nameOf(question));
  }

  /** Takes the files until the result is disposed of, unless another run could ask the same. */
  lock(): Disposable {
    using held = new DisposableStack();
    this.#log = held.use(openAnswerLog(this.path, this.destination));
    for (const path of overlapping(this.path)) {
      if (path !== this.path) assertUnlocked(path);
      // A run that ended since the files were read has made that reading stale.
      const size = path === this.path ? this.#log.initialSize : Deno.statSync(path).size;
      if (size !== (this.#sizesWhenRead.get(path) ?? 0)) throw new LockedError(path);
    }
    for (const path of overlapping(companionOf(this.path, "gastos"))) {
      mendLastLine(path);
      for (const { record } of readJsonLines(ExpenseLineSchema, path)) this.#noteExpense(record);
    }
    held.defer(() => {
      this.#expenseLog?.[Symbol.dispose]();
      // An answer includes what its earlier tries took.
      if (!this.#expenses.keys().every((name) => this.stored.has(name))) return;
      for (const path of overlapping(companionOf(this.path, "gastos"))) {
        rmSync(path, { force: true });
      }
    });
    return held.move();
  }

  /** Moves the slices' answers into the main file. If this is cut short, the next run finishes it. */
  foldSlices(): void {
    const slices = [...this.#sizesWhenRead.keys()].filter((path) => path !== this.path);
    if (this.destination.slice || slices.length === 0) return;
    for (const answer of this.#inOtherFiles) this.#log.append(answer);
    this.#log.flush();
    for (const path of slices) rmSync(path, { force: true });
  }

  /** What an open question has taken in earlier runs, if anything. */
  expenseOf(question: BankQuestion): Expense | undefined {
    return this.#expenses.get(nameOf(question));
  }

  /** Keeps what a question has taken so far, in case no answer comes. */
  recordExpense(line: ExpenseLine): void {
    const record = ExpenseLineSchema.parse(line);
    this.#expenseLog ??= openAnswerLog(companionOf(this.path, "gastos"), this.destination);
    this.#expenseLog.append(record);
    this.#noteExpense(record);
  }

  add(question: BankQuestion, { reply, expense, maxTokens, latencyMs, fields }: Answer): void {
    const { target, condition, settings } = this.configuration;
    const { bank } = this.destination;
    const record: RawAnswer = {
      item_id: question.item.id,
      modelo: target.id,
      parafrase: question.paraphrase,
      modo: condition.mode,
      mecanismo_grounding: condition.mechanism,
      prompt: question.prompt,
      timestamp: new Date().toISOString(),
      tools_chamadas: 0,
      dataset_versao: bank.dataset_versao,
      itens_versao: bank.versao,
      versao_modelo: reply.route,
      resposta: reply.text,
      custo_usd: expense.custo_usd,
      max_tokens: maxTokens < Infinity ? maxTokens : undefined,
      tokens: expense.tokens,
      finish_reason: reply.stop,
      finish_reason_bruto: reply.rawStop,
      parametros: reply.settings,
      chamadas: expense.chamadas,
      latencia_ms: latencyMs,
      ...fields,
      configuracao: settings,
    };
    // Targets and conditions may be the user's, and one bad record makes a whole file unreadable.
    validate(compiled(RawAnswerSchema), record, `The answer of ${target.id}`);
    this.#log.append(record);
    this.#note(record);
  }

  /** Waits until the disk has every answer. Returns how many another program had taken away. */
  save(): number {
    let lost: RawAnswer[] = [];
    if (this.#log.wasChanged()) {
      const names = new Set(intactRecords(RawAnswerSchema, overlapping(this.path)).map(answerName));
      lost = [...this.stored.values()].filter((answer) => !names.has(answerName(answer)));
    }
    for (const answer of lost) this.#log.append(answer);
    this.#log.flush();
    return lost.length;
  }

  /** Refuses a file that another program has left with a damaged or repeated line. */
  assertReadable(): void {
    if (this.#log.wasChanged()) readAnswers(overlapping(this.path));
  }

  #note(answer: RawAnswer): void {
    this.stored.set(nameOf(answer), answer);
    if (this.#wanted.has(nameOf(answer))) this.answers.push(answer);
  }

  #noteExpense(line: ExpenseLine): void {
    const earlier = this.#expenses.get(nameOf(line));
    if (line.chamadas >= (earlier?.chamadas ?? 0)) this.#expenses.set(nameOf(line), line);
  }
}
