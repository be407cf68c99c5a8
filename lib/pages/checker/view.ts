// A check as HTML: a line for each plan, worst first, then each plan. It runs in a browser.
import {
  type CheckedDocument,
  type Conclusion,
  coverageText,
  type Plan,
  planCounts,
  planOf,
  planVerdict,
  type UnreadDocument,
  type Verdict,
  worstFirst,
} from "../../check/verdict.ts";
import { type Coverage, needsAttention } from "../../check/scope.ts";
import type { Words } from "../../check/words.ts";
import type { AnswerKey } from "../../curriculum/answer_key.ts";
import { languageTag } from "../../language/translate.ts";
import { type Content, markup } from "../template.ts";
import { annotatedView, toneOf, TONES, type ViewOptions } from "./annotated.ts";

export interface Check {
  key: AnswerKey;
  /** The documents to show, and the files that could not be read. */
  checked: readonly CheckedDocument[];
  refused: readonly UnreadDocument[];
  verdict: Verdict;
  /** Lines to add to the summary. */
  remarks?: readonly string[];
}

const PLAN_TONES: Record<Conclusion, string> = {
  com_erros: "wrong",
  incompleto: "doubtful",
  revisar: "doubtful",
  sem_codigos: "doubtful",
  so_codigos: "unjudged",
  confere: "right",
};

/** The content of a page with no script, to send or to print. */
export function reportView(check: Check, words: Words): Content {
  return markup`<h1>${words("reportTitle")}</h1>
    <div class="result">${resultView(check, words)}</div>`;
}

/** @param actionsFor The buttons of a plan, on a page that has a script to work them. */
export function resultView(
  check: Check,
  words: Words,
  actionsFor?: (checked: CheckedDocument) => Content,
): Content {
  const options = { key: check.key, words, isLive: actionsFor !== undefined };
  const { headline, detail, unread, coverage } = check.verdict;
  const plans = worstFirst(
    check.checked.map((checked) => ({ ...planOf(checked, words), checked })),
    check.refused,
  );
  const isList = plans.length > 1;
  const date = new Date().toLocaleDateString(languageTag(words.language), { dateStyle: "long" });
  const dated = markup`<p class="quiet date">${words("checkedOn", { date })}${
    coverage && ` · ${coverage.name}`
  }</p>`;
  const tallies = check.verdict.tallies.map(([kind, count]) =>
    markup`<li class="${TONES[kind]}">${count} · ${words(kind)}</li>`
  );
  const lines = plans.map((plan, at) =>
    markup`<li><a href="#plano-${at}">${plan.name}</a>${verdictView(plan, words)}</li>`
  );
  const hasFaults = check.checked.some(({ citations }) => citations.some(needsAttention));
  const button = (id: "save" | "print"): Content =>
    options.isLive && markup`<button type="button" id="${id}">${words(id)}</button>`;
  const sections = plans.map((plan, at) =>
    planView(plan, `plano-${at}`, options, [
      isList && [dated, markup`<a class="back" href="#planos">${words("back")}</a>`],
      plan.checked && actionsFor?.(plan.checked),
    ])
  );
  return markup`<div class="summary" id="planos">
    <h2 tabindex="-1">${headline}</h2>${detail && markup`<p>${detail}</p>`}${dated}
    ${coverage && markup`<p><a href="#cobertura">${coverageText(coverage, words)}</a></p>`}
    <div class="actions">${button("save")}${button("print")}${
    hasFaults &&
    markup`<label class="filter"><input type="checkbox">${words("onlyFlagged")}</label>`
  }</div>
    ${isList && markup`<ol class="plans">${lines}</ol>`}
    <ul class="tallies">${tallies}</ul>
    ${check.remarks?.[0] && markup`<p class="remarks">${check.remarks.join("\n")}</p>`}
    ${tallies.length > 0 && legendView(words)}</div>
    ${sections}${coverage && coverageView(coverage, dated, unread.length > 0, words)}`;
}

function verdictView(plan: Plan, words: Words): Content {
  const tone = PLAN_TONES[plan.conclusion];
  return markup`<span class="status ${tone}">${planVerdict(plan, words)}</span>
    <span class="quiet">${planCounts(plan, words)}</span>`;
}

function legendView(words: Words): Content {
  const keys = (["wrong", "doubtful", "right", "unjudged"] as const).map((tone) =>
    markup` <span class="code ${tone}">${words(`tone.${tone}`)}</span>`
  );
  return markup`<p class="quiet legend">${words("legend")}${keys}</p>`;
}

function planView(
  plan: Plan & { checked?: CheckedDocument },
  id: string,
  options: ViewOptions,
  more: Content,
): Content {
  const [{ name, problems, checked }, { words }] = [plan, options];
  const jumps =
    checked?.citations.flatMap((one, at) =>
      needsAttention(one)
        ? markup`<a class="${toneOf(one)}" href="#${id}-${at}">${one.code}</a>`
        : []
    ) ?? [];
  const warnings = problems.map((problem) =>
    markup`<p class="warning doubtful"><strong>${words("unread")}.</strong> ${problem}</p>`
  );
  return markup`<section class="plan" id="${id}" tabindex="-1">
    <header><h3>${name}</h3><p>${verdictView(plan, words)}</p>${more}</header>${warnings}
    ${jumps.length > 0 && markup`<p class="jumps"><span>${words("goTo")}</span>${jumps}</p>`}
    ${checked && annotatedView(checked, id, options)}</section>`;
}

function coverageView(
  coverage: Coverage,
  dated: Content,
  hasUnread: boolean,
  words: Words,
): Content {
  const { missing } = coverage;
  const lines = missing.map(({ code, statement }) => markup`<dt>${code}</dt><dd>${statement}</dd>`);
  const isUnsure = missing.length > 0 && hasUnread;
  return markup`<section class="plan" id="cobertura" tabindex="-1">
    <header><h3>${words("uncited", { count: missing.length })}</h3>
    <p>${coverageText(coverage, words)}</p>${dated}
    <a class="back" href="#planos">${words("back")}</a></header>
    ${isUnsure && markup`<p class="warning doubtful">${words("uncitedUnsure")}</p>`}
    ${missing.length > 0 && markup`<dl class="uncited" lang="pt-BR">${lines}</dl>`}</section>`;
}
