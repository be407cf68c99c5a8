import { counted } from "../base/text.ts";
import { addCosts } from "../providers/usage.ts";
import type { Mode } from "../records/vocabulary.ts";
import type { Estimate } from "../run/estimate.ts";
import type { FailureKind, ModelOutcome } from "../run/events.ts";
import { formatTable } from "../tables/terminal.ts";
import { print, progress } from "./output.ts";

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

/** An amount of money; small ones keep two significant digits. */
export function dollars(amount: number | null): string {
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
