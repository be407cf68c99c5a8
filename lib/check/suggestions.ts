// The real codes that a false one was probably meant to be.
import type { AnswerKey } from "../curriculum/answer_key.ts";
import { parseCode } from "../curriculum/code.ts";

const DIGITS = [..."0123456789"];

/** Real codes one slip away, the likeliest slips first. */
export function codesNear(code: string, key: AnswerKey): string[] {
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
