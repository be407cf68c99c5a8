// What calls consume, and what that costs.
import { z } from "zod";
import { type Tokens, TokensSchema } from "../records/raw_answer.ts";

const PriceSchema = z.number("expected US$ per million tokens, as a number such as 0.5")
  .nonnegative();

export const PricesSchema = z.strictObject({
  entrada: PriceSchema,
  saida: PriceSchema,
  cacheLeitura: PriceSchema.optional(),
  cacheEscrita: PriceSchema.optional(),
});

/** US$ per million tokens. Cached tokens cost as other input does, unless priced here. */
export type Prices = z.infer<typeof PricesSchema>;

/** What some calls consumed. `null` is unknown, which is never taken for zero. */
export interface CallUsage {
  tokens: Tokens | null;
  costUsd: number | null;
}

/** All that a question has consumed, failed and discarded calls included, as files store it. */
export const ExpenseSchema = z.object({
  chamadas: z.int(),
  tokens: TokensSchema.nullable(),
  custo_usd: z.number().nullable(),
  /** What calls that timed out may have been billed. It counts against a budget alone. */
  incerto_usd: z.number().optional(),
});
export type Expense = z.infer<typeof ExpenseSchema>;

export const NO_CALLS: Expense = { chamadas: 0, tokens: { entrada: 0, saida: 0 }, custo_usd: 0 };

/** The Batch APIs charge this share of the usual price. */
export const BATCH_PRICE_SHARE = 0.5;

const TOKEN_DETAILS = ["reasoning", "cache_leitura", "cache_escrita"] as const;

/** Token counts without the details that are zero or unknown. */
export function tokensOf(
  entrada: number,
  saida: number,
  details: { [Name in (typeof TOKEN_DETAILS)[number]]?: number | null },
): Tokens {
  const tokens: Tokens = { entrada, saida };
  for (const name of TOKEN_DETAILS) if (details[name]) tokens[name] = details[name];
  return tokens;
}

export function isFree(prices: Prices | undefined): boolean {
  return prices?.entrada === 0 && prices.saida === 0;
}

/** The price of some tokens. `entrada` includes cached tokens, and `saida` includes reasoning. */
export function priceOf(tokens: Tokens | null, prices: Prices | undefined): number | null {
  if (!prices || !tokens) return isFree(prices) ? 0 : null;
  const { entrada, saida, cache_leitura: read = 0, cache_escrita: written = 0 } = tokens;
  const millionths = (entrada - read - written) * prices.entrada + saida * prices.saida +
    read * (prices.cacheLeitura ?? prices.entrada) +
    written * (prices.cacheEscrita ?? prices.entrada);
  return millionths / 1e6;
}

export function addCosts(a: number | null, b: number | null): number | null {
  // Rounding keeps float noise out of the stored figures.
  return a === null || b === null ? null : Math.round((a + b) * 1e12) / 1e12;
}

/** Adds what a call consumed to a question's expense. */
export function charge(expense: Expense, { tokens: more, costUsd }: CallUsage): void {
  const { tokens } = expense;
  expense.tokens = tokens && more && tokensOf(
    tokens.entrada + more.entrada,
    tokens.saida + more.saida,
    Object.fromEntries(TOKEN_DETAILS.map((one) => [one, (tokens[one] ?? 0) + (more[one] ?? 0)])),
  );
  expense.custo_usd = addCosts(expense.custo_usd, costUsd);
}
