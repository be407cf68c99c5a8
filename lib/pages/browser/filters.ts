// The filters: their form, and the answers that fit them.
import { fold } from "../../text/fold.ts";
import type { ExplorerData, ShownAnswer, ShownRate } from "../explorer_data.ts";
import { type ExplorerContext, itemOf, questionOf, subjectOf } from "./context.ts";
import { button, type Child, element } from "./dom.ts";
import { change } from "./navigation.ts";
import { parseSearch } from "./search.ts";
import { fromGoodToBad, isChatter, statusesOf } from "./status.ts";

/** Under the names that they have in the address. */
const FILTERS = ["busca", "modelo", "modo", "tarefa", "veredito", "taxa", "todas"] as const;

/**
 * An empty field lets everything through. `veredito` is a verdict, or `lista:` and a status that
 * some code of a list has. `taxa` keeps the answers that a rate counts or, with `todas`, all that
 * it is taken over.
 */
type AnswerFilter = Record<(typeof FILTERS)[number], string>;

const LIST_WITH = "lista:";
const CHATTER = "eco";
const FOLDING_SLICE = 2000;

export interface Found {
  answers: ShownAnswer[];
  /** With a rate among the filters: each of its parts, over the answers that fit the others. */
  counts: { rate: ShownRate; hits: number; trials: number }[];
}

/** Folds every text first, so that no search has to; in slices, so that the page stays usable. */
export async function createFinder(data: ExplorerData): Promise<(filter: AnswerFilter) => Found> {
  const folded: string[] = [];
  for (const [index, answer] of data.answers.entries()) {
    if (index % FOLDING_SLICE === 0) await new Promise((resume) => setTimeout(resume));
    const item = itemOf(answer, data);
    folded.push(
      fold(`${item.id}\n${subjectOf(item)}\n${questionOf(answer, data)}\n${answer.text}`),
    );
  }
  return ({ busca, modelo, modo, tarefa, veredito, taxa, todas }) => {
    const search = parseSearch(busca);
    const fitting = data.answers.filter((answer, index) =>
      (!modelo || answer.modelo === modelo) && (!modo || answer.modo === modo) &&
      (!tarefa || itemOf(answer, data).tarefa === tarefa) &&
      (!veredito || verdictsOf(answer).includes(veredito)) &&
      search.matches(answer.text, folded[index]!)
    );
    if (!taxa) return { answers: fitting, counts: [] };
    const names = data.rates.find(({ name }) => name === taxa)?.parts ?? [taxa];
    const counts = data.rates.filter(({ name }) => names.includes(name))
      .map((rate) => ({ rate, hits: 0, trials: 0 }));
    const answers = fitting.filter(({ counting }) =>
      counts.filter((count) => {
        const own = counting[count.rate.name];
        count.hits += own?.[0] ?? 0;
        count.trials += own?.[1] ?? 0;
        return todas ? own : own?.[0];
      }).length > 0
    );
    return { answers, counts };
  };
}

/** Every value of the verdict filter that finds this answer. */
function verdictsOf(answer: ShownAnswer): string[] {
  const { veredito, citations = [] } = answer;
  return [
    isChatter(answer) ? CHATTER : veredito,
    ...citations.flatMap(statusesOf).map((status) => LIST_WITH + status),
  ];
}

interface FilterForm {
  form: HTMLFormElement;
  /** Shows the address's filters. Those that the round lacks are left out, and named. */
  show(values: Partial<AnswerFilter>): { filter: AnswerFilter; unknown: string[] };
}

/** The filters, offering only the values that the round has. */
export function createFilterForm(context: ExplorerContext): FilterForm {
  const { data, models, locale: { translate } } = context;
  const modes = new Set(data.answers.map(({ modo }) => modo));
  const tasks = new Set(data.items.map(({ tarefa }) => tarefa).sort());
  const rates = new Map(data.rates.map(({ name, label }) => [name, label]));
  const controls = {
    busca: element("input", { type: "search", placeholder: translate("searchHint") }),
    modelo: select(translate("any"), options(models.keys(), (id) => models.get(id))),
    modo: select(translate("any"), options(modes, (mode) => translate(mode))),
    tarefa: select(translate("anyTask"), options(tasks, (task) => translate(`task.${task}`))),
    veredito: select(translate("any"), verdictOptions(context)),
    taxa: select(translate("anyTask"), options(rates.keys(), (name) => rates.get(name))),
    todas: select(translate("countedOnly"), options(["sim"], () => translate("allOfRate"))),
  };
  const fields = FILTERS.map((name) => {
    const id = controls[name].id = `filter-${name}`;
    const label = element("label", { for: id }, translate(`filter.${name}`));
    return element("div", { class: name }, label, controls[name]);
  });
  const each = (valueOf: (name: keyof AnswerFilter) => string): AnswerFilter =>
    Object.fromEntries(FILTERS.map((name) => [name, valueOf(name)])) as AnswerFilter;
  const read = (): AnswerFilter => each((name) => controls[name].value);
  const apply = (filter: AnswerFilter): void => change({ ...filter, mostrar: "", resposta: "" });
  const clear = button(translate("clear"), () => apply(each(() => "")));
  const form = element("form", { role: "search", class: "filters" }, ...fields, clear);
  form.addEventListener("input", () => apply(read()));
  form.addEventListener("submit", (event) => event.preventDefault());

  return {
    form,
    show(values) {
      const unknown = FILTERS.flatMap((name) => {
        const [control, wanted = ""] = [controls[name], values[name]];
        if (control.value !== wanted) control.value = wanted;
        if (control.value === wanted) return [];
        control.value = "";
        return `${name}=${wanted}`;
      });
      controls.modo.parentElement!.hidden = !context.hasSeveralModes;
      controls.todas.parentElement!.hidden = controls.taxa.value === "";
      return { filter: read(), unknown };
    },
  };
}

function verdictOptions({ data, locale: { translate } }: ExplorerContext): Child[] {
  const verdicts = new Set(
    data.answers.filter((one) => !isChatter(one)).map((one) => one.veredito),
  );
  const statuses = new Set(
    data.answers.flatMap(({ citations = [] }) => citations.flatMap(statusesOf)),
  );
  const inLists = fromGoodToBad(statuses).map((status) => {
    const label = translate("listWith", { status: translate(`citation.${status}`).toLowerCase() });
    return element("option", { value: LIST_WITH + status }, label);
  });
  return [
    ...options(fromGoodToBad(verdicts), (verdict) => translate(`verdict.${verdict}`)),
    data.answers.some(isChatter) && element("option", { value: CHATTER }, translate("noAnswer")),
    inLists.length > 0 && element("optgroup", { label: translate("listsWith") }, ...inLists),
  ];
}

function select(anyLabel: string, choices: Child[]): HTMLSelectElement {
  return element("select", {}, element("option", { value: "" }, anyLabel), ...choices);
}

function options<T extends string>(values: Iterable<T>, labelOf: (value: T) => Child): Child[] {
  return Array.from(values, (value) => element("option", { value }, labelOf(value)));
}
