import { globSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, it } from "vitest";
import { projectPath } from "./base/files.ts";

const read = (pattern) =>
  globSync(pattern, { cwd: projectPath("") })
    .map((file) => ({ file, text: Deno.readTextFileSync(projectPath(file)) }));
const withoutComments = (code) => code.replace(/\/\*\*[^]*?\*\/|^\s*\/\/.*$/gm, "");
const mentions = (text, name) => text.split(new RegExp(`\\b${name}\\b`)).length - 1;

const MODULES = read("{lib,held-out-tools,.ci,.github}/**/*.ts")
  // Neither is imported by its path.
  .filter(({ file }) => !/\.d\.ts$|vitest\.ts$/.test(file))
  .map(({ file, text }) => ({ file, code: withoutComments(text) }));

/** The names that a module takes from others, each as `path#name`. */
function importsOf({ file, code }) {
  const lists = code.matchAll(
    /\{([^{}]*)\}\s*(?:from |=\s*await import\(\s*)"(\.[^"]+\.ts)"/g,
  );
  return [...lists].flatMap(([, names, target]) =>
    names.split(",").map((name) => name.trim().replace(/^type /, "").split(/[ :]/)[0])
      .map((name) => `${join(dirname(file), target)}#${name}`)
  );
}

describe("exports", () => {
  it("are each used by another module, and by more than a test", () => {
    const { tests, source } = Object.groupBy(
      MODULES,
      ({ file }) => file.endsWith("_test.ts") ? "tests" : "source",
    );
    const [bySource, byTests] = [source, tests].map((own) => new Set(own.flatMap(importsOf)));
    const declared = source.flatMap(({ file, code }) =>
      Array.from(
        code.matchAll(
          /^export (?:async |abstract )?(function|const|class|type|interface)\*? (\w+)/gm,
        ),
        ([, kind, name]) => ({ file, code, kind, name, id: `${file}#${name}` }),
      )
    );
    const dead = declared.filter(({ file, code, kind, name, id }) => {
      if (bySource.has(id)) return false;
      const isUsedInside = mentions(code, name) > 1;
      // A type is exported so that callers can name what a function takes or gives.
      if (kind === "type" || kind === "interface") return !isUsedInside;
      return !(byTests.has(id) && (isUsedInside || /testing[\\/]/.test(file)));
    });
    expect(declared.length).toBeGreaterThan(500);
    expect(dead.map(({ id }) => id)).toEqual([]);
  });

  it("at the root are few, and each is in the manual or a notebook", async () => {
    const pages = read("{README.md,METODOLOGIA.md,docs/*.md}").map(({ text }) => text);
    const cells = read("notebooks/*.ipynb").flatMap(({ text }) => JSON.parse(text).cells)
      .filter(({ cell_type }) => cell_type === "code").map(({ source }) => source.join(""));
    const shown = [...pages, ...cells].join("\n");
    const names = Object.keys(await import("./mod.ts"));
    expect(names.length).toBeLessThanOrEqual(70);
    expect(names.filter((name) => mentions(shown, name) === 0)).toEqual([]);
  });
});
