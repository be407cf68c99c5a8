// shim
export { type Reproduction } from "../published/official.ts";
