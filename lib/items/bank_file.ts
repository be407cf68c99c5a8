// Reading and writing banks. A stored one leaves out the official statements, which the key holds.
import { basename, isAbsolute, join, relative, sep } from "node:path";
import { z } from "zod";
import { InputError } from "../base/errors.ts";
import { exists, projectPath, readBytes, realPath, writeAtomically } from "../base/files.ts";
import { sha256 } from "../base/hash.ts";
import { parseJson, validate } from "../base/json.ts";
import { type AnswerKey, keyOfBank } from "../curriculum/answer_key.ts";
import { StoredBankSchema, type StoredItem } from "../records/bank.ts";
import { TASKS } from "../records/vocabulary.ts";
import { cacheFolder, mirrorPath, obtain, type SourceOptions } from "../sources/obtain.ts";
import { BANK_PINS, KEY_PINS, pinNamed } from "../sources/pins.ts";
import { type Bank, ItemSchema, taskOf } from "../tasks/all.ts";
import { BANK_DESIGNS, type BankDesign } from "./designs.ts";
import { renamedIfEdited } from "./identity.ts";

/** The bank of new rounds, and the design of new banks. */
export const DEFAULT_BANK: BankDesign = "v3";

/** The banks that the project ships. */
export const OWN_BANKS: readonly string[] = BANK_DESIGNS;

/** Where a bank of this name is kept, from the project's root. */
export function bankFile(name: string): string {
  return `itens/itens-${name}.json`;
}

/** The banks that are known by name; anything else is a path. */
export const NAMED_BANKS: readonly string[] = ["v1", "v1-rc", ...OWN_BANKS];

/** A bank's name, the path of its file, or the bank itself. */
export type BankReference = string | Bank;

/**
 * Loads a bank by name (`v1`, `v2`, `v3`) or path, with its statements in place, or checks one in
 * memory. One whose questions are no longer those of its name is renamed `editado-…`.
 *
 * @throws {InputError} If it was drawn from another key, repeats an id or contradicts the key.
 */
export async function loadBank(
  reference: BankReference,
  key: AnswerKey,
  options: SourceOptions = {},
): Promise<Bank> {
  const stated = await readBank(reference, key, options);
  const bank = renamedIfEdited(stated);
  if (bank !== stated) {
    options.onProgress?.(
      `${placeOf(reference)} does not ask the questions of ${stated.versao}, ` +
        `so it is called ${bank.versao}`,
    );
  }
  return bank;
}

/** As {@linkcode loadBank}, but under whatever name the bank gives itself. */
export async function readBank(
  reference: BankReference,
  key: AnswerKey,
  options: SourceOptions = {},
): Promise<Bank> {
  if (typeof reference !== "string") {
    return parseBank(JSON.stringify(reference), key, placeOf(reference));
  }
  const path = await bankPath(reference, options);
  if (NAMED_BANKS.includes(reference)) return parseBank(Deno.readTextFileSync(path), key, path);
  const { readUserText } = await import("../base/user_text.ts");
  return parseBank(readUserText(path), key, path);
}

/** How messages refer to a bank. */
export function placeOf(reference: BankReference): string {
  return typeof reference === "string" ? reference : "The bank given";
}

async function bankPath(reference: string, options: SourceOptions): Promise<string> {
  if (OWN_BANKS.includes(reference)) return projectPath(bankFile(reference));
  if (NAMED_BANKS.includes(reference)) {
    return await obtain(pinNamed(BANK_PINS, `itens-${reference}.json`), options);
  }
  if (exists(reference)) return reference;
  throw new InputError(`${reference}: no such file. A bank is ${NAMED_BANKS.join(", ")} or a file`);
}

/**
 * A bank as the text of its file. One that names its key's digest is stored without statements;
 * any other keeps them, since nothing else would tie it to its key.
 */
export function serializeBank(bank: Bank): string {
  const { itens, ...header } = bank;
  const stored = bank.gabarito_sha256 === undefined
    ? itens
    : itens.map((item) => taskOf(item).statement?.leaveOut(item) ?? item);
  return JSON.stringify({ ...header, itens: stored }, null, 2) + "\n";
}

/** Reads the text of a bank in either format, and checks it against its edition of the key. */
export function parseBank(text: string, anyEdition: AnswerKey, place: string): Bank {
  const stored = checked(StoredBankSchema, parseJson(z.unknown(), text, place), place);
  const key = keyOfBank(stored, anyEdition);
  const digest = stored.gabarito_sha256 ?? key.digest;
  if (digest !== key.digest) {
    throw new InputError(
      `${place}: was drawn from answer key ${stored.dataset_versao} (${digest.slice(0, 12)}), ` +
        `but the key in use is ${key.version} (${key.digest.slice(0, 12)}). ` +
        "Check BNCC_GABARITO, or draw a bank from this key with gerar and pass it as --itens FILE",
    );
  }
  const ids = new Set<string>();
  const itens = stored.itens.map((storedItem) => {
    const itemPlace = `${place}: item ${storedItem.id}`;
    if (ids.has(storedItem.id)) {
      throw new InputError(`${itemPlace} appears twice. Give each item its own id`);
    }
    ids.add(storedItem.id);
    const item = checked(ItemSchema, withStatement(storedItem, key, itemPlace), itemPlace);
    const contradiction = taskOf(item).contradiction(item, key);
    if (contradiction) throw contradictionError(itemPlace, key, contradiction);
    return item;
  });
  return { ...stored, itens };
}

/** The value itself, since zod's copy reorders fields, and a rewritten bank should diff cleanly. */
function checked<T>(schema: z.ZodType<T>, value: unknown, place: string): T {
  validate(schema, value, place);
  return value as T;
}

function withStatement(item: StoredItem, key: AnswerKey, place: string): StoredItem {
  const tarefa = TASKS.find((task) => task === item.tarefa);
  const statement = tarefa && taskOf({ tarefa }).statement;
  const code = statement?.codeOf(item);
  if (!statement || code === undefined) return item;
  const learning = key.get(code);
  if (!learning) throw contradictionError(place, key, `${code} does not exist`);
  return statement.putIn(item, learning.statement);
}

function contradictionError(place: string, key: AnswerKey, reason: string): InputError {
  return new InputError(
    `${place} contradicts answer key ${key.version}: ${reason}. ` +
      "Correct the item, or use the key that the bank was drawn from",
  );
}

/** How a bank or a sheet is written. */
export interface SaveOptions extends SourceOptions {
  /** Replaces a file with other contents. Default: refuses. */
  overwrite?: boolean;
}

/**
 * Writes a bank, and says whether the file changed.
 *
 * @throws {InputError} If the file holds something else and `overwrite` is not set, or if it is
 * a released bank or among the pinned data, which are only ever read.
 */
export function saveBank(path: string, bank: Bank, options: SaveOptions = {}): boolean {
  return saveWork(path, serializeBank(renamedIfEdited(bank)), options);
}

/** As {@linkcode saveBank}, for any file that a person may have edited since it was written. */
export function saveWork(
  path: string,
  contents: string | Uint8Array,
  options: SaveOptions = {},
): boolean {
  assertNotPinnedData(path, options);
  if (exists(path)) {
    if (sha256(readBytes(path)) === sha256(contents)) return false;
    assertNotReleased(path);
    if (!options.overwrite) {
      throw new InputError(
        `${path} holds something else, perhaps someone's triage. ` +
          "Choose another --saida, or replace it with --sobrescrever",
      );
    }
  }
  writeAtomically(path, contents);
  return true;
}

/** Every round that names a shipped bank reads that one file. */
function assertNotReleased(path: string): void {
  const name = OWN_BANKS.find((own) => realPath(projectPath(bankFile(own))) === realPath(path));
  if (name === undefined) return;
  throw new InputError(`${path} is bank ${name}, which never changes. Pass --saida FILE`);
}

/** Refuses to write where the cache or the mirror keeps a pinned repository. */
function assertNotPinnedData(path: string, options: SourceOptions): void {
  const folders = [...BANK_PINS, ...KEY_PINS].flatMap((pin) => [
    join(cacheFolder(options), basename(pin.repository), pin.commit),
    mirrorPath({ ...pin, path: "" }, options) ?? [],
  ]).flat();
  if (!folders.some((folder) => isInside(realPath(path), realPath(folder)))) return;
  throw new InputError(`${path} is among the pinned data, which never changes. Pass --saida FILE`);
}

function isInside(path: string, folder: string): boolean {
  const way = relative(folder, path);
  return way.split(sep)[0] !== ".." && !isAbsolute(way);
}
