import { join } from "node:path";
import { z } from "zod";
import { writeAtomically } from "../../base/files.ts";
import { NameSchema } from "../../records/vocabulary.ts";
import { assertSiteFolder, writeSite } from "../../site/build.ts";
import { readmeFiles } from "../../site/readme.ts";
import { readSite } from "../../site/rounds.ts";
import { defineCommand } from "../command.ts";
import { assertOutsideSealedRounds, DEFAULT_OUTPUT } from "../destination.ts";
import { overwriteFlag, switchFlag } from "../flags.ts";
import { resultsFlag } from "../round_flags.ts";
import { print, progress } from "../output.ts";

const DEFAULT_FOLDER = join(DEFAULT_OUTPUT, "site");

export default defineCommand({
  name: "site",
  summary: "Writes the static site of every published round",
  example: "--saida saida/site --readme",
  flags: {
    saida: {
      value: "DIR",
      help: `Where to write it (default: ${DEFAULT_FOLDER})`,
      schema: z.string().min(1, "cannot be empty").default(DEFAULT_FOLDER),
    },
    resultados: resultsFlag,
    destaque: {
      value: "NAME",
      help: "The round whose findings lead (default: the latest listed one of a whole bank)",
      schema: NameSchema.optional(),
    },
    readme: switchFlag("Also bring this folder's README.md and LEIAME.md up to date"),
    sobrescrever: overwriteFlag,
  },
  async run({ saida, resultados, destaque, readme, sobrescrever }) {
    const index = join(saida, "index.html");
    assertOutsideSealedRounds(index);
    if (!sobrescrever) assertSiteFolder(saida);
    const options = { results: resultados, headline: destaque, onProgress: progress };
    const shown = await readSite({ ...options, downloads: true });
    const readmes = readme ? await readmeFiles(".", shown) : [];
    await writeSite(saida, shown, options);
    for (const [path, text] of readmes) {
      writeAtomically(path, text);
      progress(`Wrote ${path}`);
    }
    print(index);
    if (readme) progress("Next: notebooks --gravar");
  },
});
