// shim
export * from "../agreement.ts";
