import { globSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";
import { describe, expect, it } from "vitest";
import { projectPath } from "./base/files.ts";

// The manual's table is the definition, so the two cannot drift apart.
const LAYERS = [
  ...Deno.readTextFileSync(projectPath("docs/architecture.md")).matchAll(/^\| `(\w+)` /gm),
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

describe("imports", () => {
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
