/**
 * What the held-out tool needs beyond the public API: files, flags, small statistics and the parts
 * that banks are built from. Other programs should not need it.
 *
 * @module
 */
export {
  exists,
  listFolder,
  projectPath,
  realPath,
  statOf,
  writeAtomically,
} from "./base/files.ts";
export { sha256 } from "./base/hash.ts";
export { type Located, readJson, readJsonLines, writeJson } from "./base/json.ts";
export { expandHome } from "./base/home.ts";
export {
  type Command,
  type CommandDefinition,
  defineCommand,
  type Flag,
  type FlagValues,
} from "./cli/command.ts";
export {
  decimalNumber,
  nameList,
  resultsFlag,
  roundFlag,
  switchFlag,
  textFlag,
  wholeNumber,
} from "./cli/flags.ts";
export { interruption } from "./cli/interruption.ts";
export { exitCodeOf, formatTable, print, progress } from "./cli/output.ts";
export { printEstimates } from "./cli/run_summary.ts";
export { keyOfBank } from "./curriculum/answer_key.ts";
export { isInScope } from "./curriculum/scope.ts";
export { type ItemBuilder, itemBuilder } from "./items/build_item.ts";
export { type Design, designOf, DESIGNS } from "./items/designs.ts";
export { usableFalseCodes } from "./items/pools.ts";
export type { Topic } from "./items/topics.ts";
export { bankDigest } from "./items/identity.ts";
export { apportion } from "./items/draw.ts";
export { falseCodeCandidates, type Series } from "./items/false_codes.ts";
export { DEFAULT_BANK } from "./items/bank_file.ts";
export { type Noun, withRotatedWordings, type Wordings, wordingsOf } from "./items/wordings.ts";
export { isBaseline } from "./providers/baselines.ts";
export { endpointOf, readEnvironment } from "./providers/endpoint.ts";
export {
  HELD_OUT_MARGIN,
  HELD_OUT_MINIMUM_ITEMS,
  HeldOutReportSchema,
} from "./records/held_out.ts";
export { isBaselineId, NameSchema, STAGES } from "./records/vocabulary.ts";
export {
  assertUnsealed,
  enclosingRound,
  isRawAnswerFile,
  isSealed,
  listRawAnswerFiles,
  rawAnswerFile,
  readManifest,
  roundFile,
  updateManifest,
} from "./rounds/folder.ts";
export { type PlacedAnswer, streamRawAnswers } from "./rounds/raw_answers.ts";
export { loadRoundBank, roundBankReference } from "./rounds/round_bank.ts";
export { NO_SOURCE } from "./run/condition.ts";
export { KEY_DIGEST, loadPinnedKey } from "./sources/load_key.ts";
export { holm, normalTail, Z_95 } from "./stats/significance.ts";
export { type Random, randomBelow, seededRandom, shuffled } from "./stats/random.ts";
export { mean, sum, variance } from "./stats/summary.ts";
