// shim
export { checkCells } from "./notebook.ts";
