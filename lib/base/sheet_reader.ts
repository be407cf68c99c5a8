// shim
export { parseSheet, plainName, type SheetRow } from "./sheet.ts";
