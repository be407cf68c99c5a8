// Which model of one round stands for which of another, and whether it is the same measurement.
import type { Leaderboard } from "./leaderboard.ts";
import type { LeaderboardRow } from "./leaderboard_row.ts";

/** From a repeated measurement to no comparison at all. */
export const CHANGE_KINDS = [
  /** The same id, snapshot, provider and token limit. */
  "remedido",
  /** The same id and snapshot, through another provider or with another token limit. */
  "configuracao",
  /** The same id, answered by another snapshot. */
  "nova_versao",
  /** A new id in place of the only one of its company and tier that left. */
  "sucessor",
  "estreia",
  "saida",
] as const;

/** One model in two rounds. */
export interface RoundChange {
  tipo: (typeof CHANGE_KINDS)[number];
  /** Both names, if they differ. */
  nome: string;
  antes: LeaderboardRow | null;
  depois: LeaderboardRow | null;
  /** The later Nota minus the earlier. */
  diferenca: number | null;
  /** What else changed, each as `field: before → after`. */
  mudancas: string[];
}

/**
 * Pairs the models of two rounds by what their answers record, and says what kind of comparison each
 * pair allows. Sorted by kind, then by Nota. Baselines are left out.
 *
 * @example
 * ```ts
 * import { expect } from "vitest";
 * import { buildLeaderboard, readCommittedResults, roundChanges } from "bncc-benchmark";
 *
 * const july = buildLeaderboard(readCommittedResults("oficial-seca-2026-07", "2"));
 * const august = buildLeaderboard(readCommittedResults("oficial-seca-2026-08", "2"));
 * const opus = roundChanges(july, august).find(({ depois }) => depois?.id === "opus-5");
 * expect(opus).toMatchObject({ tipo: "sucessor", antes: { id: "opus-4.8" } });
 * ```
 */
export function roundChanges(before: Leaderboard, after: Leaderboard): RoundChange[] {
  const [earlier, later] = [modelsOf(before), modelsOf(after)];
  const departed = earlier.filter((row) => !later.some((other) => isSameEntrant(row, other)));
  const arrived = later.filter((row) => !earlier.some((other) => isSameEntrant(row, other)));
  const predecessorOf = (row: LeaderboardRow): LeaderboardRow | undefined => {
    const [predecessor, another] = departed.filter((other) => isSameLine(row, other));
    const heirs = arrived.filter((other) => isSameLine(row, other));
    return another || heirs.length > 1 ? undefined : predecessor;
  };
  const changes = later.map((row) =>
    changeOf(earlier.find((other) => isSameEntrant(row, other)) ?? predecessorOf(row) ?? null, row)
  );
  const unmatched = departed.filter((row) => !changes.some(({ antes }) => antes === row));
  return [...changes, ...unmatched.map((row) => changeOf(row, null))]
    .sort((a, b) => CHANGE_KINDS.indexOf(a.tipo) - CHANGE_KINDS.indexOf(b.tipo));
}

function modelsOf({ modelos }: Leaderboard): LeaderboardRow[] {
  return modelos.filter((row) => !row.linha_de_base);
}

function isSameEntrant(a: LeaderboardRow, b: LeaderboardRow): boolean {
  return a.id === b.id && a.modo === b.modo;
}

function isSameLine(a: LeaderboardRow, b: LeaderboardRow): boolean {
  return a.empresa !== null && a.empresa === b.empresa && a.tier === b.tier && a.modo === b.modo;
}

function changeOf(antes: LeaderboardRow | null, depois: LeaderboardRow | null): RoundChange {
  const nome = [...new Set([antes, depois].flatMap((row) => row?.nome ?? []))].join(" → ");
  const change = { nome, antes, depois, diferenca: null, mudancas: [] };
  if (!antes || !depois) return { ...change, tipo: antes ? "saida" : "estreia" };

  const [was, is] = [setupOf(antes), setupOf(depois)];
  const changed = (["versao", "provedor", "max_tokens"] as const)
    .filter((field) => was[field] !== is[field]);
  const ofSameId = changed.includes("versao")
    ? "nova_versao"
    : changed.length > 0
    ? "configuracao"
    : "remedido";
  return {
    ...change,
    tipo: antes.id === depois.id ? ofSameId : "sucessor",
    diferenca: antes.nota === null || depois.nota === null ? null : depois.nota - antes.nota,
    mudancas: changed.map((field) => `${field}: ${was[field] ?? "?"} → ${is[field] ?? "?"}`),
  };
}

/** By the route that gave most answers: a router's few fallbacks do not make another setup. */
function setupOf(
  { rotas, max_tokens }: LeaderboardRow,
): { versao?: string; provedor?: string; max_tokens: number | null } {
  const [route] = Object.entries(rotas).sort(([, a], [, b]) => b - a)[0] ?? [];
  const [versao, provedor] = route?.replace(/\)$/, "").split(" (via ") ?? [];
  return { versao, provedor, max_tokens };
}
