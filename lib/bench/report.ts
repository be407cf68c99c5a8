import { join } from "node:path";
import type { Page } from "playwright-core";
import { type Measurement, median } from "./measure.ts";
import { roundReport } from "../pages/round_report.ts";
import { loadRound } from "../rounds/round.ts";
import { launchChromium, openFile } from "../testing/browser.ts";

const VISITS = 5;

/** Each stays in force for the next. The searches come first, while they read every answer. */
const FILTERS: [field: string, value: string][] = [
  ["busca", "frações decimais"],
  ["busca", "a"],
  ["taxa", "invencao"],
  ["veredito", "lista:inexistente"],
  ["tarefa", "C"],
  ["modelo", "sabia-4"],
];

export async function measureReport(scratch: string): Promise<Measurement[]> {
  const path = join(scratch, "relatorio.html");
  const html = await roundReport(await loadRound("oficial-seca-2026-08"));
  Deno.writeTextFileSync(path, html);
  const opening: number[] = [];
  const filtering: number[] = [];
  const browser = await launchChromium();
  try {
    for (let visit = 0; visit < VISITS; visit++) {
      await using opened = await openFile(browser, path);
      opening.push(await timeUntilUsable(opened.page));
      const times = await Array.fromAsync(FILTERS, (filter) => timeToFilter(opened.page, filter));
      filtering.push(Math.max(...times));
    }
  } finally {
    await browser.close();
  }
  const megabytes = Deno.statSync(path).size / 1e6;
  return [
    { name: "Report of 17,100 answers: size", value: megabytes, limit: 4, unit: "MB" },
    { name: "Report: until the answers show", value: median(opening), limit: 2000, unit: "ms" },
    { name: "Report: slowest filter or search", value: median(filtering), limit: 200, unit: "ms" },
  ];
}

/** From the start of navigation to the first frame with the answers in it. */
function timeUntilUsable(page: Page): Promise<number> {
  return page.evaluate(async () => {
    do await new Promise(requestAnimationFrame); while (!document.querySelector(".answers li"));
    return performance.now();
  });
}

/** From the change of a field until the frame with its answers has been drawn. */
function timeToFilter(page: Page, filter: [string, string]): Promise<number> {
  return page.evaluate(async ([field, value]) => {
    const control = document.querySelector<HTMLInputElement>(`#filter-${field}`);
    const before = document.querySelector(".answers li");
    if (!control) throw new Error(`The page has no ${field} filter`);
    const start = performance.now();
    control.value = value;
    control.dispatchEvent(new Event("input", { bubbles: true }));
    await new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)));
    if (document.querySelector(".answers li") === before) throw new Error("Nothing was filtered");
    return performance.now() - start;
  }, filter);
}
