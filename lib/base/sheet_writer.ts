// shim
export { formatSheet, type SheetCell as Cell } from "./sheet.ts";
