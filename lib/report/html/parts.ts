// The pieces that the page's sections are made of.
import { type Content, type Markup, markup } from "./markup.ts";

/** A part of the page, with its link in the navigation. */
export interface Section {
  id: string;
  title: string;
  body: Content;
}

/** A box that scrolls sideways on a narrow screen, by touch or by keyboard. */
export function scrolling(name: string, content: Content): Markup {
  return markup`<div class="scrolls" role="group" aria-label="${name}" tabindex="0">
    ${content}</div>`;
}

/** `headings` are `th` elements; each row is a {@linkcode rowHeading} and `td` elements. */
export function table(name: string, headings: Content, rows: readonly Content[]): Markup {
  const body = rows.map((cells) => markup`<tr>${cells}</tr>\n`);
  return scrolling(
    name,
    markup`<table><caption class="unseen">${name}</caption>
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
    name,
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

export function notes(texts: readonly string[]): Content {
  const items = texts.map((text) => markup`<li>${text}</li>`);
  return items.length > 0 && markup`<ul class="notes">${items}</ul>`;
}
