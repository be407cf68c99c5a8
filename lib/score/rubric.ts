// shim
export * from "./rulings.ts";
