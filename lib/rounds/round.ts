import { join } from "node:path";
import { InputError } from "../base/errors.ts";
import { exists, listFolder } from "../base/files.ts";
import { validate } from "../base/json.ts";
import { type Mode, NameSchema } from "../records/vocabulary.ts";

export const DEFAULT_RESULTS = "resultados";

/** A round's folder, which need not exist yet. */
export interface Round {
  name: string;
  folder: string;
}

const FILE_NAMES = {
  verdicts: "julgados.jsonl",
  trail: "juiz.jsonl",
  aggregates: "agregados.json",
  manifest: "manifesto.json",
  /** A copy of the bank, when it is not one known by name. */
  bank: "itens.json",
  heldOut: "held-out.json",
  seal: "selo.json",
  /** The pins of a round whose raw answers bncc.dev holds. */
  origin: "origem.json",
} as const;

/** The round with this name under a results folder. Refuses a name that could leave the folder. */
export function openRound(name: string, results: string = DEFAULT_RESULTS): Round {
  validate(NameSchema, name, `Round ${JSON.stringify(name)}`);
  return { name, folder: join(results, name) };
}

/** The rounds under a results folder, by name. */
export function listRounds(results: string = DEFAULT_RESULTS): Round[] {
  return listFolder(results)
    .filter((name) => NameSchema.safeParse(name).success)
    .map((name) => openRound(name, results))
    .filter(({ folder }) => exists(folder) && Deno.statSync(folder).isDirectory);
}

/** The path of one of a round's fixed files. */
export function roundFile(round: Round, file: keyof typeof FILE_NAMES): string {
  return join(round.folder, FILE_NAMES[file]);
}

/** Where a model's answers in one mode go. */
export function rawAnswerFile(round: Round, model: string, mode: Mode): string {
  validate(NameSchema, model, `Model ${JSON.stringify(model)}`);
  return join(round.folder, `brutos-${model}-${mode}.jsonl`);
}

/** Every `brutos-*.jsonl` of a round. The records, not the names, say whose answers they hold. */
export function listRawAnswerFiles(round: Round): string[] {
  return listFolder(round.folder).filter(isRawAnswerFile).map((name) => join(round.folder, name));
}

/** Whether a file name is that of raw answers. */
export function isRawAnswerFile(name: string): boolean {
  return name.startsWith("brutos-") && name.endsWith(".jsonl");
}

/** Whether a round is final: sealed here, or pinned to what bncc.dev published. */
export function isSealed(round: Round): boolean {
  return exists(roundFile(round, "seal")) || exists(roundFile(round, "origin"));
}

/** Every writer calls this first. */
export function assertUnsealed(round: Round): void {
  if (!isSealed(round)) return;
  throw new InputError(
    `${round.folder} is sealed, and a sealed round never changes. Choose another --rodada`,
  );
}
