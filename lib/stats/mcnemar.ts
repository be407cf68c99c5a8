// shim
export { mcnemarExact } from "./significance.ts";
