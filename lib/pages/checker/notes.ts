// What is said beside a citation, and an official statement. It runs in a browser.
import type { CheckedCitation } from "../../check/checker.ts";
import { type Kind, kindOf, needsAttention } from "../../check/scope.ts";
import { explanationOf, labelOf, sourceOf, type Words } from "../../check/words.ts";
import type { AnswerKey, Learning } from "../../curriculum/answer_key.ts";
import { alignWords } from "../../text/alignment.ts";
import { type Content, markup } from "../template.ts";

export interface ViewOptions {
  key: AnswerKey;
  words: Words;
  /** Whether a script is there to work the buttons. */
  isLive: boolean;
}

export const TONES: Record<Kind, string> = {
  outside: "doubtful",
  confere: "right",
  parcial: "doubtful",
  texto_de_outra: "wrong",
  texto_divergente: "wrong",
  inexistente: "wrong",
  sem_texto: "unjudged",
  duvidoso: "doubtful",
  negacao_correta: "right",
  negacao_errada: "wrong",
  variante_regional: "unjudged",
};

export function toneOf(citation: CheckedCitation): string {
  return TONES[kindOf(citation)];
}

export function noteView(
  citation: CheckedCitation,
  id: string,
  place: string,
  options: ViewOptions,
): Content {
  const { key, words } = options;
  const { status, code, learning, given, suggestions } = citation;
  const explanation = explanationOf(citation, words);
  const meant = suggestions.flatMap((one) => key.get(one) ?? []);
  const differs = status === "parcial" ? given?.text : undefined;
  // A right statement is in the plan already.
  const official = learning && (status !== "confere" || needsAttention(citation)) &&
    officialView(learning, words("official"), options, differs);
  return markup`<div class="note ${
    toneOf(citation)
  }" id="${id}" tabindex="-1" lang="${words.language}">
    <p><span class="status">${code}: ${labelOf(citation, words)}</span>
    <span class="quiet">${place}</span></p>
    ${explanation && markup`<p>${explanation}</p>`}${official}
    ${meant.map((one) => officialView(one, `${words("perhaps")} ${one.code}`, options))}</div>`;
}

/** With `given`, the words that it lacks are marked, and those that it adds are listed. */
export function officialView(
  learning: Learning,
  title: Content,
  { words, isLive }: ViewOptions,
  given?: string,
): Content {
  const { code, statement } = learning;
  const runsOf = (a: string, b: string) =>
    alignWords(a, b).runs.filter(({ kind }) => kind !== "missing");
  const runs = given === undefined ? [{ kind: "", text: statement }] : runsOf(statement, given);
  const added = given === undefined
    ? []
    : runsOf(given, statement).flatMap(({ kind, text }) => kind === "added" ? text.trim() : []);
  const remarks = [
    runs.some(({ kind }) => kind === "added") && words("highlighted"),
    added.length > 0 && `${words("added")}: ${added.join(" … ")}`,
  ];
  const copy = isLive &&
    markup`<button type="button" data-copy="(${code}) ${statement}" aria-label="${
      words("copyOf", { code })
    }" aria-live="polite">${words("copy")}</button>`;
  return markup`<div class="official">
    <p class="source"><span class="quiet">${title} · ${sourceOf(learning, words)}</span>${copy}</p>
    <p lang="pt-BR">${
    runs.map(({ kind, text }) => kind === "added" ? markup`<mark>${text}</mark>` : text)
  }</p>
    ${remarks.map((remark) => remark && markup`<p class="quiet">${remark}</p>`)}</div>`;
}
