// Every task, and what is made of them all: items, banks and rates.
import { z } from "zod";
import { StoredBankSchema } from "../records/bank.ts";
import type { Outcome } from "../records/outcome.ts";
import { type Task, TASKS } from "../records/vocabulary.ts";
import { STATEMENT } from "./a_statement.ts";
import { EXISTENCE } from "./b_existence.ts";
import { LIST } from "./c_list.ts";
import { CODE } from "./d_code.ts";
import { FALSE_PREMISE } from "./e_false_premise.ts";
import { PAIR } from "./f_pair.ts";
import { LESSON_PLAN } from "./g_lesson_plan.ts";
import type { FalseCodePolicy, TaskDefinition } from "./task.ts";

const DEFINITIONS = {
  A: STATEMENT,
  B: EXISTENCE,
  C: LIST,
  D: CODE,
  E: FALSE_PREMISE,
  F: PAIR,
  G: LESSON_PLAN,
} as const;
type Definition = (typeof DEFINITIONS)[Task];

/** The task of an item or an outcome. */
export function taskOf({ tarefa }: { tarefa: Task }): TaskDefinition<Item> {
  // Its methods take only items of its own, as the one given is.
  return DEFINITIONS[tarefa] as TaskDefinition<Item>;
}

type Schema = Definition["schema"];
export const ItemSchema = z.discriminatedUnion(
  "tarefa",
  TASKS.map((task) => DEFINITIONS[task].schema) as [Schema, ...Schema[]],
);
export type Item = z.infer<Schema>;

const BankSchema = StoredBankSchema.extend({ itens: z.array(ItemSchema) });
/** A bank with its statements in place: the published format, and what loading any bank gives. */
export type Bank = z.infer<typeof BankSchema>;

/** The questions that a rate is taken over: a dimension, or some that the Nota leaves out. */
export type QuestionGroup = Definition["groups"][number];

export function questionGroupOf(outcome: Outcome, policy: FalseCodePolicy): QuestionGroup {
  const task = taskOf(outcome);
  return (task.groupOf?.(outcome, policy) ?? task.groups[0]) as QuestionGroup;
}

/** The one object that has the fields of all those in a union. */
type Merged<Union> = (Union extends unknown ? (one: Union) => void : never) extends
  (all: infer All) => void ? All : never;
type Rates = Merged<Definition["rates"]>;
export type RateName = keyof Rates;

/** The order of the rates in files and sheets, which readers may rely on. Any other comes last. */
// deno-fmt-ignore
const RATE_ORDER: readonly RateName[] = [
  "b_reais", "invencao_pura", "confusao_derivado", "a_fiel", "a_aluc", "a_abstencao", "a_negou",
  "a_ressalva", "d_ok", "c_texto_ok", "c_inventados", "c_abstencao", "c_listas_curtas",
  "c_invencao", "d_erro", "a_recusa", "a_eco", "premissa_inventada", "premissa_negada", "par_ok",
  "par_aceito", "plano_citacoes_erradas", "plano_com_erro", "plano_ok", "nega_reais",
];

export const RATES: Rates = Object.assign(
  Object.fromEntries(RATE_ORDER.map((name) => [name, undefined])),
  ...TASKS.map((task) => DEFINITIONS[task].rates),
);

export const HEADINGS: Merged<Definition["headings"]> = Object.assign(
  {},
  ...TASKS.map((task) => DEFINITIONS[task].headings),
);
