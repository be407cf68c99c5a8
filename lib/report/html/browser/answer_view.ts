// One answer in full: the question, the reason for its verdict, and the answer beside the key.
import type { ItemA, ItemB, ItemD } from "../../../records/bank.ts";
import type { ShownAnswer, ShownCitation } from "../explorer_data.ts";
import { type Context, itemOf, questionOf } from "./context.ts";
import { markDifferences, markSpan, spanText } from "./differences.ts";
import { type Child, element, quoted } from "./dom.ts";
import { explainAnswer, explainCitation } from "./explain.ts";
import { citationBadge, statusesOf, verdictBadge } from "./status.ts";

const OFFERS_NO_TEXT = ["abstencao", "negou_existencia", "resposta_invalida"];

export function answerView(answer: ShownAnswer, context: Context): HTMLElement {
  const { data, voice, voice: { say } } = context;
  const { toolCalls = [] } = answer;
  return element(
    "div",
    {},
    element("h3", {}, say("question")),
    quoted(questionOf(answer, data)),
    answer.modo === "contexto" && note(say("hadContext")),
    element("h3", {}, say("why")),
    element("p", {}, verdictBadge(answer, voice), " ", explainAnswer(answer, context)),
    ...besideKey(answer, context),
    toolCalls.length > 0 && panel(say("toolCalls"), quoted(toolCalls.join("\n"))),
  );
}

function besideKey(answer: ShownAnswer, context: Context): Child[] {
  const item = itemOf(answer, context.data);
  switch (item.tarefa) {
    case "A":
      return besideStatement(answer, item, context);
    case "B":
      return [sideBySide(wholeAnswer(answer, context), existence(item, context))];
    case "C":
      return besideEachStatement(answer, context);
    case "D":
      return [sideBySide(wholeAnswer(answer, context), ...codes(answer, item, context))];
  }
}

function besideStatement(answer: ShownAnswer, item: ItemA, context: Context): Child[] {
  if (OFFERS_NO_TEXT.includes(answer.veredito)) {
    return [sideBySide(wholeAnswer(answer, context), official(item.codigo, context))];
  }
  const offered = spanText(answer, answer) ?? answer.text;
  return [
    legend(context),
    comparison(offered, item.codigo, answer.otherCode, context),
    offered.trim() !== answer.text.trim() &&
    wholeAnswer(answer, context, context.voice.say("wholeAnswer")),
  ];
}

function besideEachStatement(answer: ShownAnswer, context: Context): Child[] {
  const { citations = [] } = answer;
  if (citations.length === 0) return [wholeAnswer(answer, context)];
  const entries = citations.map((citation) => listEntry(answer, citation, context));
  return [
    legend(context),
    element("ol", { class: "citations" }, ...entries),
    wholeAnswer(answer, context, context.voice.say("wholeAnswer")),
  ];
}

function listEntry(answer: ShownAnswer, citation: ShownCitation, context: Context): HTMLElement {
  const { codigo, otherCode } = citation;
  const badges = statusesOf(citation).map((status) => citationBadge(status, context.voice));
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
  context: Context,
): HTMLElement {
  const statement = statementOf(code, context);
  const marked = statement ? markDifferences(offered, statement, "ins") : [offered];
  return sideBySide(
    offered !== "" && panel(context.voice.say("offeredText"), quoted(...marked)),
    official(code, context, offered),
    otherCode !== undefined && official(otherCode, context, offered),
  );
}

function existence(item: ItemB, context: Context): HTMLElement {
  const shown = official(item.codigo, context);
  const category = item.verificacao_antivexame?.categoria;
  if (category && !item.gabarito.existe) {
    shown.append(note(context.voice.say(`triage.${category}`)));
  }
  return shown;
}

function codes({ otherCode }: ShownAnswer, item: ItemD, context: Context): Child[] {
  const { say } = context.voice;
  const twins = item.gabarito.codigosAceitos.filter((code) => code !== item.codigo);
  return [
    panel(
      say("key"),
      quoted(item.codigo),
      twins.length > 0 && note(say("alsoAccepted", { codes: twins.join(", ") })),
    ),
    otherCode !== undefined && official(otherCode, context),
  ];
}

function official(code: string, context: Context, offered = ""): HTMLElement {
  const { say } = context.voice;
  const statement = statementOf(code, context);
  if (!statement) return panel(say("key"), element("p", {}, say("noSuchCode", { code })));
  const marked = offered ? markDifferences(statement, offered, "del") : [statement];
  return panel(say("official", { code }), quoted(...marked));
}

function statementOf(code: string, { data }: Context): string | undefined {
  return Object.hasOwn(data.statements, code) ? data.statements[code] : undefined;
}

function wholeAnswer(
  answer: ShownAnswer,
  { voice: { say } }: Context,
  title = say("answer"),
): HTMLElement {
  const isEmpty = answer.text.trim() === "";
  return panel(title, isEmpty ? note(say("emptyAnswer")) : quoted(...markSpan(answer)));
}

function legend({ voice: { say } }: Context): HTMLElement {
  return note(
    element("ins", {}, say("onlyInAnswer")),
    " · ",
    element("del", {}, say("onlyInOfficial")),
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
