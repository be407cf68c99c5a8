import { z } from "zod";
import { InputError } from "../../base/errors.ts";
import { counted, plainName } from "../../base/text.ts";
import type { AnswerKey } from "../../curriculum/answer_key.ts";
import {
  cutKeyWarning,
  describePart,
  isInPart,
  parseCurriculumPart,
  partSlug,
} from "../../curriculum/part.ts";
import { bankFile, DEFAULT_BANK, loadBank, saveBank } from "../../items/bank_file.ts";
import {
  BANK_DESIGNS,
  type BankDesign,
  byGroup,
  designOf,
  DESIGNS,
  GROUPS,
} from "../../items/designs.ts";
import { DEFAULT_SEED, generateBank } from "../../items/generate.ts";
import { describeMargin } from "../../items/margin.ts";
import type { CurriculumPart } from "../../records/bank.ts";
import { CORRECTED_KEY, loadAnswerKey, loadPinnedKey } from "../../sources/load_key.ts";
import { findLocal } from "../../sources/obtain.ts";
import { KEY_PINS } from "../../sources/pins.ts";
import { defineCommand } from "../command.ts";
import { assertSparesRounds } from "../destination.ts";
import { numberFlag, switchFlag, textFlag } from "../flags.ts";
import { formatTable } from "../../tables/terminal.ts";
import { print, progress } from "../output.ts";

const DEFAULT_FILE = bankFile(DEFAULT_BANK);

export default defineCommand({
  name: "gerar",
  summary: "Generates a bank of items, for the whole curriculum or a part; with no flags, v3",
  example: "--etapa EF --componente MA --ano 6-9",
  flags: {
    desenho: {
      value: BANK_DESIGNS.join("|"),
      help:
        `The bank whose design it follows (default: ${DEFAULT_BANK}). v2 has tasks A to D alone`,
      schema: z.enum(BANK_DESIGNS, `expected ${BANK_DESIGNS.join(" or ")}`).optional(),
    },
    etapa: textFlag("LIST", "Only these stages: EI, EF or EM, or their names"),
    componente: textFlag("LIST", "Only these subjects, fields or areas, such as MA or Matemática"),
    ano: textFlag("LIST", "Only these years of Ensino Fundamental, such as 6-9 or 1,2"),
    seed: numberFlag(`The same seed gives the same bytes (default: ${DEFAULT_SEED})`, 0),
    saida: textFlag(
      "FILE",
      `Where the bank goes (default: ${DEFAULT_FILE}, or named after the design and part)`,
    ),
    ...byGroup((group) => {
      const { about, v2, v3 } = GROUPS[group];
      return numberFlag(`${about} (default: ${v3}; ${v2} in v2)`, 0);
    }),
    censo: switchFlag("Use every learning once, shared in the proportion of --a, --b-real and --d"),
    sobrescrever: switchFlag("Replace a different file at --saida"),
  },
  async run(flags) {
    const { desenho, etapa, componente, ano, seed, saida: chosen, censo, sobrescrever, ...sizes } =
      flags;
    if (censo && sizes.especial) {
      throw new InputError("--censo leaves no code for special items. Drop --especial");
    }
    const part = (etapa ?? componente ?? ano) === undefined
      ? undefined
      : parseCurriculumPart({ etapa, componente, ano });
    const design = desenho ?? DEFAULT_BANK;
    // A design that was asked for by name keeps a part's file apart from the other design's.
    const prefix = desenho === "v3" ? "v3-" : "";
    const saida = chosen ?? bankFile(part ? prefix + partSlug(part) : design);
    assertSparesRounds(saida);
    const { edition, avoids } = DESIGNS[design];
    const options = { onProgress: progress };
    const key = await loadAnswerKey({ ...options, edition: part ? CORRECTED_KEY : edition });
    await assertNotCut(key, part);

    // A census, or a key of the user's own, has no codes to spare or none in common.
    const avoided = censo || key.version !== edition ? [] : avoids;
    const known = await Promise.all(avoided.map((name) => loadBank(name, key, options)));
    const bank = generateBank(key, { design, known, seed, sizes, census: censo, part });
    if (!chosen && !sobrescrever) await assertSameDesign(saida, design, key);
    const changed = saveBank(saida, bank, { overwrite: sobrescrever });
    const what = `bank ${bank.versao}, ${counted(bank.itens.length, "item")}` +
      (part ? ` on ${describePart(part)}` : "");
    print(changed ? `Wrote ${saida}: ${what}` : `${saida} already holds ${what}`);
    const groups = Object.entries(bank.distribuicao ?? {});
    print(formatTable(groups.map(([group, count]) => [`  ${group}`, String(count)])));
    if (bank.versao === DEFAULT_BANK) return;
    progress(
      describeMargin(bank.itens, bank.parafrases_padrao ?? bank.itens[0]!.parafrases.length),
    );
    progress(`To use it, pass --itens ${saida}`);
  },
});

/** A key that has some of the BNCC makes false codes of the rest. */
async function assertNotCut(key: AnswerKey, part?: CurriculumPart): Promise<void> {
  const isPinned = key.otherEditions !== undefined;
  // Whoever has a key of their own is not made to download another.
  const whole = !isPinned && KEY_PINS.every((pin) => findLocal(pin)) && await loadPinnedKey();
  const textIn = (one: AnswerKey, code: string): string =>
    plainName(one.get(code)?.statement ?? "");
  if (whole && key.learnings.some(({ code }) => textIn(whole, code) === textIn(key, code))) {
    // A network's curriculum, which adds codes, need only have the part that is asked.
    const needed = key.learnings.every(({ code }) => whole.get(code)) ? undefined : part;
    const lacked = whole.learnings
      .find((one) => !key.get(one.code) && (!needed || isInPart(one, needed)));
    if (lacked) {
      throw new InputError(
        `Answer key ${key.version} has only a part of the BNCC, so real codes such as ` +
          `${lacked.code} would count as false. Use a key that has them, and choose the part ` +
          "with --etapa, --componente and --ano",
      );
    }
  }
  const warning = cutKeyWarning(key);
  if (warning) progress(`warning: ${warning}`);
}

/** Both designs of a part share a default file name. Any other difference is for `saveBank`. */
async function assertSameDesign(path: string, design: BankDesign, key: AnswerKey): Promise<void> {
  const stored = await loadBank(path, key).then(designOf, (error: unknown) => {
    if (error instanceof InputError) return design;
    throw error;
  });
  if (stored === design) return;
  throw new InputError(
    `${path} holds a bank of design ${stored}, not ${design}. Use it as --itens, ` +
      "choose another --saida, or replace it with --sobrescrever",
  );
}
