import { attempt } from "../../base/errors.ts";
import { outsideData } from "../../published/obtain.ts";
import { defineCommand } from "../command.ts";
import { switchFlag } from "../flags.ts";
import { print, progress } from "../output.ts";

const LABELS = { passed: "ok", failed: "FAILED", unchecked: "MISSING" };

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
    for (const [name, obtain] of outsideData(flags.completo, { onProgress: progress })) {
      const { status, detail } = await attempt(obtain);
      print(`${name}: ${LABELS[status]} (${detail})`);
      allPresent &&= status === "passed";
    }
    return allPresent ? 0 : 1;
  },
});
