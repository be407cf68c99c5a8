// Builds the pages' scripts. They are committed, so that no command needs to run a bundler.
import * as esbuild from "esbuild";
import { projectPath } from "../base/files.ts";

/** Each is built into a file beside it, ending in `.bundle.js`. */
const ENTRY_POINTS = ["lib/report/html/browser/main.ts"];

const BANNER = "// deno-fmt-ignore-file\n// deno-lint-ignore-file\n// Made by `deno task bundle`.";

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
      banner: { js: BANNER },
      write: false,
    });
    return outputFiles;
  } finally {
    await esbuild.stop();
  }
}

if (import.meta.main) {
  for (const { path, text } of await buildBundles()) Deno.writeTextFileSync(path, text);
}
