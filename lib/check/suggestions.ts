// Why a citation is wrong, and the real codes that it was probably meant to be.
import { remembering } from "../base/text.ts";
import type { AnswerKey, Learning } from "../curriculum/answer_key.ts";
import { isWellFormed, parseCode } from "../curriculum/code.ts";
import type { Mention } from "../text/codes.ts";
import { SIMILARITY } from "../text/statements.ts";
import type { Likeness } from "./likeness.ts";

/** As the official Computing annex prints them. */
const MISPRINTS = new Map([["EF05CO011", "EF05CO11"]]);
const DRAFT_CODE = /^EM[1-5][1-5](?!LP|CO)[A-Z]{2}\d\d$|^EF\d\dMT\d\d$|^EI[BC]|OA\d{3}$/;
const MOST_SUGGESTIONS = 3;

export function reasonFor(
  { code, isRegional }: Mention,
): "draft" | "regional" | "misprint" | undefined {
  if (MISPRINTS.has(code)) return "misprint";
  if (DRAFT_CODE.test(code)) return "draft";
  return isRegional ? "regional" : undefined;
}

/** The codes probably meant, by the folded text given and whose that is. The likeliest comes first. */
type Suggester = (code: string, folded: string, other?: Learning) => string[];

/** For one document, since it remembers each false code. */
export function createSuggester(key: AnswerKey, likeness: Likeness): Suggester {
  const slipsOf = remembering((code) => key.get(code) ? [] : codesNear(code, key));
  return (code, folded, other) => {
    const misprinted = MISPRINTS.get(code);
    if (misprinted) return [misprinted];
    const meant = other ?? likeness.nearest(folded, SIMILARITY.own)?.learning;
    const byText = meant && meant.code !== code ? key.twinsOf(meant.code) : [];
    // A well-formed code that comes with a text was more likely made up than mistyped.
    const isMistyped = !other && (folded === "" || !isWellFormed(code));
    const ordered = [
      ...byText.filter((one) => slipsOf(code).includes(one)),
      ...byText,
      ...isMistyped ? slipsOf(code) : [],
    ];
    return [...new Set(ordered)].slice(0, MOST_SUGGESTIONS);
  };
}

const DIGITS = [..."0123456789"];

/** Real codes one slip away, the likeliest slips first. */
function codesNear(code: string, key: AnswerKey): string[] {
  const places = Array.from(
    { length: code.length },
    (_, at) => [code.slice(0, at), code.slice(at)] as const,
  );
  const [, stage, year, component, number] = /^(E[FIM])(\d+)([A-Z]+)(\d+)$/.exec(code) ?? [];
  const sameNumber = key.learnings.filter((one) =>
    one.stage === stage && one.code.endsWith(number ?? "-")
  );
  const candidates = [
    // A digit too few, which is most often a zero, or a character too many.
    ...places.map(([head, tail]) => `${head}0${tail}`),
    ...places.map(([head, tail]) => head + tail.slice(1)),
    ...places.flatMap(([head, tail]) => DIGITS.map((digit) => head + digit + tail)),
    // A subject that is taught over several years, or under another abbreviation.
    ...sameNumber.filter((one) =>
      one.component === component && parseCode(code)?.years.some((own) => one.years.includes(own))
    ).map((one) => one.code),
    ...places.map(([head, tail]) => head + tail.charAt(1) + tail.charAt(0) + tail.slice(2)),
    ...parseCode(code) ? [] : sameNumber.filter((one) =>
      one.code.startsWith(`${stage}${year}`) &&
      [...component ?? ""].some((letter) => one.component.includes(letter))
    ).map((one) => one.code),
    ...places.toReversed().flatMap(([head, tail]) =>
      DIGITS.map((digit) => head + digit + tail.slice(1))
    ),
  ];
  return [...new Set(candidates.filter((candidate) => key.get(candidate)))];
}
