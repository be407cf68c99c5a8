// shim
export * from "./identity.ts";
