// shim
export { readRoundResults } from "./load_round.ts";
