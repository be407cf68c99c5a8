// `bncc-benchmark/check`. It runs only as build.ts bundles it, with the key, and on Node 20 too.
import { InputError } from "../base/errors.ts";
import { LIMITS } from "../base/limits.ts";
import { normalizeText } from "../base/text.ts";
import { createChecker, ERROR_STATUSES, isFlagged } from "../check/checker.ts";
import { findingLines, resultOf } from "../check/record.ts";
import { type CheckedDocument, verdictOf } from "../check/verdict.ts";
import { wordsIn } from "../check/words.ts";
import { createAnswerKey } from "../curriculum/answer_key.ts";
import { LANGUAGES } from "../language/translate.ts";
import { openingThoughts } from "../text/wrappers.ts";
import type * as declared from "./declarations.d.ts";

declare const KEY_VERSION: string;
/** As JSON, which is parsed faster than code. */
declare const KEY_ENTRIES: string;

const citationsIn = createChecker(createAnswerKey(KEY_VERSION, JSON.parse(KEY_ENTRIES)));

const EMPTY = { pt: "A resposta está vazia", en: "The reply is empty" };

const kindOf = (value: unknown): string => Object.prototype.toString.call(value).slice(8, -1);
const notText = (value: unknown): InputError =>
  new InputError(`Cannot check the reply: expected its text, and got ${kindOf(value)}`);

// Input is checked by hand: loading zod would take longer than all the rest.
function checked(reply: unknown): CheckedDocument {
  if (typeof reply !== "string") throw notText(reply);
  if (reply.length > LIMITS.documentCharacters) {
    throw new InputError(
      `Cannot check the reply: it is over ${LIMITS.documentCharacters} characters. Split it`,
    );
  }
  const document = { text: normalizeText(reply.replace(/^\ufeff/, "")) };
  return { name: "output", document, citations: citationsIn(document) };
}

/** A promise or a response, at any depth, would be written as `{}` and pass unread. */
function jsonOf(data: object): string {
  return JSON.stringify(data, function (this: Record<string, unknown>, name, value: unknown) {
    const kind = kindOf(this[name]);
    if (/Promise|Response|Stream|Generator|Iterator|Map|Set|Buffer|Blob|Uint8/.test(kind)) {
      throw notText(this[name]);
    }
    return value;
  });
}

const check: typeof declared.check = (reply) => resultOf(checked(reply));

const assertion: typeof declared.assertion = (output, context) => {
  const { estrito = true, idioma = "pt", ...others } = context?.config ?? {};
  if (typeof estrito !== "boolean" || !LANGUAGES.includes(idioma) || Object.keys(others).length) {
    throw new InputError(
      `config takes estrito (true or false) and idioma (pt or en), and got ${
        JSON.stringify(context?.config)
      }`,
    );
  }
  const one = checked(typeof output === "object" && output ? jsonOf(output) : output);
  const words = wordsIn(idioma);
  // A product that is down, or a wrong path into its answer, must not pass every test.
  const { text } = one.document;
  if (!/[^\s{}[\]]/.test(text.slice(openingThoughts(text).end))) {
    return { pass: false, score: 0, reason: EMPTY[idioma] };
  }
  const pass = !one.citations.some((citation) =>
    estrito ? isFlagged(citation) : ERROR_STATUSES.includes(citation.status)
  );
  const reason = [verdictOf([one], [], words).text, ...findingLines(one, words)].join("\n");
  return { pass, score: pass ? 1 : 0, reason };
};

export { assertion, check };
