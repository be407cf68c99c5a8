// The pieces that pages are made of.
import { Buffer } from "node:buffer";
import { noticesOf } from "../published/notices.ts";
import type { Figure, FigureOptions } from "../figures/figure.ts";
import type { Locale } from "../language/labels.ts";
import { type Content, type Markup, markup } from "./template.ts";

/** A part of the page, with its link in the navigation. */
export interface Section {
  id: string;
  title: string;
  /** For the navigation. Default: the title. */
  short?: string;
  body: Content;
}

/** A box that scrolls sideways on a narrow screen, by touch or by keyboard. */
function scrolling(name: string, content: Content): Markup {
  return markup`<div class="scrolls" role="group" aria-label="${name}" tabindex="0">
    ${content}</div>`;
}

/** `headings` are `th` elements; each row is a list of `th` and `td` elements. */
export function table(
  { id, name }: { id?: string; name: string },
  headings: Content,
  rows: readonly Content[],
): Markup {
  const body = rows.map((cells) => markup`<tr>${cells}</tr>\n`);
  return scrolling(
    name,
    markup`<table${id && markup` id="${id}"`}><caption class="unseen">${name}</caption>
      <thead><tr>${headings}</tr></thead><tbody>${body}</tbody></table>`,
  );
}

/** A table with no sorting, whose first column names the rows. */
export function plainTable(
  name: string,
  [corner, ...headings]: readonly string[],
  rows: readonly (readonly Content[])[],
): Markup {
  return table(
    { name },
    [
      markup`<th scope="col" class="name">${corner}</th>`,
      headings.map((heading) => markup`<th scope="col">${heading}</th>`),
    ],
    rows.map(([heading, ...cells]) => [
      markup`<th scope="row" class="name">${heading}</th>`,
      cells.map((cell) => markup`<td>${cell}</td>`),
    ]),
  );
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
