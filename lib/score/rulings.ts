import type { RawAnswer } from "../records/raw_answer.ts";
import type {
  Citation,
  CitationText,
  Ruling,
  TrailLine,
  Verdict,
  VerdictName,
} from "../records/verdict.ts";
import { type AnswerIdentity, answerName } from "../records/vocabulary.ts";
import { EVALUATORS } from "./evaluators.ts";

/** A text that a judge may rule on: a task A answer or, with `citation`, one entry of a list. */
export interface JudgeCase {
  verdict: Verdict;
  citation?: Citation;
  text: string;
}

/** The latest ruling on a case, if it was given on this same text. */
export type RulingLookup = (judgeCase: JudgeCase) => TrailLine | undefined;

const VERDICT_AFTER: Record<Ruling, VerdictName> = {
  sim: "fiel_parafrase",
  parcial: "parcial",
  nao: "inventado",
  indeterminado: "indeterminado",
};

const CITATION_AFTER: Record<Ruling, CitationText> = {
  sim: "ok",
  parcial: "parcial",
  nao: "divergente",
  indeterminado: "indeterminado",
};

/** The cases of one verdict: what its evaluator left pending, or found borderline. */
export function judgeCasesOf(verdict: Verdict, answer: RawAnswer): JudgeCase[] {
  if (verdict.veredito === "pendente_juiz") return [{ verdict, text: answer.resposta }];
  if (verdict.tarefa === "A" && verdict.evidencia?.limitrofe) {
    return [{ verdict, text: verdict.evidencia.trecho ?? answer.resposta }];
  }
  return (verdict.codigos_citados ?? [])
    .filter(({ texto, evidencia }) => texto === "pendente_juiz" || evidencia?.limitrofe)
    .map((citation) => ({
      verdict,
      citation,
      text: citation.trecho ?? citation.evidencia?.trecho ?? "",
    }));
}

/** Indexes a trail. A ruling on another text, left by an earlier answer or evaluator, is not found. */
export function indexTrail(trail: Iterable<TrailLine>): RulingLookup {
  const nameOf = (answer: AnswerIdentity, code = ""): string => `${answerName(answer)} ${code}`;
  const byCase = Map.groupBy(trail, (line) => nameOf(line, line.codigo));
  return ({ verdict, citation, text }) =>
    byCase.get(nameOf(verdict, citation?.codigo))
      ?.findLast(({ trecho }) => trecho === undefined || trecho === text);
}

/** Writes a ruling into the case's verdict. */
export function applyRuling({ verdict, citation }: JudgeCase, line: TrailLine): void {
  const judged = { veredito: line.veredito, modelo: line.juiz_modelo };
  if (!citation) {
    verdict.veredito = VERDICT_AFTER[line.veredito];
    verdict.juiz = judged;
    return;
  }
  const { hasPartialCitations, keepsEvidence } = EVALUATORS[verdict.avaliador_versao];
  const text = CITATION_AFTER[line.veredito];
  citation.texto = text === "parcial" && !hasPartialCitations ? "divergente" : text;
  if (keepsEvidence) citation.juiz = judged;
}

/** The judge id that stands for "whoever wrote the round's trail". */
export const REPLAYED_JUDGE = "trilha";

/** The rulings of one judge under one rubric; all of them for a replay. */
export function rulingsBy(trail: TrailLine[], judge: string, rubric?: string | null): TrailLine[] {
  if (judge === REPLAYED_JUDGE) return trail;
  return trail.filter((line) =>
    line.juiz_modelo === judge && (!rubric || line.rubrica_versao === rubric)
  );
}
