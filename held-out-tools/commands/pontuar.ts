import { exists } from "../../lib/base/files.ts";
import { defineCommand } from "../../lib/cli/command.ts";
import { print, progress } from "../../lib/cli/output.ts";
import { commandLine, nameList, resultsFlag, roundFlag } from "../../lib/cli/round_flags.ts";
import { openRound, roundFile } from "../../lib/rounds/folder.ts";
import { loadAnswerKey } from "../../lib/sources/load_key.ts";
import { publicationOf, readLedger, retirementWarning } from "../ledger.ts";
import { publishHeldOut } from "../publish.ts";
import { openVault } from "../vault.ts";
import { describeCheck, describeReport, offline, vaultFlag } from "./shared.ts";

export default defineCommand({
  name: "held-out pontuar",
  summary: "Scores both sides with no network, and writes the round's held-out.json",
  example: "--cofre ~/cofre-bncc --rodada 2027-01",
  flags: {
    cofre: vaultFlag,
    rodada: roundFlag,
    sem: {
      value: "A,B",
      help: "Leave out models that cannot finish, or whose snapshot is already published",
      schema: nameList.optional(),
    },
    resultados: resultsFlag,
  },
  run(flags) {
    const round = openRound(flags.rodada, flags.resultados);
    return offline(round, async () => {
      const [vault, key] = [openVault(flags.cofre), await loadAnswerKey()];
      const path = roundFile(round, "heldOut");
      const hadFile = exists(path);
      const wasPublished = hadFile || publicationOf(readLedger(vault), round) !== undefined;
      const report = await publishHeldOut({ vault, round, key, without: flags.sem });
      print(describeReport(report));
      if (wasPublished) {
        progress(`Already published: ${hadFile ? "left as it is" : "restored from the ledger"}`);
        progress(describeCheck(report, vault, path));
      } else progress(`Scored with no network permission. Wrote ${path}`);
      const warning = retirementWarning(readLedger(vault));
      if (warning) progress(`warning: ${warning}`);
      const next = commandLine("publicar", { rodada: round.name, resultados: flags.resultados });
      progress(`Next: ${next}, which is final`);
    });
  },
});
