import { element } from "./dom.ts";

type Order = "ascending" | "descending";

/** Turns each heading that has `data-order`, its first order, into a button that sorts by it. */
export function makeSortable(table: HTMLTableElement): void {
  const headings = table.querySelectorAll<HTMLTableCellElement>("thead th[data-order]");
  for (const heading of headings) {
    const button = element("button", { type: "button" }, ...heading.childNodes);
    heading.append(button);
    button.addEventListener("click", () => {
      const order = nextOrder(heading);
      for (const other of headings) other.removeAttribute("aria-sort");
      heading.setAttribute("aria-sort", order);
      for (const body of table.tBodies) sortRows(body, heading.cellIndex, order);
    });
  }
}

function nextOrder(heading: HTMLElement): Order {
  const current = heading.getAttribute("aria-sort");
  const isAscending = current ? current !== "ascending" : heading.dataset.order === "ascending";
  return isAscending ? "ascending" : "descending";
}

/** Rows with no figure in the column come last, in either order. */
function sortRows(body: HTMLTableSectionElement, column: number, order: Order): void {
  const sign = order === "ascending" ? 1 : -1;
  const rows = Array.from(body.rows, (row) => ({ row, ...row.cells[column]?.dataset }));
  rows.sort((a: SortKeys, b: SortKeys) => {
    if (a.name && b.name) return sign * a.name.localeCompare(b.name);
    if (a.value && b.value) return sign * (Number(a.value) - Number(b.value));
    return Number(!a.value) - Number(!b.value);
  });
  body.append(...rows.map(({ row }) => row));
}

interface SortKeys {
  row: HTMLTableRowElement;
  name?: string;
  value?: string;
}
