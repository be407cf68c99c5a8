// shim
export * from "./round.ts";
