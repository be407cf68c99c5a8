import { globSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";
import { describe, expect, it } from "vitest";
import { projectPath } from "./base/files.ts";

// The manual's list is the definition, so the two cannot drift apart.
const LAYERS = [
  ...Deno.readTextFileSync(projectPath("docs/architecture.md")).matchAll(/^- `(\w+)`: /gm),
]
  .map(([, folder]) => folder);

function importsUnder(folder) {
  return globSync(`${folder}/**/*.ts`, { cwd: projectPath("") })
    .filter((file) => !/_test\.ts$|[\\/](testing|bench)[\\/]/.test(file))
    .flatMap((file) => {
      const code = Deno.readTextFileSync(projectPath(file)).replace(/\/\*\*[^]*?\*\//g, "");
      return [...code.matchAll(/(?:from |import\()"(\.[^"]+\.ts)"/g)]
        .map(([, target]) => [file, relative(".", join(dirname(file), target))]);
    });
}

/** The folders that reach themselves by their imports. */
function foldersInCircles(imports) {
  const steps = imports.map((files) => files.map((file) => dirname(file))).filter(([from, to]) =>
    from !== to
  );
  const next = Map.groupBy(steps, ([from]) => from);
  return [...next.keys()].filter((start) => {
    const reached = new Set(next.get(start).map(([, to]) => to));
    for (const folder of reached) next.get(folder)?.forEach(([, to]) => reached.add(to));
    return reached.has(start);
  });
}

describe("imports", () => {
  it("make no circle of folders, subfolders included", () => {
    expect(foldersInCircles([["a/1", "a/b/2"], ["a/b/3", "c/4"], ["c/5", "a/6"], ["d/7", "a/1"]]))
      .toEqual(["a", "a/b", "c"]);
    expect(foldersInCircles(importsUnder("{lib,held-out-tools}"))).toEqual([]);
  });

  it("run one way through the library's layers", () => {
    const layerOf = (file) =>
      file.startsWith(`lib${sep}`) ? LAYERS.indexOf(file.split(sep)[1]) : -1;
    const imports = importsUnder("lib/*");
    expect(imports.length).toBeGreaterThan(500);
    expect(
      imports.filter(([file, target]) => layerOf(target) < 0 || layerOf(target) > layerOf(file)),
    )
      .toEqual([]);
  });
});
