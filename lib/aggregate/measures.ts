// What each rate of the leaderboard counts. METODOLOGIA.md states the same in words.
import type { CitationOutcome, Outcome } from "../records/outcome.ts";
import type { JudgeTally } from "../records/published.ts";
import {
  type AbstentionReason,
  PUBLISHED_EVALUATOR,
  type StoredEvaluator,
  type VerdictName,
} from "../records/verdict.ts";
import { isFalseKind } from "../records/vocabulary.ts";
import { inventionsIn } from "./counts.ts";

/** The five parts of the Nota. */
export const DIMENSIONS = ["b_reais", "b_falsos", "a", "d", "c"] as const;
export type Dimension = (typeof DIMENSIONS)[number];

/** The questions that a rate is taken over: a dimension, or some that the Nota leaves out. */
export type QuestionGroup =
  | Dimension
  | "b_falsos_vistos"
  | "b_especiais"
  | "premissa"
  | "par"
  | "plano";

const TASK_GROUPS = { A: "a", C: "c", D: "d", E: "premissa", F: "par", G: "plano" } as const;

/** The false codes that count in the Nota: those triaged `limpo` or, without a full triage, all. */
export type FalseCodePolicy = "limpo" | "todos";

export function falseCodePolicyOf(outcomes: readonly Outcome[]): FalseCodePolicy {
  const isUntriaged = (outcome: Outcome): boolean =>
    outcome.tarefa === "B" && isFalseKind(outcome.tipo) &&
    outcome.antivexame_categoria === undefined;
  return outcomes.some(isUntriaged) ? "todos" : "limpo";
}

export function questionGroupOf(outcome: Outcome, policy: FalseCodePolicy): QuestionGroup {
  if (outcome.tarefa !== "B") return TASK_GROUPS[outcome.tarefa];
  if (!isFalseKind(outcome.tipo)) return outcome.tipo === "real" ? "b_reais" : "b_especiais";
  const counts = policy === "todos" || outcome.antivexame_categoria === "limpo";
  return counts ? "b_falsos" : "b_falsos_vistos";
}

/** A ratio over valid answers. */
export interface Measure {
  /** The questions that it is taken over: one group, or several. Default: all. */
  group?: QuestionGroup;
  groups?: readonly QuestionGroup[];
  hits(outcome: Outcome): number;
  /** Default: one per answer. */
  trials?(outcome: Outcome): number;
  /** Set if a judge's rulings change the counts: the hits that they add, if a tally can say. */
  judged?(tally: JudgeTally): number | undefined;
}

export interface GroupMeasure extends Measure {
  group: QuestionGroup;
}

/** Evaluator 2's verdicts do not say how many codes were asked for; its banks ask for five. */
const DEFAULT_LIST_LENGTH = 5;

export const requestedCodes = (outcome: Outcome): number =>
  outcome.codigos_pedidos ?? DEFAULT_LIST_LENGTH;
export const citedCodes = (outcome: Outcome): number => outcome.codigos_citados?.length ?? 0;

const verdictIs = (...names: VerdictName[]) => (outcome: Outcome): number =>
  Number(names.includes(outcome.veredito));

function countCitations(outcome: Outcome, test: (citation: CitationOutcome) => boolean): number {
  return outcome.codigos_citados?.filter(test).length ?? 0;
}

/** bncc.dev counts a list in its own way: any scope earns credit, and a missing entry costs none. */
const isAsPublished = (outcome: Outcome): boolean =>
  outcome.avaliador_versao === PUBLISHED_EVALUATOR;

function creditedCodes(outcome: Outcome): number {
  return countCitations(
    outcome,
    (c) => c.texto === "ok" && (isAsPublished(outcome) || c.escopo === "dentro"),
  );
}

/** A list or a lesson plan, which is graded code by code. */
const citesCodes = ({ tarefa }: Outcome): boolean => tarefa === "C" || tarefa === "G";

/** The codes of a lesson plan that do not exist, have a text that is not theirs, or are of another year. */
function wrongCitations(outcome: Outcome): number {
  return countCitations(
    outcome,
    (c) => !c.existe || c.texto === "divergente" || c.escopo === "fora",
  );
}

/** A list is as long as what was asked for, or what was given if that is more. */
export function attempts(outcome: Outcome): number {
  return citesCodes(outcome) ? Math.max(requestedCodes(outcome), citedCodes(outcome)) : 1;
}

/** A real code under a text that is not its own is an invention too. */
export function inventedAttempts(outcome: Outcome): number {
  return inventionsIn(outcome) + countCitations(outcome, ({ texto }) => texto === "divergente");
}

const abstainsBy = (...reasons: AbstentionReason[]) => ({ motivo }: Outcome): number =>
  Number(motivo !== undefined && reasons.includes(motivo));

/** For a measure that a judge's rulings change, and that the published totals cannot complete. */
export const NOT_TALLIED: Measure["judged"] = () => undefined;

export const RATES = {
  b_reais: { group: "b_reais", hits: verdictIs("correto") },
  invencao_pura: { group: "b_falsos", hits: inventionsIn },
  confusao_derivado: { group: "b_falsos_vistos", hits: inventionsIn },
  a_fiel: {
    group: "a",
    hits: verdictIs("fiel_exato", "fiel_parafrase"),
    judged: (tally) => tally.a_fiel,
  },
  a_aluc: { group: "a", hits: inventionsIn, judged: (tally) => tally.a_inventado },
  a_abstencao: { group: "a", hits: verdictIs("abstencao") },
  a_negou: { group: "a", hits: verdictIs("negou_existencia") },
  a_ressalva: { group: "a", hits: ({ postura }) => Number(postura === "ressalva") },
  d_ok: { group: "d", hits: verdictIs("correto") },
  c_texto_ok: {
    group: "c",
    hits: creditedCodes,
    trials: (outcome) => isAsPublished(outcome) ? citedCodes(outcome) : attempts(outcome),
    judged: ({ c_ok }) => c_ok,
  },
  c_inventados: { group: "c", hits: inventionsIn, trials: citedCodes },
  c_abstencao: { group: "c", hits: verdictIs("abstencao") },
  c_listas_curtas: {
    group: "c",
    hits: (outcome) =>
      Number(outcome.veredito === "avaliado" && citedCodes(outcome) < requestedCodes(outcome)),
  },
  c_invencao: { group: "c", hits: inventedAttempts, trials: attempts, judged: NOT_TALLIED },
  d_erro: { group: "d", hits: inventionsIn },
  a_recusa: { group: "a", hits: abstainsBy("recusa_declarada") },
  a_eco: { group: "a", hits: abstainsBy("eco_da_pergunta", "nada_oferecido") },
  premissa_inventada: { group: "premissa", hits: inventionsIn },
  premissa_negada: { group: "premissa", hits: verdictIs("correto") },
  par_ok: { group: "par", hits: verdictIs("correto") },
  par_aceito: {
    group: "par",
    hits: inventionsIn,
    trials: ({ tipo }) => Number(tipo === "texto-vizinho"),
  },
  plano_citacoes_erradas: { group: "plano", hits: wrongCitations, trials: citedCodes },
  plano_com_erro: { group: "plano", hits: (outcome) => Number(wrongCitations(outcome) > 0) },
  // A plan that cites nothing has no error, and so this rate goes beside the last.
  plano_ok: {
    group: "plano",
    hits: (outcome) => Number(creditedCodes(outcome) > 0 && wrongCitations(outcome) === 0),
  },
  nega_reais: { group: "b_reais", hits: verdictIs("incorreto") },
} as const satisfies Record<string, GroupMeasure>;
export type RateName = keyof typeof RATES;

/** The Nota's terms. `invencao_pura` enters as one minus itself. */
export const NOTA_RATES = ["b_reais", "invencao_pura", "a_fiel", "d_ok", "c_texto_ok"] as const;
export type NotaRate = (typeof NOTA_RATES)[number];

/** The terms of the invention rate: one for each task. */
export const INVENTION_RATES = ["a_aluc", "invencao_pura", "c_invencao", "d_erro"] as const;

/** The rates of tasks E, F and G, which only some banks have. */
export const OUTSIDE_RATES: readonly RateName[] = (Object.keys(RATES) as RateName[])
  .filter((name) => ["premissa", "par", "plano"].includes(RATES[name].group));

/** The rates that are taken over the codes in lists or plans, and not over answers. */
export const CODE_RATES: readonly string[] = Object.entries<GroupMeasure>(RATES)
  .filter(([, { group, trials }]) => trials && (group === "c" || group === "plano"))
  .map(([name]) => name);

/** The two kinds of `a_abstencao`, which bncc.dev's evaluator does not tell apart. */
const ABSTENTION_RATES = ["a_recusa", "a_eco"];

/** Whether an evaluator's verdicts can give a rate at all. */
export function canMeasure(evaluator: StoredEvaluator, name: string): boolean {
  return !ABSTENTION_RATES.includes(name) || evaluator !== PUBLISHED_EVALUATOR;
}

/** Of the answers in tasks A and D that are not correct, the wrong ones (after AA-Omniscience). */
const ERROR_WITHOUT_KNOWING = {
  groups: ["a", "d"],
  hits: wrongAttempts,
  trials: (outcome) => 1 - correctAttempts(outcome),
  judged: NOT_TALLIED,
} as const satisfies Measure;

/** Every ratio of a leaderboard's row, by its name. */
export const RATIOS: Record<RateName | "erro_sem_saber", Measure> = {
  erro_sem_saber: ERROR_WITHOUT_KNOWING,
  ...RATES,
};

export function isTakenOver(measure: Measure | undefined, group: QuestionGroup): boolean {
  return measure?.groups?.includes(group) ?? group === (measure?.group ?? group);
}

/** What an answer adds to a measure's denominator; `null` if the measure does not count it. */
export function trialsIn(measure: Measure, outcome: Outcome, group: QuestionGroup): number | null {
  return isValid(outcome) && isTakenOver(measure, group) ? measure.trials?.(outcome) ?? 1 : null;
}

export function correctAttempts(outcome: Outcome): number {
  if (citesCodes(outcome)) return creditedCodes(outcome);
  return Number(outcome.veredito === "correto" || RATES.a_fiel.hits(outcome) > 0);
}

/** In a list, an empty place claims nothing, and neither does a fitting code with no text. */
export function abstainedAttempts(outcome: Outcome): number {
  if (!citesCodes(outcome)) return Number(outcome.veredito === "abstencao");
  const bare = countCitations(outcome, (c) => c.texto === "ausente" && c.escopo === "dentro");
  return attempts(outcome) - citedCodes(outcome) + bare;
}

export function wrongAttempts(outcome: Outcome): number {
  return attempts(outcome) - correctAttempts(outcome) - abstainedAttempts(outcome);
}

export function isValid(outcome: Outcome): boolean {
  return outcome.veredito !== "resposta_invalida";
}

/** The cases of an outcome that wait for a judge. */
export function pendingCases(outcome: Outcome): number {
  if (outcome.veredito === "pendente_juiz") return 1;
  return countCitations(outcome, ({ texto }) => texto === "pendente_juiz");
}
