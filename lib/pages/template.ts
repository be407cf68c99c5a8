// HTML that escapes every value, and the elements that every page has. It runs in a browser too.

/** HTML that is safe to put in a page. Anything else that reaches a template is taken for text. */
export class Markup {
  constructor(readonly html: string) {}
}

/** What a template takes. Nothing is written for `false`, `null` or `undefined`. */
export type Content = Markup | string | number | false | null | undefined | readonly Content[];

const ENTITIES: Record<string, string> = {
  "&": "&amp;",
  "<": "&lt;",
  ">": "&gt;",
  '"': "&quot;",
  "'": "&#39;",
};

/** A template tag that escapes every value, in text and in quoted attributes alike. */
export function markup(parts: TemplateStringsArray, ...values: Content[]): Markup {
  return new Markup(parts.reduce(
    (html, part, index) => html + part.replace(/\n\s+/g, "\n") + htmlOf(values[index]),
    "",
  ));
}

/** Attributes, each after a space. One that is `false` or `undefined` is left out. */
export function attributes(values: Record<string, string | number | false | undefined>): Content {
  return Object.entries(values)
    .map(([name, value]) => value !== false && value !== undefined && markup` ${name}="${value}"`);
}

/** In a browser: replaces what an element holds. */
export function fill(parent: Element, content: Content): void {
  parent.innerHTML = htmlOf(content);
}

export function paragraph(text: Content): Markup {
  return markup`<p>${text}</p>`;
}

export function note(text: Content): Markup {
  return markup`<p class="note">${text}</p>`;
}

/** Something that a reader must know before trusting the figures nearby. */
export function notice(text: string): Markup {
  return markup`<p class="notice">${text}</p>`;
}

export function link(address: string, text: Content): Markup {
  return markup`<a href="${address}">${text}</a>`;
}

/** Text of the benchmark or of a model, which is in Portuguese whatever the page's language. */
export function quotation(text: Content): Markup {
  return markup`<p class="quoted" lang="pt-BR">${text}</p>`;
}

export function panel(title: string, content: Content, kind?: "wrong" | "right"): Markup {
  return markup`<div class="panel${kind && ` ${kind}`}"><h4>${title}</h4>${content}</div>`;
}

export function sideBySide(...panels: Content[]): Markup {
  return markup`<div class="side-by-side">${panels}</div>`;
}

function htmlOf(content: Content): string {
  if (content instanceof Markup) return content.html;
  if (Array.isArray(content)) return content.map(htmlOf).join("");
  if (content === false || content === null || content === undefined) return "";
  return String(content).replace(/[&<>"']/g, (character) => ENTITIES[character] ?? "");
}
