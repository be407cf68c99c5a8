// shim
export { normalTail, Z_95 } from "./significance.ts";
