// shim
export { assertStudyMatchesPublished } from "../published/study.ts";
