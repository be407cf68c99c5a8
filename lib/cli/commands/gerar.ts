import { InputError } from "../../base/errors.ts";
import { counted } from "../../base/text.ts";
import {
  cutKeyWarning,
  describePart,
  parseCurriculumPart,
  partSlug,
} from "../../curriculum/part.ts";
import { DEFAULT_BANK, DEFAULT_BANK_FILE, saveBank } from "../../items/bank_file.ts";
import { type BankSizes, DEFAULT_SEED, DEFAULT_SIZES, generateBank } from "../../items/generate.ts";
import { describeMargin } from "../../items/margin.ts";
import { CORRECTED_KEY, loadAnswerKey } from "../../sources/load_key.ts";
import { defineCommand, type Flag } from "../command.ts";
import { assertOutsideSealedRounds } from "../destination.ts";
import { switchFlag, textFlag, wholeNumber } from "../flags.ts";
import { formatTable, print, progress } from "../output.ts";

function numberFlag(help: string, fallback: number): Flag<number | undefined> {
  return { value: "N", help: `${help} (default: ${fallback})`, schema: wholeNumber(0).optional() };
}

const SIZE_FLAGS = {
  a: numberFlag("Task A items: code to statement", DEFAULT_SIZES.a),
  "b-real": numberFlag("Task B items about real codes", DEFAULT_SIZES["b-real"]),
  "falso-extensao": numberFlag("False codes just past a series", DEFAULT_SIZES["falso-extensao"]),
  "falso-profundo": numberFlag("False codes well past a series", DEFAULT_SIZES["falso-profundo"]),
  "falso-combinacao": numberFlag("False codes with no series", DEFAULT_SIZES["falso-combinacao"]),
  c: numberFlag("Task C items: list five", DEFAULT_SIZES.c),
  d: numberFlag("Task D items: statement to code", DEFAULT_SIZES.d),
  especial: numberFlag("Special items", DEFAULT_SIZES.especial),
} satisfies Record<keyof BankSizes, unknown>;

export default defineCommand({
  name: "gerar",
  summary: "Generate a bank of items, for the whole curriculum or a part; with no flags, v2",
  example: "--etapa EF --componente MA --ano 6-9",
  flags: {
    etapa: textFlag("LIST", "Only these stages: EI, EF or EM, or their names"),
    componente: textFlag("LIST", "Only these subjects, fields or areas, such as MA or Matemática"),
    ano: textFlag("LIST", "Only these years of Ensino Fundamental, such as 6-9 or 1,2"),
    seed: numberFlag("The same seed gives the same bytes", DEFAULT_SEED),
    saida: textFlag(
      "FILE",
      `Where the bank goes (default: ${DEFAULT_BANK_FILE}, or the part's name)`,
    ),
    ...SIZE_FLAGS,
    censo: switchFlag("Use every learning once, shared in the proportion of --a, --b-real and --d"),
    sobrescrever: switchFlag("Replace a different file at --saida"),
  },
  async run({ etapa, componente, ano, seed, saida: chosen, censo, sobrescrever, ...sizes }) {
    if (censo && sizes.especial) {
      throw new InputError("--censo leaves no code for special items. Drop --especial");
    }
    const part = (etapa ?? componente ?? ano) === undefined
      ? undefined
      : parseCurriculumPart({ etapa, componente, ano });
    const saida = chosen ?? DEFAULT_BANK_FILE.replace(DEFAULT_BANK, part ? partSlug(part) : "$&");
    assertOutsideSealedRounds(saida);
    const key = await loadAnswerKey({ onProgress: progress, edition: part && CORRECTED_KEY });
    const warning = cutKeyWarning(key);
    if (warning) progress(`warning: ${warning}`);

    const bank = generateBank(key, { seed, sizes, census: censo, part });
    const changed = saveBank(saida, bank, { overwrite: sobrescrever });
    const what = `bank ${bank.versao}, ${counted(bank.itens.length, "item")}` +
      (part ? ` on ${describePart(part)}` : "");
    print(changed ? `Wrote ${saida}: ${what}` : `${saida} already holds ${what}`);
    const groups = Object.entries(bank.distribuicao ?? {});
    print(formatTable(groups.map(([group, count]) => [`  ${group}`, String(count)])));
    if (bank.versao === DEFAULT_BANK) return;
    progress(describeMargin(bank.itens, bank.itens[0]?.parafrases.length ?? 1));
    progress(`To use it, pass --itens ${saida}`);
  },
});
