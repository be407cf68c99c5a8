// The page's script. After a change to it, or to what it imports, run `deno task bundle`.
import type { Item } from "../../tasks/all.ts";
import { byQuestion, type ExplorerData, type ShownAnswer } from "../explorer_data.ts";
import { startExplorer } from "./explorer.ts";
import { translate } from "./labels.ts";
import { startNavigation, takePlace } from "./navigation.ts";
import { makeSortable } from "./sort_table.ts";

async function unpack(base64: string): Promise<unknown> {
  const binary = atob(base64);
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = binary.charCodeAt(index);
  const json = new Response(bytes).body?.pipeThrough(new DecompressionStream("gzip"));
  return await new Response(json).json();
}

async function openExplorer(root: HTMLElement, packed: string): Promise<void> {
  const unpacked = await Promise.all(packed.trim().split("\n").map(unpack));
  const [data, ...lists] = unpacked as [ExplorerData, ...ShownAnswer[][]];
  for (const model of data.models) {
    if (model.isBaseline) model.name += ` (${translate("baselineMark")})`;
  }
  const answers = lists.flat().sort(byQuestion).map((answer) => {
    const item = data.items[answer.itemAt]!;
    return Object.assign(answer, {
      item,
      question: answer.prompt ?? item.parafrases[answer.parafrase] ?? "",
      subject: subjectOf(item),
      modelName: data.models[answer.row]!.name,
    });
  });
  await startExplorer(root, answers, data);
}

function subjectOf(item: Item): string {
  if (item.tarefa === "G") return item.pedido.tema;
  return item.tarefa === "C" ? item.pedido.descricao.replace(/^d[aeo]s? /, "") : item.codigo;
}

startNavigation();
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
  root.textContent = translate("failed");
  reportError(error);
});
// A figure has no height until it is loaded.
const loaded = new Promise((done) => addEventListener("load", done));
Promise.all([explorer, loaded]).then(takePlace);
