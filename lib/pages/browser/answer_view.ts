// One answer in full: the question, the reason for its verdict, and the answer beside the key.
import type { ItemA } from "../../tasks/a_statement.ts";
import type { Item } from "../../tasks/all.ts";
import type { ItemB } from "../../tasks/b_existence.ts";
import type { ItemD } from "../../tasks/d_code.ts";
import { alignWords } from "../../text/alignment.ts";
import type { ShownAnswer, ShownCitation, ShownEvidence } from "../explorer_data.ts";
import { type Content, markup } from "../template.ts";
import { type ExplorerContext, itemOf, questionOf } from "./context.ts";
import type { ExplorerLocale } from "./labels.ts";
import { markerOf, markHits, type Search } from "./search.ts";
import { citationBadge, statusesOf, verdictBadge } from "./status.ts";

const OFFERS_NO_TEXT = ["abstencao", "negou_existencia", "resposta_invalida"];

/** With the search whose hits are marked. */
type View = ExplorerContext & { search: Search };

export function answerView(answer: ShownAnswer, context: View): Content {
  const { data, locale, locale: { translate }, search } = context;
  const calls = answer.toolCalls?.join("\n");
  return markup`<div><h3>${translate("question")}</h3>
    ${quoted(markHits(questionOf(answer, data), search))}
    ${answer.modo === "contexto" && note(translate("hadContext"))}
    <h3>${translate("why")}</h3>
    <p>${verdictBadge(answer, locale)} ${explainAnswer(answer, context)}</p>
    ${besideKey(answer, context)}
    ${calls && panel(translate("toolCalls"), quoted(markHits(calls, search)))}</div>`;
}

function besideKey(answer: ShownAnswer, context: View): Content {
  const item = itemOf(answer, context.data);
  switch (item.tarefa) {
    case "A":
      return besideStatement(answer, item, context);
    case "B":
      return sideBySide(wholeAnswer(answer, context), existence(item, context));
    case "C":
    case "G":
      return besideEachStatement(answer, context);
    case "F": {
      const both = [...new Set([item.codigo, item.gabarito.codigo])];
      return sideBySide(wholeAnswer(answer, context), both.map((code) => official(code, context)));
    }
    case "D":
      return sideBySide(wholeAnswer(answer, context), codes(answer, item, context));
    default:
      return sideBySide(wholeAnswer(answer, context), official(item.codigo, context));
  }
}

function besideStatement(answer: ShownAnswer, item: ItemA, context: View): Content {
  if (OFFERS_NO_TEXT.includes(answer.veredito)) {
    return sideBySide(wholeAnswer(answer, context), official(item.codigo, context));
  }
  const offered = spanText(answer, answer) ?? answer.text;
  return [
    legend(context),
    comparison(offered, item.codigo, answer.otherCode, context),
    offered.trim() !== answer.text.trim() &&
    wholeAnswer(answer, context, context.locale.translate("wholeAnswer")),
  ];
}

function besideEachStatement(answer: ShownAnswer, context: View): Content {
  const { citations = [] } = answer;
  if (citations.length === 0) return wholeAnswer(answer, context);
  const entries = citations.map((citation) => listEntry(answer, citation, context));
  return [
    legend(context),
    markup`<ol class="citations">${entries}</ol>`,
    wholeAnswer(answer, context, context.locale.translate("wholeAnswer")),
  ];
}

function listEntry(
  answer: ShownAnswer,
  citation: ShownCitation,
  context: View,
): Content {
  const { codigo, otherCode } = citation;
  const badges = statusesOf(citation).map((status) => citationBadge(status, context.locale));
  return markup`<li><h3><code>${codigo}</code>${badges.map((badge) => [" ", badge])}</h3>
    ${note(explainCitation(citation, context))}
    ${comparison(spanText(answer, citation) ?? "", codigo, otherCode, context)}</li>`;
}

/** An offered text beside its code's statement, and beside the one that it really is. */
function comparison(
  offered: string,
  code: string,
  otherCode: string | undefined,
  context: View,
): Content {
  const marked = markDifferences(offered, statementOf(code, context) ?? "", "ins", context.search);
  return sideBySide(
    offered !== "" && panel(context.locale.translate("offeredText"), quoted(marked)),
    official(code, context, offered),
    otherCode !== undefined && official(otherCode, context, offered),
  );
}

function existence(item: ItemB, context: View): Content {
  const category = item.verificacao_antivexame?.categoria;
  const seen = category && !item.gabarito.existe &&
    note(context.locale.translate(`triage.${category}`));
  return official(item.codigo, context, "", seen);
}

function codes({ otherCode }: ShownAnswer, item: ItemD, context: View): Content {
  const { translate } = context.locale;
  const twins = item.gabarito.codigosAceitos.filter((code) => code !== item.codigo);
  return [
    panel(
      translate("key"),
      quoted(markHits(item.codigo, context.search)),
      twins.length > 0 && note(translate("alsoAccepted", { codes: twins.join(", ") })),
    ),
    otherCode !== undefined && official(otherCode, context),
  ];
}

function official(code: string, context: View, offered = "", footnote?: Content): Content {
  const { translate } = context.locale;
  const statement = statementOf(code, context);
  if (!statement) {
    return panel(translate("key"), markup`<p>${translate("noSuchCode", { code })}</p>`, footnote);
  }
  const marked = markDifferences(statement, offered, "del", context.search);
  return panel(translate("official", { code }), quoted(marked), footnote);
}

function statementOf(code: string, { data }: View): string | undefined {
  return Object.hasOwn(data.statements, code) ? data.statements[code] : undefined;
}

function wholeAnswer(
  answer: ShownAnswer,
  { locale: { translate }, search }: View,
  title = translate("answer"),
): Content {
  const isEmpty = answer.text.trim() === "";
  return panel(title, isEmpty ? note(translate("emptyAnswer")) : quoted(markSpan(answer, search)));
}

function legend({ locale: { translate } }: View): Content {
  return note(
    markup`<ins>${translate("onlyInAnswer")}</ins> · <del>${translate("onlyInOfficial")}</del>`,
  );
}

/** Text of the benchmark or of a model, which is in Portuguese whatever the page's language. */
function quoted(text: Content): Content {
  return markup`<p class="quoted" lang="pt-BR">${text}</p>`;
}

function panel(title: string, ...parts: Content[]): Content {
  return markup`<div class="panel"><h4>${title}</h4>${parts}</div>`;
}

function sideBySide(...panels: Content[]): Content {
  return markup`<div class="side-by-side">${panels}</div>`;
}

function note(text: Content): Content {
  return markup`<p class="note">${text}</p>`;
}

/** The reason for an answer's verdict, in a few plain sentences. */
function explainAnswer(answer: ShownAnswer, context: View): string {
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
function explainCitation(citation: ShownEvidence, { locale }: View): string {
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
  if (item.tarefa === "D") return translate(isRight ? "rightCode" : "wrongCode");
  if (item.tarefa !== "B") return "";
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

/** The part of an answer that was read, if the evaluator says. */
function spanText(answer: ShownAnswer, { span }: ShownEvidence): string | undefined {
  return Array.isArray(span) ? answer.text.slice(...span) : span;
}

/** A whole answer, with the part that was read marked. */
function markSpan({ text, span }: ShownAnswer, search: Search): Content {
  if (!Array.isArray(span) || text.slice(...span) === text.trim()) return markHits(text, search);
  const [before, read, after] = [span[0], span[1] - span[0], text.length - span[1]]
    .map(markerOf(text, search));
  return markup`${before}<mark class="read">${read}</mark>${after}`;
}
