import { obtainAll } from "../../published/obtain.ts";
import { defineCommand } from "../command.ts";
import { switchFlag } from "../flags.ts";
import { print, progress } from "../output.ts";

export default defineCommand({
  name: "dados",
  summary: "Obtains and checks the pinned data: the answer key, bank v1 and the published rounds",
  example: "--completo",
  flags: {
    completo: switchFlag(
      "Also the judge's trails, and the raw answers of the study, September and November",
    ),
  },
  async run(flags) {
    let allPresent = true;
    for await (const part of obtainAll({ complete: flags.completo, onProgress: progress })) {
      print(
        `${part.name}: ${part.status === "ok" ? "ok" : part.status.toUpperCase()} (${part.detail})`,
      );
      allPresent &&= part.status === "ok";
    }
    return allPresent ? 0 : 1;
  },
});
