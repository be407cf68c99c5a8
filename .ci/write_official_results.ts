// Adds the official rounds' missing files under resultados/, as after a new evaluator version.
import { writeMissingCommittedFiles } from "../lib/pipeline/official_check.ts";
import { scoreOfficialRound } from "../lib/pipeline/official_rounds.ts";
import { OFFICIAL_ROUNDS } from "../lib/sources/pins.ts";

for (const name of OFFICIAL_ROUNDS) {
  for (const path of writeMissingCommittedFiles(await scoreOfficialRound(name))) console.log(path);
}
