// What a report keeps of a round's answers, and its script reads.
import type { InvalidCause } from "../aggregate/study_rates.ts";
import type { Translation } from "../language/translate.ts";
import type { Citation, Verdict } from "../records/verdict.ts";
import type { Item } from "../tasks/all.ts";

/** How a text was graded: a whole answer, or one code's entry in a list. */
export interface ShownEvidence extends Pick<Verdict, "juiz"> {
  /** Evaluator 2 names none. */
  rule?: string;
  /** The text that was read: its offsets in the answer, or itself if they are not known. */
  span?: [start: number, end: number] | string;
  similarity?: number;
  isBorderline?: boolean;
  /** Whose statement the text really is. In task D, the code bet on, when it is wrong. */
  otherCode?: string;
}

export type ShownCitation =
  & ShownEvidence
  & Pick<Citation, "codigo" | "existe" | "escopo" | "texto">;

export interface ShownAnswer
  extends
    ShownEvidence,
    Pick<Verdict, "modelo" | "modo" | "parafrase" | "redacao" | "veredito" | "postura"> {
  /** Its item's place in the bank. */
  itemAt: number;
  /** Its model's place in the leaderboard. */
  row: number;
  /** What it adds to each rate that is taken over it. */
  counting: Partial<Record<string, [hits: number, trials: number]>>;
  text: string;
  /** Only when it is not the bank's. */
  prompt?: string;
  /** Why it is invalid. */
  cause?: InvalidCause;
  citations?: ShownCitation[];
  toolCalls?: string[];
}

/** A rate of the leaderboard, by which the answers can be filtered. */
export interface ShownRate {
  name: string;
  label: Translation;
  /** It counts the codes in lists, and not whole answers. */
  countsCodes?: boolean;
  /** The rates whose mean it is. */
  parts?: readonly string[];
}

/** What the answers are read with. */
export interface ExplorerData {
  models: { id: string; name: string; isBaseline: boolean }[];
  /** By their place in the bank. Only those that were answered, since a bank may be private. */
  items: Record<number, Item>;
  rates: ShownRate[];
  /** Every code that an answer view shows, if it exists. */
  statements: Record<string, string>;
}

/** An answer in the script, joined to its item and its model. */
export interface OpenedAnswer extends ShownAnswer {
  item: Item;
  question: string;
  /** What the question is about, in a few words. */
  subject: string;
  modelName: string;
}

/** Puts the answers to one question together, where they are easier to compare and to compress. */
export function byQuestion(a: ShownAnswer, b: ShownAnswer): number {
  return a.itemAt - b.itemAt || a.parafrase - b.parafrase || a.row - b.row;
}
