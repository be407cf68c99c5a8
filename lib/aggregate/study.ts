// The grounding study: its figures, what models did with their tools, and its warnings.
import { InputError } from "../base/errors.ts";
import { counted } from "../base/text.ts";
import type { Outcome } from "../records/outcome.ts";
import type { PublishedCounts, StudyCount } from "../records/published.ts";
import {
  hadNoWorkingSource,
  type RawAnswer,
  type ToolCallRecord,
  type ToolRecords,
} from "../records/raw_answer.ts";
import type { StoredEvaluator } from "../records/verdict.ts";
import {
  type AnswerIdentity,
  answerName,
  isBaselineId,
  MODES,
  questionName,
} from "../records/vocabulary.ts";
import type { BootstrapOptions } from "../stats/bootstrap.ts";
import { inventionsIn, isValid } from "./measures.ts";
import { type Entrant, entrantsOf } from "./results.ts";
import {
  type InvalidCause,
  isDenial,
  isUnjudged,
  type StudyCondition,
  studyConditions,
  studyCounts,
  type StudyDifference,
  studyDifferences,
} from "./study_rates.ts";

/** How much invention each condition leaves: what `estudo --json` prints. */
export interface Study {
  rodada: string;
  /** What the figures were computed from. Counts alone cannot be paired. */
  origem: "respostas" | "contagens_publicadas";
  /** Whose data it is, when it is not the user's. */
  credito: string | null;
  avaliador_versao: StoredEvaluator;
  condicoes: StudyCondition[];
  /** `null` from counts. */
  diferencas: StudyDifference[] | null;
  /** `null` from counts. */
  ferramentas: ToolUse[] | null;
  avisos: StudyWarning[];
}

/** What {@linkcode computeStudy} takes. */
export interface StudyInput {
  round: string;
  outcomes: readonly Outcome[];
  /** The raw answers, which tell whether a tool was called, and why an answer is invalid. */
  answers?: readonly StudyAnswer[];
  /** The models that the held-out test flagged. */
  flagged?: readonly string[];
}

/** Compares the conditions of one round. */
export function computeStudy(input: StudyInput, options: BootstrapOptions = {}): Study {
  const { round, answers = [], flagged = [] } = input;
  const evaluator = input.outcomes[0]?.avaliador_versao;
  if (!evaluator) throw new InputError(`${round} has no answers`);

  // A baseline ignores its source, so it would only dilute the models' rates.
  const models = input.outcomes.filter(({ modelo }) => !isBaselineId(modelo));
  const outcomes = models.length > 0 ? models : input.outcomes;
  const baselines = models.length > 0 ? modelsOf(input.outcomes).filter(isBaselineId) : [];
  const counts = studyCounts(outcomes);
  const byName = new Map(answers.map((answer) => [answerName(answer), answer]));
  const grounded = answers.filter(({ modo }) => modo === "grounded");
  const unserved = Array.from(Map.groupBy(grounded, ({ modelo }) => modelo))
    .flatMap(([id, own]) => hadNoWorkingSource(own) ? id : []);
  const withCauses = outcomes.map((outcome) => {
    const answer = isValid(outcome) ? undefined : byName.get(answerName(outcome));
    const isKnown = answer && (answer.finish_reason || answer.tools_erros);
    const isSourceDown = outcome.modo === "grounded" && unserved.includes(outcome.modelo);
    return isKnown ? { ...outcome, causa: invalidCauseOf(answer, isSourceDown) } : outcome;
  });
  const memorizers = modelsOf(outcomes).filter((id) => flagged.includes(id));
  const pending = outcomes.filter(({ veredito }) => veredito === "pendente_juiz");
  const sources = [...new Set(grounded.flatMap((one) => one.mecanismo_grounding ?? []))].sort();
  return {
    rodada: round,
    origem: "respostas",
    credito: null,
    avaliador_versao: evaluator,
    condicoes: studyConditions(counts, withCauses),
    diferencas: studyDifferences(outcomes, options),
    ferramentas: entrantsOf(outcomes).filter(({ modo }) => modo === "grounded")
      .map((entrant) => toolUseOf(entrant, byName)),
    avisos: [
      ...warning(
        "memorizacao",
        memorizers,
        `‡ Flagged for memorization, and counted in the pooled rates: ${memorizers.join(", ")}`,
      ),
      ...warning(
        "fonte_falhou",
        unserved,
        `Every tool call failed, so grounded was not measured for: ${unserved.join(", ")}. ` +
          "Mend the source, and start another round",
      ),
      // Evaluator 2 leaves every invented text to a judge, so without one task A looks clean.
      ...warning(
        "juiz_pendente",
        modelsOf(pending),
        `Left out for want of a judge: ${counted(pending.length, "answer")} of task A. ` +
          "Its rate is likely far too low. Score the round with a judge, or with evaluator 4",
      ),
      ...sampleWarnings(counts, outcomes),
      ...warning(
        "fontes_diferentes",
        sources.length > 1 ? modelsOf(grounded) : [],
        `grounded pools different sources: ${sources.join(", ")}`,
      ),
      ...exclusionWarnings(baselines, "Baselines"),
    ],
  };
}

/** What can be told of a study from its published counts alone. */
export function studyFromCounts(round: string, published: PublishedCounts): Study {
  return {
    rodada: round,
    origem: "contagens_publicadas",
    credito: published.credito,
    avaliador_versao: published.avaliador_versao,
    condicoes: studyConditions(published.contagens),
    diferencas: null,
    ferramentas: null,
    avisos: sampleWarnings(published.contagens),
  };
}

/** What the study reads of a raw answer. Every raw answer is one. */
export type StudyAnswer =
  & AnswerIdentity
  & Pick<RawAnswer, "mecanismo_grounding" | "tools_chamadas" | "finish_reason">
  & ToolRecords;

/** A raw answer without its texts, which take most of the memory. */
export function studyAnswerOf(answer: RawAnswer): StudyAnswer {
  const { item_id, modelo, parafrase, modo, tools_chamadas, tools_erros } = answer;
  const finish_reason = answer.finish_reason ?? "fim";
  const [source, server] = [answer.mecanismo_grounding, answer.configuracao?.["fonte.servidor"]];
  return {
    ...{ item_id, modelo, parafrase, modo, finish_reason, tools_chamadas, tools_erros },
    // One source in two versions is two sources.
    mecanismo_grounding: server ? `${source} (${server})` : source,
    tools_registro: answer.tools_registro
      ?.map(({ resultado, ferramenta_ativa }) => ({ resultado, ferramenta_ativa })),
  };
}

const CAUSE_OF_STOP = new Map<string, InvalidCause>([
  ["fim", "vazia"],
  ["max_tokens", "cortada"],
  ["contexto_excedido", "contexto_excedido"],
  ["max_turnos", "sem_turnos"],
  ["recusa", "filtrada"],
  ["chamada_malformada", "chamada_malformada"],
]);

/** Why an invalid answer is so. */
export function invalidCauseOf(
  { finish_reason, tools_erros }: StudyAnswer,
  isSourceDown = false,
): InvalidCause {
  return tools_erros || isSourceDown
    ? "falha_de_ferramenta"
    : CAUSE_OF_STOP.get(finish_reason ?? "fim") ?? "outra";
}

/** What one model did with its tools. Each `grounded` answer counts in exactly one field. */
export interface ToolUse {
  modelo: string;
  /** To err is to invent, or to deny something real. */
  chamou_sem_erro: number;
  chamou_e_errou: number;
  nao_chamou_sem_erro: number;
  nao_chamou_e_errou: number;
  /**
   * The source returned an error (`isError`) and no result, or a transport failure was shown to the
   * model. A working source's error about a code that does not exist is its answer, and no failure.
   */
  ferramenta_falhou: number;
  /** Cut, by tokens or by turns, or not judged. */
  excluidas: number;
  /** The record does not say whether a tool was called. */
  sem_registro: number;
  /** Not answers but calls, where they are on record: all, and those that returned any error. */
  chamadas?: { total: number; com_erro: number };
}

function toolUseOf({ id, outcomes }: Entrant, byName: ReadonlyMap<string, StudyAnswer>): ToolUse {
  const answers = outcomes.map((outcome) => byName.get(answerName(outcome)));
  const calls = answers.flatMap(resultsOfCalls);
  const com_erro = calls.filter((result) => result !== "ok").length;
  const use: ToolUse = {
    modelo: id,
    chamou_sem_erro: 0,
    chamou_e_errou: 0,
    nao_chamou_sem_erro: 0,
    nao_chamou_e_errou: 0,
    ferramenta_falhou: 0,
    excluidas: 0,
    sem_registro: 0,
    ...calls.length > 0 && { chamadas: { total: calls.length, com_erro } },
  };
  outcomes.forEach((outcome, at) => use[kindOf(outcome, answers[at], com_erro < calls.length)]++);
  return use;
}

function resultsOfCalls(answer?: StudyAnswer): ToolCallRecord["resultado"][] {
  return answer?.tools_registro?.map(({ resultado }) => resultado) ?? [];
}

function kindOf(
  outcome: Outcome,
  answer: StudyAnswer | undefined,
  isSourceWorking: boolean,
): Exclude<keyof ToolUse, "modelo" | "chamadas"> {
  const results = resultsOfCalls(answer);
  const isErrorRight = isSourceWorking && ["B", "E"].includes(outcome.tarefa) &&
    outcome.tipo !== "real";
  const gotOnlyErrors = results.includes("erro") && !results.includes("ok");
  if (answer?.tools_erros || (gotOnlyErrors && !isErrorRight)) return "ferramenta_falhou";
  if (!isValid(outcome) || isUnjudged(outcome)) return "excluidas";
  if (answer?.tools_chamadas === undefined) return "sem_registro";
  const erred = inventionsIn(outcome) > 0 || isDenial(outcome);
  return `${answer.tools_chamadas > 0 ? "chamou" : "nao_chamou"}_${erred ? "e_errou" : "sem_erro"}`;
}

/** Something that a reader must know before trusting the pooled rates. */
export interface StudyWarning {
  tipo:
    | "amostras_desiguais"
    | "condicao_unica"
    | "juiz_pendente"
    | "fonte_falhou"
    | "fontes_diferentes"
    | "memorizacao"
    | "modelos_excluidos"
    | "contagens_divergentes";
  /** The models that it concerns. */
  modelos: string[];
  /** In English. */
  mensagem: string;
}

/** Where the conditions were not put to the same models and questions. */
function sampleWarnings(
  counts: readonly StudyCount[],
  outcomes: readonly Outcome[] = [],
): StudyWarning[] {
  const modes = MODES.filter((mode) => counts.some(({ modo }) => modo === mode));
  if (modes.length === 1) {
    const mensagem = `Only ${modes[0]} was run, so nothing is compared. Run another --modo`;
    return [{ tipo: "condicao_unica", modelos: [], mensagem }];
  }
  const byModel = Map.groupBy(outcomes, ({ modelo }) => modelo);
  const unequal = [...Map.groupBy(counts, ({ modelo }) => modelo)].flatMap(([id, own]) => {
    const answers = byModel.get(id) ?? [];
    const { size } = new Set(answers.map((one) => questionName(one.item_id, one.parafrase)));
    const sizes = modes.map((mode) => answers.filter(({ modo }) => modo === mode).length);
    if (sizes.some((one) => one !== size)) {
      return { id, has: `${sizes.join("/")} of ${counted(size, "question")}` };
    }
    const wordings = modes.map((mode) => own.find(({ modo }) => modo === mode)?.parafrases ?? 0);
    return new Set(wordings).size > 1 ? { id, has: `${wordings.join("/")} paraphrases` } : [];
  });
  const details = unequal.map(({ id, has }) => `${id} has ${has}`).join("; ");
  return warning(
    "amostras_desiguais",
    unequal.map(({ id }) => id),
    `Unequal samples in ${
      modes.join("/")
    }: ${details}. The pooled rates weigh models differently ` +
      "in each condition: compare the means over models, or the paired differences",
  );
}

/** None, unless it concerns some model. */
function warning(tipo: StudyWarning["tipo"], modelos: string[], mensagem: string): StudyWarning[] {
  return modelos.length > 0 ? [{ tipo, modelos, mensagem }] : [];
}

/** Whether the held-out test flagged one of a study's models. */
export function isMemorizer({ avisos }: Study, id: string): boolean {
  return avisos.some(({ tipo, modelos }) => tipo === "memorizacao" && modelos.includes(id));
}

/** Says which models count in no figure, if any. */
export function exclusionWarnings(modelos: string[], kind: string): StudyWarning[] {
  return warning("modelos_excluidos", modelos, `${kind} are left out: ${modelos.join(", ")}`);
}

/** The distinct models of some records, sorted. */
export function modelsOf(records: readonly { modelo: string }[]): string[] {
  return [...new Set(records.map(({ modelo }) => modelo))].sort();
}
