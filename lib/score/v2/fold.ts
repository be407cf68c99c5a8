// shim
export * from "./evaluator.ts";
