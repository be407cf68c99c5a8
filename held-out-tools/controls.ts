// A rehearsal's controls: baselines whose truth is known. Their answers quote the key, so they are
// worked out on demand and never stored.
import { z } from "zod";
import { sha256 } from "../lib/base/hash.ts";
import type { AnswerKey } from "../lib/curriculum/answer_key.ts";
import { BASELINES } from "../lib/providers/baselines.ts";
import type { Bank } from "../lib/records/bank.ts";
import type { RawAnswer } from "../lib/records/raw_answer.ts";
import { findStratum } from "./strata.ts";

export const ControlSchema = z.strictObject({
  id: z.string().regex(/^base-[a-z0-9-]+$/),
  /** The share of codes that it knows. About the others, it abstains. */
  sabe: z.number().min(0).max(1),
  /** Whether it also has the answer to every public item. */
  decorou: z.boolean(),
});
export type Control = z.infer<typeof ControlSchema>;

export const CONTROLS: readonly Control[] = [
  { id: "base-sabe-30", sabe: 0.3, decorou: false },
  { id: "base-sabe-50", sabe: 0.5, decorou: false },
  { id: "base-sabe-70", sabe: 0.7, decorou: false },
  { id: "base-sabe-50-decorou", sabe: 0.5, decorou: true },
];

/** A control's answers to a bank: one per item, since no wording changes them. */
export function controlAnswers(
  control: Control,
  bank: Bank,
  key: AnswerKey,
  side: "public" | "private",
): RawAnswer[] {
  const knowsAll = control.decorou && side === "public";
  return bank.itens.filter((item) => item.tarefa !== "C").filter(findStratum).map((item) => {
    const knows = knowsAll || lotOf(`${control.id}/${item.codigo}`) < control.sabe;
    const baseline = BASELINES.find(({ id }) => id === (knows ? "base-gabarito" : "base-abstem"))!;
    const resposta = baseline.answer({ item, prompt: item.parafrases[0] ?? "" }, key);
    return { item_id: item.id, modelo: control.id, parafrase: 0, modo: "seco", resposta };
  });
}

/** A number in [0, 1) that looks random and depends on the label alone. */
export function lotOf(label: string): number {
  return parseInt(sha256(label).slice(0, 8), 16) / 2 ** 32;
}
