// One column of a sheet or a JSON or JSONL file, each of whose rows is a text or a conversation.
import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";
import { z } from "zod";
import { decodeText } from "../base/decode.ts";
import { InputError } from "../base/errors.ts";
import { readBytes, readChunks } from "../base/files.ts";
import { type Located, parsedIfJson, parseJson, readLines } from "../base/json.ts";
import { NoHeaderError, readSheet } from "../base/sheet.ts";
import { normalizeText, plainName } from "../base/text.ts";
import type { Translation } from "../language/translate.ts";
import { shownText } from "./blocks.ts";
import { type Unread, unreadPart } from "./document.ts";
import { orInaccessible, readDocumentFile, sizeOf } from "./files.ts";

/** What a row has under a column's name. */
export interface Row {
  /** Its `file:line` or, in a JSON list, its position from 1. */
  name: string;
  /** Its text or, of a conversation, each turn of the assistant's. */
  texts: string[];
  isConversation: boolean;
  /** What in it was not read. */
  unread?: Unread[];
}

// deno-fmt-ignore
const WORDS = {
  noColumn: ["O arquivo não tem a coluna {column}. Confira o nome, ou confira sem --coluna.", "The file has no column {column}. Check the name, or check without --coluna."],
  empty: ["A coluna {column} está vazia.", "The column {column} is empty."],
  tab: ["A aba {tab} não tem a coluna {column}. Corrija o cabeçalho, ou confira sem --coluna.", "The tab {tab} has no column {column}. Fix its header, or check without --coluna."],
  missing: ["Falta o campo {column} em {lines}.", "The field {column} is missing from {lines}."],
  broken: ["Não há um objeto JSON válido em {lines}.", "There is no valid JSON object in {lines}."],
  unclear: ["{message} em {lines}.", "{message} in {lines}."],
  message: ["Há mensagem que não está em JSON com role (assistant, user, system ou tool) e content", "A message is not JSON with a role (assistant, user, system or tool) and content"],
  lines: ["{count} de {total} linhas ({first})", "{count} of {total} lines ({first})"],
} as const;

const MOST_LINES = 10;
const FieldsSchema = z.record(z.string(), z.unknown());
type Fields = z.infer<typeof FieldsSchema>;
type OnValue = (place: string, value: unknown) => void;

/**
 * Hands over each row, and gives the tabs, the lines or the whole file that could not be read. A
 * JSONL file is streamed.
 *
 * @throws {InputError} If the file cannot be read, or its rows can be in more than one way.
 */
export async function readColumn(
  path: string,
  column: string,
  onRow: (row: Row) => void,
): Promise<Unread[]> {
  sizeOf(path);
  orInaccessible(() => Deno.openSync(path).close());
  const unclear = new FaultyLines();
  let total = 0;
  const read = /\.(jsonl?|ndjson)$/i.test(path) ? readFields : readCells;
  const unread = await read(path, column, (name, value) => {
    total++;
    const { isWhole, ...row } = turnsIn(value);
    if (isWhole) return onRow({ name, ...row });
    unclear.add(name.slice(name.lastIndexOf(":") + 1));
    onRow({ name, ...row, unread: [unreadPart((words) => `${words(WORDS.message)}.`)] });
  });
  if (total + unread.length === 0) return [unreadPart((words) => words(WORDS.empty, { column }))];
  return [...unread, ...unclear.told(WORDS.unclear, total, column)];
}

function readFields(path: string, column: string, onValue: OnValue): Unread[] {
  const [missing, broken] = [new FaultyLines(), new FaultyLines()];
  let found = 0;
  for (const { line, record: value } of valuesIn(path)) {
    const record = FieldsSchema.safeParse(value).data;
    if (!record) broken.add(line);
    else if (!Object.hasOwn(record, column)) missing.add(line);
    else {
      found++;
      onValue(`${path}:${line}`, record[column]);
    }
  }
  if (found + broken.count === 0) return [unreadPart((words) => words(WORDS.noColumn, { column }))];
  const total = found + missing.count + broken.count;
  return [
    ...missing.told(WORDS.missing, total, column),
    ...broken.told(WORDS.broken, total, column),
  ];
}

/** A list of records, or one, or one on each line. Tools give either name to any of these. */
function valuesIn(path: string): Iterable<Located<unknown>> {
  const [head = new Uint8Array()] = readChunks(path);
  // Only UTF-8 is streamed, and PowerShell's `>` writes UTF-16.
  const isStreamed = !/\.json$/i.test(path) && (getBOMEncoding(head) ?? "utf-8") === "utf-8" &&
    !/^\s*\[\s*\{/.test(new TextDecoder().decode(head));
  const parsed = ({ record, line }: Located<string>): Located<unknown> => (
    { record: parsedIfJson(withNulls(record)), line }
  );
  if (isStreamed) return readLines(path).map(parsed);
  const text = withNulls(decodeText(readBytes(path), path));
  const whole = /^\s*\[/.test(text) ? parseJson(z.unknown(), text, path) : parsedIfJson(text);
  if (whole !== text) return [whole].flat().map((record, at) => ({ record, line: at + 1 }));
  return text.split("\n").map((record, at) => ({ record: record.trim(), line: at + 1 }))
    .filter(({ record }) => record).values().map(parsed);
}

/** Python writes `NaN` for a missing value, though JSON has no such number. */
function withNulls(json: string): string {
  if (!/NaN|Infinity/.test(json)) return json;
  return json.replace(/("[^"\\]*(?:\\.[^"\\]*)*"?)|NaN|-?Infinity/g, (_, text) => text ?? "null");
}

async function readCells(path: string, column: string, onValue: OnValue): Promise<Unread[]> {
  const name = plainName(column);
  const isSheet = /\.(csv|tsv|xls[xm]|ods)$/i.test(path);
  const sheet = await readSheet(path, { columns: [name], required: [[name]] }, shownText)
    .catch(async (error: unknown) => {
      if (!(error instanceof InputError)) throw error;
      if (!(error instanceof NoHeaderError) && (isSheet || /\.txt$/i.test(path))) throw error;
      // A photo, a shortcut or a locked file is better refused for what it is.
      if (!isSheet) await readDocumentFile(path);
    });
  if (!sheet) return [unreadPart((words) => words(WORDS.noColumn, { column }))];
  for (const { place, cells } of sheet.rows) onValue(place, cells[name]);
  const { skippedTabs = [] } = sheet;
  return skippedTabs.map((tab) => unreadPart((words) => words(WORDS.tab, { tab, column })));
}

/** Counts the lines that have one fault, and keeps the first few. */
class FaultyLines {
  count = 0;
  #first: (number | string)[] = [];

  add(line: number | string): void {
    if (++this.count <= MOST_LINES) this.#first.push(line);
  }

  /** The fault in words, if any line had it. */
  told(fault: Translation, total: number, column: string): Unread[] {
    if (this.count === 0) return [];
    const first = this.#first.join(", ") + (this.count > MOST_LINES ? "…" : "");
    return [unreadPart((words) => {
      const lines = words(WORDS.lines, { count: `${this.count}`, total: `${total}`, first });
      return words(fault, { lines, column, message: words(WORDS.message) });
    })];
  }
}

/** Where the usual formats say who speaks: OpenAI's and its like, ShareGPT's, exports of chats. */
const SPEAKER = ["role", "from", "sender", "author", "speaker"];
const BODY = ["content", "parts", "text", "value", "message", "refusal"];
/** A turn with one of these may show nothing. */
const CALLS = ["tool_calls", "toolCalls", "function_call"];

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

function fieldsOf(value: unknown): Fields {
  return value instanceof Object ? FieldsSchema.safeParse(value).data ?? {} : {};
}

function messageIn(value: unknown): { role: string; fields: Fields } {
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
