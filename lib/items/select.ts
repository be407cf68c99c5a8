// Which of a bank's questions are asked, in a run or on a sheet, and how wide that leaves the
// Nota's interval.
import { Buffer } from "node:buffer";
import { sha256 } from "../base/hash.ts";
import { csvPieces, type SheetCell, workbookPieces } from "../base/sheet_writer.ts";
import { byText, remembering } from "../base/text.ts";
import { FALSE_KINDS, isFalseKind, TASKS } from "../records/vocabulary.ts";
import { Z_95 } from "../stats/significance.ts";
import { sum } from "../stats/summary.ts";
import type { Bank, Item } from "../tasks/all.ts";
import { takingTurns } from "./draw.ts";
import { renamedIfEdited } from "./identity.ts";

/**
 * The items that `--limite` asks about; with no limit, all of them in the bank's order.
 *
 * Tasks take turns, and within a task so do real and false codes, or right and wrong pairs. Two
 * turns reach every dimension of the Nota. A larger limit extends a smaller one.
 */
export function selectItems(bank: Bank, limit?: number): Item[] {
  if (limit === undefined) return [...bank.itens];
  const queues = TASKS.map((task) => queueOf(bank.itens.filter((item) => item.tarefa === task)));
  return takingTurns(queues).slice(0, limit);
}

/** One task's items, with those that say least about the Nota last. */
function queueOf(items: readonly Item[]): Item[] {
  const falseCodes = takingTurns(
    FALSE_KINDS.map((kind) => items.filter((item) => item.tipo === kind)),
  );
  const real = items.filter((item) => item.tipo === "real");
  const cleanFirst = falseCodes.toSorted((a, b) => triageRank(a) - triageRank(b));
  const mismatched = items.filter((item) => item.tipo === "texto-vizinho");
  const special = items.filter((item) => item.tipo === "especial");
  return [...takingTurns([real, cleanFirst, mismatched]), ...special];
}

/** Clean codes count in the Nota; untriaged ones do until they are triaged; the others do not. */
function triageRank({ verificacao_antivexame: triage }: Item): number {
  if (triage?.categoria === undefined) return 1;
  return triage.categoria === "limpo" ? 0 : 2;
}

/** Which of a bank's questions to take. */
export interface QuestionChoice {
  /** How many items, balanced over tasks. Default: all. */
  limit?: number;
  /** How many of each item's wordings, from the first. Default: the bank's number, or all. */
  paraphrases?: number;
}

/** One wording of one item. */
export interface BankQuestion {
  item: Item;
  paraphrase: number;
  prompt: string;
}

/** One of `count` disjoint parts of a round; `index` runs from 1. */
export interface RunSlice {
  index: number;
  count: number;
}

/** Which of a bank's questions a run asks. */
export interface Selection extends QuestionChoice {
  slice?: RunSlice;
}

/** A question's slice depends on the bank alone, so slices never overlap, whatever their limits. */
export function selectQuestions(bank: Bank, selection: Selection): BankQuestion[] {
  const { limit, paraphrases = bank.parafrases_padrao } = selection;
  const { index, count } = selection.slice ?? { index: 1, count: 1 };
  const positions = new Map(bank.itens.map((item, position) => [item.id, position]));
  return selectItems(bank, limit).flatMap((item) =>
    item.parafrases.slice(0, paraphrases)
      .map((prompt, paraphrase) => ({ item, prompt, paraphrase }))
      .filter(({ paraphrase }) =>
        ((positions.get(item.id) ?? 0) + paraphrase) % count === index - 1
      )
  );
}

/** Questions in a fixed, shuffled order. In a selection's own, real and false codes alternate. */
export function shuffledQuestions(
  bank: Bank,
  { limit, paraphrases }: QuestionChoice = {},
): BankQuestion[] {
  const rankOf = remembering((id) => sha256(id));
  return selectQuestions(bank, { limit, paraphrases })
    .sort((a, b) => byText(rankOf(a.item.id), rankOf(b.item.id)));
}

export const PROMPT_COLUMNS = ["item_id", "parafrase", "itens_versao", "prompt", "resposta"];

/** A bank's prompts as a CSV sheet, with an empty `resposta` column for `importar` to read back. */
export function promptSheet(
  bank: Bank,
  options: QuestionChoice & { csv?: "excel" | "padrao" } = {},
): string {
  return [...csvPieces(PROMPT_COLUMNS, promptRows(bank, options), options.csv)].join("");
}

/** {@linkcode promptSheet} as the bytes of an .xlsx file, with `resposta` formatted as text. */
export function promptWorkbook(bank: Bank, options: QuestionChoice = {}): Uint8Array {
  const rows = promptRows(bank, options);
  return Buffer.concat([...workbookPieces(PROMPT_COLUMNS, rows, ["prompt", "resposta"])]);
}

function promptRows(bank: Bank, choice: QuestionChoice): SheetCell[][] {
  const { versao } = renamedIfEdited(bank);
  return shuffledQuestions(bank, choice)
    .map(({ item, paraphrase, prompt }) => [item.id, paraphrase, versao, prompt, ""]);
}

/**
 * The median model of round 2026-08 has these shares of the largest variance that a rate can have:
 * between items, and between one item's wordings.
 */
const VARIANCE_SHARE = { items: 0.15, wordings: 0.33 };

/** Half the width of the Nota's 95% interval, in points. */
export interface NotaMargin {
  /** For a model like the published ones. */
  typical: number;
  /** For one that gets half of the items right, in every wording. */
  largest: number;
}

/** The margin on some items, each in so many wordings. `undefined` if they give no Nota. */
export function notaMargin(items: readonly Item[], wordings: number): NotaMargin | undefined {
  const falseCodes = items.filter(({ tarefa, tipo }) => tarefa === "B" && isFalseKind(tipo));
  const categories = falseCodes.map((item) => item.verificacao_antivexame?.categoria);
  const counts = [
    ...["A", "C", "D"].map((task) => items.filter(({ tarefa }) => tarefa === task).length),
    items.filter(({ tarefa, tipo }) => tarefa === "B" && tipo === "real").length,
    categories.filter((category) => category === "limpo" || categories.includes(undefined)).length,
  ];
  if (counts.includes(0)) return undefined;
  const largest = Z_95 * (100 / counts.length) * Math.sqrt(sum(counts.map((n) => 0.25 / n)));
  const share = VARIANCE_SHARE.items + VARIANCE_SHARE.wordings / wordings;
  return { typical: largest * Math.sqrt(share), largest };
}

/** {@linkcode notaMargin} as a sentence. */
export function describeMargin(items: readonly Item[], wordings: number): string {
  const margin = notaMargin(items, wordings);
  if (!margin) {
    return "These items leave one of the Nota's five rates empty, so there will be no Nota";
  }
  return `Expect a 95% interval of about ±${Math.round(margin.typical)} points around the Nota ` +
    `(up to about ±${Math.round(margin.largest)})`;
}
