// The pieces that pages are made of.
import { Buffer } from "node:buffer";
import type { Figure, FigureOptions } from "../figures/figure.ts";
import type { Locale } from "../language/labels.ts";
import { noticesOf } from "../published/rounds.ts";
import type { Cell, Table } from "../tables/table.ts";
import type { PageLocale } from "./labels.ts";
import { attributes, type Content, type Markup, markup } from "./template.ts";

/** A part of the page, with its link in the navigation. */
export interface Section {
  id: string;
  title: string;
  /** For the navigation. Default: the title. */
  short?: string;
  body: Content;
}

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

function contentOf({ text, mark, counts, interval, note, link, style }: Cell): Content {
  const own = style === "words" ? markup`<span class="words">${text}</span>` : [mark, text];
  const figure = [
    style === "strong" ? markup`<strong>${own}</strong>` : own,
    counts && markup` <small class="counts">${counts}</small>`,
  ];
  return [
    link ? markup`<a href="${link}">${figure}</a>` : figure,
    [interval, note].map((line) => line && markup`<small>${line}</small>`),
  ];
}

/** Something that a reader must know before trusting the figures nearby. */
export function notice(text: string): Markup {
  return markup`<p class="notice">${text}</p>`;
}

/** What bncc.dev has since said of its figures for a round. */
export function warningsOf(round: string, { language }: Locale): Content {
  return noticesOf(round).map(({ texto }) => notice(texto[language]));
}

export function definitions(
  entries: readonly (readonly [term: string, meaning: string])[],
): Markup {
  const terms = entries.map(([term, meaning]) =>
    markup`<div><dt>${term}</dt><dd>${meaning}</dd></div>`
  );
  return markup`<dl class="glossary">${terms}</dl>`;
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
  const [wide, narrow] = [await draw({ language }), await draw({ language, narrow: true })];
  const sourceOf = ({ svg }: Figure): string =>
    `data:image/svg+xml;base64,${Buffer.from(svg).toString("base64")}`;
  return [wide].flat().map((figure, at) =>
    markup`<figure><picture>
      <source media="screen and (max-width: 40rem)" srcset="${sourceOf([narrow].flat()[at]!)}">
      <img src="${sourceOf(figure)}" alt="${figure.title}. ${figure.description}">
      </picture></figure>`
  );
}

export function writtenDay(isoDate: string, { language }: Locale): string {
  return language === "pt" ? isoDate.split("-").reverse().join("/") : isoDate;
}
