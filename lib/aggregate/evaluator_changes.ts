// shim
export * from "./changes.ts";
