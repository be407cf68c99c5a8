import { freezeBank } from "../../items/triage.ts";
import { defineCommand } from "../command.ts";
import { switchFlag, textFlag } from "../flags.ts";
import { print } from "../output.ts";
import { openTriageBank, today, triageBankFlag } from "./triar.ts";

export default defineCommand({
  name: "congelar",
  summary: "Freezes a bank whose false codes are all triaged",
  example: "--itens itens/meu-banco.json",
  flags: {
    itens: triageBankFlag,
    saida: textFlag("FILE", "Where the frozen bank goes instead"),
    sobrescrever: switchFlag("Replace a different file at --saida"),
  },
  async run({ itens, saida, sobrescrever }) {
    const { bank, save } = await openTriageBank(itens);
    const frozen = freezeBank(bank, today());
    const path = save(frozen, { path: saida, overwrite: sobrescrever });
    print(`${path} holds bank ${frozen.versao}, frozen on ${frozen.congelado_em}`);
  },
});
