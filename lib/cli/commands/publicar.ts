import { exists } from "../../base/files.ts";
import { counted } from "../../base/text.ts";
import { describeIncomplete, publishRound } from "../../rounds/publish.ts";
import { DEFAULT_RESULTS, openRound, roundFile } from "../../rounds/folder.ts";
import { defineCommand } from "../command.ts";
import { switchFlag } from "../flags.ts";
import { bankFlag, commandLine, resultsFlag, roundFlag } from "../round_flags.ts";
import { formatLeaderboard } from "../leaderboard_table.ts";
import { print, progress } from "../output.ts";

/** Only a checkout of the project has it. */
const LIST_SCRIPT = ".github/round_list.ts";

export default defineCommand({
  name: "publicar",
  summary: "Scores a round and seals it for good, with its complete models",
  example: "--rodada smoke",
  flags: {
    rodada: roundFlag,
    resultados: resultsFlag,
    itens: bankFlag,
    "sem-held-out": switchFlag(
      "Seal it though its private set was not scored, as when the vault is lost",
    ),
  },
  async run(flags) {
    const round = openRound(flags.rodada, flags.resultados);
    const { seal, leaderboard } = await publishRound(round, {
      bank: flags.itens,
      withoutHeldOut: flags["sem-held-out"],
      onProgress: progress,
    });
    print(`${formatLeaderboard(leaderboard)}\n`);
    for (const model of seal.incompletos) {
      print(`Left out, incomplete: ${describeIncomplete(model)}`);
    }
    print(
      `Sealed ${counted(Object.keys(seal.sha256).length, "file")} in ${roundFile(round, "seal")}`,
    );
    if (seal.sem_held_out) print("Its private set was not scored, and the seal says so");
    progress(
      flags.resultados === DEFAULT_RESULTS && exists(LIST_SCRIPT)
        ? `Next, to make it an official round: deno run -A ${LIST_SCRIPT} add ${round.name}`
        : `Next: ${commandLine("site", { resultados: flags.resultados })}`,
    );
  },
});
