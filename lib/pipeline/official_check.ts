// shim
export { writeMissingCommittedFiles } from "../published/committed.ts";
export { loadOfficialRound } from "../published/official.ts";
