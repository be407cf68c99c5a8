// The list of answers, and the dialog that shows one.
import type { ShownAnswer } from "../explorer_data.ts";
import { answerView } from "./answer_view.ts";
import { type ExplorerContext, itemOf, subjectOf } from "./context.ts";
import { button, element } from "./dom.ts";
import { createFilterForm, createFinder } from "./filters.ts";
import { verdictBadge } from "./status.ts";

const PAGE_SIZE = 20;
const PREVIEW_LENGTH = 600;
const MARKDOWN = /[*`]+|^[#>]+|\|[-:|]*|---+/gm;

/** Fills `root` with the filters, the answers that fit them, and the view of one answer. */
export async function startExplorer(root: HTMLElement, context: ExplorerContext): Promise<void> {
  const { data, locale: { translate, number } } = context;
  const find = await createFinder(data);
  let found: ShownAnswer[] = [];

  const filters = createFilterForm(context, refresh);
  const count = element("p", { id: "answer-count", role: "status" });
  const list = element("ol", { class: "answers" });
  const more = button(translate("showMore"), () => showPage()[0]?.focus());
  const viewer = createAnswerDialog(context, (answer) => {
    history.replaceState(null, "", answer ? addressOf(answer) : "#respostas");
  });

  function refresh(): void {
    found = find(filters.read());
    count.textContent = found.length === 0
      ? translate("noneFound")
      : translate("found", { count: number(found.length), total: number(data.answers.length) });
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
}

function summaryOf(answer: ShownAnswer, context: ExplorerContext): HTMLElement {
  const { data, locale, locale: { translate }, models, hasSeveralModes } = context;
  const item = itemOf(answer, data);
  const about = [subjectOf(item), translate(`task.${item.tarefa}`)];
  if (hasSeveralModes) about.push(translate(answer.modo));
  const preview = answer.text.slice(0, PREVIEW_LENGTH).replace(MARKDOWN, "").trim();
  return element(
    "span",
    { class: "summary" },
    element("strong", {}, models.get(answer.modelo)),
    element("span", { class: "note" }, about.join(" · ")),
    verdictBadge(answer, locale),
    element("span", { class: "preview", lang: "pt-BR" }, preview || translate("emptyAnswer")),
  );
}

interface AnswerDialog {
  dialog: HTMLDialogElement;
  /** Shows one of some answers. The reader may then step through the others. */
  open(answers: readonly ShownAnswer[], position: number): void;
}

/** A modal view of one answer. `onShow` hears of each answer shown, and of none on closing. */
function createAnswerDialog(
  context: ExplorerContext,
  onShow: (answer?: ShownAnswer) => void,
): AnswerDialog {
  const { data, models, locale: { translate, number } } = context;
  let answers: readonly ShownAnswer[] = [];
  let position = 0;

  const title = element("h2", { id: "answer-title" });
  const subtitle = element("p", { class: "note" });
  const place = element("span", { class: "note" });
  const body = element("div", { class: "answer", tabindex: "0", autofocus: "" });
  const previous = button(`← ${translate("previous")}`, () => show(position - 1));
  const next = button(`${translate("next")} →`, () => show(position + 1));
  const close = button(translate("close"), () => dialog.close());
  const dialog = element(
    "dialog",
    { "aria-labelledby": title.id },
    element("header", {}, element("div", { "aria-live": "polite" }, title, subtitle), close),
    body,
    element("footer", {}, previous, place, next),
  );

  function show(wanted: number): void {
    const answer = answers[wanted];
    if (!answer) return;
    position = wanted;
    const item = itemOf(answer, data);
    title.textContent = `${models.get(answer.modelo)} · ${subjectOf(item)}`;
    subtitle.textContent = [
      translate(`task.${item.tarefa}`),
      translate(answer.modo),
      item.id,
      translate("wording", { number: answer.parafrase + 1 }),
    ].join(" · ");
    place.textContent = translate("position", {
      place: number(position + 1),
      total: number(answers.length),
    });
    // A button that is really disabled would drop the keyboard's focus.
    previous.ariaDisabled = String(position === 0);
    next.ariaDisabled = String(position === answers.length - 1);
    body.replaceChildren(answerView(answer, context));
    if (!dialog.open) dialog.showModal();
    body.scrollTop = 0;
    onShow(answer);
  }

  dialog.addEventListener("keydown", ({ key, altKey, shiftKey, metaKey }) => {
    if (altKey || shiftKey || metaKey) return;
    if (key === "ArrowLeft") show(position - 1);
    if (key === "ArrowRight") show(position + 1);
  });
  dialog.addEventListener("close", () => onShow());
  return {
    dialog,
    open(shown, wanted) {
      answers = shown;
      show(wanted);
    },
  };
}
