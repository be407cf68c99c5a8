// Adds the official rounds' missing files under resultados/, as after a new evaluator version.
import { writeMissingCommittedFiles } from "../lib/published/committed.ts";
import { scoreOfficialRound } from "../lib/published/official.ts";
import { OFFICIAL_ROUNDS } from "../lib/published/rounds.ts";

for (const name of OFFICIAL_ROUNDS) {
  for (const path of writeMissingCommittedFiles(await scoreOfficialRound(name))) console.log(path);
}
