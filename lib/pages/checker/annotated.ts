// A plan's own text and tables, with a note beside each code. It runs in a browser.
import type { CheckedCitation } from "../../check/checker.ts";
import { type Kind, kindOf, needsAttention } from "../../check/scope.ts";
import type { CheckedDocument } from "../../check/verdict.ts";
import { explanationOf, labelOf, placeText, sourceOf, type Words } from "../../check/words.ts";
import type { AnswerKey, Learning } from "../../curriculum/answer_key.ts";
import { createLocator } from "../../documents/document.ts";
import { alignWords } from "../../text/alignment.ts";
import type { Cell } from "../../text/structure.ts";
import { findTables } from "../../text/table.ts";
import { attributes, type Content, markup } from "../template.ts";

/** In characters. A longer cell is not squeezed on a phone, where its table scrolls instead. */
const LONG_CELL = 60;
const HAS_WORD = /[\p{L}\p{N}]/u;

/** The note of a plan's citation has the id `${id}-${its index}`. */
export function annotatedView(
  { document, citations }: CheckedDocument,
  id: string,
  options: ViewOptions,
): Content {
  const [{ text }, { words }] = [document, options];
  // In a PDF's cell, a line ends wherever the column did.
  const cellBreak = document.isPaged ? " " : "\n";
  const shownUpTo = (end: number): Content =>
    wrappable(text.slice(from, from = Math.max(from, end)).replaceAll("\v", cellBreak));
  const placeOf = createLocator(document);
  const tables = (document.tables?.length ? document.tables : findTables(text))
    .map(({ cells }) => cells.toSorted((a, b) => a.start - b.start))
    .filter((cells) => cells.length > 0).sort((a, b) => a[0]!.start - b[0]!.start);
  // One pass: how far the text has been shown, the next citation, table and note.
  let [from, next, nextTable, noted] = [0, 0, 0, 0];

  function tableBefore(end: number): Cell[] | undefined {
    while ((tables[nextTable]?.[0]?.start ?? Infinity) < from) nextTable++;
    const cells = tables[nextTable];
    return cells && cells.at(-1)!.end <= end ? cells : undefined;
  }

  /** The text up to `end`, with its codes marked. */
  function marked(end: number): Content {
    const parts: Content[] = [];
    for (let one; (one = citations[next]) && one.start < end; next++) {
      if (one.isImplied || one.start < from) continue;
      parts.push(
        shownUpTo(one.start),
        markup`<mark class="code ${toneOf(one)}">${text.slice(one.start, from = one.end)}</mark>`,
      );
    }
    return [parts, shownUpTo(end)];
  }

  /** The notes of the codes shown since the last ones. */
  function notes(): { view: Content; flag: Content } {
    const first = noted;
    const members = citations.slice(first, noted = next);
    const views = members.map((one, at) => {
      const place = placeOf(one.start);
      const where = placeText(place, one, words) || words("line", { line: place.line });
      return noteView(one, `${id}-${first + at}`, where, options);
    });
    return {
      view: views.length > 0 && markup`<div class="notes">${views}</div>`,
      flag: members.some(needsAttention) && " flagged",
    };
  }

  function passage(end: number): Content {
    while (from < end && /\s/.test(text[from]!)) from++;
    if (from >= end) return false;
    const shown = marked(from + text.slice(from, end).trimEnd().length);
    const { view, flag } = notes();
    from = Math.max(from, end);
    return markup`<div class="passage${flag}"><p class="text">${shown}</p>${view}</div>`;
  }

  /** A passage is the lines that hold some codes and their texts, or those between two such. */
  function prose(limit: number): Content {
    const passages: Content[] = [];
    for (let opening; (opening = citations[next]) && opening.start < limit;) {
      const first = Math.min(opening.start, opening.given?.start ?? Infinity);
      passages.push(passage(text.lastIndexOf("\n", first) + 1));
      let end = opening.start + 1;
      for (let at = next, one; (one = citations[at]) && one.start < Math.min(end, limit); at++) {
        const reach = Math.max(one.end, one.given?.end ?? 0);
        if (reach >= end) end = (text.indexOf("\n", reach) + 1 || text.length + 1) - 1;
      }
      passages.push(passage(Math.min(end, limit)));
      // One that lay in text already shown waits for the next notes.
      if (citations[next] === opening) next++;
    }
    return [passages, passage(limit)];
  }

  /** Up to `end`: its tables, and what `rest` makes of the text around them. */
  function blocks(end: number, rest: (end: number) => Content, isInCell = false): Content {
    const parts: Content[] = [];
    const hasWord = (until: number): boolean => HAS_WORD.test(text.slice(from, until));
    for (let cells; (cells = tableBefore(end));) {
      nextTable++;
      // What shares a line with a table and has no word is its own marks, such as Markdown's bars.
      const { start } = cells[0]!;
      const line = Math.max(from, text.lastIndexOf("\n", start) + 1);
      if (hasWord(start)) parts.push(rest(HAS_WORD.test(text.slice(line, start)) ? start : line));
      parts.push(table(cells, isInCell));
      const lineEnd = Math.min(end, text.indexOf("\n", from) + 1 || end);
      if (!hasWord(lineEnd)) from = Math.max(from, lineEnd);
    }
    return [parts, from < end && rest(end)];
  }

  function table(cells: Cell[], isInCell: boolean): Content {
    const sheet = !isInCell && placeOf(cells[0]!.start).sheet;
    const { width, groups } = layoutOf(cells);
    let at = 0;
    const content = (cell: Cell, isFrame: boolean): Content => {
      // Words between two cells, such as a page's footer, stay with the first.
      const following = cells[++at]?.start ?? cell.end;
      const end = HAS_WORD.test(text.slice(cell.end, following)) ? following : cell.end;
      from = Math.max(from, cell.end - text.slice(cell.start, cell.end).trimStart().length);
      const size = end - from > LONG_CELL && " long";
      return isFrame
        ? blocks(end, prose)
        : blocks(end, (end) => markup`<p class="text${size}">${marked(end)}</p>`, true);
    };
    const bodies = groups.map((rows) => {
      const first = next;
      const shown = rows.map((slots) =>
        markup`<tr>${
          slots.map(({ cell, colspan, rowspan }) =>
            markup`<td${
              attributes({ colspan: colspan > 1 && colspan, rowspan: rowspan > 1 && rowspan })
            }>${cell && content(cell, !isInCell && rows.length === 1 && colspan === width)}</td>`
          )
        }</tr>`
      );
      const view = !isInCell && notes().view;
      const flag = citations.slice(first, next).some(needsAttention) && "flagged";
      return markup`<tbody class="${flag}">${shown}${
        view && markup`<tr class="under"><td colspan="${width}">${view}</td></tr>`
      }</tbody>`;
    });
    return markup`<div${
      attributes(isInCell ? { class: "grid" } : { class: "grid scrolls", tabindex: "0" })
    }><table>${sheet && markup`<caption>${sheet}</caption>`}${bodies}</table></div>`;
  }

  const all = [blocks(text.length, prose), notes().view];
  return markup`<div class="document" lang="pt-BR">${all}</div>`;
}

/** A cell of an HTML table, or the gap before one. */
interface Slot {
  cell?: Cell;
  colspan: number;
  rowspan: number;
}

/** A table's rows, in groups that no merged cell leaves. Empty rows and columns take no room. */
function layoutOf(cells: readonly Cell[]): { width: number; groups: Slot[][][] } {
  const edges = cells.flatMap(({ column, columnSpan = 1 }) => [column, column + columnSpan]);
  const ranks = new Map([...new Set(edges)].sort((a, b) => a - b).map((edge, at) => [edge, at]));
  const width = ranks.size - 1;
  const rows: Cell[][] = [];
  for (const cell of cells) {
    const last = rows.at(-1)?.at(-1);
    if (last?.row === cell.row && last.column < cell.column) rows.at(-1)!.push(cell);
    else rows.push([cell]);
  }
  const groups: Slot[][][] = [];
  let above: { cell: Cell; until: number }[] = [];
  for (const [index, own] of rows.entries()) {
    above = above.filter(({ until }) => until > index);
    if (above.length === 0) groups.push([]);
    const slots: Slot[] = [];
    let reached = 0;
    const gapUpTo = (edge: number): void => {
      if (edge > reached) slots.push({ colspan: edge - reached, rowspan: 1 });
    };
    const taken = new Set(above.map(({ cell }) => cell));
    for (const cell of [...taken, ...own].sort((a, b) => a.column - b.column)) {
      const { row, column, rowSpan = 1, columnSpan = 1 } = cell;
      const [left, right] = [ranks.get(column)!, ranks.get(column + columnSpan)!];
      gapUpTo(left);
      reached = Math.max(reached, right);
      if (taken.has(cell)) continue;
      let until = index + 1;
      while (rowSpan > 1 && (rows[until]?.[0]?.row ?? Infinity) < row + rowSpan) until++;
      above.push({ cell, until });
      slots.push({ cell, colspan: right - left, rowspan: until - index });
    }
    gapUpTo(width);
    groups.at(-1)!.push(slots);
  }
  return { width, groups };
}

/** Browsers take quadratic time to wrap a run with no space in it, unless it has places to break. */
function wrappable(text: string): Content {
  return text.replaceAll("\f", "\n").split(/([^ \n]{200})/u)
    .map((part, at) => at % 2 ? markup`${part}<wbr>` : part);
}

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
