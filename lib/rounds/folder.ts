// A round's folder: whose it is, its files, whether it is sealed, and its manifest.
import { basename, dirname, join, resolve, sep } from "node:path";
import { z } from "zod";
import { CheckError, InputError } from "../base/errors.ts";
import { exists, listFolder, projectPath, realPath, statOf } from "../base/files.ts";
import { readJson, readJsonLines, validate, writeJson } from "../base/json.ts";
import { isProjectResults, listedFiles, shippedFolder } from "../published/round_list.ts";
import { findPublishedRound, OFFICIAL_ROUNDS } from "../published/rounds.ts";
import { type Evaluation, type Manifest, ManifestSchema } from "../records/manifest.ts";
import { type RawAnswer, RawAnswerSchema } from "../records/raw_answer.ts";
import { answerName, type Mode, NameSchema } from "../records/vocabulary.ts";
import { assertUnlocked } from "./answer_log.ts";

export const DEFAULT_RESULTS = "resultados";

/** A round's folder, which need not exist yet. */
export interface RoundFolder {
  name: string;
  folder: string;
}

/** The files of a round that have a fixed name. */
const FILE_NAMES = {
  verdicts: "julgados.jsonl",
  /** bncc.dev's own `julgados.jsonl`, set aside when this project scored the round. */
  theirVerdicts: "julgados-bncc-dev.jsonl",
  trail: "juiz.jsonl",
  aggregates: "agregados.json",
  manifest: "manifesto.json",
  /** A copy of the bank, when it is not one known by name. */
  bank: "itens.json",
  heldOut: "held-out.json",
  seal: "selo.json",
  /** The pins of a round whose raw answers bncc.dev holds. */
  origin: "origem.json",
};

/** A notebook runs in its own folder, so anywhere in the checkout the project's rounds are meant. */
function nearestResults(): string {
  const isInProject = resolve(DEFAULT_RESULTS).startsWith(join(projectPath(""), sep));
  return isInProject && !exists(DEFAULT_RESULTS) ? projectPath(DEFAULT_RESULTS) : DEFAULT_RESULTS;
}

/** The round with this name under a results folder. Refuses a name that could leave the folder. */
export function openRound(name: string, results: string = nearestResults()): RoundFolder {
  validate(NameSchema, name, `Round ${JSON.stringify(name)}`);
  return { name, folder: join(results, name) };
}

/** The rounds under a results folder, by name. */
export function listRounds(results: string = nearestResults()): RoundFolder[] {
  return listFolder(results)
    .filter((name) => NameSchema.safeParse(name).success)
    .map((name) => openRound(name, results))
    .filter(({ folder }) => statOf(folder)?.isDirectory);
}

/**
 * - `local`: its answers are in its folder.
 * - `official`: bncc.dev's answers, pinned by hash, whose published figures are reproduced.
 * - `quoted`: bncc.dev's own figures, restated with credit, until its answers are obtained.
 */
export type RoundOrigin = "local" | "official" | "quoted";

/**
 * A round with a published round's name has that round's origin, unless it is a user's own copy of
 * the raw answers: a folder outside the project's, with none of the shipped files in it or listed.
 */
export function originOf({ name, folder }: RoundFolder): RoundOrigin {
  const kind = findPublishedRound(name)?.kind;
  if (kind === undefined || kind === "trial") return "local";
  if (isProjectResults(dirname(folder))) return kind;
  const shipped = listedFiles(shippedFolder(name)) ?? {};
  const files = listFolder(folder);
  const isShipped = "origem.json" in (listedFiles(folder) ?? {}) ||
    files.some((file) => file in shipped);
  return files.some(isRawAnswerFile) && !isShipped ? "local" : kind;
}

/** Refuses a name that is neither a folder nor one of bncc.dev's rounds. */
export function assertRoundExists(round: RoundFolder): void {
  if (exists(round.folder) || originOf(round) !== "local") return;
  const own = listRounds(dirname(round.folder)).map(({ name }) => name);
  const known = [...new Set([...own, ...OFFICIAL_ROUNDS])].sort().join(", ");
  throw new InputError(`${round.folder}: no such round. There are: ${known}`);
}

export function roundFile(round: RoundFolder, file: keyof typeof FILE_NAMES): string {
  return join(round.folder, FILE_NAMES[file]);
}

/** Where a model's answers in one mode go. */
export function rawAnswerFile(round: RoundFolder, model: string, mode: Mode): string {
  validate(NameSchema, model, `Model ${JSON.stringify(model)}`);
  return join(round.folder, `brutos-${model}-${mode}.jsonl`);
}

/** Every `brutos-*.jsonl` of a round. The records, not the names, say whose answers they hold. */
export function listRawAnswerFiles(round: RoundFolder): string[] {
  return listFolder(round.folder).filter(isRawAnswerFile).map((name) => join(round.folder, name));
}

/** A run that was stopped at once may leave its file empty. */
export function hasRawAnswers(round: RoundFolder): boolean {
  return listRawAnswerFiles(round).some((file) => Deno.statSync(file).size > 0);
}

/** A round's raw-answer files. Refuses a round that has no answer. */
export function requireRawAnswers(round: RoundFolder): string[] {
  if (hasRawAnswers(round)) return listRawAnswerFiles(round);
  const cause = exists(round.folder) ? "holds no raw answers" : "no such round";
  throw new InputError(`${round.folder}: ${cause}. Answers come from executar or importar`);
}

/** A raw answer with its `file:line`. */
export interface PlacedAnswer {
  answer: RawAnswer;
  place: string;
}

/** Streams the answers of some files, refusing a damaged line or an answer stored twice. */
export function* streamRawAnswers(paths: readonly string[]): Generator<PlacedAnswer> {
  const places = new Map<string, string>();
  for (const path of paths) {
    for (const { record: answer, line } of readJsonLines(RawAnswerSchema, path)) {
      const name = answerName(answer);
      const place = `${path}:${line}`;
      const earlier = places.get(name);
      if (earlier) {
        throw new InputError(`${place}: ${name} is already at ${earlier}. Keep one of the two`);
      }
      places.set(name, place);
      yield { answer, place };
    }
  }
}

/** All the answers of some files, in file order. */
export function readRawAnswers(paths: readonly string[]): RawAnswer[] {
  return Array.from(streamRawAnswers(paths), ({ answer }) => answer);
}

export function isRawAnswerFile(name: string): boolean {
  return name.startsWith("brutos-") && name.endsWith(".jsonl");
}

export function isBatchFile(name: string): boolean {
  return name.startsWith("lote-") && name.endsWith(".json");
}

/** Whether a round is final: sealed here, pinned to what bncc.dev published, or listed. */
export function isSealed(round: RoundFolder): boolean {
  return exists(roundFile(round, "seal")) || exists(roundFile(round, "origin")) ||
    listedFiles(round.folder) !== undefined;
}

/** The round whose folder is, or holds, a path that need not exist yet. Links are followed. */
export function enclosingRound(path: string): RoundFolder | undefined {
  for (let folder = realPath(path); folder !== dirname(folder); folder = dirname(folder)) {
    const round = { name: basename(folder), folder };
    if (isSealed(round) || exists(roundFile(round, "manifest"))) return round;
    if (showsRawAnswerFile(folder)) return round;
  }
}

/** A folder above a path may be missing, or may not allow listing. */
function showsRawAnswerFile(folder: string): boolean {
  if (!statOf(folder)?.isDirectory) return false;
  try {
    return listFolder(folder).some(isRawAnswerFile);
  } catch (error) {
    if (error instanceof Deno.errors.PermissionDenied) return false;
    throw error;
  }
}

/** Whether a path is that of one of a round's own files, which no output may replace. */
export function isRoundFile(path: string): boolean {
  const name = basename(path);
  // Users put a bank there to say which one a folder of bare answers was asked.
  if (name === FILE_NAMES.bank && !exists(path)) return false;
  const hasSuchName = isRawAnswerFile(name) || Object.values(FILE_NAMES).includes(name);
  return hasSuchName && enclosingRound(path)?.folder === realPath(dirname(path));
}

/** Refuses a sealed round. Whatever writes to a round calls this first. */
export function assertUnsealed(round: RoundFolder): void {
  if (!isSealed(round)) return;
  throw new InputError(
    `${round.folder} is sealed, and a sealed round never changes. Choose another --rodada`,
  );
}

const BatchSchema = z.object({ aberto: z.unknown().optional() });

/**
 * Refuses a round that answers are still on their way to.
 *
 * @throws {LockedError} If a run is writing to it.
 * @throws {CheckError} If a batch has been sent and not collected.
 */
export function assertNothingUnderWay(round: RoundFolder): void {
  listRawAnswerFiles(round).forEach(assertUnlocked);
  for (const name of listFolder(round.folder).filter(isBatchFile)) {
    const path = join(round.folder, name);
    if (!readJson(BatchSchema, path).aberto) continue;
    throw new CheckError(
      `${path}: a batch is still open, and its answers are paid for. Collect it with the ` +
        "executar --lote command that sent it",
    );
  }
}

/** A round's manifest; an empty one if it has none. */
export function readManifest(round: RoundFolder): Manifest {
  const path = roundFile(round, "manifest");
  if (!exists(path)) return { rodada: round.name, execucoes: [], avaliacoes: [] };
  return readJson(ManifestSchema, path);
}

/** Changes the manifest in place, under a lock, since several runs may share a round. */
export function updateManifest(round: RoundFolder, change: (manifest: Manifest) => void): void {
  assertUnsealed(round);
  Deno.mkdirSync(round.folder, { recursive: true });
  // The manifest is replaced on each write, so the lock is on the folder. Windows cannot lock one.
  const lock = Deno.build.os === "windows" ? undefined : Deno.openSync(round.folder);
  try {
    lock?.lockSync(true);
    const manifest = readManifest(round);
    change(manifest);
    writeJson(roundFile(round, "manifest"), manifest);
  } finally {
    lock?.close();
  }
}

/** The manifest's last entry for a scoring. */
export function lastEvaluation(round: RoundFolder): Evaluation | undefined {
  return readManifest(round).avaliacoes.at(-1);
}
