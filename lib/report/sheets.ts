// Tidy CSV: one observation a row, under the stored fields' names. Rates run from 0 to 1.
import type { Leaderboard } from "../aggregate/leaderboard.ts";
import type { LeaderboardRow } from "../aggregate/leaderboard_row.ts";
import { type RateName, RATES } from "../aggregate/measures.ts";
import type { Study } from "../aggregate/study.ts";
import { formatSheet, type SheetCell } from "../base/sheet_csv.ts";
import type { HeldOutReport } from "../records/held_out.ts";
import type { Outcome } from "../records/outcome.ts";
import type { RawAnswer } from "../records/raw_answer.ts";
import { isBaselineId, TASKS } from "../records/vocabulary.ts";
import type { Interval } from "../stats/intervals.ts";
import { COLUMNS, type FigureField } from "./leaderboard.ts";
import { answerRows } from "./rows.ts";

type FlatRow = Record<string, SheetCell | boolean>;

/** Excel holds 32,767 characters in a cell, and breaks the row at a longer one. */
const MAX_CELL_LENGTH = 32_000;

/** A row for each model in each mode. Columns that are new go last, so that none moves. */
export function leaderboardSheet({ meta, modelos }: Leaderboard): string {
  const rates = Object.keys(RATES) as RateName[];
  return sheetOf(modelos.map((row) => ({
    rodada: meta.rodada,
    avaliador_versao: meta.avaliador_versao,
    ...pick(row, ["id", "nome", "empresa", "tier", "modo", "linha_de_base"]),
    ...figures(row, ["posicao", "posicao_ic95", "nota", "nota_ic95", "nota_liquida", ...rates]),
    ...figures(row, ["respostas", "cortados", "custo_usd"]),
    contagens_do_juiz: row.contagens_do_juiz.join(" "),
    sem_denominador: row.sem_denominador.join(" "),
    ...figures(row, COLUMNS.map(({ field }) => field)),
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
  return sheetOf(
    answerRows({ round: "", outcomes }, { answers }).map((row) => ({
      ...pick(row, ["modelo", "linha_de_base", "modo", "item_id", "parafrase", "tarefa", "tipo"]),
      ...pick(row, ["etapa", "modulo", "componente"]),
      ...pick(row, ["avaliador_versao", "veredito", "postura", "resposta"]),
    })),
  );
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

function sheetOf(rows: readonly FlatRow[]): string {
  return formatSheet(Object.keys(rows[0] ?? {}), rows.map((row) => Object.values(row).map(cellOf)));
}

function cellOf(value: SheetCell | boolean): SheetCell {
  if (typeof value === "boolean") return Number(value);
  if (typeof value === "number") return Number(value.toFixed(6));
  if (!value || value.length <= MAX_CELL_LENGTH) return value;
  return `${value.slice(0, MAX_CELL_LENGTH).toWellFormed()}…`;
}

/** Every field gets its column, even one that the record lacks. */
function pick<K extends string>(
  record: NoInfer<Partial<Record<K, SheetCell | boolean>>>,
  fields: readonly K[],
): FlatRow {
  return Object.fromEntries(fields.map((field) => [field, record[field]]));
}

function figures(row: LeaderboardRow, fields: readonly FigureField[]): FlatRow {
  return Object.assign(
    {},
    ...fields.map((field) => {
      const value = row[field];
      return field.endsWith("_ic95")
        ? ends(field, Array.isArray(value) ? value : null)
        : { [field]: value };
    }),
  );
}

function ends(name: string, interval: Readonly<Interval> | null): FlatRow {
  return { [`${name}_min`]: interval?.[0], [`${name}_max`]: interval?.[1] };
}
