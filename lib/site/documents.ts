// The manual and the notebooks, as pages.
import { basename } from "node:path";
import { parseHTML } from "linkedom";
import MarkdownIt from "markdown-it";
import { listFolder, projectPath } from "../base/files.ts";
import { type Notebook, readNotebook, textOf } from "../jupyter/notebook.ts";
import { svgAddress } from "../pages/pieces.ts";
import { type Content, Markup, markup } from "../pages/template.ts";

/** One page of prose, in English. */
export interface ProsePage {
  file: string;
  title: string;
  isNotebook: boolean;
  body: Content;
}

const ALIGNMENT = /(?<![-\w])(left|right|center)/;

export function prosePages(): ProsePage[] {
  const pathsIn = (folder: string, extension: string): string[] =>
    listFolder(projectPath(folder)).filter((name) => name.endsWith(extension))
      .map((name) => projectPath(`${folder}/${name}`));
  const paths = [
    projectPath("METODOLOGIA.md"),
    projectPath("DECISOES.md"),
    ...pathsIn("docs", ".md"),
    ...pathsIn("notebooks", ".ipynb"),
  ];
  const render = createRenderer(new Set(paths.map((path) => basename(path))));
  return paths.map((path) => {
    const notebook = path.endsWith(".ipynb") ? readNotebook(path) : undefined;
    const opening = notebook ? textOf(notebook.cells[0]?.source) : Deno.readTextFileSync(path);
    return {
      file: pageOf(basename(path)),
      title: /^# (.+)/m.exec(opening)?.[1] ?? basename(path),
      isNotebook: notebook !== undefined,
      body: notebook ? cellsOf(notebook, render) : render(opening),
    };
  });
}

/** The manual's pages keep apart from the site's own, some of which share a name with them. */
function pageOf(name: string): string {
  if (name === "README.md") return "manual.html";
  const kind = name.endsWith(".ipynb") ? "notebook-" : /^[a-z]/.test(name) ? "manual-" : "";
  return `${kind}${name.replace(/\.\w+$/, "")}.html`;
}

/** Raw HTML stays text. A link to a file that the site lacks, such as source code, becomes text. */
function createRenderer(files: ReadonlySet<string>): (text: string) => Markup {
  const markdown = new MarkdownIt();
  markdown.core.ruler.push("site", ({ tokens }) => {
    for (const [at, token] of tokens.entries()) {
      const align = ALIGNMENT.exec(String(token.attrGet("style")))?.[0];
      // The page's policy refuses a style attribute.
      if (align) token.attrs = [["class", align]];
      if (token.type === "heading_open") token.attrSet("id", anchorOf(tokens[at + 1]!.content));
      for (const link of token.children?.filter(({ type }) => type === "link_open") ?? []) {
        const href = String(link.attrGet("href"));
        if (/^(https?:|#)/.test(href)) continue;
        const [path = "", anchor] = href.split("#");
        const page = pageOf(basename(path)) + (anchor ? `#${anchor}` : "");
        link.attrs = files.has(basename(path)) ? [["href", page]] : null;
      }
    }
  });
  const { rules } = markdown.renderer;
  rules.image = (tokens, at) => markdown.utils.escapeHtml(tokens[at]!.content);
  rules.table_open = () => '<div class="scrolls" tabindex="0"><table>';
  rules.table_close = () => "</table></div>";
  rules.fence = (tokens, at) => code(tokens[at]!.content).html;
  return (text) => new Markup(markdown.render(text.replace(/^<!--.*-->$/gm, "")));
}

/** As GitHub names a heading, so that the manual's links work in both places. */
function anchorOf(heading: string): string {
  return heading.toLowerCase().replace(/[^\p{L}\p{N} _-]/gu, "").replaceAll(" ", "-");
}

function picture(source: string, description: string): Markup {
  return markup`<figure class="scrolls" tabindex="0"><img src="${source}" alt="${description}"></figure>`;
}

const KEPT_TAGS =
  /^(table|caption|thead|tbody|tfoot|tr|th|td|p|div|ul|ol|li|b|strong|i|em|small|code)$/;

/** An output's tables, text and pictures, written anew so that no script or style comes along. */
function rebuilt(node: Node): Content {
  if (node.nodeType === node.TEXT_NODE) return node.textContent;
  if (node.nodeType !== node.ELEMENT_NODE) return false;
  const element = node as Element;
  const [tag, attribute] = [element.localName, (name: string) => element.getAttribute(name) ?? ""];
  if (tag === "script" || tag === "style") return false;
  if (tag === "br") return markup`<br>`;
  if (tag === "img") {
    const [source, description] = [attribute("src"), attribute("alt")];
    return source.startsWith("data:image/") ? picture(source, description) : description;
  }
  const inside = Array.from(element.childNodes, rebuilt);
  if (!KEPT_TAGS.test(tag)) return inside;
  const align = ALIGNMENT.exec(`${attribute("align")} ${attribute("style")}`)?.[0];
  const attributes = [
    align && markup` class="${align}"`,
    ["colspan", "rowspan"].map((name) => attribute(name) && markup` ${name}="${attribute(name)}"`),
  ];
  const own = markup`<${tag}${attributes}>${inside}</${tag}>`;
  return tag === "table" ? markup`<div class="scrolls" tabindex="0">${own}</div>` : own;
}

function code(text: string): Markup {
  return markup`<div class="scrolls" tabindex="0"><pre><code>${text}</code></pre></div>`;
}

export function cellsOf({ cells }: Notebook, render: (text: string) => Markup): Content {
  return cells.map(({ cell_type, source, outputs = [] }) => {
    if (cell_type === "markdown") return render(textOf(source));
    const shown = outputs.map(({ text, data = {} }) => {
      const [svg, png, prose, html] = ["image/svg+xml", "image/png", "text/markdown", "text/html"]
        .map((type) => textOf(data[type]));
      const plain = textOf(text ?? data["text/plain"]);
      if (svg) return picture(svgAddress(svg), plain);
      if (png) return picture(`data:image/png;base64,${png.replace(/\s/g, "")}`, plain);
      if (prose) return render(prose);
      if (html) return rebuilt(parseHTML(`<html><body>${html}</body></html>`).document.body);
      return code(plain);
    });
    return [code(textOf(source)), shown];
  });
}
