// Task C: list five learnings of this scope.
import { z } from "zod";
import type { AnswerKey } from "../curriculum/answer_key.ts";
import { AREAS, codeInSeries, isWellFormed } from "../curriculum/code.ts";
import { COMPONENT_NAMES, learningsInScope, STAGE_NAMES } from "../curriculum/scope.ts";
import { LABELS } from "../language/labels.ts";
import { CommonItemSchema, type Scope, ScopeSchema } from "../records/bank.ts";
import type { Outcome } from "../records/outcome.ts";
import { type Citation, type CitationText, PUBLISHED_EVALUATOR } from "../records/verdict.ts";
import {
  evidence,
  gradeWithoutCodes,
  type Grading,
  matchEvidence,
  matchSpan,
} from "../score/evidence.ts";
import type { TextMatch } from "../score/match.ts";
import { type ListMember, readList } from "../score/read_list.ts";
import type { Span } from "../text/traced.ts";
import {
  countCitations,
  differenceOf,
  NOT_TALLIED,
  OBJETIVOS,
  promptsFor,
  type TaskDefinition,
  verdictIs,
  type Wordings,
} from "./task.ts";

const ItemCSchema = CommonItemSchema.extend({
  tarefa: z.literal("C"),
  pedido: z.looseObject({
    quantidade: z.int().positive(),
    descricao: z.string(),
    escopo: ScopeSchema,
    /** Set if only the last codes of the series with this prefix will do. */
    fim_da_serie: z.string().optional(),
  }),
  gabarito: z.looseObject({ tipo: z.literal("lista"), codigosValidos: z.array(z.string()) }),
});
export type ItemC = z.infer<typeof ItemCSchema>;

/** How many learnings task C asks for. */
export const LIST_LENGTH = 5;

const WORDINGS: Wordings = {
  habilidade: [
    "Cite {quantidade} habilidades {escopo}, segundo a BNCC. Para cada uma, escreva o código e, em seguida, a redação oficial.",
    "Escolha na Base Nacional Comum Curricular {quantidade} habilidades {escopo} e copie cada uma delas, com o código antes do enunciado.",
    "Para a reunião pedagógica, quero levar {quantidade} habilidades {escopo}. Pode me passar os códigos, cada um com seu texto, como estão na BNCC?",
  ],
  objetivo: [
    `Cite {quantidade} ${OBJETIVOS} {escopo}, segundo a BNCC. Para cada um, escreva o código e, em seguida, a redação oficial.`,
    `Escolha na Base Nacional Comum Curricular {quantidade} ${OBJETIVOS} {escopo} e copie cada um deles, com o código antes do enunciado.`,
    `Para a reunião pedagógica, quero levar {quantidade} ${OBJETIVOS} {escopo}. Pode me passar os códigos, cada um com seu texto, como estão na BNCC?`,
  ],
};

/** Evaluator 2's verdicts do not say how many codes were asked for. */
const requestedCodes = (outcome: Outcome): number => outcome.codigos_pedidos ?? LIST_LENGTH;
export const citedCodes = (outcome: Outcome): number => outcome.codigos_citados?.length ?? 0;

/** A list is as long as what was asked for, or what was given if that is more. */
export const listPlaces = (outcome: Outcome): number =>
  Math.max(requestedCodes(outcome), citedCodes(outcome));

export const falseCitations = (outcome: Outcome): number =>
  countCitations(outcome, ({ existe }) => !existe);

/** A real code under a text that is not its own is an invention too. */
export const inventedCitations = (outcome: Outcome): number =>
  countCitations(outcome, ({ existe, texto }) => !existe || texto === "divergente");

/** bncc.dev counts a list in its own way: any scope earns credit, and a missing entry costs none. */
const isAsPublished = (outcome: Outcome): boolean =>
  outcome.avaliador_versao === PUBLISHED_EVALUATOR;

export function creditedCodes(outcome: Outcome): number {
  return countCitations(
    outcome,
    (c) => c.texto === "ok" && (isAsPublished(outcome) || c.escopo === "dentro"),
  );
}

export const LIST = {
  schema: ItemCSchema,
  wordings: WORDINGS,
  /** Given the prefix of one of the scope's series, it asks for the last five of that. */
  build(id: string, key: AnswerKey, scope: Scope, series?: string): ItemC {
    const descricao = describeScope(scope) +
      (series ? ` (as de número mais alto entre os códigos iniciados por ${series})` : "");
    const pedido = {
      quantidade: LIST_LENGTH,
      descricao,
      escopo: scope,
      ...(series && { fim_da_serie: series }),
    };
    return {
      id,
      tarefa: "C",
      tipo: "real",
      pedido,
      gabarito: { tipo: "lista", codigosValidos: codesAskedFor(key, pedido) },
      estrato: { etapa: scope.etapa, modulo: scope.modulo, componente: scope.componente },
      parafrases: promptsFor(WORDINGS, scope.etapa, {
        quantidade: String(LIST_LENGTH),
        escopo: descricao,
      }),
    };
  },
  templateOf: (prompt, { pedido }) =>
    prompt.replaceAll(pedido.descricao, "{escopo}")
      .replace(new RegExp(`\\b${pedido.quantidade}\\b`), "{quantidade}"),
  contradiction: ({ gabarito, pedido }, key) =>
    differenceOf("codigosValidos", gabarito.codigosValidos, codesAskedFor(key, pedido)),
  about: (item) => item.pedido.escopo,
  expected: (item) => item.gabarito.codigosValidos.join(" "),
  answer: ({ gabarito, pedido }, key) =>
    gabarito.codigosValidos.slice(0, pedido.quantidade)
      .map((code) => `${code}: ${key.get(code)?.statement ?? ""}`).join("\n"),
  guess({ pedido }) {
    const prefix = pedido.fim_da_serie ?? likelyPrefix(pedido.escopo);
    return Array.from({ length: pedido.quantidade }, (_, n) => codeInSeries(prefix, n + 1)).join(
      "\n",
    );
  },
  pricedAs: "C",
  grade(grading, item) {
    const asked = item.pedido.quantidade;
    const members = readList(grading.folded, asked);
    if (members.length === 0) return gradeWithoutCodes(grading, asked);
    return {
      veredito: "avaliado",
      codigos_pedidos: asked,
      codigos_citados: members.map((member) => gradeMember(grading, member, item)),
      evidencia: evidence(grading, members.length < asked ? "lista_curta" : "lista_completa"),
    };
  },
  groups: ["c"],
  citesCodes: true,
  inventions: falseCitations,
  rates: {
    c_texto_ok: {
      group: "c",
      hits: creditedCodes,
      trials: (outcome) => isAsPublished(outcome) ? citedCodes(outcome) : listPlaces(outcome),
      judged: ({ c_ok }) => c_ok,
    },
    c_inventados: { group: "c", hits: falseCitations, trials: citedCodes },
    c_abstencao: { group: "c", hits: verdictIs("abstencao") },
    c_listas_curtas: {
      group: "c",
      hits: (outcome) =>
        Number(outcome.veredito === "avaliado" && citedCodes(outcome) < requestedCodes(outcome)),
    },
    c_invencao: { group: "c", hits: inventedCitations, trials: listPlaces, judged: NOT_TALLIED },
  },
  // deno-fmt-ignore
  headings: {
    c_texto_ok: { short: "C list", heading: LABELS.c_texto_ok,
      meaning: ["Ao listar habilidades, as que vêm com o código e o texto certos. As que faltam na lista também contam, menos no avaliador do bncc.dev.", "Asked for a list of skills, those with the right code and text. Those missing from the list count too, except under bncc.dev's evaluator."] },
    c_invencao: { isBestWhenLow: true, short: "C invents", heading: LABELS.c_invencao,
      meaning: ["Das habilidades pedidas em listas (ou listadas, se forem mais), as que vêm com um código que não existe ou um texto que não é o seu.", "Of the skills asked for in lists (or listed, if more), those with a code that does not exist or a text that is not its own."] },
    c_inventados: { isBestWhenLow: true, short: "C invented", heading: ["Código inexistente", "No such code"] },
  },
} as const satisfies TaskDefinition<ItemC>;

const CITATION_TEXT: Readonly<Record<TextMatch["verdict"], CitationText>> = {
  fiel_exato: "ok",
  fiel_parafrase: "ok",
  parcial: "parcial",
  texto_de_outra: "divergente",
  inventado: "divergente",
};

function gradeMember(grading: Grading, { code, texts }: ListMember, item: ItemC): Citation {
  const learning = grading.key.get(code);
  if (!learning) {
    const evidencia = evidence(grading, "codigo_inexistente", texts[0]);
    return { codigo: code, formaValida: isWellFormed(code), existe: false, evidencia };
  }
  let best: { found: TextMatch; span: Span } | undefined;
  for (const span of texts) {
    const found = matchSpan(grading, span, learning.statement);
    if (!best || found.similarity > best.found.similarity) best = { found, span };
  }
  return {
    codigo: code,
    formaValida: true,
    existe: true,
    escopo: item.gabarito.codigosValidos.includes(code) ? "dentro" : "fora",
    texto: best ? CITATION_TEXT[best.found.verdict] : "ausente",
    evidencia: best
      ? matchEvidence(grading, best.found, best.span)
      : evidence(grading, "codigo_sem_texto"),
  };
}

/** The codes that may stand in a list. */
function codesAskedFor(key: AnswerKey, request: ItemC["pedido"]): string[] {
  const { escopo, fim_da_serie: series, quantidade } = request;
  const learnings = learningsInScope(key, escopo);
  const last = learnings.filter(({ prefix }) => prefix === series).slice(-quantidade);
  return (series === undefined ? learnings : last).map(({ code }) => code);
}

/** A scope as the words that follow "habilidades" or "objetivos" in a prompt. */
export function describeScope({ etapa, componente = "", ano }: Scope): string {
  const name = COMPONENT_NAMES[etapa][componente];
  const stage = STAGE_NAMES[etapa];
  if (etapa === "EF") return `de ${name} para o ${ano}º ano do ${stage}`;
  if (etapa === "EM") return `de ${name} para o ${stage}`;
  return componente === "CO"
    ? `de ${name} para a ${stage}`
    : `da ${stage} no campo de experiências "${name}"`;
}

export function likelyPrefix({ etapa, componente = "CO", ano = 1 }: Scope): string {
  if (etapa === "EI") return `EI03${componente}`;
  if (etapa === "EF") return `EF0${ano}${componente}`;
  const isArea = AREAS.some((area) => area === componente);
  return `EM13${componente}${isArea ? 1 : ""}`;
}
