import { defineCommand } from "../../lib/cli/command.ts";
import { print, progress } from "../../lib/cli/output.ts";
import { resultsFlag, roundFlag } from "../../lib/cli/round_flags.ts";
import { openRound, roundFile } from "../../lib/rounds/folder.ts";
import { loadAnswerKey } from "../../lib/sources/load_key.ts";
import { verifyHeldOut } from "../publish.ts";
import { openVault } from "../vault.ts";
import { describeCheck, describeReport, offline, vaultFlag } from "./shared.ts";

export default defineCommand({
  name: "held-out verificar",
  summary: "Checks a round's held-out.json against its vault and raw answers; writes nothing",
  example: "--cofre resultados/local-2026-12/ensaio --rodada local-2026-12",
  flags: { cofre: vaultFlag, rodada: roundFlag, resultados: resultsFlag },
  run(flags) {
    const round = openRound(flags.rodada, flags.resultados);
    return offline(round, async () => {
      const [vault, key] = [openVault(flags.cofre), await loadAnswerKey()];
      const report = await verifyHeldOut({ vault, round, key });
      print(describeReport(report));
      progress(describeCheck(report, vault, roundFile(round, "heldOut")));
    });
  },
});
