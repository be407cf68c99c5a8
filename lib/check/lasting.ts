import type { AnswerKey } from "../curriculum/answer_key.ts";
import { type CheckedCitation, createChecker } from "./checker.ts";
import type { StructuredText } from "../text/structure.ts";

/** Some seconds of work, beside which a new checker costs little. */
const CHARACTERS_PER_CHECKER = 1 << 23;

/** A checker for texts without end. One remembers every word that it meets, so it is replaced. */
export function createLastingChecker(
  key: AnswerKey,
): (document: StructuredText) => CheckedCitation[] {
  let [check, read] = [createChecker(key), 0];
  return (document) => {
    if (read > CHARACTERS_PER_CHECKER) [check, read] = [createChecker(key), 0];
    read += document.text.length;
    return check(document);
  };
}
