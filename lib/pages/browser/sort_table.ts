import { fill, markup } from "../template.ts";
import { change, follow, ORDER_PREFIX } from "./navigation.ts";

/**
 * Turns each heading that has `data-field` into a button that sorts by it, first as its
 * `data-order` says. In the address, a field with a minus before it is in descending order.
 */
export function makeSortable(table: HTMLTableElement): void {
  const headings = [...table.querySelectorAll<HTMLTableCellElement>("thead th[data-field]")];
  const [body] = table.tBodies;
  if (headings.length === 0 || !body) return;
  const name = ORDER_PREFIX + table.id;
  const written = { rows: [...body.rows], heading: table.querySelector("[aria-sort]") };
  let shown = "";

  for (const heading of headings) {
    fill(heading, markup`<button type="button">${heading.textContent}</button>`);
    heading.firstChild!.addEventListener("click", () => {
      const { field, order } = heading.dataset;
      const descends = heading.ariaSort ? heading.ariaSort === "ascending" : order === "descending";
      change({ [name]: `${descends ? "-" : ""}${field}` });
    });
  }
  follow(({ [name]: wanted = "" }) => {
    if (wanted === shown) return;
    shown = wanted;
    const sign = wanted.startsWith("-") ? -1 : 1;
    const chosen = headings.find(({ dataset }) => dataset.field === wanted.replace("-", ""));
    for (const heading of headings) {
      heading.ariaSort = !chosen && heading === written.heading ? heading.dataset.order! : null;
    }
    if (chosen) chosen.ariaSort = sign < 0 ? "descending" : "ascending";
    body.append(...chosen ? sorted(written.rows, chosen.cellIndex, sign) : written.rows);
  });
}

/** Rows with no figure in the column come last, in either order. */
function sorted(rows: HTMLTableRowElement[], column: number, sign: number): HTMLTableRowElement[] {
  return rows.toSorted((first, second) => {
    const [a, b] = [first.cells[column]!.dataset, second.cells[column]!.dataset];
    if (a.name && b.name) return sign * a.name.localeCompare(b.name);
    if (a.value && b.value) return sign * (Number(a.value) - Number(b.value));
    return Number(!a.value) - Number(!b.value);
  });
}
