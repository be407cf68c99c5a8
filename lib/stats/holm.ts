// shim
export { holm } from "./significance.ts";
