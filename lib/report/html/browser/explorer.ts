import type { ShownAnswer } from "../explorer_data.ts";
import { createAnswerDialog } from "./answer_dialog.ts";
import { type Context, itemOf, subjectOf } from "./context.ts";
import { button, element } from "./dom.ts";
import { createFilterForm } from "./filter_form.ts";
import { createFinder } from "./search.ts";
import { verdictBadge } from "./status.ts";

const PAGE_SIZE = 20;
const PREVIEW_LENGTH = 600;
const MARKDOWN = /[*`]+|^[#>]+|\|[-:|]*|---+/gm;

/** Fills `root` with the filters, the answers that fit them, and the view of one answer. */
export function startExplorer(root: HTMLElement, context: Context): void {
  const { data, voice: { say, number } } = context;
  const finder = createFinder(data);
  let found: ShownAnswer[] = [];

  const filters = createFilterForm(context, refresh);
  const count = element("p", { id: "answer-count", role: "status" });
  const list = element("ol", { class: "answers" });
  const more = button(say("showMore"), () => showPage()[0]?.focus());
  const viewer = createAnswerDialog(context, (answer) => {
    history.replaceState(null, "", answer ? addressOf(answer) : "#respostas");
  });

  function refresh(): void {
    found = finder.find(filters.read());
    count.textContent = found.length === 0
      ? say("noneFound")
      : say("found", { count: number(found.length), total: number(data.answers.length) });
    list.replaceChildren();
    showPage();
  }

  function showPage(): HTMLElement[] {
    const start = list.children.length;
    const rows = found.slice(start, start + PAGE_SIZE).map((answer, offset) =>
      button(summaryOf(answer, context), () => viewer.open(found, start + offset))
    );
    list.append(...rows.map((row) => element("li", {}, row)));
    more.hidden = list.children.length === found.length;
    return rows;
  }

  function addressOf(answer: ShownAnswer): string {
    const item = encodeURIComponent(itemOf(answer, data).id);
    return `#resposta=${answer.modelo}/${answer.modo}/${item}/${answer.parafrase}`;
  }

  function openAddressed(): void {
    const { hash } = location;
    if (!hash.startsWith("#resposta=")) return;
    viewer.open(data.answers, data.answers.findIndex((answer) => addressOf(answer) === hash));
  }

  for (const link of document.querySelectorAll<HTMLElement>("a[data-model]")) {
    const { model, mode } = link.dataset;
    link.addEventListener("click", () => filters.set({ model, mode }));
  }
  addEventListener("hashchange", openAddressed);
  root.replaceChildren(filters.form, count, list, more, viewer.dialog);
  refresh();
  openAddressed();
  void finder.warmUp();
}

function summaryOf(answer: ShownAnswer, context: Context): HTMLElement {
  const { data, voice, voice: { say }, models, hasSeveralModes } = context;
  const item = itemOf(answer, data);
  const about = [subjectOf(item), say(`task.${item.tarefa}`)];
  if (hasSeveralModes) about.push(say(answer.modo));
  const preview = answer.text.slice(0, PREVIEW_LENGTH).replace(MARKDOWN, "").trim();
  return element(
    "span",
    { class: "summary" },
    element("strong", {}, models.get(answer.modelo)),
    element("span", { class: "note" }, about.join(" · ")),
    verdictBadge(answer, voice),
    element("span", { class: "preview", lang: "pt-BR" }, preview || say("emptyAnswer")),
  );
}
