// shim
export { executeNotebook } from "./environment.ts";
