// The pieces that pages are made of.
import { Buffer } from "node:buffer";
import type { Finding } from "../analysis/findings.ts";
import type { Figure, FigureOptions } from "../figures/figure.ts";
import type { Locale } from "../language/labels.ts";
import type { Translation } from "../language/translate.ts";
import { noticesOf } from "../published/rounds.ts";
import type { Cell, Table } from "../tables/table.ts";
import { answerLink } from "./address.ts";
import type { PageLocale } from "./labels.ts";
import type { Invention } from "./pack_answers.ts";
import {
  attributes,
  type Content,
  link,
  type Markup,
  markup,
  notice,
  panel,
  quotation,
  sideBySide,
} from "./template.ts";

/** A table in a box that scrolls sideways, and its notes. With an `id`, the script sorts it. */
export function htmlTable(
  { columns, nameAt, rows, notes: texts }: Table,
  { id, name }: { id?: string; name: string },
  { translate }: PageLocale,
): Markup {
  const headings = columns.map(({ heading, sort }, at) => {
    const order = sort?.isAscending ? "ascending" : "descending";
    return markup`<th scope="col"${
      attributes({
        class: at === nameAt && "name",
        "data-field": sort?.field,
        "data-order": sort && order,
        "aria-sort": sort?.isCurrent && order,
      })
    }>${heading}</th>`;
  });
  const cellOf = (cell: Cell, at: number): Content => {
    const { text, value, style } = cell;
    if (at === nameAt) {
      return markup`<th scope="row" class="name${style === "own" && " own"}" data-name="${text}">${
        contentOf(cell)
      }</th>`;
    }
    return value === null
      ? markup`<td><span role="img" aria-label="${translate("noFigure")}">—</span></td>`
      : markup`<td${attributes({ "data-value": value })}>${contentOf(cell)}</td>`;
  };
  return markup`<div class="scrolls" role="group" aria-label="${name}" tabindex="0">
    <table${attributes({ id })}><caption class="unseen">${name}</caption>
    <thead><tr>${headings}</tr></thead>
    <tbody>${rows.map((row) => markup`<tr>${row.map(cellOf)}</tr>\n`)}</tbody></table></div>
    ${notes(texts)}`;
}

function contentOf(cell: Cell): Content {
  const { text, mark, counts, interval, note, style } = cell;
  const own = style === "words" ? markup`<span class="words">${text}</span>` : [mark, text];
  const figure = [
    style === "strong" ? markup`<strong>${own}</strong>` : own,
    counts && markup` <small class="counts">${counts}</small>`,
  ];
  return [
    cell.link ? link(cell.link, figure) : figure,
    [interval, note].map((line) => line && markup`<small>${line}</small>`),
  ];
}

/** What bncc.dev has since said of its figures for a round. */
export function warningsOf(round: string, { language }: Locale): Content {
  return noticesOf(round).map(({ texto }) => notice(texto[language]));
}

export function definitions(
  entries: readonly (readonly [term: Translation, meaning: Translation])[],
  { translate }: Locale,
  values?: Record<string, string>,
): Markup {
  const terms = entries.map(([term, meaning]) =>
    markup`<div><dt>${translate(term)}</dt><dd>${translate(meaning, values)}</dd></div>`
  );
  return markup`<dl class="glossary">${terms}</dl>`;
}

export function findingCards(findings: readonly Finding[]): Content {
  const cards = findings.map(({ title, headline, text }) =>
    markup`<div><h3>${title}</h3><p class="headline">${headline}</p><p>${text}</p></div>`
  );
  return cards.length > 0 && markup`<div class="cards">${cards}</div>`;
}

/** `page` is the report that holds the answer, if it is not this page. */
export function inventionExample(
  { row: { nome: model }, code, said, statement, address }: Invention,
  { translate }: PageLocale,
  page = "",
): Content {
  const whole = link(page + answerLink(address), translate("seeAnswer"));
  return [
    markup`<h3>${translate("example")}</h3>
      <p>${translate("exampleIntro", { model, code })} ${whole}</p>`,
    sideBySide(
      panel(translate("modelWrote", { model }), quotation(said), "wrong"),
      panel(translate("bnccSays", { code }), quotation(statement), "right"),
    ),
  ];
}

export function notes(texts: readonly string[]): Content {
  const items = texts.map((text) => markup`<li>${text}</li>`);
  return items.length > 0 && markup`<ul class="notes">${items}</ul>`;
}

/**
 * Some figures, each in the layout that fits the screen. As images, they keep their own styles,
 * which the page's policy would refuse.
 */
export async function pictures(
  draw: (options: FigureOptions) => Promise<Figure | Figure[]>,
  { language }: Locale,
): Promise<Markup[]> {
  const wide = [await draw({ language })].flat();
  const narrow = [await draw({ language, narrow: true })].flat();
  return wide.map(({ svg, title, description }, at) =>
    markup`<figure><picture>
      <source media="screen and (max-width: 40rem)" srcset="${svgAddress(narrow[at]!.svg)}">
      <img src="${svgAddress(svg)}" alt="${title}. ${description}">
      </picture></figure>`
  );
}

export function svgAddress(svg: string): string {
  return `data:image/svg+xml;base64,${Buffer.from(svg).toString("base64")}`;
}

export function writtenDay(isoDate: string, { language }: Locale): string {
  return language === "pt" ? isoDate.split("-").reverse().join("/") : isoDate;
}
