import { getNodeValue, type ParseError, parseTree, printParseErrorCode } from "jsonc-parser";
import { InputError } from "../base/errors.ts";
import { validate } from "../base/json.ts";
import { readUserText } from "../base/user_text.ts";
import { type ModelDefinition, ModelDefinitionSchema } from "./definition.ts";

/** Reads a `--registro` file. People type it, so comments and trailing commas are accepted. */
export function readRegistryFile(path: string): { model: ModelDefinition; place: string }[] {
  const text = readUserText(path);
  const placeOf = (offset: number): string => `${path}:${text.slice(0, offset).split("\n").length}`;
  const errors: ParseError[] = [];
  const list = parseTree(text, errors, { allowTrailingComma: true });
  const [first] = errors;
  if (first) {
    const fault = printParseErrorCode(first.error).replace(/\B[A-Z]/g, " $&").toLowerCase();
    throw new InputError(`${placeOf(first.offset)}: not valid JSON (${fault})`);
  }
  if (list?.type !== "array") {
    throw new InputError(`${path}:1: expected a list of models, in square brackets: [{ … }]`);
  }
  return (list.children ?? []).map((entry) => {
    const place = placeOf(entry.offset);
    // The parser's objects have no prototype, which a copy restores.
    const value: unknown = JSON.parse(JSON.stringify(getNodeValue(entry)));
    return { model: validate(ModelDefinitionSchema, value, place), place };
  });
}
