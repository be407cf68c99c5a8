// The file around the page: its styles and script, and the policy that allows nothing else.
import { hash } from "node:crypto";
import type { Language } from "../language/translate.ts";
import { type Content, Markup, markup } from "./template.ts";

const read = (path: string): string => Deno.readTextFileSync(new URL(path, import.meta.url));

/** Some of the style sheets in `styles/`, as one. */
export function styleSheets(...names: string[]): string {
  return names.map((name) => read(`./styles/${name}.css`)).join("");
}

interface Page {
  language: Language;
  title: string;
  body: Content;
  /** Modules, run in order. Default: the report's. */
  scripts?: readonly string[];
  /** Default: the report's. */
  style?: string;
  /** Lines of base64 for the script, in the element `#explorer-data`. */
  data?: readonly string[];
}

/**
 * A whole HTML file that can make no request, and can run no script or style but its own. It is in
 * pieces, so that large data and scripts are never copied.
 */
export function htmlDocument(page: Page): string[] {
  const { scripts = [read("./browser/main.bundle.js")] } = page;
  const sheets = page.style ??
    styleSheets("base", "page", "tables", "explorer");
  const style = sheets.replace(/\s+/g, " ");
  const policy = [
    "default-src 'none'",
    `script-src ${scripts.map(hashSource).join(" ") || "'none'"}`,
    `style-src ${hashSource(style)}`,
    "img-src data:",
    "base-uri 'none'",
    "form-action 'none'",
  ].join("; ");
  const opening = markup`<!doctype html>
    <html lang="${page.language === "pt" ? "pt-BR" : page.language}">
    <head>
    <meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="${new Markup(policy)}">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <title>${page.title}</title>
    <link rel="icon" href="data:,">
    <style>${new Markup(style)}</style>
    </head>
    <body>
    ${page.body}\n`;
  return [
    opening.html,
    ...page.data
      ? ['<script type="text/plain" id="explorer-data">', ...page.data, "</script>"]
      : [],
    ...scripts.flatMap((script) => ['<script type="module">', script, "</script>"]),
    "\n</body>\n</html>\n",
  ];
}

function hashSource(text: string): string {
  return `'sha256-${hash("sha256", text, "base64")}'`;
}

/** Whether a file is a page that this project wrote. */
export function isEarlierPage(path: string): boolean {
  return Deno.readTextFileSync(path).includes("bncc-benchmark</title>");
}
