// Obtains the files of bncc.dev's rounds. Those of its study and its quoted leaderboards have no
// known hash, so each is checked as it arrives: that keeps a proxy's page or half a file out.
import { basename } from "node:path";
import type { z } from "zod";
import { buildLeaderboard } from "../aggregate/leaderboard.ts";
import { firstDifference } from "../base/difference.ts";
import { CheckError } from "../base/errors.ts";
import { readBytes } from "../base/files.ts";
import { readChecksums, sha256, sha256OfFile, writeChecksums } from "../base/hash.ts";
import { parseJson, readJsonLines } from "../base/json.ts";
import { counted } from "../base/text.ts";
import { QuotedModelSchema, TheirOutcomeSchema } from "../records/published.ts";
import { RawAnswerSchema } from "../records/raw_answer.ts";
import { PUBLISHED_EVALUATOR, TrailLineSchema } from "../records/verdict.ts";
import { type AnswerIdentity, answerName } from "../records/vocabulary.ts";
import { KEY_VERSION, loadPinnedKey } from "../sources/load_key.ts";
import {
  cachePath,
  download,
  DownloadError,
  downloadUrl,
  findLocal,
  obtain,
  type SourceOptions,
  storeInCache,
} from "../sources/obtain.ts";
import { BANK_PINS, KEY_EDITIONS, type Pin, pinNamed } from "../sources/pins.ts";
import { publishedCounts } from "./figures.ts";
import { readQuotedFigures } from "./quoted.ts";
import {
  commitPin,
  isQuotedRound,
  PUBLISHED_BANK,
  PUBLISHED_ROUNDS,
  PUBLISHED_STUDY,
  QUOTED_ROUNDS,
  type QuotedRoundName,
  roundPins,
} from "./rounds.ts";

/** The paths of a round's files, in the cache or the mirror. */
interface PublishedFiles {
  answers: string[];
  /** The judge's rulings that are at hand. A later one prevails. */
  trails: string[];
}

/**
 * An official round's files, which are downloaded if need be. Any other's are only looked for, and
 * are `undefined` until `dados --completo` has obtained them all.
 */
export async function publishedFiles(
  name: string,
  options: SourceOptions,
): Promise<PublishedFiles | undefined> {
  if (name === PUBLISHED_STUDY) return findStudyData(options);
  if (isQuotedRound(name)) {
    const recorded = readChecksums(hashRecord(name, options)) ?? {};
    if (!expectedFiles(name).keys().every((file) => file in recorded)) return undefined;
    return { answers: (await obtainQuotedFiles(name, options)).answers, trails: [] };
  }
  // One line stands for all the downloads.
  let notice: string | undefined = `Downloading the raw answers of ${name}`;
  const onProgress = (): void => {
    if (notice) options.onProgress?.(notice);
    notice = undefined;
  };
  const pins = roundPins(name);
  const answers = await Array.fromAsync(
    pins.filter(({ path }) => basename(path).startsWith("brutos-")),
    (pin) => obtain(pin, { ...options, onProgress }),
  );
  const trail = findLocal(pinNamed(pins, TRAIL), options);
  return { answers, trails: trail ? [trail] : [] };
}

const [VERDICTS, TRAIL] = ["julgados.jsonl", "juiz.jsonl"];

/** A JSONL file with no known hash. It is kept only if each line fits, and `check` does not throw. */
async function obtainUnhashed<T>(
  pin: Pin,
  schema: z.ZodType<T>,
  options: SourceOptions,
  check?: (records: T[], place: string) => void,
): Promise<string> {
  const local = findLocal(pin, options);
  const place = local ?? downloadUrl(pin, options);
  const bytes = local ? readBytes(local) : await download(place, options.signal);
  const records = new TextDecoder().decode(bytes).trimEnd().split("\n")
    .map((line, index) => parseJson(schema, line, `${place}:${index + 1}`));
  check?.(records, place);
  options.onProgress?.(`Obtained ${basename(pin.path)}, SHA-256 ${sha256(bytes)}`);
  return local ?? storeInCache(pin, bytes, place, options);
}

/** Where the hashes of a quoted leaderboard's files are recorded. From then on, they pin them. */
export function hashRecord(name: QuotedRoundName, options: SourceOptions): string {
  return cachePath(commitPin(name, "obtidos.sha256"), options);
}

/**
 * A quoted leaderboard's raw answers, and bncc.dev's own verdicts. The missing are downloaded.
 *
 * @throws {UnavailableError} If a file cannot be downloaded. Those already obtained are kept.
 * @throws {CheckError} If a file has changed since it was obtained. Also if it has the wrong count,
 * or gives other figures than the published ones: then it is not kept, and the round stays quoted.
 */
export async function obtainQuotedFiles(
  name: QuotedRoundName,
  options: SourceOptions,
): Promise<{ answers: string[]; verdicts: string }> {
  const recorded = readChecksums(hashRecord(name, options)) ?? {};
  const paths = await Array.fromAsync(expectedFiles(name), async ([file, models]) => {
    const pin = { ...commitPin(name, file), sha256: recorded[file] };
    if (pin.sha256) return await obtain(pin, options);
    const path = file === VERDICTS
      ? await obtainUnhashed(pin, TheirOutcomeSchema, options, (verdicts, place) => {
        assertWhole(verdicts, models, place);
        matchingFigures(name, verdicts, place);
      })
      : await obtainUnhashed(
        pin,
        RawAnswerSchema,
        options,
        (answers, place) => assertWhole(answers, models, place),
      );
    recorded[file] = sha256OfFile(path);
    writeChecksums(hashRecord(name, options), recorded);
    return path;
  });
  return { answers: paths.slice(0, -1), verdicts: paths.at(-1)! };
}

/** Each file's name, with the models whose lines it holds. The verdicts come last. */
function expectedFiles(name: QuotedRoundName): Map<string, string[]> {
  const ids = readQuotedFigures(name).modelos.map(({ id }) => id);
  return new Map(ids.map((id) => [`brutos-${id}-seco.jsonl`, [id]])).set(VERDICTS, ids);
}

/** Bank v1's 300 items, in three wordings. */
const ANSWERS_PER_MODEL = 900;

function assertWhole(records: AnswerIdentity[], models: readonly string[], place: string): void {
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

/** Obtains a quoted round, holds it to its published figures, and says what was checked. */
export async function checkQuotedRound(
  name: QuotedRoundName,
  options: SourceOptions,
): Promise<string> {
  const { verdicts } = await obtainQuotedFiles(name, options);
  const records = Array.from(readJsonLines(TheirOutcomeSchema, verdicts), ({ record }) => record);
  return `${counted(records.length, "answer")}, pinned by commit alone; bncc.dev's own verdicts ` +
    `give its ${matchingFigures(name, records, verdicts)} published figures`;
}

/**
 * How many of a quoted round's ranks, Notas and rates its verdicts give. Those are a judge's, so
 * they are counted here and never given again.
 *
 * @throws {CheckError} At the first figure that is not the published one.
 */
function matchingFigures(
  name: QuotedRoundName,
  verdicts: z.infer<typeof TheirOutcomeSchema>[],
  place: string,
): number {
  // bncc.dev's evaluator 3 changed the judge's rubric, and kept evaluator 2's way of counting.
  const outcomes = verdicts.map((one) => ({ ...one, avaliador_versao: PUBLISHED_EVALUATOR }));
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
      throw new CheckError(`${place}: gives ${computed} for ${path}, published as ${stored}`);
    }
    figures += Object.keys(published).length;
  }
  return figures;
}

/** A rerun with a corrected search. Some files of the conditions without tools are only there. */
const RERUN = `${PUBLISHED_STUDY}-buscar-v2`;
const STUDY_TRAIL = commitPin(PUBLISHED_STUDY, TRAIL);
const RERUN_TRAIL = commitPin(PUBLISHED_STUDY, TRAIL, RERUN);

/** For each of the study's files of answers, the places where it may be, in order. */
function studyAnswerPins(): Pin[][] {
  const files = new Map(
    publishedCounts().contagens.map((c) => [`brutos-${c.modelo}-${c.modo}.jsonl`, c.modo]),
  );
  return Array.from(files, ([file, mode]) => {
    // The rerun's `grounded` answers are another experiment.
    const folders = mode === "grounded" ? [PUBLISHED_STUDY] : [PUBLISHED_STUDY, RERUN];
    return folders.map((folder) => commitPin(PUBLISHED_STUDY, file, folder));
  });
}

function findAll(pins: readonly Pin[], options: SourceOptions): string[] {
  return pins.flatMap((pin) => findLocal(pin, options) ?? []);
}

function findStudyData(options: SourceOptions): PublishedFiles | undefined {
  if (!findLocal(STUDY_TRAIL, options)) return undefined;
  const answers = studyAnswerPins().map((places) => findAll(places, options)[0]);
  if (!answers.every((path) => path !== undefined)) return undefined;
  return { answers, trails: findAll([RERUN_TRAIL, STUDY_TRAIL], options) };
}

/**
 * Downloads the study's raw answers and judge trails, where they are missing.
 *
 * @throws {UnavailableError} If a file cannot be downloaded. Those already obtained are kept.
 */
export async function obtainStudyData(options: SourceOptions): Promise<string> {
  const pinned = `pinned by commit ${STUDY_TRAIL.commit.slice(0, 7)} alone: no hashes are known`;
  if (findStudyData(options)) return pinned;
  const isAbsent = (error: unknown): boolean =>
    error instanceof DownloadError && error.status === 404;
  async function obtainAny([pin, ...others]: Pin[], schema: z.ZodType): Promise<void> {
    if (findAll([pin!, ...others], options).length > 0) return;
    await obtainUnhashed(pin!, schema, options).catch((error: unknown) => {
      if (others.length > 0 && isAbsent(error)) return obtainAny(others, schema);
      throw error;
    });
  }
  // The trails come first, so that a full set of answers means that both were looked for.
  await obtainAny([STUDY_TRAIL], TrailLineSchema);
  await obtainAny([RERUN_TRAIL], TrailLineSchema).catch((error: unknown) => {
    if (!isAbsent(error)) throw error;
  });
  for (const places of studyAnswerPins()) await obtainAny(places, RawAnswerSchema);
  return pinned;
}

/**
 * Each part of the outside data, with the work that obtains it and says what was checked.
 *
 * @param complete Also the judge's trails, the study's raw answers and the quoted rounds.
 */
export function* outsideData(
  complete: boolean,
  options: SourceOptions,
): Generator<[name: string, obtain: () => Promise<string>]> {
  const files = async (pins: readonly Pin[]): Promise<string> => {
    for (const pin of pins) await obtain(pin, options);
    return `${counted(pins.length, "file")}, hashes match`;
  };
  for (const { version } of KEY_EDITIONS) {
    yield [`answer key ${version}`, async () => {
      const key = await loadPinnedKey({ ...options, edition: version });
      return `${counted(key.learnings.length, "learning")}, digest matches`;
    }];
  }
  yield ["bank v1", () => files(BANK_PINS)];
  for (const { name } of PUBLISHED_ROUNDS) {
    const { core, trail } = Object.groupBy(
      roundPins(name),
      (pin) => pin.gitBlob ? "trail" : "core",
    );
    if (core) yield [name, () => files(core)];
    if (trail && complete) yield [`${name}, judge's rulings`, () => files(trail)];
  }
  if (!complete) return;
  yield [PUBLISHED_STUDY, () => obtainStudyData(options)];
  for (const name of QUOTED_ROUNDS) {
    const recorded = `hashes recorded in ${hashRecord(name, options)}`;
    yield [name, async () => `${await checkQuotedRound(name, options)}; ${recorded}`];
  }
}
