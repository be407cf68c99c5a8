// shim
export * from "./study_rates.ts";
