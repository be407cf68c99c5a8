// The address is the page's only state: every control changes it, and every view follows it.
import { type Address, parseAddress, writeAddress } from "../address.ts";
import { type Content, markup } from "../template.ts";
import { translate } from "./labels.ts";

/** What the browser keeps with each entry of its history. */
interface Entry {
  /** The page made this entry, so going back stays in the page. */
  isOwn?: boolean;
  /** How far into which section: what is above it may have another height after a reload. */
  place?: { section: string; offset: number };
}

type View = (values: Address["values"]) => void;

export const ORDER_PREFIX = "ordem-";

const views: View[] = [];
const entry = (): Entry | null => history.state;
const current = (): Address => parseAddress(location.hash);

/** Shows a view now, and again whenever the address changes. */
export function follow(view: View): void {
  views.push(view);
  view(current().values);
}

/** Changes some values in place or, as a `step`, so that Back undoes it. */
export function change(changes: Address["values"], { step = false } = {}): void {
  const { section, values } = current();
  go({ section, values: { ...values, ...changes } }, step);
}

/** Goes back if the page made this history entry. Otherwise makes `changes`, to stay in the page. */
export function leave(changes: Address["values"]): void {
  if (entry()?.isOwn) history.back();
  else change(changes);
}

function go(address: Address, step: boolean): void {
  if (step) history.pushState({ isOwn: true } satisfies Entry, "", writeAddress(address));
  else history.replaceState(entry(), "", writeAddress(address));
  showViews();
  if (step) keepPlace();
}

function showViews(): void {
  for (const view of views) view(current().values);
  carryToOtherLanguage();
}

function carryToOtherLanguage(): void {
  const link = document.querySelector<HTMLAnchorElement>("nav.site a[lang]");
  if (link) link.hash = location.hash;
}

function keepPlace(): void {
  const topOf = (element?: Element): number => element?.getBoundingClientRect().top ?? -scrollY;
  const section = [...document.querySelectorAll("section[id]")].findLast((one) => topOf(one) <= 0);
  const place = { section: section?.id ?? "", offset: -topOf(section) };
  history.replaceState({ ...entry(), place } satisfies Entry, "");
}

/** Goes where the reader was before a reload or, on arriving, where the address says. */
export function takePlace(): void {
  const place = entry()?.place;
  if (place) {
    const top = document.getElementById(place.section)?.getBoundingClientRect().top ?? -scrollY;
    scrollBy(0, top + place.offset);
  } else visit(current().section);
  // Not sooner: until the list is there the page is short, and the browser scrolls it by itself.
  addEventListener("scrollend", keepPlace);
}

function visit(id: string): void {
  const section = document.getElementById(id);
  section?.scrollIntoView();
  const heading = section?.querySelector<HTMLElement>("h2, h3") ?? section;
  if (!heading || document.querySelector("dialog[open]")) return;
  heading.tabIndex = -1;
  heading.focus({ preventScroll: true });
}

/** A link to a section keeps the filters, and one with filters of its own keeps the orders. */
function followLink(link: Address): void {
  const { section, values } = current();
  const replacesFilters = link.section !== "" && Object.keys(link.values).length > 0;
  const kept = Object.entries(values)
    .filter(([name]) => !replacesFilters || name.startsWith(ORDER_PREFIX));
  const merged = { ...Object.fromEntries(kept), ...link.values };
  go({ section: link.section || section, values: merged }, true);
  visit(link.section);
}

/** Copies the address, which holds all that the page is showing. */
export function copyLinkButton(): Content {
  return markup`<span class="copy"><button type="button">${translate("copyLink")}</button>
    <span class="note" role="status"></span></span>`;
}

async function copyLink(button: Element): Promise<void> {
  const outcome = button.nextElementSibling!;
  button.addEventListener("blur", () => outcome.textContent = "", { once: true });
  try {
    await navigator.clipboard.writeText(location.href);
    outcome.textContent = translate("copied");
  } catch {
    outcome.textContent = translate("notCopied");
  }
}

export function startNavigation(): void {
  addEventListener("click", (event) => {
    const copy = (event.target as Element).closest(".copy button");
    if (copy) return void copyLink(copy);
    const link = (event.target as Element).closest<HTMLAnchorElement>('a[href^="#"]');
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    followLink(parseAddress(link.hash));
  });
  addEventListener("popstate", () => {
    showViews();
    // An address that was typed or pasted.
    if (entry() === null) visit(current().section);
  });
  carryToOtherLanguage();
}
