// shim
export { roundStudy } from "./load_round.ts";
