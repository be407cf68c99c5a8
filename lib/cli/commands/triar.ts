import { counted } from "../../base/text.ts";
import { saveWork } from "../../items/bank_file.ts";
import {
  applyTriageFile,
  falseCodeItems,
  pendingItems,
  triageSheet,
  triageWorkbook,
} from "../../items/triage.ts";
import { TRIAGE_CATEGORIES } from "../../records/vocabulary.ts";
import type { Bank } from "../../tasks/all.ts";
import { defineCommand } from "../command.ts";
import { assertSparesRounds } from "../destination.ts";
import { switchFlag, textFlag } from "../flags.ts";
import { print, progress } from "../output.ts";
import { openTriageBank, today, triageBankFlag, withPublishedTriage } from "../triage_bank.ts";

const DEFAULT_SHEET = "triagem.csv";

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
