// shim
export * from "./round_figures.ts";
