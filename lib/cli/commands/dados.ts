import { obtainAll } from "../../published/obtain_all.ts";
import { defineCommand } from "../command.ts";
import { switchFlag } from "../flags.ts";
import { print, progress } from "../output.ts";

export default defineCommand({
  name: "dados",
  summary: "Obtains and checks the pinned data: the answer key, bank v1 and the published rounds",
  example: "--completo",
  flags: { completo: switchFlag("Also the judge's trails and the grounding study's raw answers") },
  async run(flags) {
    let allPresent = true;
    for await (const part of obtainAll({ complete: flags.completo, onProgress: progress })) {
      print(`${part.name}: ${part.isPresent ? "ok" : "MISSING"} (${part.detail})`);
      allPresent &&= part.isPresent;
    }
    return allPresent ? 0 : 1;
  },
});
