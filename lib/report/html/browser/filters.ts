// The filters and the search: the form, and the answers that fit it.
import { fold } from "../../../text/fold.ts";
import type { ExplorerData, ShownAnswer } from "../explorer_data.ts";
import { type ExplorerContext, itemOf, questionOf, subjectOf } from "./context.ts";
import { button, type Child, element } from "./dom.ts";
import { fromGoodToBad, statusesOf } from "./status.ts";

/** An empty field lets everything through. */
interface AnswerFilter {
  model: string;
  mode: string;
  task: string;
  /** A verdict, or {@linkcode LIST_WITH} and a status that some code of a list has. */
  verdict: string;
  search: string;
}

const LIST_WITH = "lista:";

const FOLDING_SLICE = 2000;
const TERM = /"[^"]*"|[^\s"]+/g;
/** Folding blurs other scripts and emoji, so a term with one is looked for as it was typed. */
const BLURRED = /[^\P{L}\p{Script=Latin}]|\p{Extended_Pictographic}/u;

/** The answers that fit. A search wants all its words, or "its phrase", in question or answer. */
type Finder = (filter: AnswerFilter) => ShownAnswer[];

/** Folds every text first, so that no search has to; in slices, so that the page stays usable. */
export async function createFinder(data: ExplorerData): Promise<Finder> {
  const folded: string[] = [];
  for (const [index, answer] of data.answers.entries()) {
    if (index % FOLDING_SLICE === 0) await new Promise((resume) => setTimeout(resume));
    const item = itemOf(answer, data);
    folded.push(
      fold(`${item.id}\n${subjectOf(item)}\n${questionOf(answer, data)}\n${answer.text}`),
    );
  }
  const testOf = (term: string): (answer: ShownAnswer, index: number) => boolean => {
    if (BLURRED.test(term)) return ({ text }) => text.includes(term);
    const wanted = fold(term);
    return (_, index) => folded[index]!.includes(wanted);
  };
  return ({ model, mode, task, verdict, search }) => {
    const terms = search.replace(/[“”]/g, '"').match(TERM) ?? [];
    const tests = terms.map((term) => testOf(term.replaceAll('"', "")));
    return data.answers.filter((answer, index) =>
      (!model || answer.modelo === model) && (!mode || answer.modo === mode) &&
      (!task || itemOf(answer, data).tarefa === task) &&
      (!verdict || verdictsOf(answer).includes(verdict)) &&
      tests.every((test) => test(answer, index))
    );
  };
}

/** Every value of the verdict filter that finds this answer. */
function verdictsOf({ veredito, citations = [] }: ShownAnswer): string[] {
  return [veredito, ...citations.flatMap(statusesOf).map((status) => LIST_WITH + status)];
}

interface FilterForm {
  form: HTMLFormElement;
  read(): AnswerFilter;
  /** Replaces the whole filter. */
  set(filter: Partial<AnswerFilter>): void;
}

/** The filters, offering only the values that the round has. */
export function createFilterForm(context: ExplorerContext, onChange: () => void): FilterForm {
  const { data, models, locale: { translate } } = context;
  const modes = new Set(data.answers.map(({ modo }) => modo));
  const tasks = new Set(data.items.map(({ tarefa }) => tarefa).sort());
  const controls = {
    search: element("input", { type: "search", placeholder: translate("searchHint") }),
    model: select(translate("any"), options(models.keys(), (id) => models.get(id))),
    mode: select(translate("any"), options(modes, (mode) => translate(mode))),
    task: select(translate("anyTask"), options(tasks, (task) => translate(`task.${task}`))),
    verdict: select(translate("any"), verdictOptions(context)),
  };
  const names = Object.keys(controls) as (keyof AnswerFilter)[];
  const fields = names.filter((name) => name !== "mode" || context.hasSeveralModes).map((name) => {
    const id = controls[name].id = `filter-${name}`;
    const label = element("label", { for: id }, translate(`filter.${name}`));
    return element("div", { class: name }, label, controls[name]);
  });
  const clear = button(translate("clear"), () => set({}));
  const form = element("form", { role: "search", class: "filters" }, ...fields, clear);

  function set(filter: Partial<AnswerFilter>): void {
    for (const name of names) controls[name].value = filter[name] ?? "";
    onChange();
  }
  form.addEventListener("input", onChange);
  form.addEventListener("submit", (event) => event.preventDefault());
  const read = (): AnswerFilter => ({
    model: controls.model.value,
    mode: controls.mode.value,
    task: controls.task.value,
    verdict: controls.verdict.value,
    search: controls.search.value,
  });
  return { form, read, set };
}

function verdictOptions({ data, locale: { translate } }: ExplorerContext): Child[] {
  const verdicts = new Set(data.answers.map(({ veredito }) => veredito));
  const statuses = new Set(
    data.answers.flatMap(({ citations = [] }) => citations.flatMap(statusesOf)),
  );
  const inLists = fromGoodToBad(statuses).map((status) => {
    const label = translate("listWith", { status: translate(`citation.${status}`).toLowerCase() });
    return element("option", { value: LIST_WITH + status }, label);
  });
  return [
    ...options(fromGoodToBad(verdicts), (verdict) => translate(`verdict.${verdict}`)),
    inLists.length > 0 && element("optgroup", { label: translate("listsWith") }, ...inLists),
  ];
}

function select(anyLabel: string, choices: Child[]): HTMLSelectElement {
  return element("select", {}, element("option", { value: "" }, anyLabel), ...choices);
}

function options<T extends string>(values: Iterable<T>, labelOf: (value: T) => Child): Child[] {
  return Array.from(values, (value) => element("option", { value }, labelOf(value)));
}
