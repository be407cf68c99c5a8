// Obtains bncc.dev's quoted rounds, and holds their verdicts to the figures that it published. No
// hash of the files is known, so each is checked for its format and count when it arrives, and from
// then on is held to the hash that it had.
import { basename } from "node:path";
import type { z } from "zod";
import { buildLeaderboard } from "../aggregate/leaderboard.ts";
import { firstDifference } from "../base/difference.ts";
import { BenchmarkError, CheckError, UnavailableError } from "../base/errors.ts";
import { readBytes } from "../base/files.ts";
import { readChecksums, sha256, writeChecksums } from "../base/hash.ts";
import { parseJson, readJsonLines } from "../base/json.ts";
import { counted } from "../base/text.ts";
import { QuotedModelSchema, TheirOutcomeSchema } from "../records/published.ts";
import { RawAnswerSchema } from "../records/raw_answer.ts";
import { PUBLISHED_EVALUATOR } from "../records/verdict.ts";
import { type AnswerIdentity, answerName } from "../records/vocabulary.ts";
import { KEY_VERSION, loadPinnedKey } from "../sources/load_key.ts";
import {
  cachePath,
  download,
  downloadUrl,
  findLocal,
  obtain,
  type SourceOptions,
  storeInCache,
} from "../sources/obtain.ts";
import { BANK_PINS, KEY_EDITIONS, type Pin } from "../sources/pins.ts";
import { readQuotedFigures } from "./quoted.ts";
import {
  commitPin,
  PUBLISHED_BANK,
  PUBLISHED_ROUNDS,
  PUBLISHED_STUDY,
  QUOTED_ROUNDS,
  type QuotedRoundName,
  roundPins,
} from "./rounds.ts";
import { obtainStudyData } from "./study.ts";

const VERDICTS = "julgados.jsonl";

/** Bank v1's 300 items, in three wordings. */
const ANSWERS_PER_MODEL = 900;

/** The paths of a quoted round's files, in the cache or the mirror. */
interface QuotedFiles {
  answers: string[];
  /** bncc.dev's own verdicts. */
  verdicts: string;
}

/** Where the hashes of a round's files are recorded. */
export function hashRecord(name: QuotedRoundName, options: SourceOptions): string {
  return cachePath(commitPin(name, "obtidos.sha256"), options);
}

/** Whether every file of a round has been obtained. Reads none of them. */
export function hasQuotedFiles(name: QuotedRoundName, options: SourceOptions): boolean {
  const recorded = readChecksums(hashRecord(name, options)) ?? {};
  return [...expectedFiles(name).keys()].every((file) => file in recorded);
}

/**
 * Checked copies of a round's files, downloading those that are missing.
 *
 * @throws {UnavailableError} If a file cannot be downloaded. Those already obtained are kept.
 * @throws {CheckError} If a file has the wrong count, or has changed since it was obtained.
 */
export async function obtainQuotedFiles(
  name: QuotedRoundName,
  options: SourceOptions = {},
): Promise<QuotedFiles> {
  const record = hashRecord(name, options);
  const recorded = readChecksums(record) ?? {};
  const paths: string[] = [];
  for (const [file, models] of expectedFiles(name)) {
    const pin = { ...commitPin(name, file), sha256: recorded[file] };
    if (pin.sha256) {
      paths.push(await obtain(pin, options));
      continue;
    }
    const local = findLocal(pin, options);
    const place = local ?? downloadUrl(pin, options);
    const bytes = local ? readBytes(local) : await download(place, options.signal);
    assertWhole(bytes, file === VERDICTS ? TheirOutcomeSchema : RawAnswerSchema, models, place);
    paths.push(local ?? storeInCache(pin, bytes, place, options));
    recorded[file] = sha256(bytes);
    writeChecksums(record, recorded);
    options.onProgress?.(`Obtained ${basename(pin.path)}, SHA-256 ${recorded[file]}`);
  }
  return { answers: paths.slice(0, -1), verdicts: paths.at(-1)! };
}

/** Each file's name, with the models whose lines it holds. The verdicts come last. */
function expectedFiles(name: QuotedRoundName): Map<string, string[]> {
  const ids = readQuotedFigures(name).modelos.map(({ id }) => id);
  return new Map(ids.map((id) => [`brutos-${id}-seco.jsonl`, [id]])).set(VERDICTS, ids);
}

/** With no hash, this is what keeps a proxy's page or half a file out of the cache. */
function assertWhole(
  bytes: Uint8Array,
  schema: z.ZodType<AnswerIdentity>,
  models: readonly string[],
  place: string,
): void {
  const records = new TextDecoder().decode(bytes).split("\n")
    .flatMap((line, index) =>
      line.trim() ? [parseJson(schema, line, `${place}:${index + 1}`)] : []
    );
  const byModel = Map.groupBy(records, ({ modelo }) => modelo);
  for (const model of new Set([...models, ...byModel.keys()])) {
    const own = byModel.get(model) ?? [];
    const questions = new Set(own.map(answerName)).size;
    const expected = models.includes(model) ? ANSWERS_PER_MODEL : 0;
    if (own.length === expected && questions === expected) continue;
    throw new CheckError(
      `${place}: has ${counted(own.length, "line")} of ${model}, on ` +
        `${counted(questions, "question")}, where ${expected} were published`,
    );
  }
}

/** The figures that verdicts give. The rank is last, so that an error names a wrong rate first. */
const CountedSchema = QuotedModelSchema
  .omit({ id: true, nome: true, empresa: true, tier: true, custo_usd: true, posicao: true })
  .extend({ posicao: QuotedModelSchema.shape.posicao })
  .strip();

/**
 * Obtains a quoted round, and counts its verdicts into ranks, Notas and rates. Those verdicts are a
 * judge's, so they are counted here and never given again.
 *
 * @returns What was checked, in words.
 * @throws {CheckError} At the first figure that is not the published one.
 */
export async function checkQuotedRound(
  name: QuotedRoundName,
  options: SourceOptions = {},
): Promise<string> {
  const { verdicts } = await obtainQuotedFiles(name, options);
  // bncc.dev's evaluator 3 changed the judge's rubric, and kept evaluator 2's way of counting.
  const outcomes = Array.from(
    readJsonLines(TheirOutcomeSchema, verdicts),
    ({ record }) => ({ ...record, avaliador_versao: PUBLISHED_EVALUATOR }),
  );
  const versions = { bankVersion: PUBLISHED_BANK, keyVersion: KEY_VERSION };
  const { modelos } = buildLeaderboard({
    round: name,
    ...versions,
    evaluator: PUBLISHED_EVALUATOR,
    outcomes,
  });
  const rows = new Map(modelos.map((row) => [row.id, { ...row, a_negacao: row.a_negou }]));
  let figures = 0;
  for (const model of readQuotedFigures(name).modelos) {
    const { id } = model;
    const published = CountedSchema.parse(model);
    const difference = firstDifference(published, rows.get(id), "stored", id);
    if (difference) {
      const { path, stored, computed } = difference;
      throw new CheckError(`${verdicts}: gives ${computed} for ${path}, published as ${stored}`);
    }
    figures += Object.keys(published).length;
  }
  return `${counted(outcomes.length, "answer")}, pinned by commit alone; bncc.dev's own verdicts ` +
    `give its ${figures} published figures`;
}

/** How obtaining one part of the outside data went. */
interface Obtained {
  name: string;
  status: "ok" | "missing" | "failed";
  detail: string;
}

/**
 * Obtains and checks each part of the outside data. One that is out of reach is reported, and the
 * others go on; a wrong hash throws.
 *
 * @param options.complete Also the judge's trails, the study's raw answers and the quoted rounds.
 */
export async function* obtainAll(
  options: SourceOptions & { complete?: boolean } = {},
): AsyncGenerator<Obtained> {
  const files = async (pins: readonly Pin[]): Promise<string> => {
    for (const pin of pins) await obtain(pin, options);
    return `${counted(pins.length, "file")}, hashes match`;
  };
  for (const { version } of KEY_EDITIONS) {
    yield await attempt(`answer key ${version}`, async () => {
      const key = await loadPinnedKey({ ...options, edition: version });
      return `${counted(key.learnings.length, "learning")}, digest matches`;
    });
  }
  yield await attempt("bank v1", () => files(BANK_PINS));
  for (const { name } of PUBLISHED_ROUNDS) {
    const { core, trail } = Object.groupBy(
      roundPins(name),
      (pin) => pin.gitBlob ? "trail" : "core",
    );
    if (core) yield await attempt(name, () => files(core));
    if (trail && options.complete) {
      yield await attempt(`${name}, judge's rulings`, () => files(trail));
    }
  }
  if (!options.complete) return;
  yield await attempt(PUBLISHED_STUDY, async () => {
    await obtainStudyData(options);
    return "pinned by commit alone: no hashes are known";
  });
  for (const name of QUOTED_ROUNDS) {
    const check = async (): Promise<string> =>
      `${await checkQuotedRound(name, options)}; hashes recorded in ${hashRecord(name, options)}`;
    // A failed check of one quoted round is reported too, and does not stop the next.
    yield await attempt(name, check, BenchmarkError);
  }
}

async function attempt(
  name: string,
  work: () => Promise<string>,
  reported: typeof BenchmarkError = UnavailableError,
): Promise<Obtained> {
  try {
    return { name, status: "ok", detail: await work() };
  } catch (error) {
    if (!(error instanceof reported)) throw error;
    const status = error instanceof UnavailableError ? "missing" : "failed";
    return { name, status, detail: error.message };
  }
}
