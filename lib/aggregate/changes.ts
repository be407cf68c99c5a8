// What moves between two leaderboards: of two rounds, or of one round under two evaluators.
import { InputError } from "../base/errors.ts";
import { byText } from "../base/text.ts";
import type { Outcome } from "../records/outcome.ts";
import type { VerdictName } from "../records/verdict.ts";
import { answerName, type Task } from "../records/vocabulary.ts";
import type { Leaderboard } from "./leaderboard.ts";
import type { LeaderboardRow } from "./leaderboard_row.ts";
import { NOTA_RATES, notaOf, type NotaRate } from "./measures.ts";

/** How a model in one round relates to one in another, the most comparable first. */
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
  /** What else changed, in the model's setup or in the test, each as `field: before → after`. */
  mudancas: string[];
}

/**
 * Pairs the models of two rounds by what their answers record, and says what kind of comparison each
 * pair allows. Sorted by kind, then by Nota. Baselines are left out.
 *
 * @throws {InputError} If one bank was triaged in two ways, which would set identical answers
 * apart. Build both leaderboards from what `withOneTriage` returns.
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
  const [was, is] = [before.meta, after.meta];
  const isOneBank = shareQuestions(before, after);
  if (isOneBank) assertOneTriage(before, after);
  const ofTest = isOneBank ? [] : [`banco: ${was.itens_versao} → ${is.itens_versao}`];
  if (was.avaliador_versao !== is.avaliador_versao) {
    ofTest.push(`avaliador: ${was.avaliador_versao} → ${is.avaliador_versao}`);
  }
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
  for (const { antes, mudancas } of changes) if (antes) mudancas.push(...ofTest);
  const unmatched = departed.filter((row) => !changes.some(({ antes }) => antes === row));
  return [...changes, ...unmatched.map((row) => changeOf(row, null))]
    .sort((a, b) => CHANGE_KINDS.indexOf(a.tipo) - CHANGE_KINDS.indexOf(b.tipo));
}

/** Whether two leaderboards are of one bank: by digest where both have one, else by name. */
export function shareQuestions({ meta: a }: Leaderboard, { meta: b }: Leaderboard): boolean {
  if (a.banco && b.banco) return a.banco.perguntas_sha256 === b.banco.perguntas_sha256;
  return a.itens_versao === b.itens_versao;
}

/** A leaderboard cannot be triaged again, so two whose Notas count other codes are refused. */
function assertOneTriage({ meta: a }: Leaderboard, { meta: b }: Leaderboard): void {
  const isOtherTriage = a.banco && b.banco && a.banco.triagem_sha256 !== b.banco.triagem_sha256;
  if (a.codigos_falsos === b.codigos_falsos && !(isOtherTriage && a.codigos_falsos === "limpo")) {
    return;
  }
  throw new InputError(
    `${a.rodada} and ${b.rodada} count different false codes in the Nota. ` +
      "Score both with one triage, or pass their results through withOneTriage",
  );
}

function modelsOf(leaderboard: Leaderboard): LeaderboardRow[] {
  return leaderboard.modelos.filter((row) => !row.linha_de_base);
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
  const ofSameVersion = changed.length > 0 ? "configuracao" : "remedido";
  const ofSameId = changed.includes("versao") ? "nova_versao" : ofSameVersion;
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

/** One model under two evaluators. */
export interface NotaChange {
  antes: LeaderboardRow;
  depois: LeaderboardRow;
  diferenca: number;
  /** The points that each rate adds to `diferenca`. They sum to it. */
  parcelas: Record<NotaRate, number>;
}

/** How each model's Nota differs between two leaderboards of one round, the largest move first. */
export function notaChanges(before: Leaderboard, after: Leaderboard): NotaChange[] {
  return after.modelos.flatMap((depois) => {
    const antes = before.modelos.find((row) => isSameEntrant(row, depois));
    if (!antes || antes.nota === null || depois.nota === null) return [];
    const base = antes.nota;
    const parcelas = NOTA_RATES.map((moved) => [
      moved,
      notaOf((name) => (name === moved ? depois : antes)[name] ?? 0) - base,
    ]);
    return { antes, depois, diferenca: depois.nota - base, parcelas: Object.fromEntries(parcelas) };
  }).sort((a, b) => Math.abs(b.diferenca) - Math.abs(a.diferenca));
}

/** The answers that had one verdict and now have another. */
export interface VerdictChange {
  tarefa: Task;
  de: VerdictName;
  para: VerdictName;
  respostas: number;
}

/** Every change of verdict between two readings of the same answers, by task, commonest first. */
export function verdictChanges(
  before: readonly Outcome[],
  after: readonly Outcome[],
): VerdictChange[] {
  const earlier = new Map(before.map((outcome) => [answerName(outcome), outcome.veredito]));
  const moves = after.flatMap((outcome) => {
    const [de, para] = [earlier.get(answerName(outcome)), outcome.veredito];
    return de && de !== para ? { tarefa: outcome.tarefa, de, para } : [];
  });
  return [...Map.groupBy(moves, ({ tarefa, de, para }) => `${tarefa}/${de}/${para}`).values()]
    .map((same) => ({ ...same[0]!, respostas: same.length }))
    .sort((a, b) =>
      byText(a.tarefa, b.tarefa) || b.respostas - a.respostas || byText(a.para, b.para)
    );
}
