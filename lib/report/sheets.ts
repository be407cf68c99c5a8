// Tidy CSV: one observation a row, under the stored fields' names. Rates run from 0 to 1.
import type { Leaderboard } from "../aggregate/leaderboard.ts";
import { type RateName, RATES } from "../aggregate/measures.ts";
import type { Study } from "../aggregate/study.ts";
import { type Cell, formatSheet } from "../base/sheet_writer.ts";
import type { HeldOutReport } from "../records/held_out.ts";
import type { Outcome } from "../records/outcome.ts";
import type { RawAnswer } from "../records/raw_answer.ts";
import { answerName, isBaselineId, TASKS } from "../records/vocabulary.ts";
import type { Interval } from "../stats/intervals.ts";

type SheetRow = Record<string, Cell | boolean>;

/** Excel holds 32,767 characters in a cell, and breaks the row at a longer one. */
const MAX_CELL_LENGTH = 32_000;

/** A row for each model in each mode. */
export function leaderboardSheet({ meta, modelos }: Leaderboard): string {
  const rates = Object.keys(RATES) as RateName[];
  return sheetOf(modelos.map((row) => ({
    rodada: meta.rodada,
    avaliador_versao: meta.avaliador_versao,
    ...pick(row, ["id", "nome", "empresa", "tier", "modo", "linha_de_base", "posicao"]),
    ...ends("posicao_ic95", row.posicao_ic95),
    nota: row.nota,
    ...ends("nota_ic95", row.nota_ic95),
    ...pick(row, ["nota_liquida", ...rates, "respostas", "cortados", "custo_usd"]),
    contagens_do_juiz: row.contagens_do_juiz.join(" "),
    sem_denominador: row.sem_denominador.join(" "),
  })));
}

/** A row for each slice of each model in each mode. */
export function slicesSheet({ meta, modelos }: Leaderboard): string {
  return sheetOf(
    modelos.flatMap((row) =>
      (["por_etapa", "por_modulo", "por_tipo_falso"] as const).flatMap((recorte) =>
        row.recortes[recorte].map((slice) => ({
          rodada: meta.rodada,
          ...pick(row, ["id", "modo", "linha_de_base"]),
          recorte,
          grupo: slice.id,
          ...pick(slice, ["respostas", "taxa"]),
          ...ends("ic95", slice.ic95),
        }))
      )
    ),
  );
}

/** A row for each answer. The text is empty where the raw answer is not at hand. */
export function answersSheet(outcomes: readonly Outcome[], answers: readonly RawAnswer[]): string {
  const texts = new Map(answers.map((answer) => [answerName(answer), answer.resposta]));
  return sheetOf(outcomes.map((outcome) => ({
    modelo: outcome.modelo,
    linha_de_base: isBaselineId(outcome.modelo),
    ...pick(outcome, ["modo", "item_id", "parafrase", "tarefa", "tipo"]),
    ...pick(outcome.estrato, ["etapa", "modulo", "componente"]),
    ...pick(outcome, ["avaliador_versao", "veredito", "postura"]),
    resposta: texts.get(answerName(outcome)),
  })));
}

/** A row for each model, condition and task. */
export function studySheet({ rodada, condicoes }: Study): string {
  return sheetOf(
    condicoes.flatMap(({ modo, modelos }) =>
      modelos.flatMap(({ id, parafrases, tarefas }) =>
        TASKS.map((tarefa) => ({
          rodada,
          id,
          modo,
          parafrases,
          tarefa,
          ...pick(tarefas[tarefa], ["eventos", "n", "taxa"]),
          ...ends("ic95", tarefas[tarefa].ic95),
        }))
      )
    ),
  );
}

/** A row for each model. */
export function heldOutSheet({ rodada, ensaio, modelos }: HeldOutReport): string {
  return sheetOf(modelos.map(({ id, gap, ic95, conclusao }) => ({
    rodada,
    ensaio,
    id,
    linha_de_base: isBaselineId(id),
    gap,
    ...ends("ic95", ic95),
    conclusao,
  })));
}

function sheetOf(rows: readonly SheetRow[]): string {
  return formatSheet(Object.keys(rows[0] ?? {}), rows.map((row) => Object.values(row).map(cellOf)));
}

function cellOf(value: Cell | boolean): Cell {
  if (typeof value === "boolean") return Number(value);
  if (typeof value === "number") return Number(value.toFixed(6));
  if (!value || value.length <= MAX_CELL_LENGTH) return value;
  return `${value.slice(0, MAX_CELL_LENGTH).toWellFormed()}…`;
}

/** Every field gets its column, even one that the record lacks. */
function pick<K extends string>(
  record: NoInfer<Partial<Record<K, Cell | boolean>>>,
  fields: readonly K[],
): SheetRow {
  return Object.fromEntries(fields.map((field) => [field, record[field]]));
}

function ends(name: string, interval: Readonly<Interval> | null): SheetRow {
  return { [`${name}_min`]: interval?.[0], [`${name}_max`]: interval?.[1] };
}
