export type Child = Node | string | false | undefined;

/** Makes an element. A string becomes a text node, so no text is ever parsed as markup. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Record<string, string>,
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children.filter((child) => child !== false && child !== undefined));
  return made;
}

/** Text of the benchmark or of a model, which is in Portuguese whatever the page's language. */
export function quoted(...children: Child[]): HTMLElement {
  return element("p", { class: "quoted", lang: "pt-BR" }, ...children);
}

export function button(label: Child, onClick: () => void): HTMLButtonElement {
  const made = element("button", { type: "button" }, label);
  made.addEventListener("click", onClick);
  return made;
}
