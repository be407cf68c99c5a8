// shim
export { assertMatchesPublished } from "../published/official.ts";
