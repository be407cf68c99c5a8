// The grounding study: its figures, what models did with their tools, and its warnings.
import { InputError } from "../base/errors.ts";
import { counted } from "../base/text.ts";
import {
  hadNoWorkingSource,
  type RawAnswer,
  type ToolCallRecord,
  type ToolRecords,
} from "../records/raw_answer.ts";
import type { Outcome } from "../records/outcome.ts";
import type { PublishedCounts, StudyCount } from "../records/published.ts";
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
import { entrantsOf } from "./results.ts";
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
  const { round, answers = [] } = input;
  const evaluator = input.outcomes[0]?.avaliador_versao;
  if (!evaluator) throw new InputError(`${round} has no answers`);

  // A baseline ignores its source, so it would only dilute the models' rates.
  const models = input.outcomes.filter(({ modelo }) => !isBaselineId(modelo));
  const outcomes = models.length > 0 ? models : input.outcomes;
  const baselines = models.length > 0 ? modelsOf(input.outcomes).filter(isBaselineId) : [];
  const counts = studyCounts(outcomes);
  const byName = new Map(answers.map((answer) => [answerName(answer), answer]));
  const unserved = Array.from(
    Map.groupBy(answers.filter(({ modo }) => modo === "grounded"), ({ modelo }) => modelo),
  ).flatMap(([id, own]) => hadNoWorkingSource(own) ? id : []);
  const withCauses = outcomes.map((outcome) => {
    const answer = isValid(outcome) ? undefined : byName.get(answerName(outcome));
    const isKnown = answer && (answer.finish_reason || answer.tools_erros);
    const isSourceDown = outcome.modo === "grounded" && unserved.includes(outcome.modelo);
    return isKnown ? { ...outcome, causa: invalidCauseOf(answer, isSourceDown) } : outcome;
  });
  return {
    rodada: round,
    origem: "respostas",
    credito: null,
    avaliador_versao: evaluator,
    condicoes: studyConditions(counts, withCauses),
    diferencas: studyDifferences(outcomes, options),
    ferramentas: toolUse(outcomes, byName),
    avisos: [
      ...memorizationWarnings(modelsOf(outcomes).filter((id) => input.flagged?.includes(id))),
      ...outageWarnings(unserved),
      ...judgeWarnings(outcomes),
      ...sampleWarnings(counts, outcomes),
      ...sourceWarnings(answers),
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
  const { item_id, modelo, parafrase, modo } = answer;
  const { tools_chamadas, tools_erros } = answer;
  // One source in two versions is two sources.
  const server = answer.configuracao?.["fonte.servidor"];
  const mecanismo_grounding = server
    ? `${answer.mecanismo_grounding} (${server})`
    : answer.mecanismo_grounding;
  const tools_registro = answer.tools_registro?.map(({ resultado, ferramenta_ativa }) => ({
    resultado,
    ferramenta_ativa,
  }));
  const tools = { mecanismo_grounding, tools_chamadas, tools_erros, tools_registro };
  return {
    item_id,
    modelo,
    parafrase,
    modo,
    finish_reason: answer.finish_reason ?? "fim",
    ...tools,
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

/** Tool use per model. */
function toolUse(
  outcomes: readonly Outcome[],
  byName: ReadonlyMap<string, StudyAnswer>,
): ToolUse[] {
  return entrantsOf(outcomes).filter(({ modo }) => modo === "grounded").map((entrant) => {
    const use: ToolUse = {
      modelo: entrant.id,
      chamou_sem_erro: 0,
      chamou_e_errou: 0,
      nao_chamou_sem_erro: 0,
      nao_chamou_e_errou: 0,
      ferramenta_falhou: 0,
      excluidas: 0,
      sem_registro: 0,
    };
    const answers = entrant.outcomes.map((outcome) => byName.get(answerName(outcome)));
    const calls = answers.flatMap(resultsOfCalls);
    const isSourceWorking = calls.includes("ok");
    entrant.outcomes.forEach((outcome, index) => {
      use[kindOf(outcome, answers[index], isSourceWorking)]++;
    });
    const com_erro = calls.filter((result) => result !== "ok").length;
    return calls.length > 0 ? { ...use, chamadas: { total: calls.length, com_erro } } : use;
  });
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
function judgeWarnings(outcomes: readonly Outcome[]): StudyWarning[] {
  const pending = outcomes.filter(({ veredito }) => veredito === "pendente_juiz");
  if (pending.length === 0) return [];
  return [{
    tipo: "juiz_pendente",
    modelos: modelsOf(pending),
    mensagem: `Left out for want of a judge: ${counted(pending.length, "answer")} of task A. ` +
      "Its rate is likely far too low. Score the round with a judge, or with evaluator 4",
  }];
}

function memorizationWarnings(modelos: string[]): StudyWarning[] {
  if (modelos.length === 0) return [];
  const mensagem = `‡ Flagged for memorization, and counted in the pooled rates: ` +
    modelos.join(", ");
  return [{ tipo: "memorizacao", modelos, mensagem }];
}

/** Whether the held-out test flagged one of a study's models. */
export function isMemorizer({ avisos }: Study, id: string): boolean {
  return avisos.some(({ tipo, modelos }) => tipo === "memorizacao" && modelos.includes(id));
}

function outageWarnings(modelos: string[]): StudyWarning[] {
  if (modelos.length === 0) return [];
  const mensagem =
    `Every tool call failed, so grounded was not measured for: ${modelos.join(", ")}. ` +
    "Mend the source, and start another round";
  return [{ tipo: "fonte_falhou", modelos, mensagem }];
}

/** Where `grounded` pools answers obtained from more than one source. */
function sourceWarnings(answers: readonly StudyAnswer[]): StudyWarning[] {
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
