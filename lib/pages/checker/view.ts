// A checked document as HTML: its text, and beside each code the official one. It runs in a browser.
import { type CheckedCitation, type CheckStatus, isFlagged } from "../../check/checker.ts";
import type { AnswerKey, Learning } from "../../curriculum/answer_key.ts";
import { createLocator } from "../../documents/document.ts";
import { alignWords } from "../../text/alignment.ts";
import { type Content, markup } from "../template.ts";
import { type CheckedDocument, conclusionFor, type Verdict } from "../../check/verdict.ts";
import { explanationOf, placeText, sourceOf, type Words } from "../../check/words.ts";

interface ViewOptions {
  key: AnswerKey;
  words: Words;
  /** Whether a script is there to work the buttons. */
  isLive: boolean;
  /** Lines to add to the summary. */
  remarks?: readonly string[];
}

const TONES: Record<CheckStatus, string> = {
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
const MOST_JUMPS = 40;

export function resultView(
  checked: readonly CheckedDocument[],
  { text, counts, unread }: Verdict,
  options: ViewOptions,
): Content {
  const { words, isLive, remarks } = options;
  const tallies = Object.entries(counts).filter(([, count]) => count > 0).map(([status, count]) =>
    markup`<li class="${TONES[status as CheckStatus]}">${count} · ${
      words(status as CheckStatus)
    }</li>`
  );
  const jumps = checked.flatMap(({ citations }, which) =>
    citations.flatMap((one, at) =>
      isFlagged(one)
        ? markup`<a class="${TONES[one.status]}" href="#nota-${which}-${at}">${one.code}</a>`
        : []
    )
  );
  const warnings = unread.map(({ name, problem }) =>
    markup`<p class="warning wrong"><strong>${words("unread")}: ${name}.</strong> ${problem}</p>`
  );
  return markup`<div class="summary">
    <h2 tabindex="-1">${text}</h2>
    ${warnings}<ul class="tallies">${tallies}</ul>${
    remarks && markup`<div>${remarks.map((line) => markup`${line}<br>`)}</div>`
  }
    ${
    jumps.length > 0 &&
    markup`<p class="jumps"><span>${words("goTo")}</span>${jumps.slice(0, MOST_JUMPS)}</p>`
  }
    <div class="actions">
    ${
    jumps.length > 0 &&
    markup`<label class="filter"><input type="checkbox">${words("onlyFlagged")}</label>`
  }
    ${isLive && markup`<button type="button" id="print">${words("print")}</button>`}
    </div></div>
    ${checked.map((one, which) => documentView(one, which, options))}`;
}

function documentView(checked: CheckedDocument, which: number, options: ViewOptions): Content {
  const { name, document, citations } = checked;
  const [{ text }, { words }] = [document, options];
  const placeOf = createLocator(document);
  const passages: Content[] = [];
  let [from, at] = [0, 0];
  const plainUpTo = (end: number): void => {
    const part = text.slice(from, from = end).trim();
    if (part) {
      passages.push(markup`<div class="passage"><p class="text">${wrappable(part)}</p></div>`);
    }
  };
  // A passage is the lines that hold some codes and their texts.
  while (at < citations.length) {
    const opening = citations[at]!;
    const first = Math.min(opening.start, opening.given?.start ?? Infinity);
    plainUpTo(Math.max(from, text.lastIndexOf("\n", first) + 1));
    const [parts, notes, members] = [[] as Content[], [] as Content[], [] as CheckedCitation[]];
    let end = from;
    for (let one; (one = citations[at]) && (members.length === 0 || one.start < end); at++) {
      const reach = Math.max(one.end, one.given?.end ?? 0);
      if (reach > end) end = (text.indexOf("\n", reach) + 1 || text.length + 1) - 1;
      members.push(one);
      const place = placeOf(one.start);
      const where = placeText(place, one, words) || words("line", { line: place.line });
      notes.push(noteView(one, `nota-${which}-${at}`, where, options));
      if (one.isImplied || one.start < from) continue;
      const code = markup`<mark class="code ${TONES[one.status]}">${
        text.slice(one.start, one.end)
      }</mark>`;
      parts.push(wrappable(text.slice(from, one.start)), code);
      from = one.end;
    }
    parts.push(wrappable(text.slice(from, from = end)));
    passages.push(
      markup`<div class="passage${
        members.some(isFlagged) && " flagged"
      }"><p class="text">${parts}</p>
        <div class="notes">${notes}</div></div>`,
    );
  }
  plainUpTo(text.length);
  return markup`<h3>${name} <span class="quiet">· ${
    words(`is.${conclusionFor(checked)}`)
  }</span></h3>
    <div class="document" lang="pt-BR">${passages}</div>`;
}

/** Browsers take quadratic time to wrap a run with no space in it, unless it has places to break. */
function wrappable(text: string): Content {
  return text.replace(/[\v\f]/g, "\n").split(/([^ \n]{200})/u)
    .map((part, at) => at % 2 ? markup`${part}<wbr>` : part);
}

function noteView(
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
  return markup`<div class="note ${
    TONES[status]
  }" id="${id}" tabindex="-1" lang="${words.language}">
    <p><span class="status">${code}: ${
    words(status)
  }</span> <span class="quiet place">${place}</span></p>
    ${explanation && markup`<p>${explanation}</p>`}
    ${learning && officialView(learning, words("official"), options, differs)}
    ${meant.map((one) => officialView(one, `${words("perhaps")} ${one.code}`, options))}</div>`;
}

/** With `given`, the words that it lacks are marked, and those that it adds are listed. */
function officialView(
  learning: Learning,
  title: string,
  { words, isLive }: ViewOptions,
  given?: string,
): Content {
  const { code, statement } = learning;
  const runsOf = (a: string, b: string) =>
    alignWords(a, b).runs.filter(({ kind }) => kind !== "missing");
  const marked = given === undefined
    ? statement
    : runsOf(statement, given).map(({ kind, text }) =>
      kind === "added" ? markup`<mark>${text}</mark>` : text
    );
  const added = given === undefined
    ? []
    : runsOf(given, statement).filter(({ kind }) => kind === "added");
  const copy = isLive &&
    markup`<button type="button" data-copy="(${code}) ${statement}" aria-label="${
      words("copyOf", { code })
    }" aria-live="polite">${words("copy")}</button>`;
  return markup`<div class="official">
    <p class="source"><span class="quiet">${title} · ${sourceOf(learning, words)}</span>${copy}</p>
    <p lang="pt-BR">${marked}</p>
    ${
    added.length > 0 && markup`<p class="quiet">${words("added")}: ${
      added.map(({ text }) => text.trim()).join(" … ")
    }</p>`
  }
    </div>`;
}
