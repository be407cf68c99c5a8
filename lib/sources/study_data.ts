// shim
export { publishedCounts } from "../published/study_files.ts";
