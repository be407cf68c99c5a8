// shim
export { listHeldOutReports } from "./load_round.ts";
