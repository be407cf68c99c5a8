import { counted } from "../../base/text.ts";
import { describeIncomplete, publishRound } from "../../rounds/publish.ts";
import { openRound, roundFile } from "../../rounds/folder.ts";
import { defineCommand } from "../command.ts";
import { bankFlag, resultsFlag, roundFlag } from "../flags.ts";
import { formatLeaderboard } from "../leaderboard_table.ts";
import { print, progress } from "../output.ts";

export default defineCommand({
  name: "publicar",
  summary: "Scores a round and seals it for good, with its complete models",
  example: "--rodada smoke",
  flags: { rodada: roundFlag, resultados: resultsFlag, itens: bankFlag },
  async run(flags) {
    const round = openRound(flags.rodada, flags.resultados);
    const { seal, leaderboard } = await publishRound(round, {
      bank: flags.itens,
      onProgress: progress,
    });
    print(`${formatLeaderboard(leaderboard)}\n`);
    for (const model of seal.incompletos) {
      print(`Left out, incomplete: ${describeIncomplete(model)}`);
    }
    print(
      `Sealed ${counted(Object.keys(seal.sha256).length, "file")} in ${roundFile(round, "seal")}`,
    );
  },
});
