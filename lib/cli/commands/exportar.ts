import { extname, join } from "node:path";
import { z } from "zod";
import { InputError } from "../../base/errors.ts";
import { exists, readBytes, writeAtomically } from "../../base/files.ts";
import { sha256 } from "../../base/hash.ts";
import { DEFAULT_BANK, loadBank } from "../../items/bank_file.ts";
import { promptSheet } from "../../items/select.ts";
import { EXPORT_FORMATS, type ExportFormat, roundExports } from "../../pipeline/export_round.ts";
import { loadRound } from "../../pipeline/load_round.ts";
import { DEFAULT_RESULTS } from "../../rounds/round.ts";
import { loadAnswerKey } from "../../sources/load_key.ts";
import { defineCommand, type FlagValues } from "../command.ts";
import { assertOutsideSealedRounds, DEFAULT_OUTPUT, languageFlag } from "../destination.ts";
import { evaluatorFlag, resultsFlag, roundFlag, textFlag, wholeNumber } from "../flags.ts";
import { print, progress, warnOfIdleFlag } from "../output.ts";

const FLAGS = {
  rodada: { ...roundFlag, schema: roundFlag.schema.optional() },
  resultados: resultsFlag,
  formato: {
    value: "json|csv|svg|prompts",
    help: "Default: the extension of --saida; for a folder, all but prompts",
    schema: z.enum([...EXPORT_FORMATS, "prompts"], "expected json, csv, svg or prompts").optional(),
  },
  saida: textFlag("FILE|DIR", `A file, or a folder (default: ${DEFAULT_OUTPUT}/<rodada>)`),
  parte: textFlag("NAME", "Only this table or figure, such as julgados or dispersao"),
  idioma: languageFlag,
  avaliador: evaluatorFlag,
  itens: textFlag(
    "v1|v2|FILE",
    `The bank (default: the round's own; for prompts, ${DEFAULT_BANK})`,
  ),
  limite: {
    value: "N",
    help: "Prompts: only N items, balanced over tasks",
    schema: wholeNumber(1).optional(),
  },
  parafrases: {
    value: "N",
    help: "Prompts: only each item's first N wordings",
    schema: wholeNumber(1).optional(),
  },
};
type Flags = FlagValues<typeof FLAGS>;

export default defineCommand({
  name: "exportar",
  summary: "Writes a round as JSON, CSV and SVG, or a bank's prompts as a sheet",
  example: "--rodada oficial-seca-2026-08 --saida saida/leaderboard.csv",
  flags: FLAGS,
  run: (flags) =>
    flags.formato === "prompts" ? exportPrompts(flags) : exportRound(flags, flags.formato),
});

async function exportRound(flags: Flags, chosen?: ExportFormat): Promise<void> {
  refuseFlags(flags, ["limite", "parafrases"], "goes with --formato prompts only");
  if (!flags.rodada) {
    throw new InputError("--rodada NAME is required, unless --formato is prompts");
  }
  const destination = flags.saida ?? join(DEFAULT_OUTPUT, flags.rodada);
  const fileFormat = flags.saida ? formatOfFile(flags.saida, chosen) : undefined;
  assertOutsideSealedRounds(fileFormat ? destination : join(destination, "file"));

  const format = fileFormat ?? chosen;
  const { resultados: results, itens: bank, idioma: language, avaliador: evaluator } = flags;
  const round = await loadRound(flags.rodada, { results, bank, onProgress: progress });
  const available = await roundExports(round, { format, language, evaluator });
  if (evaluator && round.origin === "local" && !round.hasAnswers) {
    warnOfIdleFlag("avaliador", "on a held-out result");
  }
  const wanted = available.filter(({ name }) => (flags.parte ?? name) === name);
  if (wanted.length === 0) {
    const missing = [flags.parte, format].filter(Boolean).join(" in ");
    const names = [...new Set(available.map(({ name }) => name))].join(", ");
    throw new InputError(`${round.name} has no ${missing}. It has: ${names || "none"}`);
  }
  if (language !== "pt" && format && format !== "svg") warnOfIdleFlag("idioma", `on ${format}`);
  for (const file of fileFormat ? wanted.slice(0, 1) : wanted) {
    const path = fileFormat ? destination : join(destination, `${file.name}.${file.format}`);
    writeAtomically(path, await file.contents());
    print(path);
  }
}

async function exportPrompts(flags: Flags): Promise<void> {
  refuseFlags(flags, ["rodada", "parte", "avaliador"], "does not go with prompts. Use --itens");
  if (flags.idioma !== "pt") warnOfIdleFlag("idioma", "on prompts");
  if (flags.resultados !== DEFAULT_RESULTS) warnOfIdleFlag("resultados", "on prompts");
  const { saida = DEFAULT_OUTPUT } = flags;
  const path = formatOfFile(saida, "csv") ? saida : join(saida, "prompts.csv");
  assertOutsideSealedRounds(path);
  const options = { onProgress: progress };
  const bank = await loadBank(flags.itens ?? DEFAULT_BANK, await loadAnswerKey(options), options);
  const sheet = promptSheet(bank, { limit: flags.limite, paraphrases: flags.parafrases });
  if (exists(path) && sha256(readBytes(path)) !== sha256(sheet)) {
    throw new InputError(
      `${path} exists, and may hold answers. Move it, or choose another --saida`,
    );
  }
  writeAtomically(path, sheet);
  print(path);
}

/** The format that a file's extension stands for; `undefined` for a folder. */
function formatOfFile(path: string, expected?: ExportFormat): ExportFormat | undefined {
  if (/[\\/]$/.test(path) || (exists(path) && Deno.statSync(path).isDirectory)) return undefined;
  const extension = extname(path).slice(1).toLowerCase();
  if (!/^[a-z]+$/.test(extension) && !exists(path)) return undefined;
  const allowed = expected ? [expected] : EXPORT_FORMATS;
  const format = allowed.find((name) => name === extension);
  if (format) return format;
  throw new InputError(`--saida ${path}: expected a folder, or a .${allowed.join(", .")} file`);
}

function refuseFlags(flags: Flags, names: readonly (keyof Flags)[], reason: string): void {
  const given = names.find((name) => flags[name] !== undefined);
  if (given) throw new InputError(`--${given} ${reason}`);
}
