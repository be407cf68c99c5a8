// A real Chromium, for the report's test and benchmark.
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import type { AxeResults } from "axe-core";
import type { Browser, BrowserContextOptions, Page } from "playwright-core";
import { exists } from "../base/files.ts";
import { skipUnless } from "./real_data.ts";

const PROGRAM_NAMES = ["chromium", "chromium-browser", "google-chrome", "chrome.exe"];

const chromiumPath = Deno.env.get("BNCC_CHROMIUM") ||
  (Deno.env.get("PATH") ?? "").split(delimiter)
    .flatMap((folder) => PROGRAM_NAMES.map((name) => join(folder, name))).find(exists);

/** For `describe.skipIf`: whether Chromium is neither on `PATH` nor named by `BNCC_CHROMIUM`. */
export const lacksChromium: boolean = skipUnless(chromiumPath !== undefined, "Chromium");

/** A headless Chromium that reaches only 127.0.0.1, and calls no service of its own. */
export async function launchChromium(): Promise<Browser> {
  if (!chromiumPath) throw new Error("Chromium is not on PATH. Name it in BNCC_CHROMIUM");
  const { chromium } = await import("playwright-core");
  return await chromium.launch({
    executablePath: chromiumPath,
    args: [
      // With no graphics card, Chromium would emulate one, at a high cost.
      "--disable-gpu",
      "--disable-software-rasterizer",
      "--disable-background-networking",
      "--disable-component-update",
      "--disable-domain-reliability",
      "--disable-sync",
      "--no-pings",
      "--no-proxy-server",
      "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    ],
  });
}

/** A file open in its own window. Declare it with `await using`. */
export interface OpenFile extends AsyncDisposable {
  page: Page;
  /** Every console error or warning, uncaught exception, pop-up and request for anything else. */
  problems: string[];
  /** Loads a file afresh in the same window, which costs far less than another window. */
  open(path: string): Promise<void>;
}

export async function openFile(
  browser: Browser,
  path: string,
  options: BrowserContextOptions = {},
): Promise<OpenFile> {
  const page = await browser.newPage({ offline: true, ...options });
  let href = "";
  let loads = 0;
  const problems: string[] = [];
  page.on("console", (message) => {
    if (/error|warning/.test(message.type())) problems.push(`console: ${message.text()}`);
  });
  page.on("pageerror", (error) => problems.push(`exception: ${error.message}`));
  page.on("dialog", (dialog) => {
    problems.push(`pop-up: ${dialog.message()}`);
    void dialog.dismiss();
  });
  page.on("request", (request) => {
    const [address = ""] = request.url().split("#");
    if (address !== href && !address.startsWith("data:")) problems.push(`request: ${address}`);
  });
  const open = async (next: string): Promise<void> => {
    // An address of its own, or the browser would keep the last visit's scroll and state.
    href = pathToFileURL(next).href + (loads++ > 0 ? `?${loads}` : "");
    await page.goto(href);
  };
  await open(path);
  return { page, problems, open, [Symbol.asyncDispose]: () => page.close() };
}

/** For each box that may scroll sideways: whether it does, and whether it says so. */
export function scrollSigns(page: Page): Promise<[scrolls: boolean, says: boolean][]> {
  return page.locator(".scrolls:visible").evaluateAll((boxes) =>
    boxes.map((box): [boolean, boolean] => [
      box.scrollWidth > box.clientWidth + 1,
      parseFloat(getComputedStyle(box, "::before").paddingBottom) > 0,
    ])
  );
}

/** What axe finds serious or critical in a page as it stands. */
export async function seriousFaults(page: Page): Promise<string[]> {
  const { default: axe } = await import("axe-core");
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate<AxeResults>(
    'axe.run({ resultTypes: ["violations"] })',
  );
  return violations.filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) => nodes.map(({ target }) => `${id}: ${target}`));
}
