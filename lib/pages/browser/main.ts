// The page's script. After a change to it, or to what it imports, run `deno task bundle`.
import { localeOf } from "../../language/labels.ts";
import type { ExplorerData } from "../explorer_data.ts";
import { byQuestion } from "../answer_order.ts";
import { startExplorer } from "./explorer.ts";
import { EXPLORER_LABELS } from "./labels.ts";
import { startNavigation, takePlace } from "./navigation.ts";
import { makeSortable } from "./sort_table.ts";

const language = document.documentElement.lang === "en" ? "en" : "pt";
const locale = localeOf({ language }, EXPLORER_LABELS);

async function unpack(base64: string): Promise<ExplorerData> {
  const binary = atob(base64);
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = binary.charCodeAt(index);
  const json = new Response(bytes).body?.pipeThrough(new DecompressionStream("gzip"));
  return await new Response(json).json();
}

async function openExplorer(root: HTMLElement, packed: string): Promise<void> {
  const data = await unpack(packed);
  data.answers.sort(byQuestion);
  const models = data.models.map(({ id, name, isBaseline }): [string, string] => [
    id,
    isBaseline ? `${name} (${locale.translate("baselineMark")})` : name,
  ]);
  await startExplorer(root, {
    data,
    locale,
    models: new Map(models),
    hasSeveralModes: new Set(data.answers.map(({ modo }) => modo)).size > 1,
  });
}

startNavigation(locale);
// By itself, a browser leaves the focus where it is if any of it shows beside the fixed column.
addEventListener("focusin", ({ target }) => {
  const focused = target as Element;
  if (!focused.matches("tr > :not(.name) :focus-visible")) return;
  focused.scrollIntoView({ block: "nearest", inline: "nearest" });
});
document.querySelectorAll("table").forEach(makeSortable);

const root = document.getElementById("explorer");
const packed = document.getElementById("explorer-data")?.textContent;
const explorer = root && packed && openExplorer(root, packed).catch((error) => {
  root.textContent = locale.translate("failed");
  reportError(error);
});
// A figure has no height until it is loaded.
const loaded = new Promise((done) => addEventListener("load", done));
Promise.all([explorer, loaded]).then(takePlace);
