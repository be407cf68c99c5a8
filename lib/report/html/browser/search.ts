import { fold } from "../../../score/v3/fold.ts";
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
const TERM = /"[^"]*"|[^\s"]+/g;
/** Folding blurs other scripts and emoji, so a term with one is looked for as it was typed. */
const BLURRED = /[^\P{L}\p{Script=Latin}]|\p{Extended_Pictographic}/u;

export interface Finder {
  /** The answers that fit. A search wants all its words, or "its phrase", in question or answer. */
  find(filter: Filter): ShownAnswer[];
  /** Folds the texts in slices, so that neither the page nor the first search waits for it. */
  warmUp(): Promise<void>;
}

export function createFinder(data: ExplorerData): Finder {
  const folded: string[] = [];
  const textOf = (answer: ShownAnswer, index: number): string => {
    if (folded[index] !== undefined) return folded[index];
    const item = itemOf(answer, data);
    const about = `${item.id}\n${subjectOf(item)}\n${questionOf(answer, data)}`;
    return folded[index] = fold(`${about}\n${answer.text}`);
  };
  const testOf = (term: string): (answer: ShownAnswer, index: number) => boolean => {
    if (BLURRED.test(term)) return ({ text }) => text.includes(term);
    const wanted = fold(term);
    return (answer, index) => textOf(answer, index).includes(wanted);
  };
  return {
    find({ model, mode, task, verdict, search }) {
      const terms = search.replace(/[“”]/g, '"').match(TERM) ?? [];
      const tests = terms.map((term) => testOf(term.replaceAll('"', "")));
      return data.answers.filter((answer, index) =>
        (!model || answer.modelo === model) && (!mode || answer.modo === mode) &&
        (!task || itemOf(answer, data).tarefa === task) &&
        (!verdict || verdictsOf(answer).includes(verdict)) &&
        tests.every((test) => test(answer, index))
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
function verdictsOf({ veredito, citations = [] }: ShownAnswer): string[] {
  return [veredito, ...citations.flatMap(statusesOf).map((status) => LIST_WITH + status)];
}
