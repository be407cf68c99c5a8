// HTML that escapes every value. It runs in a browser too.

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
  // Not `join`, which would copy a large round's answers again in each enclosing template.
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

function htmlOf(content: Content): string {
  if (content instanceof Markup) return content.html;
  if (Array.isArray(content)) return content.map(htmlOf).join("");
  if (content === false || content === null || content === undefined) return "";
  return String(content).replace(/[&<>"']/g, (character) => ENTITIES[character] ?? "");
}
