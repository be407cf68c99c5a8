// shim
export { type Environment, readEnvironment } from "./endpoint.ts";
