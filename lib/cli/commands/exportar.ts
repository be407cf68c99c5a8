import { extname, join } from "node:path";
import { z } from "zod";
import { InputError } from "../../base/errors.ts";
import { exists, statOf, writeAtomically } from "../../base/files.ts";
import { jsonLines } from "../../base/sheet_writer.ts";
import { counted } from "../../base/text.ts";
import { DEFAULT_BANK, loadBank } from "../../items/bank_file.ts";
import { promptSheet, promptWorkbook } from "../../export/prompt_sheet.ts";
import { describeMargin } from "../../items/margin.ts";
import { selectItems, shuffledQuestions } from "../../items/select.ts";
import { datasetSamples } from "../../export/sheets.ts";
import { isEarlierExport } from "../../export/export_marks.ts";
import {
  FILE_FORMATS,
  type FileFormat,
  PARTS_BY_NAME,
  roundFiles,
} from "../../export/round_files.ts";
import { loadRound } from "../../rounds/round.ts";
import { PUBLISHED_EVALUATOR } from "../../records/verdict.ts";
import { NameSchema } from "../../records/vocabulary.ts";
import { DEFAULT_RESULTS } from "../../rounds/folder.ts";
import { loadAnswerKey } from "../../sources/load_key.ts";
import { defineCommand, type FlagValues } from "../command.ts";
import { assertOutsideSealedRounds, assertReplaceable, DEFAULT_OUTPUT } from "../destination.ts";
import { languageFlag, overwriteFlag, switchFlag, textFlag, wholeNumber } from "../flags.ts";
import { evaluatorFlag, resultsFlag, roundFlag } from "../round_flags.ts";
import { print, progress, warnOfIdleFlag } from "../output.ts";

const FORMATS = [...FILE_FORMATS, "prompts", "dataset"] as const;

const FLAGS = {
  rodada: { ...roundFlag, schema: roundFlag.schema.optional() },
  resultados: resultsFlag,
  formato: {
    value: "NAME",
    help: `${FORMATS.join(", ")} (default: the extension of --saida, else the first three)`,
    schema: z.enum(FORMATS, `expected one of ${FORMATS.join(", ")}`).optional(),
  },
  saida: textFlag("FILE|DIR", `A file, or a folder (default: ${DEFAULT_OUTPUT}/<rodada>)`),
  parte: textFlag("NAME", `One figure or table. Made only if named: ${PARTS_BY_NAME.join(", ")}`),
  csv: {
    value: "excel|padrao",
    help: "Semicolons and decimal commas (the default), or commas and decimal points",
    schema: z.string().transform((text) => text.replace("ã", "a"))
      .pipe(z.enum(["excel", "padrao"], "expected excel or padrao")).optional(),
  },
  com: {
    value: "NAME",
    help: "Show another round's models too (default: the published ones, on their bank)",
    schema: NameSchema.optional(),
  },
  sozinha: switchFlag("Show no other round's models"),
  idioma: languageFlag,
  avaliador: evaluatorFlag,
  itens: textFlag(
    "v1|v2|v3|FILE",
    `The bank (default: the round's own; for prompts or a dataset, ${DEFAULT_BANK})`,
  ),
  limite: {
    value: "N",
    help: "Prompts or a dataset: only N items, balanced over tasks",
    schema: wholeNumber(1).optional(),
  },
  parafrases: {
    value: "N",
    help: "Prompts or a dataset: only each item's first N wordings",
    schema: wholeNumber(1).optional(),
  },
  sobrescrever: overwriteFlag,
};
type Flags = FlagValues<typeof FLAGS>;

export default defineCommand({
  name: "exportar",
  summary: "Writes a round's tables and figures, or a bank's prompts as a sheet or a dataset",
  example: "--rodada oficial-seca-2026-08 --parte dados --saida saida/dados.parquet",
  flags: FLAGS,
  run: (flags) =>
    flags.formato === "prompts" || flags.formato === "dataset"
      ? exportBank(flags, flags.formato)
      : exportRound(flags, flags.formato),
});

async function exportRound(flags: Flags, chosen?: FileFormat): Promise<void> {
  refuseFlags(flags, ["limite", "parafrases"], "goes with --formato prompts or dataset only");
  if (flags.sozinha) refuseFlags(flags, ["com"], "does not go with --sozinha");
  if (!flags.rodada) {
    throw new InputError("--rodada NAME is required, unless --formato is prompts or dataset");
  }
  const destination = flags.saida ?? join(DEFAULT_OUTPUT, flags.rodada);
  const fileFormat = flags.saida
    ? formatOfFile(flags.saida, chosen ? [chosen] : FILE_FORMATS)
    : undefined;
  assertOutsideSealedRounds(fileFormat ? destination : join(destination, "file"));

  const format = fileFormat ?? chosen;
  const { resultados: results, idioma: language, avaliador: evaluator, parte, csv } = flags;
  const isOwnRows = parte === "julgados" || PARTS_BY_NAME.includes(parte ?? "");
  const beside = flags.sozinha || isOwnRows ? false : flags.com;
  const options = { results, onProgress: progress };
  const round = await loadRound(flags.rodada, { ...options, bank: flags.itens });
  const available = await roundFiles(round, {
    ...options,
    format,
    language,
    evaluator,
    csv,
    beside,
  });
  const wanted = available
    .filter(({ name }) => parte ? name === parte : !PARTS_BY_NAME.includes(name));
  if (wanted.length === 0) {
    const missing = [parte, format].filter(Boolean).join(" in ");
    const names = [...new Set(available.map(({ name }) => name))].join(", ");
    throw new InputError(`${round.name} has no ${missing}. It has: ${names || "none"}`);
  }

  const hasFormat = (...some: FileFormat[]): boolean =>
    wanted.some(({ format }) => some.includes(format));
  if (evaluator && round.origin === "local" && !round.hasResults) {
    warnOfIdleFlag("avaliador", "on a held-out result");
  }
  if (language !== "pt" && !hasFormat("svg", "png", "md", "tex")) {
    warnOfIdleFlag("idioma", `on ${format ?? parte}`);
  }
  if (csv && !hasFormat("csv")) warnOfIdleFlag("csv", `on ${format ?? parte}`);
  if (flags.com && isOwnRows) warnOfIdleFlag("com", `on ${parte}`);

  const files = (fileFormat ? wanted.slice(0, 1) : wanted).map((file) => ({
    file,
    path: fileFormat ? destination : join(destination, `${file.name}.${file.format}`),
  }));
  for (const { path } of files) assertReplaceable(path, flags.sobrescrever, isEarlierExport);
  for (const { file, path } of files) {
    writeAtomically(path, await file.pieces());
    print(path);
  }
  const hasStudy = files.some(({ file }) => file.name === "estudo");
  // The erratum is about bncc.dev's own figures, and not this project's.
  if (round.origin !== "official" || evaluator === PUBLISHED_EVALUATOR || hasStudy) {
    for (const { texto } of round.notices) progress(texto.en);
  }
}

async function exportBank(flags: Flags, kind: "prompts" | "dataset"): Promise<void> {
  refuseFlags(
    flags,
    ["rodada", "parte", "avaliador", "com"],
    `does not go with ${kind}. Use --itens`,
  );
  if (flags.idioma !== "pt") warnOfIdleFlag("idioma", `on ${kind}`);
  if (flags.resultados !== DEFAULT_RESULTS) warnOfIdleFlag("resultados", `on ${kind}`);
  if (flags.sozinha) warnOfIdleFlag("sozinha", `on ${kind}`);
  const { saida = DEFAULT_OUTPUT } = flags;
  const formats = kind === "prompts" ? ["csv", "xlsx"] as const : ["jsonl"] as const;
  const fileFormat = formatOfFile(saida, formats);
  const format = fileFormat ?? formats[0];
  if (flags.csv && format !== "csv") warnOfIdleFlag("csv", `on ${format}`);
  const path = fileFormat ? saida : join(saida, `${kind}.${format}`);
  assertReplaceable(path, flags.sobrescrever, isEarlierExport);

  const options = { onProgress: progress };
  const bank = await loadBank(flags.itens ?? DEFAULT_BANK, await loadAnswerKey(options), options);
  const choice = { limit: flags.limite, paraphrases: flags.parafrases };
  if (format === "jsonl") writeAtomically(path, jsonLines(datasetSamples(bank, choice)));
  else if (format === "xlsx") writeAtomically(path, promptWorkbook(bank, choice));
  else writeAtomically(path, promptSheet(bank, { ...choice, csv: flags.csv }));
  print(path);
  const [items, questions] = [selectItems(bank, flags.limite), shuffledQuestions(bank, choice)];
  progress(
    `${counted(questions.length, "prompt")} on ${counted(items.length, "item")} of bank ` +
      `${bank.versao}. ${describeMargin(items, questions.length / items.length)}`,
  );
}

/** The format that a file's extension stands for; `undefined` for a folder. */
function formatOfFile<Format>(path: string, allowed: readonly Format[]): Format | undefined {
  if (/[\\/]$/.test(path) || statOf(path)?.isDirectory) return undefined;
  const extension = extname(path).slice(1).toLowerCase();
  if (!/^[a-z]+$/.test(extension) && !exists(path)) return undefined;
  const format = allowed.find((name) => name === extension);
  if (format) return format;
  throw new InputError(`--saida ${path}: expected a folder, or a .${allowed.join(", .")} file`);
}

function refuseFlags(flags: Flags, names: readonly (keyof Flags)[], reason: string): void {
  const given = names.find((name) => flags[name] !== undefined);
  if (given) throw new InputError(`--${given} ${reason}`);
}
