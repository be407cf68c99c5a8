// One answer in full, beside the key, in a dialog from which the reader steps to its neighbours.
import { alignWords } from "../../text/alignment.ts";
import type { ExplorerData, OpenedAnswer, ShownCitation, ShownEvidence } from "../explorer_data.ts";
import {
  type Content,
  fill,
  markup,
  note,
  panel,
  paragraph,
  quotation,
  sideBySide,
} from "../template.ts";
import { number, translate } from "./labels.ts";
import { copyLinkButton } from "./navigation.ts";
import { markerOf, markHits, type Search } from "./search.ts";
import { citationBadge, explainAnswer, explainText, statusesOf, verdictBadge } from "./verdicts.ts";

type Statements = ExplorerData["statements"];

interface AnswerDialog {
  open(answer: OpenedAnswer, among: readonly OpenedAnswer[], search: Search): void;
  close(): void;
}

/** The handlers change the address. The dialog then opens, steps or closes to match it. */
interface DialogEvents {
  onStep(answer: OpenedAnswer): void;
  onDismiss(): void;
  /** With the last answer shown. */
  onClosed(answer: OpenedAnswer): void;
}

export function createAnswerDialog(
  dialog: HTMLDialogElement,
  statements: Statements,
  events: DialogEvents,
): AnswerDialog {
  let shown: { answer: OpenedAnswer; among: readonly OpenedAnswer[] } | undefined;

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
    <span class="note"></span>
    <button type="button" id="next">${translate("next")} →</button></div>`,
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
      const position = among.indexOf(answer);
      title.textContent = `${answer.modelName} · ${answer.subject}`;
      subtitle.textContent = [
        translate(`task.${answer.item.tarefa}`),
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
      fill(body, [answerView(answer, statements, search), copyLinkButton()]);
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

const OFFERS_NO_TEXT = ["abstencao", "negou_existencia", "resposta_invalida"];

function answerView(answer: OpenedAnswer, statements: Statements, search: Search): Content {
  const calls = answer.toolCalls?.join("\n");
  return markup`<div><h3>${translate("question")}</h3>
    ${quotation(markHits(answer.question, search))}
    ${answer.modo === "contexto" && note(translate("hadContext"))}
    <h3>${translate("why")}</h3>
    <p>${verdictBadge(answer)} ${explainAnswer(answer)}</p>
    ${besideKey(answer, statements, search)}
    ${calls && panel(translate("toolCalls"), quotation(markHits(calls, search)))}</div>`;
}

/** What the model wrote, and what the key says. */
function besideKey(answer: OpenedAnswer, statements: Statements, search: Search): Content {
  const { item, text, otherCode, citations = [] } = answer;
  const statementOf = (code: string): string =>
    Object.hasOwn(statements, code) ? statements[code]! : "";
  const readIn = ({ span }: ShownEvidence): string | undefined =>
    Array.isArray(span) ? text.slice(...span) : span;
  const whole = (title: "answer" | "wholeAnswer" = "answer"): Content =>
    panel(
      translate(title),
      text.trim() ? quotation(markSpan(answer, search)) : note(translate("emptyAnswer")),
    );
  const official = (code?: string, offered = "", footnote?: Content): Content => {
    if (code === undefined) return false;
    const marked = markDifferences(statementOf(code), offered, "del", search);
    return statementOf(code)
      ? panel(translate("official", { code }), [quotation(marked), footnote])
      : panel(translate("key"), [paragraph(translate("noSuchCode", { code })), footnote]);
  };
  /** An offered text beside its code's statement, and beside the one that it really is. */
  const comparison = (offered: string, code: string, realCode?: string): Content => {
    const marked = markDifferences(offered, statementOf(code), "ins", search);
    return sideBySide(
      offered !== "" && panel(translate("offeredText"), quotation(marked)),
      official(code, offered),
      official(realCode, offered),
    );
  };
  const listEntry = (citation: ShownCitation): Content => {
    const badges = statusesOf(citation).map((status) => [" ", citationBadge(status)]);
    return markup`<li><h3><code>${citation.codigo}</code>${badges}</h3>
      ${note(explainText(citation))}
      ${comparison(readIn(citation) ?? "", citation.codigo, citation.otherCode)}</li>`;
  };
  const legend = note(markup`<ins>${translate("onlyInAnswer")}</ins> ·
    <del>${translate("onlyInOfficial")}</del>`);

  if (item.tarefa === "C" || item.tarefa === "G") {
    const list = markup`<ol class="citations">${citations.map(listEntry)}</ol>`;
    return citations.length === 0 ? whole() : [legend, list, whole("wholeAnswer")];
  }
  if (item.tarefa === "A" && !OFFERS_NO_TEXT.includes(answer.veredito)) {
    const offered = readIn(answer) ?? text;
    const isAll = offered.trim() === text.trim();
    return [legend, comparison(offered, item.codigo, otherCode), !isAll && whole("wholeAnswer")];
  }
  if (item.tarefa === "B" && !item.gabarito.existe) {
    const category = item.verificacao_antivexame?.categoria;
    const seen = category && note(translate(`triage.${category}`));
    return sideBySide(whole(), official(item.codigo, "", seen));
  }
  if (item.tarefa === "D") {
    const twins = item.gabarito.codigosAceitos.filter((code) => code !== item.codigo);
    const key = panel(translate("key"), [
      quotation(markHits(item.codigo, search)),
      twins.length > 0 && note(translate("alsoAccepted", { codes: twins.join(", ") })),
    ]);
    return sideBySide(whole(), key, official(otherCode));
  }
  const isWrongPair = item.tarefa === "F" && item.gabarito.codigo !== item.codigo;
  return sideBySide(whole(), official(item.codigo), isWrongPair && official(item.gabarito.codigo));
}

/** A text as written, with the runs of words that `other` lacks inside `tag` elements. */
function markDifferences(text: string, other: string, tag: "ins" | "del", search: Search): Content {
  const runs = other ? alignWords(text, other).runs.filter(({ kind }) => kind !== "missing") : [];
  if (runs.length === 0) return markHits(text, search);
  const next = markerOf(runs.map(({ text }) => text).join(""), search);
  return runs.map(({ kind, text }) => {
    if (kind === "shared") return next(text.length);
    const { length } = text.trimEnd();
    return markup`<${tag}>${next(length)}</${tag}>${next(text.length - length)}`;
  });
}

/** A whole answer, with the part that was read marked. */
function markSpan({ text, span }: OpenedAnswer, search: Search): Content {
  if (!Array.isArray(span) || text.slice(...span) === text.trim()) return markHits(text, search);
  const [before, read, after] = [span[0], span[1] - span[0], text.length - span[1]]
    .map(markerOf(text, search));
  return markup`${before}<mark class="read">${read}</mark>${after}`;
}
