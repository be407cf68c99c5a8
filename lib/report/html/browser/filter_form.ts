import type { Context } from "./context.ts";
import { button, type Child, element } from "./dom.ts";
import { type Filter, LIST_WITH, verdictsOf } from "./search.ts";

export interface FilterForm {
  form: HTMLFormElement;
  read(): Filter;
  /** Replaces the whole filter. */
  set(filter: Partial<Filter>): void;
}

/** The filters, offering only the values that the round has. */
export function createFilterForm(context: Context, onChange: () => void): FilterForm {
  const { data, labels, models } = context;
  const verdicts = new Set(data.answers.flatMap(verdictsOf));
  const listOptions = options(
    Object.entries(labels.citations)
      .map(([status, label]) => [LIST_WITH + status, labels.listWith(label)]),
    verdicts,
  );
  const controls = {
    model: select(labels.any, ...options([...models], new Set(models.keys()))),
    mode: select(
      labels.any,
      ...options(Object.entries(labels.modes), new Set(data.answers.map(({ modo }) => modo))),
    ),
    task: select(
      labels.anyTask,
      ...options(Object.entries(labels.tasks), new Set(data.items.map(({ tarefa }) => tarefa))),
    ),
    verdict: select(
      labels.any,
      ...options(Object.entries(labels.verdicts), verdicts),
      listOptions.length > 0 && element("optgroup", { label: labels.listsWith }, ...listOptions),
    ),
    search: element("input", { type: "search", placeholder: labels.searchHint }),
  };
  const names = Object.keys(controls) as (keyof Filter)[];
  const fields = names.filter((name) => name !== "mode" || context.hasSeveralModes).map((name) => {
    const id = controls[name].id = `filter-${name}`;
    const label = element("label", { for: id }, labels.filters[name]);
    return element("div", { class: name }, label, controls[name]);
  });
  const clear = button(labels.clear, () => set({}));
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

function select(anyLabel: string, ...choices: Child[]): HTMLSelectElement {
  return element("select", {}, element("option", { value: "" }, anyLabel), ...choices);
}

function options(choices: [string, string][], present: ReadonlySet<string>): HTMLElement[] {
  return choices.filter(([value]) => present.has(value))
    .map(([value, label]) => element("option", { value }, label));
}
