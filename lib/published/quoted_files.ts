// Obtains the files of bncc.dev's quoted rounds. No hash of them is known, so each is checked for its
// format and count when it arrives, and from then on is held to the hash that it had.
import { basename } from "node:path";
import type { z } from "zod";
import { readChecksums, writeChecksums } from "../base/checksums.ts";
import { CheckError } from "../base/errors.ts";
import { readBytes } from "../base/files.ts";
import { sha256 } from "../base/hash.ts";
import { parseJson } from "../base/json.ts";
import { counted } from "../base/text.ts";
import { TheirOutcomeSchema } from "../records/published.ts";
import { RawAnswerSchema } from "../records/raw_answer.ts";
import { type AnswerIdentity, answerName } from "../records/vocabulary.ts";
import { download } from "../sources/download.ts";
import { cachePath, downloadUrl, type SourceOptions } from "../sources/locations.ts";
import { findLocal, obtain, storeInCache } from "../sources/obtain.ts";
import { readQuotedFigures } from "./figures.ts";
import { commitPin, type QuotedRoundName } from "./rounds.ts";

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
