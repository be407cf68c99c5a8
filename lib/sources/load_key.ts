import { z } from "zod";
import { CheckError, UnavailableError } from "../base/errors.ts";
import { readJson } from "../base/json.ts";
import { type AnswerKey, createAnswerKey } from "../curriculum/answer_key.ts";
import type { SourceOptions } from "./locations.ts";
import { obtain } from "./obtain.ts";
import { KEY_PINS } from "./pins.ts";

export const KEY_VERSION = "dados-2026.07";
export const KEY_DIGEST = "b453dfbb2101cbf50e3e05583638cdcc4c9ec913384c53b9c8c944163c92c080";

const EntriesSchema = z.array(z.object({ codigo: z.string(), texto: z.string().min(1) }));

/** A file of bncc-dados. Each holds its learnings under some of these names. */
const DataFileSchema = z.object({
  objetivos: EntriesSchema,
  habilidades: EntriesSchema,
  objetivos_ei: EntriesSchema,
  habilidades_ef: EntriesSchema,
  habilidades_em: EntriesSchema,
}).partial();

const OwnKeySchema = z.object({ versao: z.string().min(1), aprendizagens: EntriesSchema.min(1) });

/** The answer key in use: the file that `BNCC_GABARITO` names, if set, else the pinned one. */
export async function loadAnswerKey(options: SourceOptions = {}): Promise<AnswerKey> {
  const ownKey = Deno.env.get("BNCC_GABARITO");
  if (!ownKey) return await loadPinnedKey(options);
  const { versao, aprendizagens } = readJson(OwnKeySchema, ownKey);
  return createAnswerKey(versao, aprendizagens);
}

/** The pinned answer key: from the cache, the mirror, a download or, last, its Python package. */
export async function loadPinnedKey(options: SourceOptions = {}): Promise<AnswerKey> {
  const entries = (await obtainKeyFiles(options))
    .flatMap((path) => Object.values(readJson(DataFileSchema, path)).flat());
  const key = createAnswerKey(KEY_VERSION, entries);
  if (key.digest !== KEY_DIGEST) {
    throw new CheckError(`The answer key's digest is ${key.digest}, not ${KEY_DIGEST}`);
  }
  return key;
}

async function obtainKeyFiles(options: SourceOptions): Promise<string[]> {
  const obtainAll = (): Promise<string[]> =>
    Array.fromAsync(KEY_PINS, (pin) => obtain(pin, options));
  try {
    return await obtainAll();
  } catch (downloadError) {
    if (!(downloadError instanceof UnavailableError)) throw downloadError;
    const { cacheKeyFromPythonPackage } = await import("./python_package.ts");
    await cacheKeyFromPythonPackage(options).catch((error: unknown) => {
      if (!(error instanceof UnavailableError)) throw error;
      throw new UnavailableError(`No answer key. ${downloadError.message}.\n${error.message}`);
    });
    return await obtainAll();
  }
}
