// shim
export * from "../rules.ts";
