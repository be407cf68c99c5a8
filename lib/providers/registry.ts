import { dirname, isAbsolute, join } from "node:path";
import { getNodeValue, type ParseError, parseTree, printParseErrorCode } from "jsonc-parser";
import { InputError } from "../base/errors.ts";
import { listFolder } from "../base/files.ts";
import { readUserText } from "../base/user_text.ts";
import { isRawAnswerFile } from "../rounds/folder.ts";
import { BASELINES, type Respondent } from "./baselines.ts";
import { type ModelDefinition, parseDefinition } from "./definition.ts";
import { SetupError } from "./errors.ts";
import builtIn from "./models.json" with { type: "json" };
import { canonical } from "./target.ts";

/**
 * The built-in models, with those of a `--registro` file. An entry may move a built-in model to
 * another address or price, but an id never comes to mean another model.
 */
export function loadRegistry(path?: string): ModelDefinition[] {
  const models = new Map(
    builtIn.modelos.map((entry) => parseDefinition(entry, "models.json"))
      .map((model) => [model.id, model]),
  );
  if (path === undefined) return [...models.values()];

  const seen = new Set<string>();
  for (const { model, place } of readRegistryFile(path)) {
    // Ids become file names, and some file systems ignore case.
    const folded = model.id.toLowerCase();
    if (seen.has(folded)) throw new InputError(`${place}: the id ${model.id} is used twice`);
    seen.add(folded);
    const known = models.get(folded);
    if (known && (known.modelo !== model.modelo || known.id !== model.id)) {
      throw new InputError(
        `${place}: ${known.id} is the built-in id of ${known.modelo}, and an id never points at ` +
          "another model. Choose another id",
      );
    }
    models.set(folded, known ? { ...inheritedFrom(known, model), ...model } : model);
  }
  return [...models.values()];
}

/** A new price does not bring a retired route back; a new address or host may. */
function inheritedFrom(known: ModelDefinition, model: ModelDefinition): Partial<ModelDefinition> {
  const { nome, empresa, aposentado } = known;
  const routeOf = ({ baseUrl, corpoExtra }: ModelDefinition): string =>
    canonical([baseUrl, corpoExtra?.provider]);
  return { nome, empresa, ...aposentado && routeOf(known) === routeOf(model) && { aposentado } };
}

/** Reads a `--registro` file. People type it, so comments and trailing commas are accepted. */
function readRegistryFile(path: string): { model: ModelDefinition; place: string }[] {
  const text = readUserText(path);
  const placeOf = (offset: number): string => `${path}:${text.slice(0, offset).split("\n").length}`;
  const errors: ParseError[] = [];
  const list = parseTree(text, errors, { allowTrailingComma: true });
  const [first] = errors;
  if (first) {
    const fault = printParseErrorCode(first.error).replace(/\B[A-Z]/g, " $&").toLowerCase();
    // One character shows a curly quote or a code fence, and no pasted key.
    const found = fault === "invalid symbol" ? ` ${text[first.offset]}` : "";
    throw new InputError(`${placeOf(first.offset)}: not valid JSON (${fault}${found})`);
  }
  if (list?.type !== "array") {
    throw new InputError(`${path}:1: expected a list of models, in square brackets: [{ … }]`);
  }
  return (list.children ?? []).map((entry) => {
    const place = placeOf(entry.offset);
    // The parser's objects have no prototype, which a copy restores.
    const value: unknown = JSON.parse(JSON.stringify(getNodeValue(entry)));
    const model = parseDefinition(value, place);
    if (model.sistemaArquivo && !isAbsolute(model.sistemaArquivo)) {
      model.sistemaArquivo = join(dirname(path), model.sistemaArquivo);
    }
    // Rounds are passed around, and whoever opens one must not be running its author's code.
    if (model.comando && listFolder(dirname(Deno.realPathSync(path))).some(isRoundsOwnFile)) {
      throw new InputError(
        `${place}: a command is never taken from a round's folder. If you trust this registry, ` +
          "move it out",
      );
    }
    return { model, place };
  });
}

function isRoundsOwnFile(name: string): boolean {
  return isRawAnswerFile(name) || ["manifesto.json", "selo.json"].includes(name);
}

/** The models and baselines with these ids, in order. */
export function findModels(
  ids: readonly string[],
  registry: readonly Respondent[] = loadRegistry(),
): Respondent[] {
  const known = new Map([...registry, ...BASELINES].map((one) => [one.id, one]));
  const unknown = ids.filter((id) => !known.has(id));
  if (unknown.length > 0) {
    throw new SetupError(
      "unknown_model",
      `Unknown model: ${unknown.join(", ")}. Add it with --registro FILE, or choose from: ` +
        [...known.keys()].join(", "),
    );
  }
  return ids.flatMap((id) => known.get(id) ?? []);
}
