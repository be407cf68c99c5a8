// shim
export { type OfficialRound, type RawMaterial, scoreOfficialRound } from "../published/official.ts";
