// shim
export { publishedStudy } from "../published/study.ts";
