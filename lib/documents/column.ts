// One column of a sheet or a JSON or JSONL file, each of whose rows is a document.
import { z } from "zod";
import { decodeText } from "../base/decode.ts";
import { InputError } from "../base/errors.ts";
import { readBytes } from "../base/files.ts";
import { type Located, parsedIfJson, parseJson, readJsonLines } from "../base/json.ts";
import { NoHeaderError, readSheet } from "../base/sheet.ts";
import { normalizeText, plainName } from "../base/text.ts";
import { shownText } from "./blocks.ts";
import type { Unread } from "./document.ts";
import { orInaccessible, readDocumentFile, sizeOf } from "./files.ts";

/** What a row has under a column's name. */
export interface Row {
  /** Its `file:line` or, in a JSON list, its position from 1. */
  name: string;
  /** Its text or, of a conversation, each turn of the assistant's. */
  texts: string[];
  isConversation: boolean;
  /** What in it was not read. The column's `unread` counts such rows. */
  unread?: Unread[];
}

/** What a file has under a column's name. */
export interface Column {
  /** To be read once. A JSONL file is streamed. */
  rows: Iterable<Row>;
  /** Once the rows are read: the tabs or lines that could not be, or the whole file. */
  unread: Unread[];
}

const MOST_LINES = 10;
const RecordSchema = z.record(z.string(), z.unknown());

/** @throws {InputError} If the file cannot be read, or its rows can be in more than one way. */
export function readColumn(path: string, column: string): Promise<Column> {
  return orInaccessible(() => {
    sizeOf(path);
    if (!/\.(?:jsonl?|ndjson)$/i.test(path)) return cellsIn(path, column);
    // Opened now, so that a refusal is the file's, and not of a row.
    Deno.openSync(path).close();
    const unread: Unread[] = [];
    const broken = new Lines();
    const records = /\.json$/i.test(path) ? recordsInJson(path, broken) : linesIn(path, broken);
    return { rows: rowsOf(fieldsIn(path, records, broken, column, unread), unread), unread };
  });
}

type Records = Iterable<Located<Record<string, unknown>>>;

function linesIn(path: string, broken: Lines): Records {
  return readJsonLines(RecordSchema, path, (at) => broken.add(at));
}

/** A list of records, or one. Many tools also give the name `.json` to JSONL. */
function recordsInJson(path: string, broken: Lines): Records {
  const text = decodeText(readBytes(path), path);
  const whole = /^\s*\[/.test(text) ? parseJson(z.unknown(), text, path) : parsedIfJson(text);
  if (whole === text) return linesIn(path, broken);
  return [whole].flat().flatMap((item, at) => {
    const record = RecordSchema.safeParse(item).data;
    if (!record) broken.add(at + 1);
    return record ? [{ record, line: at + 1 }] : [];
  });
}

async function cellsIn(path: string, column: string): Promise<Column> {
  const name = plainName(column);
  const layout = { columns: [name], required: [[name]] };
  try {
    const { rows, skippedTabs = [] } = await readSheet(path, layout, shownText);
    const unread = skippedTabs.map((tab) => ({
      pt: `A aba ${tab} não tem a coluna ${column}. Corrija o cabeçalho, ou confira sem --coluna.`,
      en: `The tab ${tab} has no column ${column}. Fix its header, or check without --coluna.`,
    }));
    return { rows: rowsOf(rows.map(({ place, cells }) => [place, cells[name]]), unread), unread };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    if (error instanceof NoHeaderError || !/\.(csv|tsv|txt|xls[xm])$/i.test(path)) {
      // A photo, a shortcut or a locked file is better refused for what it is.
      if (!/\.(csv|tsv|xls[xm])$/i.test(path)) await readDocumentFile(path);
      return { rows: [], unread: [lacking(column)] };
    }
    throw error;
  }
}

function lacking(column: string): Unread {
  return {
    pt: `O arquivo não tem a coluna ${column}. Confira o nome, ou confira sem --coluna.`,
    en: `The file has no column ${column}. Check the name, or check without --coluna.`,
  };
}

/** Counts the lines that have one fault, and keeps the first few. */
class Lines {
  count = 0;
  #first: (number | string)[] = [];

  add(line: number | string): void {
    if (++this.count <= MOST_LINES) this.#first.push(line);
  }

  /** The fault in words, if any line had it. Each text goes on with "2 of 9 lines (3, 7)". */
  told(total: number, pt: string, en: string): Unread[] {
    const { count } = this;
    const lines = this.#first.join(", ") + (count > MOST_LINES ? "…" : "");
    return count === 0 ? [] : [{
      pt: `${pt} ${count} de ${total} linhas (${lines}).`,
      en: `${en} ${count} of ${total} lines (${lines}).`,
    }];
  }
}

type Field = [name: string, value: unknown];

function* fieldsIn(
  path: string,
  records: Records,
  broken: Lines,
  column: string,
  unread: Unread[],
): Generator<Field> {
  const missing = new Lines();
  let found = 0;
  for (const { line, record } of records) {
    if (!Object.hasOwn(record, column)) missing.add(line);
    else {
      found++;
      yield [`${path}:${line}`, record[column]];
    }
  }
  const total = found + missing.count + broken.count;
  unread.push(
    ...found === 0 && broken.count === 0
      ? [lacking(column)]
      : missing.told(total, `Falta o campo ${column} em`, `The field ${column} is missing from`),
    ...broken.told(total, "Não há um objeto JSON válido em", "There is no valid JSON object in"),
  );
}

function* rowsOf(fields: Iterable<Field>, unread: Unread[]): Generator<Row> {
  const [pt, en] = [
    "Há mensagem que não está em JSON com role (assistant, user, system ou tool) e content",
    "A message is not JSON with a role (assistant, user, system or tool) and content",
  ];
  const unclear = new Lines();
  let total = 0;
  for (const [name, value] of fields) {
    total++;
    const { isWhole, ...row } = turnsIn(value);
    if (!isWhole) unclear.add(name.slice(name.lastIndexOf(":") + 1));
    yield { name, ...row, unread: isWhole ? undefined : [{ pt: `${pt}.`, en: `${en}.` }] };
  }
  unread.push(...unclear.told(total, `${pt} em`, `${en} in`));
}

/** Where the usual formats say who speaks: OpenAI's and its like, ShareGPT's, exports of chats. */
const SPEAKER = ["role", "from", "sender", "author", "speaker"];
const BODY = ["content", "parts", "text", "value", "message", "refusal"];
/** A turn with one of these may show nothing. */
const CALLS = ["tool_calls", "toolCalls", "function_call"];

const FieldsSchema = z.record(z.string(), z.unknown());
const PartSchema = z.object({
  type: z.string().optional(),
  text: z.unknown().optional(),
  thought: z.boolean().optional(),
});

const ASSISTANT = /^(assistant|model|ai|gpt|bot|chatbot|assistente)$/i;
const OTHERS = /^(user|human|system|developer|tool|function(_call)?|observation|usu[aá]rio)$/i;
/** A list of messages that is not JSON: cut short by a sheet, or as Python prints it. */
const UNPARSED = /^\s*\[\s*\{[^]*["'](role|from)["']\s*:/;

/**
 * The assistant's turns, if a value is a conversation or holds one as JSON. Any other is one text.
 * It is not whole if it has a message that may be anyone's, or whose text was not found.
 */
function turnsIn(
  value: unknown,
): { texts: string[]; isConversation: boolean; isWhole: boolean } {
  const list = typeof value === "string" && /^\s*[[{]/.test(value) ? parsedIfJson(value) : value;
  if (typeof list === "string" && UNPARSED.test(list)) {
    return { texts: [], isConversation: true, isWhole: false };
  }
  const { messages: inner = list, role } = fieldsOf(list);
  const messages = (Array.isArray(inner) ? inner : role ? [list] : []).map(messageIn);
  if (!messages.some(({ fields, role }) => isKnown(role) || Array.isArray(list) && fields.role)) {
    return { texts: [textOf(value)], isConversation: false, isWhole: true };
  }
  const own = messages.filter(({ role }) => ASSISTANT.test(role)).map(({ fields }) => fields);
  return {
    texts: own.map((fields) =>
      BODY.map((name) => [fields[name]].flat().map(shownIn).filter(Boolean).join("\n\n"))
        .find(Boolean) ?? ""
    ).filter(Boolean),
    isConversation: true,
    // What has a type and no role is a tool's call or result, or reasoning.
    isWhole: messages.every(({ fields, role }) => role ? isKnown(role) : fields.type) &&
      own.every((fields) => [...BODY, ...CALLS].some((name) => name in fields)),
  };
}

const isKnown = (role: string): boolean => ASSISTANT.test(role) || OTHERS.test(role);

function fieldsOf(value: unknown): Record<string, unknown> {
  return value instanceof Object ? FieldsSchema.safeParse(value).data ?? {} : {};
}

function messageIn(value: unknown): { role: string; fields: Record<string, unknown> } {
  const outer = fieldsOf(value);
  // LangChain has the role in `type`, and may keep the rest in `data`.
  const fields = { ...fieldsOf(outer.data), ...outer };
  const named = SPEAKER.map((name) => fields[name]).find((one) => typeof one === "string");
  const typed = typeof fields.type === "string" ? fields.type : "";
  return { role: named ?? (/^(ai|assistant|human|user)$/.test(typed) ? typed : ""), fields };
}

/** What a part shows: neither reasoning nor a tool's call. One of no known kind is read as JSON. */
function shownIn(part: unknown): string {
  const { type, text, thought } = PartSchema.safeParse(part).data ?? {};
  if (thought || /reasoning|thinking|tool|image|audio|file/.test(type ?? "")) return "";
  if (part instanceof Object && ("functionCall" in part || "toolUse" in part)) return "";
  return textOf(text ?? part);
}

function textOf(value: unknown): string {
  return normalizeText(typeof value === "string" ? value : value ? JSON.stringify(value) : "");
}
