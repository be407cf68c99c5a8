// The filters: their form, and the answers that fit them.
import { fold } from "../../text/fold.ts";
import type { ExplorerData, OpenedAnswer, ShownRate } from "../explorer_data.ts";
import { type Content, fill, markup } from "../template.ts";
import { translate } from "./labels.ts";
import { change } from "./navigation.ts";
import { parseSearch } from "./search.ts";
import { fromGoodToBad, isChatter, statusesOf } from "./verdicts.ts";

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
  answers: OpenedAnswer[];
  /** With a rate among the filters: each of its parts, over the answers that fit the others. */
  counts: { rate: ShownRate; hits: number; trials: number }[];
}

/** Folds every text first, so that no search has to; in slices, so that the page stays usable. */
export async function createFinder(
  all: readonly OpenedAnswer[],
  rates: readonly ShownRate[],
): Promise<(filter: AnswerFilter) => Found> {
  const folded: string[] = [];
  for (const [index, { item, subject, question, text }] of all.entries()) {
    if (index % FOLDING_SLICE === 0) await new Promise((resume) => setTimeout(resume));
    folded.push(fold(`${item.id}\n${subject}\n${question}\n${text}`));
  }
  return ({ busca, modelo, modo, tarefa, veredito, taxa, todas }) => {
    const search = parseSearch(busca);
    const fitting = all.filter((answer, index) =>
      (!modelo || answer.modelo === modelo) && (!modo || answer.modo === modo) &&
      (!tarefa || answer.item.tarefa === tarefa) &&
      (!veredito || verdictsOf(answer).includes(veredito)) &&
      search.matches(answer.text, folded[index]!)
    );
    if (!taxa) return { answers: fitting, counts: [] };
    const names = rates.find(({ name }) => name === taxa)?.parts ?? [taxa];
    const counts = rates.filter(({ name }) => names.includes(name))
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
function verdictsOf(answer: OpenedAnswer): string[] {
  const { veredito, citations = [] } = answer;
  return [
    isChatter(answer) ? CHATTER : veredito,
    ...citations.flatMap(statusesOf).map((status) => LIST_WITH + status),
  ];
}

/** Shows the address's filters. Those that the round lacks are left out, and named. */
type ShowFilters = (values: Partial<AnswerFilter>) => { filter: AnswerFilter; unknown: string[] };

/** Fills a form with the filters, offering only the values that the round has. */
export function createFilterForm(
  form: Element,
  answers: readonly OpenedAnswer[],
  { models, rates }: ExplorerData,
): ShowFilters {
  const names = new Map(models.map(({ id, name }) => [id, name]));
  const modes = new Set(answers.map(({ modo }) => modo));
  const tasks = new Set(answers.map(({ item }) => item.tarefa).sort());
  const [any, anyTask] = [option("", translate("any")), option("", translate("anyTask"))];
  const choices = {
    modelo: [any, options(names.keys(), (id) => names.get(id))],
    modo: [any, options(modes, (mode) => translate(mode))],
    tarefa: [anyTask, options(tasks, (task) => translate(`task.${task}`))],
    veredito: [any, verdictOptions(answers)],
    taxa: [anyTask, rates.map(({ name, label }) => option(name, translate(label)))],
    todas: [option("", translate("countedOnly")), option("sim", translate("allOfRate"))],
  };
  const fields = FILTERS.map((name) => {
    const control = name === "busca"
      ? markup`<input type="search" id="filter-busca" placeholder="${translate("searchHint")}">`
      : markup`<select id="filter-${name}">${choices[name]}</select>`;
    const label = markup`<label for="filter-${name}">${translate(`filter.${name}`)}</label>`;
    return markup`<div class="${name}">${label}${control}</div>`;
  });
  fill(form, markup`${fields}<button type="button">${translate("clear")}</button>`);
  const controlOf = (name: keyof AnswerFilter): HTMLInputElement =>
    form.querySelector(`#filter-${name}`)!;
  const each = (valueOf: (name: keyof AnswerFilter) => string): AnswerFilter =>
    Object.fromEntries(FILTERS.map((name) => [name, valueOf(name)])) as AnswerFilter;
  const read = (): AnswerFilter => each((name) => controlOf(name).value);
  const apply = (filter: AnswerFilter): void => change({ ...filter, mostrar: "", resposta: "" });
  form.querySelector("button")!.addEventListener("click", () => apply(each(() => "")));
  form.addEventListener("input", () => apply(read()));
  form.addEventListener("submit", (event) => event.preventDefault());

  return (values) => {
    const unknown = FILTERS.flatMap((name) => {
      const [control, wanted = ""] = [controlOf(name), values[name]];
      if (control.value !== wanted) control.value = wanted;
      if (control.value === wanted) return [];
      control.value = "";
      return `${name}=${wanted}`;
    });
    controlOf("modo").parentElement!.hidden = modes.size < 2;
    controlOf("todas").parentElement!.hidden = controlOf("taxa").value === "";
    return { filter: read(), unknown };
  };
}

function verdictOptions(answers: readonly OpenedAnswer[]): Content {
  const verdicts = new Set(answers.filter((one) => !isChatter(one)).map((one) => one.veredito));
  const statuses = new Set(answers.flatMap(({ citations = [] }) => citations.flatMap(statusesOf)));
  const inLists = fromGoodToBad(statuses).map((status) => {
    const label = translate("listWith", { status: translate(`citation.${status}`).toLowerCase() });
    return option(LIST_WITH + status, label);
  });
  return [
    options(fromGoodToBad(verdicts), (verdict) => translate(`verdict.${verdict}`)),
    answers.some(isChatter) && option(CHATTER, translate("noAnswer")),
    inLists.length > 0 && markup`<optgroup label="${translate("listsWith")}">${inLists}</optgroup>`,
  ];
}

function option(value: string, label: Content): Content {
  return markup`<option value="${value}">${label}</option>`;
}

function options<T extends string>(values: Iterable<T>, labelOf: (value: T) => Content): Content {
  return Array.from(values, (value) => option(value, labelOf(value)));
}
