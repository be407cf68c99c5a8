// The checker as one offline page, and a finished check as one.
import { createRequire } from "node:module";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import type { AnswerKey } from "../../curriculum/answer_key.ts";
import type { LanguageOptions } from "../../language/translate.ts";
import { htmlDocument, styleSheets } from "../document.ts";
import { type Content, markup } from "../template.ts";
import { type Check, reportView } from "./view.ts";
import { type Words, wordsIn } from "../../check/words.ts";

const read = (name: string): string => Deno.readTextFileSync(new URL(name, import.meta.url));

/** Some megabytes, and the same in every language. */
let scripts: string[] | undefined;

/** One HTML file that checks pasted text and dropped files, with the key inside it. */
export function checkerPage(
  key: AnswerKey,
  options: LanguageOptions & { banner?: Content } = {},
): string[] {
  const words = wordsIn(options.language ?? "pt");
  const entries = key.learnings.map(({ code, statement, page }) => ({
    codigo: code,
    texto: statement,
    pagina: page,
    temas: key.topicsOf?.(code),
  }));
  const data = JSON.stringify({ version: key.version, entries, example: exampleOf(key) });
  const button = (id: "open" | "openFolder" | "example" | "clear", kind = ""): Content =>
    markup`<button type="button" id="${id}" class="${kind}">${words(id)}</button>`;
  const list = (id: "stage" | "year" | "subject"): Content =>
    markup`<div><label for="${id}">${words(id)}</label><select id="${id}"></select></div>`;
  const main = markup`<h1>${words("title")}</h1>
    <div class="input"><p class="lead">${words("lead")}</p>
    <noscript><p class="warning doubtful">${words("noScript")}</p></noscript>
    <div class="entry" hidden>
    <label for="text">${words("paste")}</label>
    <textarea id="text" spellcheck="false" placeholder="${words("placeholder")}"></textarea>
    <p id="status" role="status"></p>
    <input type="file" id="file" multiple hidden>
    <input type="file" id="folder" webkitdirectory hidden>
    <fieldset id="scope"><legend>${words("scope")}</legend>
    ${list("stage")}${list("year")}${list("subject")}</fieldset>
    <div class="actions"><button type="button" id="check" class="primary">${words("check")}</button>
    ${button("open")}${button("openFolder")}${button("example", "plain")}${
    button("clear", "plain")
  }</div></div>
    <p class="quiet">${words("privacy")}</p>
    <search class="entry" hidden><label for="query">${words("search")}</label>
    <input type="search" id="query" placeholder="${words("searchHint")}">
    <p class="quiet" id="matches" role="status"></p><div id="found"></div></search></div>
    <div class="result" id="result"></div>
    <script type="application/gzip" id="key">${gzipSync(data).toString("base64")}</script>`;
  scripts ??= [pdfLibraryScript(), read("./browser.bundle.js")];
  return pageOf(words("title"), markup`${options.banner}<main>${main}</main>`, key, words, scripts);
}

/** Some checked documents as a page with no script, to send or to print. */
export function checkReport(check: Check, words: Words): string {
  const main = markup`<main>${reportView(check, words)}</main>`;
  return pageOf(words("reportTitle"), main, check.key, words, []).join("");
}

function pageOf(
  title: string,
  main: Content,
  key: AnswerKey,
  words: Words,
  scripts: string[],
): string[] {
  const pdfCredit = scripts.length > 0 && words("pdfCredit");
  return htmlDocument({
    language: words.language,
    title: `${title} · bncc-benchmark`,
    style: styleSheets("base") + read("./checker.css"),
    scripts,
    body: markup`${main}<footer><p>${words("limits")}</p>
      <p>${words("credit", { version: key.version })} ${pdfCredit}</p></footer>`,
  });
}

/** PDF.js as its package builds it. An inline module cannot be imported, so it sets a global. */
function pdfLibraryScript(): string {
  const source = Deno.readTextFileSync(
    join(createRequire(import.meta.url).resolve("unpdf"), "..", "pdfjs.mjs"),
  );
  const start = source.lastIndexOf("export{");
  const exported = source.slice(start + "export".length).replace(/([\w$]+) as ([\w$]+)/g, "$2:$1");
  // A browser would rewrite these before it checks the script's hash.
  return `${source.slice(0, start)};globalThis.pdfLibrary=${exported}`.replace(/\r\n?/g, "\n");
}

/** A short plan with one citation of each common kind, from whatever key the page has. */
function exampleOf({ learnings }: AnswerKey): string {
  const short = learnings.filter(({ prefix, statement }) =>
    prefix === "EF05MA" && statement.length < 170
  );
  const [right, swapped, other, cut] = short.length >= 4 ? short : learnings;
  const words = cut?.statement.split(" ") ?? [];
  return [
    "Plano de aula\n\nHabilidades",
    `(${right?.code}) ${right?.statement}`,
    `(${swapped?.code}) ${other?.statement}`,
    `(${cut?.code}) ${words.slice(0, Math.ceil(words.length * 0.6)).join(" ")}.`,
    `(${right?.prefix}87) Organizar uma feira de trocas e registrar os preços em uma tabela.`,
  ].join("\n");
}
