// shim
export * from "./raw_answers.ts";
