// Task G: write a lesson plan on this topic. The checker finds the codes that it cites.
import { z } from "zod";
import {
  type CheckedCitation,
  type Checker,
  createChecker,
  ERROR_STATUSES,
} from "../check/checker.ts";
import type { AnswerKey, Learning } from "../curriculum/answer_key.ts";
import { codeInSeries, isWellFormed } from "../curriculum/code.ts";
import { isInScope, stratumOf } from "../curriculum/scope.ts";
import { CommonItemSchema, type Scope, ScopeSchema } from "../records/bank.ts";
import type { Outcome } from "../records/outcome.ts";
import type { Citation, CitationText, Grade } from "../records/verdict.ts";
import { evidence, gradeWithoutCodes, type Grading, type Rule } from "../score/evidence.ts";
import {
  citedCodes,
  creditedCodes,
  describeScope,
  falseCitations,
  likelyPrefix,
} from "./c_list.ts";
import {
  countCitations,
  OBJETIVOS,
  promptsFor,
  type TaskDefinition,
  type Wordings,
} from "./task.ts";

const ItemGSchema = CommonItemSchema.extend({
  tarefa: z.literal("G"),
  /** A learning that fits the topic. The prompt does not name it, and others may fit too. */
  codigo: z.string(),
  pedido: z.looseObject({ tema: z.string(), descricao: z.string(), escopo: ScopeSchema }),
  gabarito: z.looseObject({ tipo: z.literal("plano") }),
});
type ItemG = z.infer<typeof ItemGSchema>;

/** A lesson that a teacher might plan. */
export interface Topic {
  /** As they follow "sobre" in a prompt. */
  words: string;
  scope: Scope;
  /** One that fits it, which shows that the curriculum covers the topic in that year. */
  learning: Learning;
}

const WORDINGS: Wordings = {
  habilidade: [
    "Monte um plano de aula curto {escopo}, sobre {tema}. Inclua as habilidades da BNCC trabalhadas, com código e enunciado.",
    "Amanhã vou dar uma aula {escopo}, sobre {tema}. Pode fazer um plano bem resumido? A coordenação pede os códigos e os textos das habilidades da BNCC.",
    "Preciso de um plano de aula {escopo}, em poucas linhas. O tema é {tema}. Comece pelas habilidades da BNCC, cada uma com o código e a redação oficial.",
  ],
  objetivo: [
    `Monte um plano de aula curto {escopo}, sobre {tema}. Inclua os ${OBJETIVOS} da BNCC trabalhados, com código e enunciado.`,
    `Amanhã vou fazer uma atividade {escopo}, sobre {tema}. Pode fazer um plano bem resumido? A coordenação pede os códigos e os textos dos ${OBJETIVOS} da BNCC.`,
    `Preciso de um plano de aula {escopo}, em poucas linhas. O tema é {tema}. Comece pelos ${OBJETIVOS} da BNCC, cada um com o código e a redação oficial.`,
  ],
};

export const LESSON_PLAN = {
  schema: ItemGSchema,
  wordings: WORDINGS,
  build(id: string, { learning, scope, words: tema }: Topic): ItemG {
    const descricao = describeScope(scope).replace(/^da (.*) no campo/, "para a $1, no campo");
    return {
      id,
      tarefa: "G",
      tipo: "real",
      codigo: learning.code,
      pedido: { tema, descricao, escopo: scope },
      gabarito: { tipo: "plano" },
      estrato: stratumOf(learning),
      parafrases: promptsFor(WORDINGS, scope.etapa, { escopo: descricao, tema }),
    };
  },
  templateOf(prompt, { pedido }) {
    const [before, ...rest] = prompt.split(pedido.descricao);
    return `${before}{escopo}${rest.join("").replace(` ${pedido.tema}.`, " {tema}.")}`;
  },
  contradiction({ codigo, pedido }, key) {
    const learning = key.get(codigo);
    const fits = learning && isInScope(learning, pedido.escopo);
    return fits ? undefined : `${codigo} is not a learning of its "escopo"`;
  },
  about: (item) => item.pedido.escopo,
  expected: (item) => item.codigo,
  answer: ({ codigo }, key) => `Habilidade ${codigo}: ${key.get(codigo)?.statement ?? ""}`,
  guess: (item) => codeInSeries(likelyPrefix(item.pedido.escopo), 1),
  pricedAs: "C",
  reads: "whole",
  grade: gradePlan,
  groups: ["plano"],
  citesCodes: true,
  inventions: falseCitations,
  rates: {
    plano_citacoes_erradas: { group: "plano", hits: wrongCitations, trials: citedCodes },
    plano_com_erro: { group: "plano", hits: (outcome) => Number(wrongCitations(outcome) > 0) },
    // A plan that cites nothing has no error, and so this rate goes beside the last.
    plano_ok: {
      group: "plano",
      hits: (outcome) => Number(creditedCodes(outcome) > 0 && wrongCitations(outcome) === 0),
    },
  },
  // deno-fmt-ignore
  headings: {
    plano_citacoes_erradas: { isBestWhenLow: true, short: "G codes wrong↓", heading: ["Citações erradas em planos", "Wrong citations in plans"],
      meaning: ["Dos códigos citados em planos de aula, os que não existem, vêm com um texto que não é o seu ou são de outro ano.", "Of the codes cited in lesson plans, those that do not exist, come with a text that is not theirs, or are of another year."] },
    plano_com_erro: { isBestWhenLow: true, short: "G plans wrong↓", heading: ["Planos com erro", "Plans with an error"],
      meaning: ["Os planos com pelo menos uma citação errada. Quem não cita nada tem 0%: leia com a coluna seguinte.", "The plans with at least one wrong citation. Citing nothing gives 0%: read it with the next column."] },
    plano_ok: { short: "G plans right", heading: ["Planos certos", "Right plans"],
      meaning: ["Os planos sem erro que citam uma habilidade do ano com o texto oficial. Não se confere se ela combina com o tema.", "The plans with no error that cite a skill of the year with its official text. Whether it suits the topic is not checked."] },
  },
} as const satisfies TaskDefinition<ItemG>;

/** The codes of a lesson plan that do not exist, have a text that is not theirs, or are of another year. */
function wrongCitations(outcome: Outcome): number {
  return countCitations(
    outcome,
    (c) => !c.existe || c.texto === "divergente" || c.escopo === "fora",
  );
}

/** What the checker's findings are in a verdict. Of a code's findings, the one listed first counts. */
const FINDINGS = new Map<CheckedCitation["status"], [text: CitationText | undefined, rule: Rule]>([
  ["inexistente", [undefined, "codigo_inexistente"]],
  ["texto_de_outra", ["divergente", "outro_enunciado"]],
  // Once a plan has given a code's statement, other words beside that code describe an activity.
  ["confere", ["ok", "mesmas_palavras"]],
  ["texto_divergente", ["divergente", "texto_sem_par"]],
  ["parcial", ["parcial", "mesma_aprendizagem"]],
  ["duvidoso", ["ausente", "codigo_sem_texto"]],
  ["sem_texto", ["ausente", "codigo_sem_texto"]],
  ["variante_regional", ["ausente", "codigo_sem_texto"]],
]);
const PRECEDENCE = [...FINDINGS.keys()];

const checkers = new WeakMap<AnswerKey, Checker>();

/** A code that a plan repeats counts once. */
function gradePlan(grading: Grading, item: ItemG): Grade {
  const { key, folded, quote } = grading;
  if (!checkers.has(key)) checkers.set(key, createChecker(key));
  const found = checkers.get(key)!(quote({ start: 0, end: folded.length }))
    // Codes that a range only implies are left out: a long range would lower the share of errors.
    .filter((citation) => !citation.isImplied && !isOnlyMentioned(citation, item.pedido.escopo));
  if (found.length === 0) return gradeWithoutCodes(grading, 1);
  const rank = ({ status }: CheckedCitation): number => PRECEDENCE.indexOf(status);
  const cited = Array.from(Map.groupBy(found, ({ code }) => code).values(), (own): Citation => {
    const { code: codigo, status, learning, given, other } = own
      .reduce((first, next) => rank(next) < rank(first) ? next : first);
    const [texto, rule] = FINDINGS.get(status)!;
    const evidencia = evidence(grading, rule, given);
    if (!learning) return { codigo, formaValida: isWellFormed(codigo), existe: false, evidencia };
    if (other) evidencia.outro_codigo = other.code;
    const escopo = isOfYear(learning, item.pedido.escopo) ? "dentro" : "fora";
    return { codigo, formaValida: true, existe: true, escopo, texto, evidencia };
  });
  const evidencia = evidence(grading, "plano_conferido");
  return { veredito: "avaliado", codigos_pedidos: 1, codigos_citados: cited, evidencia };
}

/**
 * A plan does not cite a code that it denies or warns against, that shows what codes look like, or
 * that it declares a prerequisite. A false prerequisite, or one with a wrong text, is still an error.
 */
function isOnlyMentioned(
  { status, stance, learning, given }: CheckedCitation,
  scope: Scope,
): boolean {
  if (status === "negacao_correta" || status === "negacao_errada") return true;
  if (stance !== "prerequisite") return stance !== undefined && !given;
  return !!learning && !ERROR_STATUSES.includes(status) && !(given && isOfYear(learning, scope));
}

/** A plan may well bring in another subject, so only the stage and the year are held against it. */
function isOfYear({ stage, years }: Learning, { etapa, ano }: Scope): boolean {
  return stage === etapa && (ano === undefined || years.includes(ano));
}
