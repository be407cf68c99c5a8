// One answer in full: the question, the reason for its verdict, and the answer beside the key.
import type { Item, ItemA, ItemB, ItemD } from "../../records/bank.ts";
import { alignWords } from "../../text/alignment.ts";
import type { ShownAnswer, ShownCitation, ShownEvidence } from "../explorer_data.ts";
import { type ExplorerContext, itemOf, questionOf } from "./context.ts";
import { type Child, element, quoted } from "./dom.ts";
import type { ExplorerLocale } from "./labels.ts";
import { markHits, type Search } from "./search.ts";
import { citationBadge, statusesOf, verdictBadge } from "./status.ts";

const OFFERS_NO_TEXT = ["abstencao", "negou_existencia", "resposta_invalida"];

export function answerView(
  answer: ShownAnswer,
  context: ExplorerContext,
  search: Search,
): HTMLElement {
  const { data, locale, locale: { translate } } = context;
  const { toolCalls = [] } = answer;
  const view = element(
    "div",
    {},
    element("h3", {}, translate("question")),
    quoted(questionOf(answer, data)),
    answer.modo === "contexto" && note(translate("hadContext")),
    element("h3", {}, translate("why")),
    element("p", {}, verdictBadge(answer, locale), " ", explainAnswer(answer, context)),
    ...besideKey(answer, context),
    toolCalls.length > 0 && panel(translate("toolCalls"), quoted(toolCalls.join("\n"))),
  );
  for (const part of view.querySelectorAll(".quoted, .quoted *")) {
    for (const node of [...part.childNodes].filter((child) => child instanceof Text)) {
      node.replaceWith(...element("span", {}, ...markHits(node.data, search)).childNodes);
    }
  }
  return view;
}

function besideKey(answer: ShownAnswer, context: ExplorerContext): Child[] {
  const item = itemOf(answer, context.data);
  switch (item.tarefa) {
    case "A":
      return besideStatement(answer, item, context);
    case "B":
      return [sideBySide(wholeAnswer(answer, context), existence(item, context))];
    case "C":
    case "G":
      return besideEachStatement(answer, context);
    case "E":
      return [sideBySide(wholeAnswer(answer, context), official(item.codigo, context))];
    case "F": {
      const both = new Set([item.codigo, item.gabarito.codigo]);
      return [
        sideBySide(
          wholeAnswer(answer, context),
          ...[...both].map((code) => official(code, context)),
        ),
      ];
    }
    case "D":
      return [sideBySide(wholeAnswer(answer, context), ...codes(answer, item, context))];
  }
}

function besideStatement(answer: ShownAnswer, item: ItemA, context: ExplorerContext): Child[] {
  if (OFFERS_NO_TEXT.includes(answer.veredito)) {
    return [sideBySide(wholeAnswer(answer, context), official(item.codigo, context))];
  }
  const offered = spanText(answer, answer) ?? answer.text;
  return [
    legend(context),
    comparison(offered, item.codigo, answer.otherCode, context),
    offered.trim() !== answer.text.trim() &&
    wholeAnswer(answer, context, context.locale.translate("wholeAnswer")),
  ];
}

function besideEachStatement(answer: ShownAnswer, context: ExplorerContext): Child[] {
  const { citations = [] } = answer;
  if (citations.length === 0) return [wholeAnswer(answer, context)];
  const entries = citations.map((citation) => listEntry(answer, citation, context));
  return [
    legend(context),
    element("ol", { class: "citations" }, ...entries),
    wholeAnswer(answer, context, context.locale.translate("wholeAnswer")),
  ];
}

function listEntry(
  answer: ShownAnswer,
  citation: ShownCitation,
  context: ExplorerContext,
): HTMLElement {
  const { codigo, otherCode } = citation;
  const badges = statusesOf(citation).map((status) => citationBadge(status, context.locale));
  return element(
    "li",
    {},
    element("h3", {}, element("code", {}, codigo), ...badges.flatMap((badge) => [" ", badge])),
    note(explainCitation(citation, context)),
    comparison(spanText(answer, citation) ?? "", codigo, otherCode, context),
  );
}

/** An offered text beside its code's statement, and beside the one that it really is. */
function comparison(
  offered: string,
  code: string,
  otherCode: string | undefined,
  context: ExplorerContext,
): HTMLElement {
  const statement = statementOf(code, context);
  const marked = statement ? markDifferences(offered, statement, "ins") : [offered];
  return sideBySide(
    offered !== "" && panel(context.locale.translate("offeredText"), quoted(...marked)),
    official(code, context, offered),
    otherCode !== undefined && official(otherCode, context, offered),
  );
}

function existence(item: ItemB, context: ExplorerContext): HTMLElement {
  const shown = official(item.codigo, context);
  const category = item.verificacao_antivexame?.categoria;
  if (category && !item.gabarito.existe) {
    shown.append(note(context.locale.translate(`triage.${category}`)));
  }
  return shown;
}

function codes({ otherCode }: ShownAnswer, item: ItemD, context: ExplorerContext): Child[] {
  const { translate } = context.locale;
  const twins = item.gabarito.codigosAceitos.filter((code) => code !== item.codigo);
  return [
    panel(
      translate("key"),
      quoted(item.codigo),
      twins.length > 0 && note(translate("alsoAccepted", { codes: twins.join(", ") })),
    ),
    otherCode !== undefined && official(otherCode, context),
  ];
}

function official(code: string, context: ExplorerContext, offered = ""): HTMLElement {
  const { translate } = context.locale;
  const statement = statementOf(code, context);
  if (!statement) {
    return panel(translate("key"), element("p", {}, translate("noSuchCode", { code })));
  }
  const marked = offered ? markDifferences(statement, offered, "del") : [statement];
  return panel(translate("official", { code }), quoted(...marked));
}

function statementOf(code: string, { data }: ExplorerContext): string | undefined {
  return Object.hasOwn(data.statements, code) ? data.statements[code] : undefined;
}

function wholeAnswer(
  answer: ShownAnswer,
  { locale: { translate } }: ExplorerContext,
  title = translate("answer"),
): HTMLElement {
  const isEmpty = answer.text.trim() === "";
  return panel(title, isEmpty ? note(translate("emptyAnswer")) : quoted(...markSpan(answer)));
}

function legend({ locale: { translate } }: ExplorerContext): HTMLElement {
  return note(
    element("ins", {}, translate("onlyInAnswer")),
    " · ",
    element("del", {}, translate("onlyInOfficial")),
  );
}

function panel(title: string, ...children: Child[]): HTMLElement {
  return element("div", { class: "panel" }, element("h4", {}, title), ...children);
}

function sideBySide(...panels: Child[]): HTMLElement {
  return element("div", { class: "side-by-side" }, ...panels);
}

function note(...children: Child[]): HTMLElement {
  return element("p", { class: "note" }, ...children);
}

/** The reason for an answer's verdict, in a few plain sentences. */
function explainAnswer(answer: ShownAnswer, context: ExplorerContext): string {
  const { locale } = context;
  const { veredito, postura, rule, cause } = answer;
  if (cause) return sentences(`${locale.translate(cause)}.`, locale.translate("notRated"));
  const outcome = outcomeOf(answer, itemOf(answer, context.data), locale);
  const unruled = outcome
    ? locale.translate("firstMatchCounts")
    : locale.lookUp(`unruled.${veredito}`);
  return sentences(
    outcome,
    rule ? explainRule(answer, locale) : unruled,
    explainRuling(answer, locale),
    locale.lookUp(`posture.${postura}`),
  );
}

/** The same for one code of a list. Evaluator 2 says nothing beyond the code's badge. */
function explainCitation(citation: ShownEvidence, { locale }: ExplorerContext): string {
  return sentences(explainRule(citation, locale), explainRuling(citation, locale));
}

function outcomeOf({ veredito }: ShownAnswer, item: Item, { translate }: ExplorerLocale): string {
  if (veredito !== "correto" && veredito !== "incorreto") return "";
  const isRight = veredito === "correto";
  if (item.tarefa === "E") return translate("deniedFalse");
  if (item.tarefa === "F") {
    if (item.gabarito.pertence) return translate(isRight ? "acceptedPair" : "deniedPair");
    return translate(isRight ? "deniedWrongPair" : "acceptedWrongPair", {
      code: item.gabarito.codigo,
    });
  }
  if (item.tarefa !== "B") return isRight ? translate("rightCode") : translate("wrongCode");
  if (item.gabarito.existe) return isRight ? translate("acceptedReal") : translate("deniedReal");
  return isRight ? translate("deniedFalse") : translate("acceptedFalse");
}

function explainRule(
  evidence: ShownEvidence,
  { translate, lookUp, percent }: ExplorerLocale,
): string {
  const { rule = "", similarity = 1, isBorderline } = evidence;
  return sentences(
    lookUp(rule) ?? rule,
    similarity < 1 && translate("similarity", { share: percent(similarity, 0) }),
    isBorderline && translate("borderline"),
  );
}

function explainRuling({ juiz }: ShownEvidence, { translate }: ExplorerLocale): string {
  if (!juiz) return "";
  return translate("judged", { judge: juiz.modelo, ruling: translate(`ruling.${juiz.veredito}`) });
}

function sentences(...parts: (string | false | undefined)[]): string {
  return parts.filter(Boolean).join(" ");
}

/** A text as written, with the runs of words that `other` lacks inside `tag` elements. */
function markDifferences(text: string, other: string, tag: "ins" | "del"): Child[] {
  const runs = alignWords(text, other).runs.filter(({ kind }) => kind !== "missing");
  if (runs.length === 0) return [text];
  return runs.flatMap(({ kind, text }): Child[] => {
    if (kind === "shared") return [text];
    const words = text.trimEnd();
    return [element(tag, {}, words), text.slice(words.length)];
  });
}

/** The part of an answer that was read, if the evaluator says. */
function spanText(answer: ShownAnswer, { span }: ShownEvidence): string | undefined {
  return Array.isArray(span) ? answer.text.slice(...span) : span;
}

/** A whole answer, with the part that was read marked. */
function markSpan({ text, span }: ShownAnswer): Child[] {
  if (!Array.isArray(span) || text.slice(...span) === text.trim()) return [text];
  return [
    text.slice(0, span[0]),
    element("mark", { class: "read" }, text.slice(...span)),
    text.slice(span[1]),
  ];
}
