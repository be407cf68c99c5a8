import { cut, type FoldedText, foldText } from "../../text/fold.ts";
import { withoutMarkup } from "../../text/markup.ts";
import { matchesOf } from "../../text/patterns.ts";
import { original, rewrite, type Span } from "../../text/traced.ts";
import {
  jsonAnswerAsLines,
  withoutCitationMarks,
  withoutReasoning,
  withoutTags,
} from "../../text/wrappers.ts";

/** An answer made ready for reading. */
interface Prepared {
  text: FoldedText;
  /** Apart from any reasoning, there is nothing in it. */
  isEmpty: boolean;
  /** It repeated the question, which was dropped. */
  hasEcho: boolean;
}

/** Most answers have no wrapper at all, and a quick search spares them the slow ones. */
const WRAPPER_SIGN = /[<[{^~\\&◁【´ˆ˜¸ﬀ-ﬆ¹²³⁰-⁹\ue200\u20e3→⇒➔➜➡►▶\t]|👉|```/;
const WRAPPER_WORD = /^\W{0,9}(?:(?:assistant)?analysis|thinking|pensando|reasoning)/i;
const FUSED_TOKEN = /assistantfinal|citeturn/;
const KEYCAP = /\ufe0f?\u20e3/g;
/** An arrow or a tab between two parts of a line sets them apart, as a dash does. */
const SEPARATOR = /(?<=\S) ?(?:[→⇒➔➜➡►▶\t]|👉)\ufe0f? ?/g;
/** An echo of the question starts within this many characters. */
const ECHO_REACH = 80;

/** Drops reasoning, markup, citation marks and an echo of the question, and folds the rest. */
export function prepare(answer: string, foldedQuestions: readonly string[]): Prepared {
  const isWrapped = WRAPPER_SIGN.test(answer) || WRAPPER_WORD.test(answer) ||
    FUSED_TOKEN.test(answer);
  let rest = original(answer);
  if (isWrapped) rest = withoutReasoning(rest);
  // A tool call written out is not an answer, but neither is it an empty reply.
  const isEmpty = !/[\p{L}\p{N}\p{So}]/u.test(isWrapped ? withoutTags(rest).text : answer) &&
    !/<(?:tool|function)_/.test(answer);
  if (isWrapped) {
    rest = withoutTags(withoutMarkup(withoutCitationMarks(jsonAnswerAsLines(rest))));
    rest = rewrite(rewrite(rest, KEYCAP, "."), SEPARATOR, " - ");
  }
  const text = foldText(rest);
  const echo = findEcho(text.folded, foldedQuestions);
  return { text: echo ? cut(text, [echo]) : text, isEmpty, hasEcho: echo !== undefined };
}

function findEcho(folded: string, questions: readonly string[]): Span | undefined {
  for (const question of questions) {
    const start = folded.slice(0, ECHO_REACH + question.length).indexOf(question);
    if (start >= 0) return { start, end: start + question.length };
  }
  return undefined;
}

const TICK_OR_CROSS = /([✅✔✓☑]|👍)|[❌✖✗✘⛔]|👎|🚫/gu;

/** Puts back the marks of approval and rejection that folding drops, as "✓" and "✗". */
export function withTicks(text: FoldedText): FoldedText {
  let folded = "";
  const written = text.quote({ start: 0, end: text.folded.length });
  for (const { index, 1: tick } of matchesOf(TICK_OR_CROSS, written)) {
    folded += text.folded.slice(folded.length, index) + (tick ? "✓" : "✗");
  }
  return folded === "" ? text : { ...text, folded: folded + text.folded.slice(folded.length) };
}
