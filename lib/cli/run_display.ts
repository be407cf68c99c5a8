// What the terminal shows of a run: its estimate before, its progress during, and how it ended.
import process from "node:process";
import { counted, printable } from "../base/text.ts";
import { addCosts } from "../providers/usage.ts";
import type { Mode } from "../records/vocabulary.ts";
import type { CallOptions } from "../run/ask_models.ts";
import type { Estimate } from "../run/estimate.ts";
import type { FailureKind, ModelOutcome, ModelProgress, RunEvent } from "../run/events.ts";
import { formatTable } from "../tables/terminal.ts";
import { interruption } from "./interruption.ts";
import { print, progress } from "./output.ts";

const REDRAW_MS = 250;
/** Off a terminal, progress is a log: a line per model, this often. */
const LOG_MS = 10_000;
/** Retries of one kind for one model are mentioned at most this often. */
const RETRY_NOTICE_MS = 60_000;

const EXPLANATIONS = new Map([
  ["RECITATION", " (Google withheld the text as a quotation)"],
  ["so_raciocinio", " (all the text came as reasoning: check the server's reasoning parser)"],
  ["falha_de_ferramenta", " (a tool gave nothing but errors: check the source)"],
]);

/** What to do about a failure, beyond running again. */
const REMEDIES: Partial<Record<FailureKind, string>> = {
  bad_key: "Check the key and its account",
  no_credit: "Add credit, or wait for the quota to renew",
  no_model: "Check the model's name and address, and that the key may use it",
  rejected: "Check the model's entry in the registry",
  throttled: "Wait, or lower --concorrencia",
  invalid_replies: "Check the account, the server and the token limit before you go on",
  budget: "Raise --orcamento, which counts what earlier runs spent",
};

const GONE =
  "It answered before: ask its provider whether it was retired, or closed to this key. " +
  "Another model or address needs a new id, or a new round";

interface Screen {
  write(text: string): void;
  /** Absent off a terminal. */
  size?(): { columns: number; rows: number };
  now(): number;
}

/** Shows a run: each model's count, cost and time left, and whatever goes wrong. */
export class RunDisplay {
  readonly #models = new Map<string, ModelProgress & { since: number; atStart: number }>();
  readonly #stopped = new Set<string>();
  readonly #noticedAt = new Map<string, number>();
  #shownAt: number;
  #linesOnScreen = 0;

  constructor(readonly screen: Screen) {
    this.#shownAt = screen.now();
  }

  handle(event: RunEvent): void {
    const now = this.screen.now();
    if (event.type === "progress") {
      const isNew = !this.#models.has(event.model);
      const start = this.#models.get(event.model) ?? { since: now, atStart: event.answered };
      this.#models.set(event.model, { ...start, ...event });
      if (isNew && !this.screen.size) this.#print(this.#rows().slice(-1));
      else if (isNew) this.#show();
      else this.tick();
    } else if (event.type === "mended") {
      this.#say(`${event.path}: cut off half a line that a crash left; it will be asked again`);
    } else if (event.type === "unfinished") {
      const counts = Object.entries(event.counts)
        .map(([reason, count]) => `${count} ${reason}${EXPLANATIONS.get(reason) ?? ""}`);
      this.#say(`${event.model}: answers that will be scored as invalid: ${counts.join(", ")}`);
    } else if (event.type === "retry") {
      const topic = `${event.model} ${event.kind}`;
      if (now - (this.#noticedAt.get(topic) ?? -Infinity) < RETRY_NOTICE_MS) return;
      this.#noticedAt.set(topic, now);
      this.#say(`${event.model}: trying again in ${duration(event.waitMs)}: ${event.message}`);
    } else if (event.type === "failure") {
      this.#say(`${event.model}: a question stays open: ${event.message}`);
    } else {
      this.#stopped.add(event.model);
      if (event.kind !== "interrupted") this.#say(`${event.model}: stopped: ${event.message}`);
    }
  }

  /** Shows the progress if it is due. */
  tick(): void {
    if (this.screen.now() - this.#shownAt >= (this.screen.size ? REDRAW_MS : LOG_MS)) this.#show();
  }

  /** Takes the live table off a terminal. */
  clear(): void {
    if (this.#linesOnScreen > 0) this.screen.write(`\x1b[${this.#linesOnScreen}F\x1b[J`);
    this.#linesOnScreen = 0;
  }

  #say(text: string): void {
    this.clear();
    this.screen.write(`${printable(text)}\n`);
    if (this.screen.size) this.#show();
  }

  #show(): void {
    this.#shownAt = this.screen.now();
    this.clear();
    const size = this.screen.size?.();
    if (!size) return this.#print(this.#rows().filter((row) => row.at(-1) !== "done"));
    // A line that wraps or scrolls away could not be taken back.
    const lines = formatTable(this.#rows()).split("\n").slice(0, size.rows - 1);
    this.screen.write(lines.map((line) => `${line.slice(0, size.columns - 1)}\n`).join(""));
    this.#linesOnScreen = lines.length;
  }

  #print(rows: string[][]): void {
    if (rows.length > 0) this.screen.write(`${formatTable(rows)}\n`);
  }

  #rows(): string[][] {
    return [...this.#models.values()].map(({ model, answered, total, costUsd, since, atStart }) => {
      const pace = (this.screen.now() - since) / (answered - atStart);
      let state = answered > atStart ? `${duration(pace * (total - answered))} left` : "starting";
      if (this.#stopped.has(model)) state = "stopped";
      if (answered === total) state = "done";
      const cost = costUsd === null ? "cost unknown" : dollars(costUsd);
      return [model, `${answered}/${total}`, cost, state];
    });
  }
}

/** Shows a run on stderr, and lets Ctrl-C stop it, until `cleanup` is disposed of. */
export function watchRun(
  cleanup: DisposableStack | AsyncDisposableStack,
): Required<Pick<CallOptions, "signal" | "onEvent">> {
  const { stderr } = process;
  const isTerminal = Deno.stderr.isTerminal() && Deno.env.get("TERM") !== "dumb";
  const display = new RunDisplay({
    write: (text) => void stderr.write(text),
    now: () => performance.now(),
    ...isTerminal && { size: () => ({ columns: stderr.columns || 80, rows: stderr.rows || 24 }) },
  });
  cleanup.defer(() => display.clear());
  cleanup.adopt(setInterval(() => display.tick(), 1000), clearInterval);
  return { signal: interruption(cleanup), onEvent: (event) => display.handle(event) };
}

function duration(ms: number): string {
  const seconds = Math.ceil(ms / 1000);
  if (seconds < 90) return `${seconds} s`;
  const minutes = Math.round(seconds / 60);
  return minutes < 90 ? `${minutes} min` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

/** An amount of money; small ones keep two significant digits. */
function dollars(amount: number | null): string {
  if (amount === null) return "unknown";
  const digits = amount > 0 && amount < 0.1 ? Math.min(6, 1 - Math.floor(Math.log10(amount))) : 2;
  return `US$ ${amount.toFixed(digits)}`;
}

/** How each model ended, and why any is incomplete. */
export function printOutcomes(outcomes: readonly ModelOutcome[]): void {
  const rows = outcomes.map(({ model, answered, total, costUsd, failure, invalid }) => [
    model,
    (failure?.kind === "batch_pending" ? "in a batch" : failure ? "incomplete" : "complete") +
    (invalid ? `, ${invalid} invalid` : ""),
    `${answered}/${total}`,
    dollars(costUsd),
  ]);
  print(formatTable([["model", "state", "answers", "cost"], ...rows], 2));
  for (const { model, answered, total, failure } of outcomes) {
    if (!failure || failure.kind === "interrupted") continue;
    const remedy = failure.kind === "no_model" && answered > 0 ? GONE : REMEDIES[failure.kind];
    const sentences = [failure.message.replace(/\.$/, ""), remedy].filter(Boolean);
    progress(`${model} lacks ${counted(total - answered, "answer")}. ${sentences.join(". ")}`);
  }
}

/** What to do after a run that left work. Resuming does nothing for a model that is not there. */
export function nextStep(outcomes: readonly ModelOutcome[], isBatch: boolean): string {
  const failed = outcomes.filter(({ failure }) => failure);
  const gone = failed.filter(({ failure }) => failure?.kind === "no_model");
  const again = `Run the same command again ${isBatch ? "later to collect the rest" : "to resume"}`;
  if (gone.length === 0) return again;
  const names = gone.map(({ model }) => model).join(", ");
  return gone.length < failed.length
    ? `${again}, without ${names}`
    : `Running again will not help while ${names} cannot be reached`;
}

/** What each model should cost, and the total. */
export function printEstimates(estimates: readonly Estimate[], mode: Mode): void {
  const bases = {
    published: "its own",
    median: "the median model's",
    baseline: "none: a baseline",
  };
  const number = (value: number): string => value.toLocaleString("en-US");
  const rows = estimates.map((one) => [
    one.model,
    bases[one.basis],
    ...[one.questions, one.inputTokens, one.outputTokens].map(number),
    dollars(one.costUsd),
  ]);
  const header = ["model", "published token counts", "calls", "input", "output", "cost"];
  print(formatTable([header, ...rows], 2));
  const unpriced = estimates.filter(({ costUsd }) => costUsd === null).map(({ model }) => model);
  const total = estimates.map(({ costUsd }) => costUsd ?? 0).reduce(addCosts, 0);
  const calls = counted(estimates.reduce((sum, { questions }) => sum + questions, 0), "call");
  const isFloor = mode === "grounded" || unpriced.length > 0;
  const amount = unpriced.length === estimates.length
    ? "cost unknown"
    : `${isFloor ? "at least" : "about"} ${dollars(total)}`;
  print(`\nTotal: ${calls}, ${amount}`);
  if (unpriced.length > 0) print(`No price is known for ${unpriced.join(", ")}.`);
  if (mode === "grounded") print("Tool turns are not counted, and can multiply the cost.");
}
