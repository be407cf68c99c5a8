import { counted } from "../base/text.ts";
import type { Outcome } from "../records/outcome.ts";
import type { StudyCount } from "../records/study.ts";
import { MODES, questionName } from "../records/vocabulary.ts";
import type { StudyAnswer } from "./study_tools.ts";

/** Something that a reader must know before trusting the pooled rates. */
export interface StudyWarning {
  tipo:
    | "amostras_desiguais"
    | "condicao_unica"
    | "juiz_pendente"
    | "fontes_diferentes"
    | "modelos_excluidos"
    | "contagens_divergentes";
  /** The models that it concerns. */
  modelos: string[];
  /** In English. */
  mensagem: string;
}

/** Where the conditions were not put to the same models and questions. */
export function sampleWarnings(
  counts: readonly StudyCount[],
  outcomes: readonly Outcome[] = [],
): StudyWarning[] {
  const modes = MODES.filter((mode) => counts.some(({ modo }) => modo === mode));
  if (modes.length === 1) {
    const mensagem = `Only ${modes[0]} was run, so nothing is compared. Run another --modo`;
    return [{ tipo: "condicao_unica", modelos: [], mensagem }];
  }
  const unequal = [...Map.groupBy(counts, ({ modelo }) => modelo)].flatMap(([id, own]) => {
    const paraphrases = modes.map((mode) => own.find(({ modo }) => modo === mode)?.parafrases ?? 0);
    const answers = outcomes.filter(({ modelo }) => modelo === id);
    const sizes = modes.map((mode) => answers.filter(({ modo }) => modo === mode).length);
    const questions = new Set(
      answers.map(({ item_id, parafrase }) => questionName(item_id, parafrase)),
    );
    if (sizes.some((size) => size !== questions.size)) {
      return { id, detail: `${sizes.join("/")} of ${counted(questions.size, "question")}` };
    }
    return new Set(paraphrases).size > 1
      ? { id, detail: `${paraphrases.join("/")} paraphrases` }
      : [];
  });
  if (unequal.length === 0) return [];
  return [{
    tipo: "amostras_desiguais",
    modelos: unequal.map(({ id }) => id),
    mensagem: `Unequal samples in ${modes.join("/")}: ` +
      unequal.map(({ id, detail }) => `${id} has ${detail}`).join("; ") +
      ". The pooled rates weigh models differently in each condition: " +
      "compare the means over models, or the paired differences",
  }];
}

/** Evaluator 2 leaves every invented text to a judge, so without one task A looks clean. */
export function judgeWarnings(outcomes: readonly Outcome[]): StudyWarning[] {
  const pending = outcomes.filter(({ veredito }) => veredito === "pendente_juiz");
  if (pending.length === 0) return [];
  return [{
    tipo: "juiz_pendente",
    modelos: modelsOf(pending),
    mensagem: `Left out for want of a judge: ${counted(pending.length, "answer")} of task A. ` +
      "Its rate is likely far too low. Score the round with a judge, or with evaluator 3",
  }];
}

/** Where `grounded` pools answers obtained from more than one source. */
export function sourceWarnings(answers: readonly StudyAnswer[]): StudyWarning[] {
  const grounded = answers.filter(({ modo }) => modo === "grounded");
  const sources = new Set(grounded.flatMap((answer) => answer.mecanismo_grounding ?? []));
  if (sources.size < 2) return [];
  const mensagem = `grounded pools different sources: ${[...sources].sort().join(", ")}`;
  return [{ tipo: "fontes_diferentes", modelos: modelsOf(grounded), mensagem }];
}

/** Says which models count in no figure, if any. */
export function exclusionWarnings(modelos: string[], kind: string): StudyWarning[] {
  if (modelos.length === 0) return [];
  const mensagem = `${kind} are left out: ${modelos.join(", ")}`;
  return [{ tipo: "modelos_excluidos", modelos, mensagem }];
}

/** The distinct models of some records, sorted. */
export function modelsOf(records: readonly { modelo: string }[]): string[] {
  return [...new Set(records.map(({ modelo }) => modelo))].sort();
}
