// What a task is, and the pieces that several tasks are made of.
import type { z } from "zod";
import { InputError } from "../base/errors.ts";
import type { AnswerKey } from "../curriculum/answer_key.ts";
import type { ParsedCode } from "../curriculum/code.ts";
import { stratumOf } from "../curriculum/scope.ts";
import type { Translation } from "../language/translate.ts";
import type { CommonItem, Scope, StoredItem } from "../records/bank.ts";
import type { CitationOutcome, Outcome } from "../records/outcome.ts";
import type { JudgeTally } from "../records/published.ts";
import type { Grade, VerdictName } from "../records/verdict.ts";
import type { NotaTask, Stage } from "../records/vocabulary.ts";
import type { Grading } from "../score/evidence.ts";

/** All that the project knows of one task. `Own` is the type of its items. */
export interface TaskDefinition<Own extends CommonItem> {
  schema: z.ZodType<Own>;
  /** Makes an item. Each task chooses what it is made from, such as a learning or a false code. */
  build(id: string, ...source: never[]): Own;
  /** Changing one changes the banks. */
  wordings: Wordings;
  /** A prompt with the item's values turned back into placeholders. Default: those of its code. */
  templateOf?(prompt: string, item: Own): string;
  /** Set if an item holds an official statement, which a stored bank leaves to the key. */
  statement?: {
    codeOf(stored: StoredItem): string | undefined;
    putIn(stored: StoredItem, statement: string): StoredItem;
    leaveOut(item: Own): unknown;
  };
  /** How an item departs from the key; `undefined` if it does not. */
  contradiction(item: Own, key: AnswerKey): string | undefined;
  /** The code that its prompt is about or, if there is none, the scope. */
  about(item: Own): string | Scope;

  /** What a sheet shows as right. */
  expected(item: Own): string;
  /** A right answer, in full. */
  answer(item: Own, key: AnswerKey): string;
  /** The answer of one who knows how codes are built, and no statement. Default: an abstention. */
  guess?(item: Own): string;
  /** The task whose published token counts price it. */
  pricedAs: NotaTask;

  /** Whether ticked boxes count as an answer, or the answer's sections are read as one. */
  reads?: "ticks" | "whole";
  /** Holds what a reader finds in one part of an answer, blind to the key, against the key. */
  grade(grading: Grading, item: Own): Grade;

  /** The groups of questions that its rates are taken over. */
  groups: readonly [string, ...string[]];
  /** Default: the first. */
  groupOf?(outcome: Outcome, policy: FalseCodePolicy): string;
  /** Set if an answer is graded code by code. */
  citesCodes?: boolean;
  /** Set if `agregados.json` also counts its verdicts by kind of item. */
  countsKinds?: boolean;
  /** The inventions in one answer. Denying a real code is an error, but invents nothing. */
  inventions(outcome: Outcome): number;
  /** By their field in a leaderboard's row. METODOLOGIA.md states them in words. */
  rates: Readonly<Record<string, Ratio & { group: string }>>;
  /** Of the rates that tables show. */
  headings: Readonly<Record<string, Heading>>;
}

/** How a table names a figure. */
export interface Heading {
  isBestWhenLow?: boolean;
  /** The terminal's heading. */
  short: string;
  heading: Translation;
  /** For the page's glossary. */
  meaning?: Translation;
}

/** The false codes that count in the Nota: those triaged `limpo` or, without a full triage, all. */
export type FalseCodePolicy = "limpo" | "todos";

/** Hits over trials, in the valid answers. */
export interface Ratio {
  hits(outcome: Outcome): number;
  /** Default: one per answer. */
  trials?(outcome: Outcome): number;
  /** Set if a judge's rulings change the counts: the hits that they add, if a tally can say. */
  judged?(tally: JudgeTally): number | undefined;
}

/** For a measure that a judge's rulings change, and that the published totals cannot complete. */
export const NOT_TALLIED: Ratio["judged"] = () => undefined;

export const verdictIs = (...names: VerdictName[]) => (outcome: Outcome): number =>
  Number(names.includes(outcome.veredito));

export function countCitations(
  outcome: Outcome,
  test: (citation: CitationOutcome) => boolean,
): number {
  return outcome.codigos_citados?.filter(test).length ?? 0;
}

/** The prompts of a task, with `{codigo}` and the like standing for an item's own values. */
export type Wordings = Partial<Record<ReturnType<typeof nounOf>, readonly string[]>>;

/** What a learning is called. */
export function nounOf(stage: Stage): "habilidade" | "objetivo" {
  return stage === "EI" ? "objetivo" : "habilidade";
}

export const OBJETIVO = "objetivo de aprendizagem e desenvolvimento";
export const OBJETIVOS = "objetivos de aprendizagem e desenvolvimento";

/** The prompts of one item. Wordings that have only one noun use it for every stage. */
export function promptsFor(
  wordings: Wordings,
  stage: Stage,
  values: Readonly<Record<string, string>>,
): string[] {
  const templates = wordings[nounOf(stage)] ?? wordings.habilidade ?? wordings.objetivo;
  if (!templates) throw new InputError("The bank has no wordings for one of the tasks");
  return templates.map((template) =>
    template.replace(/\{(\w+)\}/g, (all, name) => values[name] ?? all)
  );
}

/** The stratum and the prompts of an item about a code. */
export function askedAbout(
  code: ParsedCode,
  wordings: Wordings,
  values: Readonly<Record<string, string>> = {},
): Pick<CommonItem, "estrato" | "parafrases"> {
  const parafrases = promptsFor(wordings, code.stage, { codigo: code.code, ...values });
  return { estrato: stratumOf(code), parafrases };
}

/** The `statement` of a task whose prompts quote it, but for whose it is. */
export const QUOTED_STATEMENT = {
  putIn: (stored: StoredItem, texto: string): StoredItem => ({
    ...stored,
    texto: stored.texto ?? texto,
    parafrases: stored.parafrases.map((prompt) => prompt.replaceAll("{texto}", () => texto)),
  }),
  leaveOut: (item: CommonItem & { texto: string }): unknown => ({
    ...item,
    texto: undefined,
    parafrases: item.parafrases.map((prompt) => prompt.replaceAll(item.texto, "{texto}")),
  }),
};

/** How the codes in an item's field depart from those that the key gives. */
export function differenceOf(
  field: string,
  listed: string[],
  expected: string[],
): string | undefined {
  const [extra] = new Set(listed).difference(new Set(expected));
  if (extra !== undefined) return `${extra} does not belong in "${field}"`;
  const [missing] = new Set(expected).difference(new Set(listed));
  return missing === undefined ? undefined : `"${field}" lacks ${missing}`;
}
