import { resolve } from "node:path";
import { UnavailableError } from "../../base/errors.ts";
import { exists } from "../../base/files.ts";
import { counted } from "../../base/text.ts";
import type { AnswerKey } from "../../curriculum/answer_key.ts";
import {
  bankFile,
  DEFAULT_BANK,
  loadBank,
  NAMED_BANKS,
  saveBank,
  saveWork,
} from "../../items/bank_file.ts";
import {
  applyTriageFile,
  falseCodeItems,
  pendingItems,
  triageSheet,
  triageWorkbook,
  withHistory,
  withKnownTriage,
} from "../../items/triage.ts";
import { TRIAGE_CATEGORIES } from "../../records/vocabulary.ts";
import { KEY_DIGEST, loadAnswerKey } from "../../sources/load_key.ts";
import type { Bank } from "../../tasks/all.ts";
import { defineCommand, type Flag } from "../command.ts";
import { assertSparesRounds } from "../destination.ts";
import { switchFlag, textFlag } from "../flags.ts";
import { print, progress } from "../output.ts";

const DEFAULT_SHEET = "triagem.csv";

export const triageBankFlag: Flag<string | undefined> = textFlag(
  "v1|v2|v3|FILE",
  `The bank (default: ${DEFAULT_BANK}). A file changes in place; a named bank, in ` +
    bankFile("NAME-triado"),
);

export default defineCommand({
  name: "triar",
  summary: "Writes the checklist of a bank's false codes, or reads it back",
  example: `--arquivo ${DEFAULT_SHEET}`,
  flags: {
    itens: triageBankFlag,
    arquivo: textFlag("FILE", "A filled checklist, CSV or .xlsx, to read into the bank"),
    saida: textFlag(
      "FILE",
      `Where the checklist goes, .csv or .xlsx (default: ${DEFAULT_SHEET}); with --arquivo, where the bank goes`,
    ),
    sobrescrever: switchFlag("Replace a different file at --saida"),
  },
  async run({ itens, arquivo, saida, sobrescrever: overwrite }) {
    const { bank: opened, key, save } = await openTriageBank(itens);
    const bank = await withPublishedTriage(opened, key);
    if (arquivo === undefined) {
      const path = saida ?? DEFAULT_SHEET;
      assertSparesRounds(path);
      const isWorkbook = /\.xlsx$/i.test(path);
      const sheet = isWorkbook ? triageWorkbook(bank) : triageSheet(bank);
      saveWork(path, sheet, { overwrite });
      print(`Wrote ${path}: ${tally(bank)}`);
      progress(
        `Fill in categoria (${TRIAGE_CATEGORIES.join(", ")}), ` +
          `then run triar again with --arquivo ${path}`,
      );
      return;
    }
    const warn = (message: string): void => progress(`warning: ${message}`);
    const triaged = await applyTriageFile(bank, arquivo, today(), warn);
    const path = save(triaged, { path: saida, overwrite });
    print(`Wrote ${path}: ${tally(triaged)}`);
    progress(`To score with this triage, pass --itens ${path}`);
  },
});

function tally(bank: Bank): string {
  const items = falseCodeItems(bank);
  const counts = TRIAGE_CATEGORIES.map((category) => {
    const found = items.filter((item) => item.verificacao_antivexame?.categoria === category);
    return `${found.length} ${category}`;
  });
  return `${counted(items.length, "false code")} of bank ${bank.versao} ` +
    `(${counts.join(", ")}, ${pendingItems(bank).length} pendente)`;
}

/** A bank under triage. */
interface TriageBank {
  bank: Bank;
  key: AnswerKey;
  /** Writes the changed bank to `path`, else to its own file, and returns where. */
  save(changed: Bank, options: { path?: string; overwrite: boolean }): string;
}

/**
 * Loads a bank for triage. Triage changes the Nota, and rounds already scored refer to a named
 * bank as it is, so that one is triaged in a copy, which later calls pick up.
 */
export async function openTriageBank(reference: string = DEFAULT_BANK): Promise<TriageBank> {
  const ownFile = NAMED_BANKS.includes(reference) ? bankFile(`${reference}-triado`) : reference;
  const source = exists(ownFile) ? ownFile : reference;
  if (source !== reference) progress(`Continuing from ${source}`);
  const options = { onProgress: progress };
  const key = await loadAnswerKey(options);
  return {
    key,
    bank: await loadBank(source, key, options),
    save(changed, { path = ownFile, overwrite }) {
      assertSparesRounds(path);
      saveBank(path, changed, { overwrite: overwrite || resolve(path) === resolve(source) });
      return path;
    },
  };
}

/** A bank with what bncc.dev's triage of v1 already found of its pending false codes. */
async function withPublishedTriage(bank: Bank, key: AnswerKey): Promise<Bank> {
  if (bank.congelado_em) return bank;
  const known = key.digest === KEY_DIGEST ? await publishedBanks(key) : [];
  const started = withKnownTriage(withHistory(bank, known), known);
  const count = pendingItems(bank).length - pendingItems(started).length;
  if (count > 0) progress(`${counted(count, "code")} already triaged by bncc.dev, in bank v1`);
  return started;
}

async function publishedBanks(key: AnswerKey): Promise<Bank[]> {
  try {
    return [await loadBank("v1", key, { onProgress: progress })];
  } catch (error) {
    if (!(error instanceof UnavailableError)) throw error;
    progress(`warning: starting without the triage of bank v1. ${error.message}`);
    return [];
  }
}

/** The date in UTC, as `YYYY-MM-DD`. */
export function today(): string {
  return new Date().toISOString().slice(0, 10);
}
