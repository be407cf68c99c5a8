// Builds the pages' scripts. They are committed, so that no command needs to run a bundler.
import { fileURLToPath } from "node:url";
import * as esbuild from "esbuild";
import { exists, projectPath } from "../base/files.ts";

/** Each is built into a file beside it, ending in `.bundle.js`. */
const ENTRY_POINTS = ["lib/pages/browser/main.ts", "lib/pages/checker/browser.ts"];

const BANNER = "// deno-fmt-ignore-file\n// deno-lint-ignore-file\n// Made by `deno task bundle`.";

/** The default builds of these need Node. Each has a browser's beside it. */
const BROWSER_BUILDS: Record<string, string> = {
  "fflate": "./browser.js",
  "jschardet": "../dist/jschardet.esm.min.js",
  "@exodus/bytes/encoding-lite.js": "./encoding-browser.browser.js",
};

/** With no node_modules folder, Deno keeps npm packages in its cache, where esbuild does not look. */
export const PACKAGES: esbuild.Plugin = {
  name: "packages",
  setup(build) {
    build.onResolve(
      { filter: /^[@a-z][^:]*$/ },
      ({ path }) =>
        build.initialOptions.external?.includes(path) ? null : ({
          path: fileURLToPath(new URL(BROWSER_BUILDS[path] ?? "", import.meta.resolve(path))),
        }),
    );
  },
};

/** How esbuild finds a package's browser build, with a node_modules folder or without. */
export const RESOLVING: esbuild.BuildOptions = exists(projectPath("node_modules"))
  ? { alias: { "@exodus/bytes/encoding-lite.js": "@exodus/bytes/encoding-browser.js" } }
  : { plugins: [PACKAGES] };

/** Each script as its sources give it now. Writes nothing. */
export async function buildBundles(): Promise<{ path: string; text: string }[]> {
  try {
    const { outputFiles } = await esbuild.build({
      absWorkingDir: projectPath(""),
      entryPoints: ENTRY_POINTS,
      entryNames: "[dir]/[name].bundle",
      outbase: ".",
      outdir: ".",
      bundle: true,
      format: "esm",
      target: "es2024",
      minify: true,
      // The checker's page carries PDF.js as its package builds it.
      external: ["unpdf/pdfjs"],
      banner: { js: BANNER },
      ...RESOLVING,
      write: false,
    });
    // "<!--" can keep a script element from ending. The escape means the same in a text or a pattern.
    return outputFiles.map(({ path, text }) => ({
      path,
      text: text.replaceAll("<!--", "<!-\\x2d"),
    }));
  } finally {
    await esbuild.stop();
  }
}

if (import.meta.main) {
  for (const { path, text } of await buildBundles()) Deno.writeTextFileSync(path, text);
}
