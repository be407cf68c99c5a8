import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { describe, expect, it } from "vitest";
import { exists, listFolder } from "./base/files.ts";

const ROOT = fileURLToPath(new URL("..", import.meta.url));
const PAGES = [".", ".github", "docs"].flatMap((folder) =>
  listFolder(join(ROOT, folder)).filter((name) => name.endsWith(".md"))
    .map((name) => join(folder, name))
);

function proseOf(path) {
  return Deno.readTextFileSync(path).replace(/^ *```[^]*?^ *```/gm, "");
}

/** The anchors that GitHub gives to a page's headings. */
function anchorsOf(path) {
  return Array.from(
    proseOf(path).matchAll(/^#+ (.+)$/gm),
    ([, title]) => title.toLowerCase().replace(/[^\p{L}\p{N} _-]/gu, "").replaceAll(" ", "-"),
  );
}

function resolves(page, link) {
  const [file, anchor] = decodeURI(link).split("#");
  const target = file ? join(ROOT, dirname(page), file) : join(ROOT, page);
  return exists(target) && (!anchor || anchorsOf(target).includes(anchor));
}

describe("the Markdown pages", () => {
  it("link only to files and headings that exist", () => {
    const links = PAGES.flatMap((page) =>
      Array.from(
        proseOf(join(ROOT, page)).matchAll(/\]\((?![a-z]+:)([^)\s]+)\)/g),
        ([, link]) => ({ page, link }),
      )
    );
    expect(links.length).toBeGreaterThan(0);
    expect(links.filter(({ page, link }) => !resolves(page, link))).toEqual([]);
  });
});
