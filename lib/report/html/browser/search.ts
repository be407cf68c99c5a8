import type { ExplorerData, ShownAnswer } from "../explorer_data.ts";
import { itemOf, questionOf, subjectOf } from "./context.ts";
import { statusesOf } from "./status.ts";

/** An empty field lets everything through. */
export interface Filter {
  model: string;
  mode: string;
  task: string;
  /** A verdict, or {@linkcode LIST_WITH} and a status that some code of a list has. */
  verdict: string;
  search: string;
}

export const LIST_WITH = "lista:";

const WARM_UP_SLICE = 500;

/** Text without case, accents or Markdown emphasis. */
export function searchable(text: string): string {
  return text.normalize("NFD").replace(/[\u0300-\u036f*`]/g, "").toLowerCase();
}

export interface Finder {
  /** The answers that fit. A search wants all its words, or "its phrase", in question or answer. */
  find(filter: Filter): ShownAnswer[];
  /** Folds the texts in slices, so that neither the page nor the first search waits for it. */
  warmUp(): Promise<void>;
}

export function createFinder(data: ExplorerData): Finder {
  const folded: string[] = [];
  const textOf = (answer: ShownAnswer, index: number): string => {
    const item = itemOf(answer, data);
    return folded[index] ??= searchable(
      [item.id, subjectOf(item), questionOf(answer, data), answer.text].join("\n"),
    );
  };
  return {
    find({ model, mode, task, verdict, search }) {
      const terms = searchable(search).match(/(?<=["“])[^"“”\s][^"“”]*(?=["”])|[^\s"“”]+/g) ?? [];
      return data.answers.filter((answer, index) =>
        (!model || answer.modelo === model) && (!mode || answer.modo === mode) &&
        (!task || itemOf(answer, data).tarefa === task) &&
        (!verdict || verdictsOf(answer).includes(verdict)) &&
        terms.every((term) => textOf(answer, index).includes(term))
      );
    },
    async warmUp() {
      for (const [index, answer] of data.answers.entries()) {
        if (index % WARM_UP_SLICE === 0) await new Promise((resume) => setTimeout(resume));
        textOf(answer, index);
      }
    },
  };
}

/** Every value of the verdict filter that finds this answer. */
export function verdictsOf({ veredito, citations = [] }: ShownAnswer): string[] {
  return [veredito, ...citations.flatMap(statusesOf).map((status) => LIST_WITH + status)];
}
