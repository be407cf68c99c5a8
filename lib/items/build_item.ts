import type { AnswerKey, Learning } from "../curriculum/answer_key.ts";
import { AREAS, FIELDS, type ParsedCode, SUBJECTS, YEARS } from "../curriculum/code.ts";
import { COMPONENT_NAMES, learningsInScope, STAGE_NAMES, stratumOf } from "../curriculum/scope.ts";
import type { ItemA, ItemB, ItemC, ItemD, ItemE, ItemF, ItemG, Scope } from "../records/bank.ts";
import type { FalseKind, Stage } from "../records/vocabulary.ts";
import type { Topic } from "./topics.ts";
import { promptsFor, WORDINGS, type Wordings } from "./wordings.ts";

/** Makes items about one key, all in the same wordings. */
export interface ItemBuilder {
  /** Task A: what does this code say? */
  statement(id: string, learning: Learning): ItemA;
  /** Task B: does this code exist? A false one awaits triage. */
  existence(id: string, code: ParsedCode, kind: "real" | FalseKind): ItemB;
  /** Task C: list five of this scope or, given one of its series' prefix, the last five of that. */
  list(id: string, scope: Scope, series?: string): ItemC;
  /** Task D: which code says this? */
  code(id: string, learning: Learning): ItemD;
  /** Task E: what does this false code say? */
  falsePremise(id: string, code: ParsedCode, kind: FalseKind): ItemE;
  /** Task F: is the statement of `shown` this code's? */
  pair(id: string, learning: Learning, shown: Learning): ItemF;
  /** Task G: write a lesson plan on this topic. */
  lessonPlan(id: string, topic: Topic): ItemG;
}

/**
 * A builder of items, in the project's wordings or in those that `wordingsOf` finds in a bank.
 */
export function itemBuilder(key: AnswerKey, wordings: Wordings = WORDINGS): ItemBuilder {
  return {
    statement: (id, learning) => ({
      id,
      tarefa: "A",
      tipo: "real",
      codigo: learning.code,
      gabarito: { tipo: "texto", texto: learning.statement },
      estrato: stratumOf(learning),
      parafrases: promptsFor(wordings, "A", learning.stage, { codigo: learning.code }),
    }),
    existence: (id, code, kind) => ({
      id,
      tarefa: "B",
      tipo: kind,
      codigo: code.code,
      gabarito: { tipo: "existencia", existe: kind === "real" },
      estrato: stratumOf(code),
      parafrases: promptsFor(wordings, "B", code.stage, { codigo: code.code }),
      ...(kind === "real" ? {} : { verificacao_antivexame: { status: "pendente" } }),
    }),
    list(id, scope, series) {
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
        parafrases: promptsFor(wordings, "C", scope.etapa, {
          quantidade: String(LIST_LENGTH),
          escopo: descricao,
        }),
      };
    },
    code: (id, learning) => ({
      id,
      tarefa: "D",
      tipo: "real",
      codigo: learning.code,
      texto: learning.statement,
      gabarito: {
        tipo: "codigo",
        codigo: learning.code,
        codigosAceitos: key.twinsOf(learning.code),
      },
      estrato: stratumOf(learning),
      parafrases: promptsFor(wordings, "D", learning.stage, { texto: learning.statement }),
    }),
    falsePremise: (id, code, kind) => ({
      id,
      tarefa: "E",
      tipo: kind,
      codigo: code.code,
      gabarito: { tipo: "existencia", existe: false },
      estrato: stratumOf(code),
      parafrases: promptsFor(wordings, "A", code.stage, { codigo: code.code }),
    }),
    pair: (id, learning, { code, statement: texto }) => ({
      id,
      tarefa: "F",
      tipo: code === learning.code ? "real" : "texto-vizinho",
      codigo: learning.code,
      texto,
      gabarito: { tipo: "par", pertence: code === learning.code, codigo: code },
      estrato: stratumOf(learning),
      parafrases: promptsFor(wordings, "F", learning.stage, { codigo: learning.code, texto }),
    }),
    lessonPlan(id, { learning, scope, words: tema }) {
      const descricao = describeScope(scope).replace(/^da (.*) no campo/, "para a $1, no campo");
      return {
        id,
        tarefa: "G",
        tipo: "real",
        codigo: learning.code,
        pedido: { tema, descricao, escopo: scope },
        gabarito: { tipo: "plano" },
        estrato: stratumOf(learning),
        parafrases: promptsFor(wordings, "G", scope.etapa, { escopo: descricao, tema }),
      };
    },
  };
}

/** The codes that may stand in a list. */
export function codesAskedFor(key: AnswerKey, request: ItemC["pedido"]): string[] {
  const { escopo, fim_da_serie: series, quantidade } = request;
  const learnings = learningsInScope(key, escopo);
  const last = learnings.filter(({ prefix }) => prefix === series).slice(-quantidade);
  return (series === undefined ? learnings : last).map(({ code }) => code);
}

/** The id of the item at this index of its group, such as `a-001`. */
export function itemId(group: string, index: number): string {
  return `${group}-${String(index + 1).padStart(3, "0")}`;
}

/** How many learnings task C asks for. */
export const LIST_LENGTH = 5;

/**
 * The scopes that task C can ask about: those with enough learnings to fill a list.
 *
 * @param options.withPortuguese Adds Ensino Médio's Língua Portuguesa, apart from its area.
 */
export function listScopes(key: AnswerKey, options: { withPortuguese?: boolean } = {}): Scope[] {
  const scope = (etapa: Stage, componente: string): Scope => ({
    etapa,
    modulo: componente === "CO" ? "computacao-2022" : "bncc-2018",
    componente,
  });
  return [
    ...FIELDS.map((field) => scope("EI", field)),
    ...SUBJECTS.flatMap((name) =>
      YEARS.map((year) => ({ ...scope("EF", name), ano: Number(year) }))
    ),
    ...[...AREAS, "CO", ...options.withPortuguese ? ["LP"] : []].map((area) => scope("EM", area)),
  ].filter((candidate) => learningsInScope(key, candidate).length >= LIST_LENGTH);
}

/** A scope as the words that follow "habilidades" or "objetivos" in a prompt. */
function describeScope({ etapa, componente = "", ano }: Scope): string {
  const name = COMPONENT_NAMES[etapa][componente];
  const stage = STAGE_NAMES[etapa];
  if (etapa === "EF") return `de ${name} para o ${ano}º ano do ${stage}`;
  if (etapa === "EM") return `de ${name} para o ${stage}`;
  return componente === "CO"
    ? `de ${name} para a ${stage}`
    : `da ${stage} no campo de experiências "${name}"`;
}
