import type { Tokens } from "../records/raw_answer.ts";

/** US$ per million tokens. Cached tokens cost as other input does, unless priced here. */
export interface Prices {
  entrada: number;
  saida: number;
  cacheLeitura?: number;
  cacheEscrita?: number;
}

/** What some calls consumed. `null` is unknown, which is never taken for zero. */
export interface CallUsage {
  tokens: Tokens | null;
  costUsd: number | null;
}

export const NO_USAGE: CallUsage = { tokens: { entrada: 0, saida: 0 }, costUsd: 0 };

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

/** The price of some tokens. `entrada` includes cached tokens, and `saida` includes reasoning. */
export function priceOf(tokens: Tokens | null, prices: Prices | undefined): number | null {
  if (!prices) return null;
  if (!tokens) return prices.entrada === 0 && prices.saida === 0 ? 0 : null;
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

export function addUsage(
  { tokens: a, costUsd }: CallUsage,
  { tokens: b, ...more }: CallUsage,
): CallUsage {
  const tokens = a && b && tokensOf(
    a.entrada + b.entrada,
    a.saida + b.saida,
    Object.fromEntries(TOKEN_DETAILS.map((name) => [name, (a[name] ?? 0) + (b[name] ?? 0)])),
  );
  return { tokens, costUsd: addCosts(costUsd, more.costUsd) };
}
