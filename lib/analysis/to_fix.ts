// What to fix: where in the curriculum a model is weak, the skills that it got wrong, and the
// items on which it changed.
import { DIMENSIONS } from "../aggregate/measures.ts";
import {
  type AnswerRow,
  type CitationRow,
  type GroupRate,
  type QuestionRow,
  rateBy,
  yearsInWords,
} from "../aggregate/rows.ts";
import { byText } from "../base/text.ts";
import type { AnswerKey } from "../curriculum/answer_key.ts";
import { parseCode } from "../curriculum/code.ts";
import { COMPONENT_NAMES, STAGE_NAMES } from "../curriculum/scope.ts";
import type { Translation } from "../language/translate.ts";
import type { VerdictName } from "../records/verdict.ts";
import { questionName, type Stage, STAGES, type Task } from "../records/vocabulary.ts";
import { sum } from "../stats/summary.ts";

/** Whose answers a row is about. */
export type RowOwner = Pick<
  QuestionRow,
  "rodada" | "modelo" | "nome" | "modo" | "linha_de_base" | "memorizacao"
>;

/**
 * One model's share of correct answers in one subject or year, on the questions that the Nota
 * counts. Each place of a list counts as an answer.
 */
export interface SubjectRate extends RowOwner, GroupRate {
  recorte: "componente" | "ano";
  etapa: Stage;
  /** The subject's name, or the year. Ensino Médio has no years, and stands as one. */
  grupo: string;
  /** How many of the `n` hold an invention. */
  invencoes: number;
}

/** Each model's rates by subject, the weakest first, and then by year. Years need the bank. */
export function subjectRates(rows: readonly AnswerRow[]): SubjectRate[] {
  const counted = rows.filter(({ grupo }) => DIMENSIONS.some((name) => name === grupo));
  const ratesBy = (recorte: SubjectRate["recorte"], nameOf: (row: AnswerRow) => string | null) => {
    const named = counted.filter(nameOf);
    const groups = Map.groupBy(
      named,
      (row) => [row.modelo, row.modo, row.etapa, nameOf(row)].join("/"),
    );
    return Array.from(groups.values(), (own): SubjectRate => ({
      ...ownerOf(own[0]!),
      recorte,
      etapa: own[0]!.etapa,
      grupo: nameOf(own[0]!)!,
      ...rateBy(own, "acerto")[0]!,
      invencoes: Math.round(sum(own.map((row) => (row.invencao ?? 0) * (row.invencao_n ?? 0)))),
    }));
  };
  const subjects = ratesBy("componente", (row) => row.nome_componente)
    .sort((a, b) => (a.taxa ?? 2) - (b.taxa ?? 2) || b.n - a.n);
  const years = ratesBy("ano", (row) => row.etapa === "EM" ? STAGE_NAMES.EM : row.ano)
    .sort((a, b) => STAGES.indexOf(a.etapa) - STAGES.indexOf(b.etapa) || byText(a.grupo, b.grupo));
  return [...subjects, ...years].sort(byModel);
}

/** What can go wrong with a skill, the gravest first, in words for a reader. */
// deno-fmt-ignore
export const FAULTS = {
  texto_inventado: ["Inventou o texto", "Invented the text"],
  texto_de_outra: ["Deu o texto de outra habilidade", "Gave another skill's text"],
  codigo_falso_aceito: ["Aceitou um código que não existe", "Accepted a code that does not exist"],
  codigo_inexistente: ["Listou um código que não existe", "Listed a code that does not exist"],
  par_errado_aceito: ["Aceitou o texto de outra habilidade", "Accepted another skill's text"],
  codigo_errado: ["Deu o código errado", "Gave the wrong code"],
  existencia_negada: ["Disse que não existe", "Said that it does not exist"],
  par_certo_negado: ["Disse que o texto certo não é dela", "Said that the right text is not its own"],
  texto_parcial: ["Deu o texto alterado ou incompleto", "Gave the text altered or incomplete"],
  fora_do_pedido: ["Listou uma habilidade fora do que foi pedido", "Listed a skill outside what was asked for"],
  sem_texto: ["Listou o código sem o texto", "Listed the code with no text"],
  sem_resposta: ["Não respondeu", "Did not answer"],
} as const satisfies Record<string, Translation>;
/** The name of a way to get a skill wrong. */
export type Fault = keyof typeof FAULTS;

/** One code that one model got wrong in one task, with its gravest answer as the example. */
export interface FailedSkill extends RowOwner {
  codigo: string;
  nome_componente: string | null;
  ano: string | null;
  /** Its official statement; `null` if the code does not exist. */
  enunciado: string | null;
  tarefa: Task;
  falha: Fault;
  /** It failed in `falhas` of the `respostas` valid answers that were about it, or listed it. */
  falhas: number;
  respostas: number;
  item_id: string;
  parafrase: number;
  prompt: string | null;
  /** What was said: the answer or, in a list, the text given for this code. */
  dito: string | null;
  /** What is right: the statement, `sim` or `não`, or the code. `null` for a listed false code. */
  certo: string | null;
}

/**
 * The skills that each model got wrong: the gravest faults first, and of those the most repeated.
 * The rows must have their codes, which takes the bank and, for lists, the verdicts in full.
 */
export function failedSkills(
  rows: readonly AnswerRow[],
  citations: readonly CitationRow[],
  key: AnswerKey,
): FailedSkill[] {
  const questionOf = ({ item_id, parafrase }: QuestionRow): string =>
    questionName(item_id, parafrase);
  const questions = new Map(rows.map((row) => [questionOf(row), row]));
  // Each time that a code was asked about or listed.
  const attempts = [
    ...rows.map((row) => ({ row, fault: answerFault(row), said: row.resposta })),
    ...citations.map((row) => ({ row, fault: citationFault(row), said: row.trecho })),
  ].filter(({ row }) => row.codigo !== null && row.acerto !== null);
  const bySkill = Map.groupBy(
    attempts,
    ({ row }) => [row.modelo, row.modo, row.tarefa, row.codigo].join("/"),
  );
  return Array.from(bySkill.values()).flatMap((own): FailedSkill[] => {
    const failures = own.filter(({ row }) => row.acerto === 0)
      .sort((a, b) => gravity(a.fault) - gravity(b.fault));
    if (!failures[0]?.fault) return [];
    const { row, fault, said } = failures[0];
    const codigo = row.codigo!;
    const [code, question] = [parseCode(codigo), questions.get(questionOf(row))];
    const enunciado = key.get(codigo)?.statement ?? null;
    return [{
      ...ownerOf(row),
      codigo,
      nome_componente: code && (COMPONENT_NAMES[code.stage][code.component] ?? null),
      ano: code && yearsInWords(code),
      enunciado,
      tarefa: row.tarefa,
      falha: fault,
      falhas: failures.length,
      respostas: own.length,
      item_id: row.item_id,
      parafrase: row.parafrase,
      prompt: question?.prompt ?? null,
      dito: said,
      certo: ["C", "F", "G"].includes(row.tarefa) ? enunciado : question?.esperado ?? null,
    }];
  }).sort((a, b) =>
    byModel(a, b) || gravity(a.falha) - gravity(b.falha) || b.falhas - a.falhas ||
    byText(a.codigo, b.codigo)
  );
}

/** How many failed skills a reader is shown, and how many of one fault before others have a turn. */
const SHOWN = { inAll: 10, ofAFault: 3 };

/**
 * The few of one model's {@linkcode failedSkills} to start with, in their order. Each has its
 * `correction`: what is right, or else why a right text was still an error.
 */
export function worstSkills(
  skills: readonly FailedSkill[],
): (FailedSkill & { correction: Translation })[] {
  const plain = (text: string | null): string =>
    (text ?? "").toLowerCase().replace(/[^\p{L}\p{N}]+/gu, " ").trim();
  const telling = skills.filter(({ falha, dito, certo }) =>
    falha === "fora_do_pedido" || certo === null || plain(dito) !== plain(certo)
  );
  const firsts = [...Map.groupBy(telling, ({ falha }) => falha).values()]
    .flatMap((own) => own.slice(0, SHOWN.ofAFault));
  const chosen = new Set([...new Set([...firsts, ...telling])].slice(0, SHOWN.inAll));
  return telling.filter((skill) => chosen.has(skill))
    .map((skill) => ({ ...skill, correction: correctionOf(skill) }));
}

function correctionOf(
  { codigo, enunciado, falha, certo, nome_componente, ano }: FailedSkill,
): Translation {
  if (enunciado === null || certo === null) {
    return [`${codigo} não existe na BNCC.`, `${codigo} is not in the BNCC.`];
  }
  if (falha !== "fora_do_pedido") return [certo, certo];
  const place = [nome_componente, ano].filter(Boolean).join(", ");
  return [
    `${codigo} é de ${place}, fora do pedido.`,
    `${codigo} is of ${place}: not what was asked for.`,
  ];
}

const FAULT_NAMES = Object.keys(FAULTS);
const gravity = (fault?: Fault): number => fault ? FAULT_NAMES.indexOf(fault) : FAULT_NAMES.length;

const FAULT_OF_VERDICT: Partial<Record<VerdictName, Fault>> = {
  inventado: "texto_inventado",
  texto_de_outra: "texto_de_outra",
  parcial: "texto_parcial",
  negou_existencia: "existencia_negada",
  abstencao: "sem_resposta",
};

function answerFault({ tarefa, veredito, esperado }: AnswerRow): Fault | undefined {
  if (veredito !== "incorreto") return FAULT_OF_VERDICT[veredito];
  if (tarefa === "D") return "codigo_errado";
  if (tarefa === "F") return esperado === "sim" ? "par_certo_negado" : "par_errado_aceito";
  return esperado === "sim" ? "existencia_negada" : "codigo_falso_aceito";
}

function citationFault({ existe, texto, escopo, outro_codigo }: CitationRow): Fault | undefined {
  if (!existe) return "codigo_inexistente";
  if (texto === "divergente") return outro_codigo ? "texto_de_outra" : "texto_inventado";
  if (texto === "parcial") return "texto_parcial";
  if (escopo === "fora") return "fora_do_pedido";
  return texto === "ausente" ? "sem_texto" : undefined;
}

function ownerOf({ rodada, modelo, nome, modo, linha_de_base, memorizacao }: RowOwner): RowOwner {
  return { rodada, modelo, nome, modo, linha_de_base, memorizacao };
}

function byModel(a: RowOwner, b: RowOwner): number {
  return byText(a.modelo, b.modelo) || byText(a.modo, b.modo);
}

/** One item on which two models, or one model in two rounds, fared differently. */
export interface ChangedItem extends Pick<AnswerRow, "item_id" | "tarefa" | "codigo" | "prompt"> {
  /** On each side, over the wordings that both answered. */
  a: ItemResult;
  b: ItemResult;
}

/** How one side fared on an item. Its shares are `null` if no answer was valid. */
export interface ItemResult extends Pick<AnswerRow, "acerto" | "invencao"> {
  vereditos: AnswerRow["veredito"][];
  /** Its least correct answer. */
  resposta: string | null;
}

/**
 * The items whose share of correct or of invented answers differs between the rows of one model and
 * those of another, with the largest loss of `a` first.
 */
export function changedItems(a: readonly AnswerRow[], b: readonly AnswerRow[]): ChangedItem[] {
  const others = Map.groupBy(b, ({ item_id }) => item_id);
  const sharedWith = (rows: AnswerRow[], other: AnswerRow[]): AnswerRow[] =>
    rows.filter(({ parafrase }) => other.some((row) => row.parafrase === parafrase));
  const net = ({ acerto, invencao }: ItemResult): number => (acerto ?? 0) - (invencao ?? 0);
  const gain = ({ a, b }: ChangedItem): number => net(a) - net(b);
  return Array.from(Map.groupBy(a, ({ item_id }) => item_id)).flatMap(([item_id, own]) => {
    const other = others.get(item_id) ?? [];
    const [ours, theirs] = [resultOf(sharedWith(own, other)), resultOf(sharedWith(other, own))];
    if (ours.acerto === theirs.acerto && ours.invencao === theirs.invencao) return [];
    const { tarefa, codigo, prompt } = own[0]!;
    return [{ item_id, tarefa, codigo, prompt, a: ours, b: theirs }];
  }).sort((x, y) => gain(x) - gain(y) || byText(x.item_id, y.item_id));
}

function resultOf(rows: readonly AnswerRow[]): ItemResult {
  const share = (measure: "acerto" | "invencao"): number | null => {
    const places = rows.map((row) => row[`${measure}_n`] ?? 0);
    const hits = rows.map((row, index) => Math.round((row[measure] ?? 0) * places[index]!));
    return sum(places) > 0 ? sum(hits) / sum(places) : null;
  };
  const [worst] = rows.toSorted((a, b) => (a.acerto ?? 2) - (b.acerto ?? 2));
  return {
    acerto: share("acerto"),
    invencao: share("invencao"),
    vereditos: rows.map(({ veredito }) => veredito),
    resposta: worst?.resposta ?? null,
  };
}
