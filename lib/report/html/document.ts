// The file around the page: its styles and script, and the policy that allows nothing else.
import { hash } from "node:crypto";
import { type Content, Markup, markup } from "./markup.ts";

const STYLE_SHEETS = ["page", "tables", "explorer", "answer"];

/** A whole HTML file that can make no request, and can run no script or style but its own. */
export function htmlDocument(page: { lang: string; title: string; body: Content }): string {
  const read = (path: string): string => Deno.readTextFileSync(new URL(path, import.meta.url));
  const script = read("./browser/main.bundle.js");
  const style = STYLE_SHEETS.map((name) => read(`./styles/${name}.css`)).join("").replace(
    /\s+/g,
    " ",
  );
  const policy = [
    "default-src 'none'",
    `script-src ${hashSource(script)}`,
    `style-src ${hashSource(style)}`,
    "img-src data:",
    "base-uri 'none'",
    "form-action 'none'",
  ].join("; ");
  return markup`<!doctype html>
    <html lang="${page.lang}">
    <head>
    <meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="${new Markup(policy)}">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <title>${page.title}</title>
    <link rel="icon" href="data:,">
    <style>${new Markup(style)}</style>
    </head>
    <body>
    ${page.body}
    <script type="module">${new Markup(script)}</script>
    </body>
    </html>\n`.html;
}

function hashSource(text: string): string {
  return `'sha256-${hash("sha256", text, "base64")}'`;
}
