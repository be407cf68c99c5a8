// shim
export * from "./markdown.ts";
