import type { ExplorerLocale } from "./labels.ts";

export type Child = Node | string | false | undefined;

/** Makes an element. A string becomes a text node, so no text is ever parsed as markup. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Record<string, string>,
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  for (const child of children) {
    if (typeof child === "string") appendText(made, child);
    else if (child) made.append(child);
  }
  return made;
}

/** Browsers take quadratic time to wrap a run with no space in it, unless it has places to break. */
function appendText(parent: HTMLElement, text: string): void {
  let from = 0;
  for (const { index, 0: run } of text.matchAll(/[^ \n]{1,200}/gu)) {
    if (run.length < 200) continue;
    parent.append(text.slice(from, from = index + run.length), document.createElement("wbr"));
  }
  parent.append(text.slice(from));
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

/** Copies the address, which holds all that the page is showing. */
export function copyLinkButton({ translate }: ExplorerLocale): HTMLElement {
  const outcome = element("span", { class: "note", role: "status" });
  const copy = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(location.href);
      outcome.textContent = translate("copied");
    } catch {
      outcome.textContent = translate("notCopied");
    }
  };
  const made = button(translate("copyLink"), copy);
  made.addEventListener("blur", () => outcome.textContent = "");
  return element("span", { class: "copy" }, made, outcome);
}
