import { z } from "zod";
import { CheckError, InputError, UnavailableError } from "../base/errors.ts";
import { readBytes } from "../base/files.ts";
import { parseJson, readJson } from "../base/json.ts";
import { type AnswerKey, createAnswerKey } from "../curriculum/answer_key.ts";
import { obtain, type SourceOptions } from "./obtain.ts";
import { KEY_EDITIONS, type KeyEdition } from "./pins.ts";

/** The edition of banks v1 and v2, and of a call that names none. */
export const KEY_VERSION = "dados-2026.07";
/** That edition's digest. */
export const KEY_DIGEST: string = editionNamed(KEY_VERSION).digest;
/** The edition that corrects eleven statements against the ministry's PDF. */
export const CORRECTED_KEY = "dados-2026.07.1";

/** Which answer key, and where to look for it. */
export interface KeyOptions extends SourceOptions {
  /** Default: `dados-2026.07`. */
  edition?: string;
}

const EntrySchema = z.object({
  codigo: z.string(),
  texto: z.string().min(1),
});

const PinnedEntriesSchema = z.array(
  EntrySchema.extend({ fonte: z.object({ localizador_pdf: z.string() }).partial() }),
);

/** A file of bncc-dados. Each holds its learnings under some of these names. */
const DataFileSchema = z.object({
  objetivos: PinnedEntriesSchema,
  habilidades: PinnedEntriesSchema,
  objetivos_ei: PinnedEntriesSchema,
  habilidades_ef: PinnedEntriesSchema,
  habilidades_em: PinnedEntriesSchema,
}).partial();

const NamesSchema = z.array(z.object({ id: z.string(), nome: z.string() })).default([]);
const TopicIdsSchema = z.array(z.object({
  codigo: z.string(),
  organizacao: z.object({ unidade_tematica: z.string(), pratica_linguagem: z.string() }).partial()
    .default({}),
  objetos_conhecimento: z.array(z.string()).default([]),
})).default([]);

/** The same file, as only a search needs it. */
const TopicsFileSchema = z.object({
  contextos_organizacao: NamesSchema,
  objetos_conhecimento: NamesSchema,
  habilidades: TopicIdsSchema,
  habilidades_ef: TopicIdsSchema,
});

const OwnKeySchema = z.object({
  versao: z.string().min(1),
  aprendizagens: z.array(EntrySchema.extend({
    // A table that is saved as JSON has its numbers as text, or `null` for an empty cell.
    pagina: z.preprocess((page) => page ? Number(page) : undefined, z.int().positive().optional()),
  })).min(1),
});

/** The answer key in use: the file that `BNCC_GABARITO` names, if set, else a pinned edition. */
export async function loadAnswerKey(options: KeyOptions = {}): Promise<AnswerKey> {
  const ownKey = Deno.env.get("BNCC_GABARITO");
  if (!ownKey) return await loadPinnedKey(options);
  const { decodeText } = await import("../base/decode.ts");
  const text = decodeText(readBytes(ownKey), ownKey);
  const { versao, aprendizagens } = parseJson(OwnKeySchema, text, ownKey);
  return createAnswerKey(versao, aprendizagens);
}

/** A pinned answer key: from the cache, the mirror, a download or, last, its Python package. */
export async function loadPinnedKey(options: KeyOptions = {}): Promise<AnswerKey> {
  const edition = editionNamed(options.edition ?? KEY_VERSION);
  const key = readEdition(edition, await obtainEdition(edition, options));
  // Scoring cannot wait for a download, so they are obtained now. Only their use can fail.
  const readers = await Array.fromAsync(
    KEY_EDITIONS.filter((other) => other !== edition),
    (other) =>
      obtainEdition(other, options).then(
        (paths) => (): AnswerKey => readEdition(other, paths),
        (error: unknown) => (): never => {
          throw error;
        },
      ),
  );
  options.signal?.throwIfAborted();
  let editions: AnswerKey[] | undefined;
  const withOthers = (one: AnswerKey): AnswerKey => ({
    ...one,
    otherEditions() {
      editions ??= [key, ...readers.map((read) => read())].map(withOthers);
      return editions.filter(({ digest }) => digest !== one.digest);
    },
  });
  return withOthers(key);
}

function editionNamed(version: string): KeyEdition {
  const edition = KEY_EDITIONS.find((one) => one.version === version);
  if (edition) return edition;
  const known = KEY_EDITIONS.map((one) => one.version).join(", ");
  throw new InputError(`No answer key is called "${version}". Choose: ${known}`);
}

function readEdition({ version, digest }: KeyEdition, paths: readonly string[]): AnswerKey {
  const entries = paths.flatMap((path) => Object.values(readJson(DataFileSchema, path)).flat())
    .map(({ codigo, texto, fonte }) => (
      { codigo, texto, pagina: Number(fonte.localizador_pdf?.match(/\d+$/)?.[0]) }
    ));
  const key = createAnswerKey(version, entries);
  if (key.digest !== digest) {
    throw new CheckError(`The digest of answer key ${version} is ${key.digest}, not ${digest}`);
  }
  let topics: Map<string, string[]> | undefined;
  return {
    ...key,
    topicsOf: (code) => (topics ??= new Map(paths.flatMap(readTopics))).get(code) ?? [],
  };
}

function readTopics(path: string): [code: string, topics: string[]][] {
  const file = readJson(TopicsFileSchema, path);
  const names = new Map(
    [...file.contextos_organizacao, ...file.objetos_conhecimento].map(({ id, nome }) => [id, nome]),
  );
  return [...file.habilidades, ...file.habilidades_ef].map((skill) => [
    skill.codigo,
    [...Object.values(skill.organizacao), ...skill.objetos_conhecimento]
      .flatMap((id) => names.get(id) ?? []),
  ]);
}

async function obtainEdition(edition: KeyEdition, options: SourceOptions): Promise<string[]> {
  const obtainAll = (): Promise<string[]> =>
    Array.fromAsync(edition.pins, (pin) => obtain(pin, options));
  try {
    return await obtainAll();
  } catch (downloadError) {
    if (!(downloadError instanceof UnavailableError)) throw downloadError;
    const { cacheKeyFromPythonPackage } = await import("./python.ts");
    await cacheKeyFromPythonPackage(edition, options).catch((error: unknown) => {
      if (!(error instanceof UnavailableError)) throw error;
      throw new UnavailableError(
        `No answer key ${edition.version}. ${downloadError.message}.\n${error.message}`,
      );
    });
    return await obtainAll();
  }
}
