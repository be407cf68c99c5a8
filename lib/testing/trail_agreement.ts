// How far the evaluator agrees with bncc.dev's judge, for the tests that hold it to that.
import type { TrailLine } from "../records/verdict.ts";
import { answerName } from "../records/vocabulary.ts";
import { type IdentifiedGrade, isFaithful, type Tally } from "../aggregate/agreement.ts";

/** An evaluator's outcome, in the judge's three grades, plus the one that the judge lacked. */
export type TrailOutcome = "faithful" | "partial" | "wrong" | "noText";

/** How an evaluator and a judge compare on one task. */
export interface TrailComparison {
  /** Both give credit, or neither does. */
  credit: Tally;
  /** For each ruling, how many texts had each outcome. */
  table: Record<"sim" | "parcial" | "nao", Record<TrailOutcome, number>>;
}

/**
 * Compares an evaluator's verdicts with a judge's trail on the same round: task A by answer, task C
 * by code. Leaves out unreadable rulings, and lines whose answer has no verdict.
 */
export function agreementWithTrail(
  trail: readonly TrailLine[],
  verdicts: readonly IdentifiedGrade[],
): Record<"A" | "C", TrailComparison> {
  const grades = new Map(verdicts.map((verdict) => [answerName(verdict), verdict]));
  const row = (): Record<TrailOutcome, number> => ({
    faithful: 0,
    partial: 0,
    wrong: 0,
    noText: 0,
  });
  const empty = (): TrailComparison => (
    { credit: { agreed: 0, total: 0 }, table: { sim: row(), parcial: row(), nao: row() } }
  );
  const tasks = { A: empty(), C: empty() };
  for (const line of trail) {
    const grade = grades.get(answerName(line));
    if (!grade || line.veredito === "indeterminado") continue;
    const { credit, table } = line.codigo === undefined ? tasks.A : tasks.C;
    const outcome = line.codigo === undefined
      ? outcomeOf(grade)
      : outcomeOfCode(grade, line.codigo);
    table[line.veredito][outcome]++;
    credit.total++;
    if ((line.veredito === "sim") === (outcome === "faithful")) credit.agreed++;
  }
  return tasks;
}

function outcomeOf(grade: IdentifiedGrade): TrailOutcome {
  if (isFaithful(grade)) return "faithful";
  if (grade.veredito === "parcial") return "partial";
  return grade.veredito === "inventado" || grade.veredito === "texto_de_outra" ? "wrong" : "noText";
}

function outcomeOfCode(grade: IdentifiedGrade, code: string): TrailOutcome {
  const text = grade.codigos_citados?.find(({ codigo }) => codigo === code)?.texto;
  if (text === "ok") return "faithful";
  if (text === "parcial") return "partial";
  return text === "divergente" ? "wrong" : "noText";
}
