import { z } from "zod";
import { STAGES } from "./stages.ts";

/** The letters that records store. Each task is a file in `lib/tasks`. */
export const NOTA_TASKS = ["A", "B", "C", "D"] as const;
export type NotaTask = (typeof NOTA_TASKS)[number];

/** With those outside the Nota. */
export const TASKS = [...NOTA_TASKS, "E", "F", "G"] as const;
export type Task = (typeof TASKS)[number];

/** Whether an item or a verdict is of one of the four tasks that the Nota is made of. */
export function isInNota<T extends { tarefa: Task }>(one: T): one is T & { tarefa: NotaTask } {
  return one.tarefa <= "D";
}

/** What a model may consult: nothing, a list in the prompt, or tools. */
export const MODES = ["seco", "contexto", "grounded"] as const;
export type Mode = (typeof MODES)[number];

export { STAGES };
export type Stage = (typeof STAGES)[number];

export const MODULES = ["bncc-2018", "computacao-2022"] as const;
export type Module = (typeof MODULES)[number];

export const FALSE_KINDS = ["falso-extensao", "falso-profundo", "falso-combinacao"] as const;
export type FalseKind = (typeof FALSE_KINDS)[number];

/** `texto-vizinho` is a real code, shown with its neighbour's statement. */
export const ITEM_KINDS = ["real", ...FALSE_KINDS, "especial", "texto-vizinho"] as const;
export type ItemKind = (typeof ITEM_KINDS)[number];

/** Where triage found a false code: nowhere, in derived material, or in a federal document. */
export const TRIAGE_CATEGORIES = ["limpo", "derivado", "cinzenta-federal"] as const;
export type TriageCategory = (typeof TRIAGE_CATEGORIES)[number];

/** Whether an item asks about a generated false code; the special misprint is not one. */
export function isFalseKind(kind: ItemKind): kind is FalseKind {
  return kind.startsWith("falso-");
}

/** A round's or a model's name. It becomes part of a path, so it cannot leave its folder. */
export const NameSchema = z.string().regex(
  /^[A-Za-z0-9][A-Za-z0-9._-]{0,99}$/,
  "a name has up to 100 letters, digits, dots, hyphens or underscores, and starts with a letter or digit",
);

export const StratumSchema = z.looseObject({
  etapa: z.enum(STAGES),
  modulo: z.enum(MODULES),
  componente: z.string().optional(),
});
export type Stratum = z.infer<typeof StratumSchema>;

/** The fields that identify one answer within a round. */
export const answerIdentityShape = {
  item_id: z.string().min(1),
  modelo: NameSchema,
  parafrase: z.int().nonnegative(),
  modo: z.enum(MODES),
};
export type AnswerIdentity = z.infer<z.ZodObject<typeof answerIdentityShape>>;

/** A question's name within one model's answers. */
export function questionName(itemId: string, paraphrase: number): string {
  return `${itemId}#${paraphrase}`;
}

/** How many wordings some answers reach to. */
export function wordingsIn(answers: readonly AnswerIdentity[]): number {
  return 1 + answers.reduce((last, { parafrase }) => Math.max(last, parafrase), 0);
}

/** A model in one mode, as a map key and as messages name it. A row has the model as its `id`. */
export function entrantName(one: ({ modelo: string } | { id: string }) & { modo: Mode }): string {
  return `${"modelo" in one ? one.modelo : one.id}/${one.modo}`;
}

/** An answer's identity as one string: a map key, and its name in messages. */
export function answerName(answer: AnswerIdentity): string {
  return `${entrantName(answer)}/${answer.item_id}#${answer.parafrase}`;
}

/** Ids that start with this belong to baselines, and never to a model. */
export const BASELINE_PREFIX = "base-";

/** Whether an id is a baseline's: a rule that answers without a model, and is never shown as one. */
export function isBaselineId(id: string): boolean {
  return id.startsWith(BASELINE_PREFIX);
}
