// shim
export * from "./select.ts";
