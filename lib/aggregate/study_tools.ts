// shim
export * from "./study.ts";
