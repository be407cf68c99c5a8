import { z } from "zod";
import { expandHome } from "../../lib/base/files.ts";
import { defineCommand } from "../../lib/cli/command.ts";
import { switchFlag, textFlag } from "../../lib/cli/flags.ts";
import { formatTable, print, progress } from "../../lib/cli/output.ts";
import { commandLine } from "../../lib/cli/round_flags.ts";
import { DEFAULT_BANK } from "../../lib/items/bank_file.ts";
import { HELD_OUT_MINIMUM_ITEMS } from "../../lib/records/held_out.ts";
import { loadAnswerKey } from "../../lib/sources/load_key.ts";
import type { Plan } from "../private_set.ts";
import { startVault } from "../vault.ts";
import { REHEARSAL_NOTICE, vaultFlag } from "./shared.ts";

export default defineCommand({
  name: "held-out iniciar",
  summary: "Creates a secret and a private set, and prints the commitment to publish",
  example: "--cofre ~/cofre-bncc",
  flags: {
    cofre: { ...vaultFlag, help: "The new vault, outside any round or git work tree" },
    itens: textFlag("v1|v2|v3|FILE", `The public bank to mirror (default: ${DEFAULT_BANK})`),
    excluir: {
      value: "A,B",
      help: "More bank files, or earlier vaults, whose codes the set must avoid",
      schema: z.string().transform((text) => text.split(",").filter(Boolean)).optional(),
    },
    ensaio: switchFlag("A rehearsal: the secret is public, and the vault may be committed"),
  },
  async run(flags) {
    const { folder, set } = await startVault({
      folder: flags.cofre,
      key: await loadAnswerKey(),
      bank: flags.itens,
      avoid: flags.excluir?.map(expandHome),
      isRehearsal: flags.ensaio,
    });
    if (set.ensaio) print(REHEARSAL_NOTICE);
    progress(planTable(set.plano));
    progress(
      `${set.itens.length} private items, like ${set.plano.banco_publico.versao}: ${folder}`,
    );
    if (set.itens.length < HELD_OUT_MINIMUM_ITEMS) {
      progress(`warning: a set of fewer than ${HELD_OUT_MINIMUM_ITEMS} items cannot be run`);
    }
    if (!set.ensaio) progress("Back the vault up, and publish this commitment before any run:");
    print(set.compromisso);
    const next = { cofre: flags.cofre, rodada: "NAME", modelos: "MODELS" };
    progress(`Next: ${commandLine("held-out executar", next)} --estimar`);
  },
});

function planTable({ estratos }: Plan): string {
  const rows = estratos.map(({ nome, situacao, publicos, candidatos, privados }) =>
    [nome, situacao, publicos, candidatos, privados].map(String)
  );
  return formatTable([["Stratum", "State", "Public", "Pool", "Private"], ...rows], 2);
}
