import type { ShownAnswer } from "../explorer_data.ts";
import { answerView } from "./answer_view.ts";
import { type Context, itemOf, subjectOf } from "./context.ts";
import { button, element } from "./dom.ts";

export interface AnswerDialog {
  dialog: HTMLDialogElement;
  /** Shows one of some answers. The reader may then step through the others. */
  open(answers: readonly ShownAnswer[], position: number): void;
}

/** A modal view of one answer. `onShow` hears of each answer shown, and of none on closing. */
export function createAnswerDialog(
  context: Context,
  onShow: (answer?: ShownAnswer) => void,
): AnswerDialog {
  const { data, models, voice: { say, number } } = context;
  let answers: readonly ShownAnswer[] = [];
  let position = 0;

  const title = element("h2", { id: "answer-title" });
  const subtitle = element("p", { class: "note" });
  const place = element("span", { class: "note" });
  const body = element("div", { class: "answer", tabindex: "0", autofocus: "" });
  const previous = button(`← ${say("previous")}`, () => show(position - 1));
  const next = button(`${say("next")} →`, () => show(position + 1));
  const close = button(say("close"), () => dialog.close());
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
      say(`task.${item.tarefa}`),
      say(answer.modo),
      item.id,
      say("wording", { number: answer.parafrase + 1 }),
    ].join(" · ");
    place.textContent = say("position", {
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
