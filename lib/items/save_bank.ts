// shim
export * from "./bank_file.ts";
