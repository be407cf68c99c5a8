import { describe, expect, it } from "vitest";
import { listFolder, projectPath } from "../base/files.ts";
import { markup } from "../pages/template.ts";
import { cellsOf, prosePages } from "./documents.ts";

function shown(data) {
  const cells = [{ cell_type: "code", source: "rows", outputs: [{ data }] }];
  return markup`${cellsOf({ cells }, (text) => markup`${text}`)}`.html;
}

describe("the manual's first page", () => {
  it("is its contents, which lead to every other", () => {
    const pages = prosePages().filter(({ isNotebook }) => !isNotebook);
    const { html } = pages.find(({ file }) => file === "manual.html").body;
    expect(pages.map(({ file }) => file).filter((file) => !html.includes(`href="${file}"`)))
      .toEqual(["manual.html"]);
  });
});

describe("a notebook's page", () => {
  it("is made for each notebook that there is", () => {
    const names = listFolder(projectPath("notebooks")).filter((name) => name.endsWith(".ipynb"));
    expect(prosePages().filter(({ isNotebook }) => isNotebook).map(({ file }) => file))
      .toEqual(names.map((name) => `notebook-${name.replace(".ipynb", ".html")}`));
  });

  it("shows a stored table, without its styles or scripts", () => {
    const html = shown({
      "text/plain": "a table",
      "text/html": [
        '<style>td{color:red}</style><table onclick="go()"><tr><th>a &lt;b&gt;</th>',
        '<td style="text-align:right">1</td></tr></table><script>go()</script>',
      ],
    });
    expect(html).toContain('<table><tr><th>a &lt;b&gt;</th><td class="right">1</td></tr></table>');
    expect(html).not.toMatch(/go\(|color|a table/);
  });

  it("shows a stored picture, and asks for no other", () => {
    expect(shown({ "image/png": "AAAA\n", "text/plain": "A dot" }))
      .toContain('<img src="data:image/png;base64,AAAA" alt="A dot">');
    expect(shown({ "text/html": '<img src="other.png" alt="A dot">' })).not.toContain("<img");
  });
});
