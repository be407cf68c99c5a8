import { z } from "zod";
import { InputError } from "../base/errors.ts";
import { validate } from "../base/json.ts";
import { BASELINES, type Respondent } from "./baselines.ts";
import { type ModelDefinition, ModelDefinitionSchema } from "./definition.ts";
import { SetupError } from "./errors.ts";
import builtIn from "./models.json" with { type: "json" };
import { readRegistryFile } from "./registry_file.ts";

/**
 * The built-in models, with those of a `--registro` file. An entry may move a built-in model to
 * another address or price, but an id never comes to mean another model.
 */
export function loadRegistry(path?: string): ModelDefinition[] {
  const models = new Map(
    validate(z.array(ModelDefinitionSchema), builtIn, "models.json")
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
    models.set(folded, known ? { nome: known.nome, empresa: known.empresa, ...model } : model);
  }
  return [...models.values()];
}

/**
 * The models and baselines with these ids, in order.
 *
 * @example
 * ```ts
 * import { expect } from "vitest";
 * import { findModels } from "bncc-benchmark";
 *
 * const [haiku] = findModels(["claude-haiku", "base-sim"]);
 * expect(haiku).toMatchObject({ provedor: "anthropic" });
 * ```
 */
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
