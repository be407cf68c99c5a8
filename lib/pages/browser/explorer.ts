// The list of answers that fit the filters.
import { answerAddress } from "../address.ts";
import type { ExplorerData, OpenedAnswer } from "../explorer_data.ts";
import { type Content, fill, markup } from "../template.ts";
import { createAnswerDialog } from "./answer_view.ts";
import { createFilterForm, createFinder, type Found } from "./filters.ts";
import { number, translate } from "./labels.ts";
import { change, copyLinkButton, follow, leave } from "./navigation.ts";
import { markHits, parseSearch, type Search } from "./search.ts";
import { verdictBadge } from "./verdicts.ts";

const PAGE_SIZE = 20;
const MOST_ROWS = 2000;
const PREVIEW_LENGTH = 400;
/** How much of the text before a search's first hit a preview keeps. */
const LEAD_IN = 30;

/** Fills `root` with the filters, the answers that fit them, and the view of one answer. */
export async function startExplorer(
  root: HTMLElement,
  answers: OpenedAnswer[],
  data: ExplorerData,
): Promise<void> {
  const namesMode = answers.some(({ modo }) => modo !== answers[0]?.modo);
  const find = await createFinder(answers, data.rates);
  const addressOf = (answer: OpenedAnswer): string => answerAddress(answer, answer.item.id);
  let shown = { filter: "", answers, search: parseSearch("") };

  fill(
    root,
    markup`<p class="notice" role="alert"></p><form role="search" class="filters"></form>
    <div class="found"><p id="answer-count" role="status"></p>${copyLinkButton()}</div>
    <ul id="rate-counts"></ul><ol class="answers"></ol>
    <button type="button" id="more">${translate("showMore")}</button>
    <p id="most-rows" class="notice">${translate("mostRows", { count: number(MOST_ROWS) })}</p>
    <dialog aria-labelledby="answer-title"></dialog>`,
  );
  const part = (selector: string): HTMLElement => root.querySelector(selector)!;
  const [badLink, list, more] = [part(".notice"), part(".answers"), part("#more")];
  const showFilters = createFilterForm(part("form"), answers, data);
  list.addEventListener("click", ({ target }) => {
    const row = (target as Element).closest("button")?.parentElement;
    const answer = row && shown.answers[[...list.children].indexOf(row)];
    if (answer) change({ resposta: addressOf(answer) }, { step: true });
  });
  more.addEventListener("click", () => {
    const next = list.children.length;
    change({ mostrar: String(next + PAGE_SIZE) });
    focusRow(next);
  });
  const viewer = createAnswerDialog(root.querySelector("dialog")!, data.statements, {
    onStep: (answer) => change({ resposta: addressOf(answer) }),
    onDismiss: () => leave({ resposta: "" }),
    onClosed(answer) {
      // Unless a link elsewhere in the page opened it, and has the focus again.
      if (document.activeElement?.matches("a")) return;
      focusRow(shown.answers.indexOf(answer));
    },
  });

  function showRows(wanted: number): void {
    const rows = shown.answers.slice(list.children.length, Math.min(wanted, MOST_ROWS));
    const items = rows.map((answer) =>
      markup`<li><button type="button">${summaryOf(answer, shown.search, namesMode)}</button></li>`
    );
    list.insertAdjacentHTML("beforeend", markup`${items}`.html);
    more.hidden = list.children.length === Math.min(shown.answers.length, MOST_ROWS);
    part("#most-rows").hidden = !more.hidden || shown.answers.length <= MOST_ROWS;
  }

  function focusRow(wanted: number): void {
    const position = Math.min(wanted, MOST_ROWS - 1);
    // Through the address, so that a reload has these rows too.
    if (position >= list.children.length) change({ mostrar: String(position + 1) });
    list.children[position]?.querySelector("button")?.focus();
  }

  function showCounts(found: Found): void {
    const values = { count: number(found.answers.length), total: number(answers.length) };
    part("#answer-count").textContent = translate(
      found.answers.length === 0 ? "noneFound" : "found",
      values,
    );
    fill(
      part("#rate-counts"),
      found.counts.map(({ rate, hits, trials }) => {
        const amounts = { hits: number(hits), trials: number(trials) };
        const text = translate(rate.countsCodes ? "ofCodes" : "ofAnswers", amounts);
        return markup`<li><strong>${translate(rate.label)}</strong>: ${text}</li>`;
      }),
    );
  }

  follow((values) => {
    const { filter, unknown } = showFilters(values);
    if (JSON.stringify(filter) !== shown.filter) {
      const found = find(filter);
      const search = parseSearch(filter.busca);
      shown = { filter: JSON.stringify(filter), answers: found.answers, search };
      showCounts(found);
      list.replaceChildren();
    }
    showRows(Math.max(Number(values.mostrar) || 0, PAGE_SIZE));

    const wanted = values.resposta &&
      answers.find((one) => addressOf(one) === values.resposta);
    if (values.resposta && !wanted) unknown.push(`resposta=${values.resposta}`);
    const among = wanted && !shown.answers.includes(wanted) ? [wanted] : shown.answers;
    if (wanted) viewer.open(wanted, among, shown.search);
    else viewer.close();
    badLink.hidden = unknown.length === 0;
    badLink.textContent = badLink.hidden ? "" : translate("badLink", { parts: unknown.join(", ") });
    if (!badLink.hidden) badLink.scrollIntoView();
  });
}

function summaryOf(answer: OpenedAnswer, search: Search, namesMode: boolean): Content {
  const about = [answer.subject, translate(`task.${answer.item.tarefa}`)];
  if (namesMode) about.push(translate(answer.modo));
  const start = Math.max(0, (search.hitsIn(answer.text)[0]?.start ?? 0) - LEAD_IN);
  const part = answer.text.slice(start, start + PREVIEW_LENGTH).toWellFormed().trim();
  const preview = part ? [start > 0 && "…", markHits(part, search)] : translate("emptyAnswer");
  return markup`<span class="summary"><strong>${answer.modelName}</strong>
    <span class="note">${markHits(about.join(" · "), search)}</span>${verdictBadge(answer)}
    <span class="preview" lang="pt-BR">${preview}</span></span>`;
}
