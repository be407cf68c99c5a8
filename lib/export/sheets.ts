// The tables that are exported: one observation a row, under the stored fields' names. Rates run
// from 0 to 1.
import type { Leaderboard } from "../aggregate/leaderboard.ts";
import type { LeaderboardRow } from "../aggregate/leaderboard_row.ts";
import type { Measure } from "../aggregate/measures.ts";
import { isMemorizer, type Study } from "../aggregate/study.ts";
import type { ColumnType, FlatTable } from "../base/sheet_writer.ts";
import type { HeldOutReport } from "../records/held_out.ts";
import type { QuotedRound } from "../published/quoted.ts";
import { isBaselineId, MODULES, NOTA_TASKS } from "../records/vocabulary.ts";
import type { Interval } from "../stats/intervals.ts";
import { COLUMNS } from "../tables/leaderboard.ts";
import { RATES } from "../tasks/all.ts";

const names = (text: string): string[] => text.trim().split(/\s+/);

const QUESTION = `rodada modelo nome linha_de_base modo item_id parafrase tarefa tipo etapa modulo
  componente nome_componente triagem grupo avaliador_versao veredito pendentes`;
const RATE_COLUMNS = Object.entries<Measure>(RATES)
  .map(([name, { trials }]) => trials ? `${name} ${name}_n` : name).join(" ");

/** The columns of each table, by its name. */
export const TABLE_COLUMNS = {
  get leaderboard(): string[] {
    const first = names(`rodada avaliador_versao id nome empresa tier modo linha_de_base posicao
      posicao_ic95_min posicao_ic95_max nota nota_ic95_min nota_ic95_max nota_liquida b_reais
      invencao_pura confusao_derivado a_fiel a_aluc a_abstencao a_negou a_ressalva d_ok c_texto_ok
      c_inventados c_abstencao c_listas_curtas respostas cortados custo_usd contagens_do_juiz
      sem_denominador completo perguntas validas perguntas_do_banco importado sistema invencao
      invencao_ic95_min invencao_ic95_max`);
    const shown = COLUMNS.flatMap(({ field }) =>
      field.endsWith("_ic95") ? Object.keys(ends(field, null)) : field
    );
    const more = [
      ...MODULES.flatMap((module) => Object.keys(ends(`invencao_${module}_ic95`, null))),
      ...["memorizacao", "silencioso"],
    ];
    return [...new Set([...first, ...Object.keys(RATES), ...more, ...shown])];
  },
  recortes: names(
    "rodada id modo linha_de_base recorte grupo respostas taxa ic95_min ic95_max memorizacao",
  ),
  julgados: names(`modelo linha_de_base modo item_id parafrase tarefa tipo etapa modulo componente
    avaliador_versao veredito postura resposta codigo ano nome_componente esperado`),
  dados: names(`${QUESTION} codigo ano prompt esperado resposta postura motivo acerto acerto_n
    invencao invencao_n erro_sem_saber erro_sem_saber_n tokens_entrada tokens_saida
    tokens_raciocinio custo_usd ${RATE_COLUMNS} redacao`),
  citacoes: names(`${QUESTION} ordem codigo forma_valida existe escopo texto trecho outro_codigo
    acerto invencao`),
  assuntos: names(`rodada modelo nome modo linha_de_base recorte etapa grupo taxa ic95_min ic95_max
    eventos n itens invalidas pendentes invencoes`),
  falhas: names(`rodada modelo nome modo linha_de_base codigo nome_componente ano enunciado tarefa
    falha falhas respostas item_id parafrase prompt dito certo`),
  publicado: names(
    `rodada avaliador_autor avaliador_versao id nome empresa tier posicao nota b_reais
    invencao_pura confusao_derivado a_fiel a_aluc a_abstencao a_negacao d_ok c_inventados c_texto_ok
    c_citados cortados custo_usd credito nota_ic95_min nota_ic95_max invencao invencao_ic95_min
    invencao_ic95_max alucinacoes_2018 alucinacoes_computacao`,
  ),
  estudo: names("rodada id modo parafrases tarefa eventos n taxa ic95_min ic95_max memorizacao"),
  "held-out": names("rodada ensaio id linha_de_base gap ic95_min ic95_max conclusao"),
};
export type TableName = keyof typeof TABLE_COLUMNS;

const TYPES: readonly [ColumnType, string[]][] = [
  [
    "STRING",
    names(`rodada modelo id nome empresa tier modo item_id tarefa tipo etapa modulo componente
      nome_componente triagem grupo avaliador_versao veredito codigo ano prompt esperado resposta
      postura motivo escopo texto trecho outro_codigo recorte enunciado falha dito certo conclusao
      contagens_do_juiz sem_denominador avaliador_autor credito`),
  ],
  [
    "BOOLEAN",
    names("linha_de_base forma_valida ensaio completo importado sistema memorizacao silencioso"),
  ],
  [
    "INT32",
    names(`parafrase parafrases pendentes ordem existe respostas cortados perguntas validas falhas
      itens invalidas tokens_entrada tokens_saida tokens_raciocinio redacao`),
  ],
];

/** Rows under a table's columns. */
export function sheetOf(name: TableName, rows: Iterable<object>): FlatTable {
  const typeOf = (column: string): ColumnType =>
    TYPES.find(([, columns]) => columns.includes(column))?.[0] ?? "DOUBLE";
  return { columns: TABLE_COLUMNS[name], typeOf, rows };
}

/** The round that a model's answers belong to. Default: the leaderboard's. */
type RoundOf = (row: LeaderboardRow) => string;

/** A row for each model in each mode. */
export function leaderboardSheet(leaderboard: Leaderboard, roundOf?: RoundOf): FlatTable {
  const { meta, modelos } = leaderboard;
  return summary(
    "leaderboard",
    modelos.map((row) => ({
      ...row,
      rodada: roundOf?.(row) ?? meta.rodada,
      avaliador_versao: meta.avaliador_versao,
      ...ends("posicao_ic95", row.posicao_ic95),
      ...ends("nota_ic95", row.nota_ic95),
      ...ends("invencao_ic95", row.ic95.invencao),
      ...Object.assign(
        {},
        ...MODULES.map((module) => ({
          [`invencao_${module}`]: row.invencao_por_modulo[module],
          ...ends(`invencao_${module}_ic95`, row.ic95.invencao_por_modulo[module]),
        })),
      ),
      contagens_do_juiz: row.contagens_do_juiz.join(" "),
      sem_denominador: row.sem_denominador.join(" "),
    })),
  );
}

/** A row for each slice of each model in each mode. */
export function slicesSheet({ meta, modelos }: Leaderboard, roundOf?: RoundOf): FlatTable {
  return summary(
    "recortes",
    modelos.flatMap((row) =>
      (["por_etapa", "por_modulo", "por_tipo_falso"] as const).flatMap((recorte) =>
        row.recortes[recorte].map((slice) => ({
          ...slice,
          rodada: roundOf?.(row) ?? meta.rodada,
          id: row.id,
          modo: row.modo,
          linha_de_base: row.linha_de_base,
          memorizacao: row.memorizacao,
          recorte,
          grupo: slice.id,
          ...ends("ic95", slice.ic95),
        }))
      )
    ),
  );
}

/** A row for each model of a leaderboard that is quoted, and not recomputed. */
export function quotedSheet({ modelos, ...source }: QuotedRound): FlatTable {
  return summary(
    "publicado",
    modelos.map((model) => ({
      ...source,
      ...model.contagens,
      ...model,
      ...ends("nota_ic95", model.nota_ic95),
      ...ends("invencao_ic95", model.ic95?.invencao),
    })),
  );
}

/** A row for each model, condition and task. */
export function studySheet(study: Study): FlatTable {
  const { rodada, condicoes } = study;
  return summary(
    "estudo",
    condicoes.flatMap(({ modo, modelos }) =>
      modelos.flatMap(({ id, parafrases, tarefas }) =>
        NOTA_TASKS.map((tarefa) => ({
          ...tarefas[tarefa],
          rodada,
          id,
          modo,
          parafrases,
          tarefa,
          ...ends("ic95", tarefas[tarefa].ic95),
          memorizacao: isMemorizer(study, id),
        }))
      )
    ),
  );
}

/** A row for each model. */
export function heldOutSheet({ rodada, ensaio, modelos }: HeldOutReport): FlatTable {
  return summary(
    "held-out",
    modelos.map((model) => ({
      ...model,
      rodada,
      ensaio,
      linha_de_base: isBaselineId(model.id),
      ...ends("ic95", model.ic95),
    })),
  );
}

/** Figures for reading have six decimals. Rows to compute from keep them all. */
function summary(name: TableName, rows: readonly object[]): FlatTable {
  const rounded = (value: unknown): unknown =>
    typeof value === "number" ? Number(value.toFixed(6)) : value;
  return sheetOf(
    name,
    rows.map((row) =>
      Object.fromEntries(Object.entries(row).map(([field, value]) => [field, rounded(value)]))
    ),
  );
}

function ends(name: string, interval?: Readonly<Interval> | null): object {
  return { [`${name}_min`]: interval?.[0], [`${name}_max`]: interval?.[1] };
}
