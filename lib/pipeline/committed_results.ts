// shim
export { readCommittedResults, readPublishedFigures } from "../published/committed.ts";
