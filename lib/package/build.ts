// Builds `bncc-benchmark/check`, with the key inside. npm runs it to pack, and to install from git.
import { join, resolve } from "node:path";
import { UnavailableError } from "../base/errors.ts";
import { projectPath, writeAtomically } from "../base/files.ts";
import { CITATION_STATUSES } from "../check/checker.ts";
import { CONCLUSIONS } from "../check/verdict.ts";
import { exitCodeOf, progress } from "../cli/output.ts";
import type { AnswerKey } from "../curriculum/answer_key.ts";
import { PACKAGES } from "../pages/bundle.ts";
import { CORRECTED_KEY, loadPinnedKey } from "../sources/load_key.ts";
import { globalLink, undoGlobalLink } from "./global_link.ts";
import * as esbuild from "esbuild";

const read = (path: string): string => Deno.readTextFileSync(projectPath(path));

/** Drops a module whose exports go unused, with its imports: the readers of office files. */
const ONLY_WHAT_IS_USED: esbuild.Plugin = {
  name: "only-what-is-used",
  setup(build) {
    build.onResolve({ filter: /^\..*\.ts$/ }, ({ path, resolveDir }) => (
      { path: join(resolveDir, path), sideEffects: false }
    ));
  },
};

/** Writes the module into a folder, for `import` and for `require`, each with its types. */
export async function buildPackage(key: AnswerKey, folder: string): Promise<void> {
  const entries = key.learnings.map(({ code, statement, page }) => (
    { codigo: code, texto: statement, pagina: page }
  ));
  try {
    for (const [format, kind] of [["esm", ""], ["cjs", "c"]] as const) {
      const { outputFiles: [script], metafile } = await esbuild.build({
        absWorkingDir: projectPath(""),
        entryPoints: ["lib/package/check.ts"],
        bundle: true,
        format,
        target: "node20",
        // Also leaves out the paths of the machine that packs.
        minifyWhitespace: true,
        define: {
          KEY_VERSION: JSON.stringify(key.version),
          KEY_ENTRIES: JSON.stringify(JSON.stringify(entries)),
        },
        plugins: [ONLY_WHAT_IS_USED, PACKAGES],
        metafile: true,
        write: false,
      });
      writeAtomically(join(folder, `check.${kind}js`), [
        `// @ts-self-types="./check.d.${kind}ts"\n`,
        creditOf(key, metafile),
        script!.text,
      ]);
      writeAtomically(join(folder, `check.d.${kind}ts`), declarations());
    }
  } finally {
    await esbuild.stop();
  }
}

/** A comment that bundlers keep: the key's credit, and the licence of all the code inside. */
function creditOf({ version, digest }: AnswerKey, { outputs }: esbuild.Metafile): string {
  const packages = Object.values(outputs).flatMap(({ inputs }) => Object.keys(inputs))
    .flatMap((path) =>
      /^.*(?:node_modules\/(?:@[^/]+\/)?[^/]+|\/\d+\.\d+\.\d+[^/]*)(?=\/)/.exec(path) ?? []
    );
  const licences = [".", ...new Set(packages)].map((folder) =>
    Deno.readTextFileSync(resolve(projectPath(""), folder, "LICENSE"))
  );
  return `/*! bncc-benchmark/check

The codes, statements and pages of the BNCC (Ministry of Education) are from bncc-dados, by bncc.dev,
maintained by Profy: https://github.com/bncc-dev/bncc-dados. Its other fields were left out.
Licence: CC BY 4.0, https://creativecommons.org/licenses/by/4.0/
Edition ${version}, digest ${digest}.

The licences of this project's code, and of the libraries inside it:

${licences.join("\n")}*/\n`;
}

/** One file that imports nothing, so that any TypeScript reads it. */
function declarations(): string {
  const unions = Object.entries({ CheckStatus: CITATION_STATUSES, Conclusion: CONCLUSIONS })
    .map(([name, all]) => `export type ${name} = "${all.join('" | "')}";\n`);
  const sources = ["lib/check/result.ts", "lib/package/declarations.d.ts"]
    .map((path) => read(path).replace(/^(import |\/\/).*\r?\n/gm, ""));
  return [...unions, ...sources].join("");
}

if (import.meta.main) {
  Deno.exitCode = await exitCodeOf(async () => {
    const link = globalLink();
    try {
      const key = await loadPinnedKey({ edition: CORRECTED_KEY, onProgress: progress });
      await buildPackage(key, projectPath("dist"));
    } catch (error) {
      // A global install is for the command, which obtains the key when it runs.
      if (!(link && error instanceof UnavailableError)) throw error;
    }
    if (link) undoGlobalLink(link);
    return 0;
  });
}
