// Task G: the codes that a lesson plan cites, as the checker finds them.
import {
  type CheckedCitation,
  type Checker,
  createChecker,
  ERROR_STATUSES,
} from "../check/checker.ts";
import type { AnswerKey, Learning } from "../curriculum/answer_key.ts";
import { isWellFormed } from "../curriculum/code.ts";
import type { ItemG, Scope } from "../records/bank.ts";
import type { Citation, CitationText, Grade } from "../records/verdict.ts";
import { evidence, gradeWithoutCodes, type Grading } from "./evidence.ts";
import type { Rule } from "./rules.ts";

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
export function gradePlan(grading: Grading, item: ItemG): Grade {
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
