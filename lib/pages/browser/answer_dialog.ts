// The modal view of one answer, from which the reader steps to its neighbours.
import type { ShownAnswer } from "../explorer_data.ts";
import { fill, markup } from "../template.ts";
import { answerView } from "./answer_view.ts";
import { type ExplorerContext, itemOf, subjectOf } from "./context.ts";
import { copyLinkButton } from "./navigation.ts";
import type { Search } from "./search.ts";

interface AnswerDialog {
  open(answer: ShownAnswer, among: readonly ShownAnswer[], search: Search): void;
  close(): void;
}

/** The handlers change the address. The dialog then opens, steps or closes to match it. */
interface DialogEvents {
  onStep(answer: ShownAnswer): void;
  onDismiss(): void;
  /** With the last answer shown. */
  onClosed(answer: ShownAnswer): void;
}

export function createAnswerDialog(
  dialog: HTMLDialogElement,
  context: ExplorerContext,
  events: DialogEvents,
): AnswerDialog {
  const { data, models, locale, locale: { translate, number } } = context;
  let shown: { answer: ShownAnswer; among: readonly ShownAnswer[] } | undefined;

  const step = (by: number): void => {
    const neighbour = shown?.among[shown.among.indexOf(shown.answer) + by];
    if (neighbour) events.onStep(neighbour);
  };
  fill(
    dialog,
    markup`<div class="bar">
    <div aria-live="polite"><h2 id="answer-title"></h2><p class="note"></p></div>
    <button type="button">${translate("close")}</button></div>
    <div class="answer" tabindex="0" autofocus></div>
    <div class="bar"><button type="button" id="previous">← ${translate("previous")}</button>
    <span class="note"></span><button type="button" id="next">${
      translate("next")
    } →</button></div>`,
  );
  const part = (selector: string): Element => dialog.querySelector(selector)!;
  const [title, subtitle, place, body] = [part("h2"), part("p"), part("span"), part(".answer")];
  const [previous, next] = [part("#previous"), part("#next")];

  part("button").addEventListener("click", () => dialog.close());
  previous.addEventListener("click", () => step(-1));
  next.addEventListener("click", () => step(1));
  dialog.addEventListener("keydown", ({ key, altKey, shiftKey, metaKey }) => {
    if (altKey || shiftKey || metaKey) return;
    if (key === "ArrowLeft") step(-1);
    if (key === "ArrowRight") step(1);
  });
  dialog.addEventListener("close", () => {
    if (shown && !dialog.open) events.onDismiss();
  });
  return {
    open(answer, among, search) {
      if (answer === shown?.answer && dialog.open) return;
      shown = { answer, among };
      const [item, position] = [itemOf(answer, data), among.indexOf(answer)];
      title.textContent = `${models.get(answer.modelo)} · ${subjectOf(item)}`;
      subtitle.textContent = [
        translate(`task.${item.tarefa}`),
        translate(answer.modo),
        translate("wording", { number: (answer.redacao ?? answer.parafrase) + 1 }),
      ].join(" · ");
      place.textContent = translate("position", {
        place: number(position + 1),
        total: number(among.length),
      });
      // A button that is really disabled would drop the keyboard's focus.
      previous.ariaDisabled = String(position === 0);
      next.ariaDisabled = String(position === among.length - 1);
      fill(body, [answerView(answer, { ...context, search }), copyLinkButton(locale)]);
      if (!dialog.open) dialog.showModal();
      body.scrollTop = 0;
      // The question is at the top, so a hit in it needs no scrolling.
      const hit = body.querySelector(".panel .hit");
      if (hit && hit.getBoundingClientRect().bottom > body.getBoundingClientRect().bottom) {
        hit.scrollIntoView({ block: "center" });
      }
    },
    close() {
      const last = shown?.answer;
      shown = undefined;
      dialog.close();
      // After the browser has put back the scroll of the entry that Back returned to.
      if (last) setTimeout(() => events.onClosed(last));
    },
  };
}
