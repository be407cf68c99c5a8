import type { Context } from "./context.ts";
import { button, type Child, element } from "./dom.ts";
import { type Filter, LIST_WITH } from "./search.ts";
import { fromGoodToBad, statusesOf } from "./status.ts";

export interface FilterForm {
  form: HTMLFormElement;
  read(): Filter;
  /** Replaces the whole filter. */
  set(filter: Partial<Filter>): void;
}

/** The filters, offering only the values that the round has. */
export function createFilterForm(context: Context, onChange: () => void): FilterForm {
  const { data, models, voice: { say } } = context;
  const modes = new Set(data.answers.map(({ modo }) => modo));
  const tasks = new Set(data.items.map(({ tarefa }) => tarefa).sort());
  const controls = {
    search: element("input", { type: "search", placeholder: say("searchHint") }),
    model: select(say("any"), options(models.keys(), (id) => models.get(id))),
    mode: select(say("any"), options(modes, (mode) => say(mode))),
    task: select(say("anyTask"), options(tasks, (task) => say(`task.${task}`))),
    verdict: select(say("any"), verdictOptions(context)),
  };
  const names = Object.keys(controls) as (keyof Filter)[];
  const fields = names.filter((name) => name !== "mode" || context.hasSeveralModes).map((name) => {
    const id = controls[name].id = `filter-${name}`;
    const label = element("label", { for: id }, say(`filter.${name}`));
    return element("div", { class: name }, label, controls[name]);
  });
  const clear = button(say("clear"), () => set({}));
  const form = element("form", { role: "search", class: "filters" }, ...fields, clear);

  function set(filter: Partial<Filter>): void {
    for (const name of names) controls[name].value = filter[name] ?? "";
    onChange();
  }
  form.addEventListener("input", onChange);
  form.addEventListener("submit", (event) => event.preventDefault());
  const read = (): Filter => ({
    model: controls.model.value,
    mode: controls.mode.value,
    task: controls.task.value,
    verdict: controls.verdict.value,
    search: controls.search.value,
  });
  return { form, read, set };
}

function verdictOptions({ data, voice: { say } }: Context): Child[] {
  const verdicts = new Set(data.answers.map(({ veredito }) => veredito));
  const statuses = new Set(
    data.answers.flatMap(({ citations = [] }) => citations.flatMap(statusesOf)),
  );
  const inLists = fromGoodToBad(statuses).map((status) => {
    const label = say("listWith", { status: say(`citation.${status}`).toLowerCase() });
    return element("option", { value: LIST_WITH + status }, label);
  });
  return [
    ...options(fromGoodToBad(verdicts), (verdict) => say(`verdict.${verdict}`)),
    inLists.length > 0 && element("optgroup", { label: say("listsWith") }, ...inLists),
  ];
}

function select(anyLabel: string, choices: Child[]): HTMLSelectElement {
  return element("select", {}, element("option", { value: "" }, anyLabel), ...choices);
}

function options<T extends string>(values: Iterable<T>, labelOf: (value: T) => Child): Child[] {
  return Array.from(values, (value) => element("option", { value }, labelOf(value)));
}
