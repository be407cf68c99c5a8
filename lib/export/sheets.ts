// The tables that are exported: one observation a row, under the stored fields' names. Rates run
// from 0 to 1.
import type { Leaderboard } from "../aggregate/leaderboard.ts";
import type { Slice } from "../aggregate/leaderboard_row.ts";
import type { Measure } from "../aggregate/measures.ts";
import { codeAskedAbout } from "../aggregate/rows.ts";
import { isMemorizer, type Study } from "../aggregate/study.ts";
import type { ColumnType, FlatTable } from "../base/sheet_writer.ts";
import { renamedIfEdited } from "../items/identity.ts";
import { type QuestionChoice, shuffledQuestions } from "../items/select.ts";
import type { QuotedRound } from "../published/quoted.ts";
import { CANARY } from "../records/bank.ts";
import type { HeldOutReport } from "../records/held_out.ts";
import { isBaselineId, MODULES, NOTA_TASKS, questionName } from "../records/vocabulary.ts";
import { COLUMNS } from "../tables/leaderboard.ts";
import { type Bank, RATES, taskOf } from "../tasks/all.ts";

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
    const more = [
      ...Object.keys(RATES),
      ...MODULES.map((module) => `invencao_${module}_ic95`),
      ...["memorizacao", "silencioso", ...COLUMNS.map(({ field }) => field)],
    ].flatMap((field) => field.endsWith("_ic95") ? [`${field}_min`, `${field}_max`] : field);
    return [...new Set([...first, ...more])];
  },
  recortes: names(
    "rodada id modo linha_de_base recorte grupo respostas taxa ic95_min ic95_max memorizacao",
  ),
  julgados: names(`modelo linha_de_base modo item_id parafrase tarefa tipo etapa modulo componente
    avaliador_versao veredito postura resposta codigo ano nome_componente esperado memorizacao`),
  dados: names(`${QUESTION} codigo ano prompt esperado resposta postura motivo acerto acerto_n
    invencao invencao_n erro_sem_saber erro_sem_saber_n tokens_entrada tokens_saida
    tokens_raciocinio custo_usd ${RATE_COLUMNS} redacao memorizacao canario`),
  citacoes: names(`${QUESTION} ordem codigo forma_valida existe escopo texto trecho outro_codigo
    acerto invencao memorizacao`),
  assuntos: names(`rodada modelo nome modo linha_de_base recorte etapa grupo taxa ic95_min ic95_max
    eventos n itens invalidas pendentes invencoes memorizacao`),
  falhas: names(`rodada modelo nome modo linha_de_base codigo nome_componente ano enunciado tarefa
    falha falhas respostas item_id parafrase prompt dito certo memorizacao canario`),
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
      contagens_do_juiz sem_denominador avaliador_autor credito canario`),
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

/** Rows under a table's columns. Those that pair a question with its answer carry the canary. */
export function sheetOf(name: TableName, rows: Iterable<object>): FlatTable {
  const typeOf = (column: string): ColumnType =>
    TYPES.find(([, columns]) => columns.includes(column))?.[0] ?? "DOUBLE";
  return { columns: TABLE_COLUMNS[name], typeOf, rows, defaults: { canario: CANARY } };
}

/** A row for each model in each mode. One whose id is not in `own` is of the round beside. */
export function leaderboardSheet({ meta, modelos }: Leaderboard, own?: Set<string>): FlatTable {
  const rows = modelos.map((row) => ({
    ...row,
    rodada: own?.has(row.id) ? meta.rodada : meta.ao_lado_de ?? meta.rodada,
    avaliador_versao: meta.avaliador_versao,
    invencao_ic95: row.ic95.invencao,
    ...Object.fromEntries(MODULES.flatMap((module) => [
      [`invencao_${module}`, row.invencao_por_modulo[module]],
      [`invencao_${module}_ic95`, row.ic95.invencao_por_modulo[module]],
    ])),
    contagens_do_juiz: row.contagens_do_juiz.join(" "),
    sem_denominador: row.sem_denominador.join(" "),
  }));
  return summary("leaderboard", rows);
}

/** A row for each slice of each model in each mode. */
export function slicesSheet({ meta, modelos }: Leaderboard, own: Set<string>): FlatTable {
  const rows = modelos.flatMap((row) =>
    Object.entries<Slice[]>({ ...row.recortes }).flatMap(([recorte, slices]) =>
      slices.map(({ id, ...slice }) => ({
        ...row,
        ...slice,
        rodada: own.has(row.id) ? meta.rodada : meta.ao_lado_de,
        recorte,
        grupo: id,
      }))
    )
  );
  return summary("recortes", rows);
}

/** A row for each model of a leaderboard that is quoted, and not recomputed. */
export function quotedSheet({ modelos, ...source }: QuotedRound): FlatTable {
  const rows = modelos.map((one) => ({
    ...source,
    ...one.contagens,
    ...one,
    invencao_ic95: one.ic95?.invencao,
  }));
  return summary("publicado", rows);
}

/** A row for each model, condition and task. */
export function studySheet(study: Study): FlatTable {
  const rows = study.condicoes.flatMap(({ modo, modelos }) =>
    modelos.flatMap(({ id, parafrases, tarefas }) => {
      const model = {
        rodada: study.rodada,
        id,
        modo,
        parafrases,
        memorizacao: isMemorizer(study, id),
      };
      return NOTA_TASKS.map((tarefa) => ({ ...model, tarefa, ...tarefas[tarefa] }));
    })
  );
  return summary("estudo", rows);
}

/** A row for each model. */
export function heldOutSheet({ rodada, ensaio, modelos }: HeldOutReport): FlatTable {
  const rows = modelos.map((one) => ({
    ...one,
    rodada,
    ensaio,
    linha_de_base: isBaselineId(one.id),
  }));
  return summary("held-out", rows);
}

/** Figures for reading, with six decimals and each end of an interval apart. */
function summary(name: TableName, rows: readonly object[]): FlatTable {
  const rounded = (value: unknown): unknown =>
    typeof value === "number" ? Number(value.toFixed(6)) : value;
  const cellsOf = ([field, value]: [string, unknown]): unknown[][] =>
    field.endsWith("ic95") && Array.isArray(value)
      ? [[`${field}_min`, rounded(value[0])], [`${field}_max`, rounded(value[1])]]
      : [[field, rounded(value)]];
  return sheetOf(name, rows.map((row) => Object.fromEntries(Object.entries(row).flatMap(cellsOf))));
}

/** One question, under the names that Inspect reads by default. */
export interface DatasetSample {
  /** The item and its wording, such as `a-001#0`. */
  id: string;
  input: string;
  /** The statement, `sim` or `não`, or the codes that are accepted, parted by spaces. */
  target: string;
  /** The same fields in every sample, as Hugging Face `datasets` requires. */
  metadata: Record<string, string | number | null>;
}

/** A bank's questions for another harness. With a `resposta` added, `importar` reads each back. */
export function datasetSamples(bank: Bank, choice?: QuestionChoice): DatasetSample[] {
  const { versao } = renamedIfEdited(bank);
  return shuffledQuestions(bank, choice).map(({ item, paraphrase, prompt }) => ({
    id: questionName(item.id, paraphrase),
    input: prompt,
    target: taskOf(item).expected(item),
    metadata: {
      item_id: item.id,
      parafrase: paraphrase,
      itens_versao: versao,
      dataset_versao: bank.dataset_versao,
      tarefa: item.tarefa,
      tipo: item.tipo,
      codigo: codeAskedAbout(item),
      etapa: item.estrato.etapa,
      modulo: item.estrato.modulo,
      componente: item.estrato.componente ?? null,
      triagem: item.verificacao_antivexame?.categoria ?? null,
      canario: bank.canario ?? CANARY,
    },
  }));
}
