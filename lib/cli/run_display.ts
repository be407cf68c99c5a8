import process from "node:process";
import { printable } from "../base/text.ts";
import type { ModelProgress, RunEvent } from "../run/events.ts";
import { formatTable } from "../tables/terminal.ts";
import { dollars } from "./run_summary.ts";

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

/** The standard error stream. */
export function stderrScreen(): Screen {
  const isTerminal = Deno.stderr.isTerminal() && Deno.env.get("TERM") !== "dumb";
  return {
    write: (text) => void process.stderr.write(text),
    now: () => performance.now(),
    size: isTerminal
      ? () => ({ columns: process.stderr.columns || 80, rows: process.stderr.rows || 24 })
      : undefined,
  };
}

function duration(ms: number): string {
  const seconds = Math.ceil(ms / 1000);
  if (seconds < 90) return `${seconds} s`;
  const minutes = Math.round(seconds / 60);
  return minutes < 90 ? `${minutes} min` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}
