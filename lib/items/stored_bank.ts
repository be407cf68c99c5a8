// A stored bank is a published one without the official statements, which belong to the key.
import { z } from "zod";
import { InputError } from "../base/errors.ts";
import { parseJson, validate } from "../base/json.ts";
import type { AnswerKey } from "../curriculum/answer_key.ts";
import { type Bank, BankSchema, type Item, ItemSchema } from "../records/bank.ts";
import { contradictionOf } from "./check_item.ts";
import { fillIn, templatesOf } from "./wordings.ts";

/** Only what filling in needs; the whole item is checked afterwards. */
const StoredItemSchema = z.looseObject({
  id: z.string().min(1),
  tarefa: z.string(),
  codigo: z.string().optional(),
  gabarito: z.looseObject({}),
  parafrases: z.array(z.string()),
});
type StoredItem = z.infer<typeof StoredItemSchema>;

const StoredBankSchema = BankSchema.extend({ itens: z.array(StoredItemSchema).min(1) });

/**
 * A bank as the text of its file. One that names its key's digest is stored without statements;
 * any other keeps them, since nothing else would tie it to its key.
 */
export function serializeBank(bank: Bank): string {
  const { itens, ...header } = bank;
  const stored = bank.gabarito_sha256 === undefined ? itens : itens.map(withoutStatement);
  return JSON.stringify({ ...header, itens: stored }, null, 2) + "\n";
}

function withoutStatement(item: Item): unknown {
  if (item.tarefa === "A") return { ...item, gabarito: { ...item.gabarito, texto: undefined } };
  return item.tarefa === "D" ? { ...item, texto: undefined, parafrases: templatesOf(item) } : item;
}

/** Reads the text of a bank in either format, and checks it against the key. */
export function parseBank(text: string, key: AnswerKey, place: string): Bank {
  const stored = checked(StoredBankSchema, parseJson(z.unknown(), text, place), place);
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
    const contradiction = contradictionOf(item, key);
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
  if ((item.tarefa !== "A" && item.tarefa !== "D") || item.codigo === undefined) return item;
  const texto = key.get(item.codigo)?.statement;
  if (texto === undefined) throw contradictionError(place, key, `${item.codigo} does not exist`);
  if (item.tarefa === "A") {
    return { ...item, gabarito: { ...item.gabarito, texto: item.gabarito.texto ?? texto } };
  }
  const parafrases = item.parafrases.map((prompt) => fillIn(prompt, { texto }));
  return { ...item, texto: item.texto ?? texto, parafrases };
}

function contradictionError(place: string, key: AnswerKey, reason: string): InputError {
  return new InputError(
    `${place} contradicts answer key ${key.version}: ${reason}. ` +
      "Correct the item, or use the key that the bank was drawn from",
  );
}
