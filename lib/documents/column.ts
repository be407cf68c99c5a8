// One column of a sheet or a JSONL file, each of whose rows is a document.
import { z } from "zod";
import { readJsonLines } from "../base/json.ts";
import { InputError } from "../base/errors.ts";
import { NoHeaderError, readSheet } from "../base/sheet.ts";
import { plainName } from "../base/text.ts";
import { shownText } from "./blocks.ts";
import type { DocumentText, Unread } from "./document.ts";
import { orInaccessible, readDocumentFile, sizeOf } from "./files.ts";

/** What a file has under a column's name. */
export interface Column {
  /** Each under its `file:line`. */
  documents: [name: string, document: DocumentText][];
  /** The tabs or lines that lack the column, or the whole file. */
  unread: Unread[];
}

const MOST_LINES = 10;

/** @throws {InputError} If the file cannot be read, or its rows can be in more than one way. */
export function readColumn(path: string, column: string): Promise<Column> {
  return orInaccessible(() => {
    sizeOf(path);
    return /\.(?:jsonl|ndjson)$/i.test(path) ? fieldIn(path, column) : cellsIn(path, column);
  });
}

async function cellsIn(path: string, column: string): Promise<Column> {
  const name = plainName(column);
  const layout = { columns: [name], required: [[name]] };
  try {
    const { rows, skippedTabs = [] } = await readSheet(path, layout, shownText);
    return {
      documents: rows.map(({ place, cells }) => [place, { text: textOf(cells[name]) }]),
      unread: skippedTabs.map((tab) => ({
        pt:
          `A aba ${tab} não tem a coluna ${column}. Corrija o cabeçalho, ou confira sem --coluna.`,
        en: `The tab ${tab} has no column ${column}. Fix its header, or check without --coluna.`,
      })),
    };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    if (error instanceof NoHeaderError || !/\.(csv|tsv|txt|xls[xm])$/i.test(path)) {
      // A photo, a shortcut or a locked file is better refused for what it is.
      if (!/\.(csv|tsv|xls[xm])$/i.test(path)) await readDocumentFile(path);
      return { documents: [], unread: [lacking(column)] };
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

function fieldIn(path: string, column: string): Column {
  const documents: Column["documents"] = [];
  const missing: number[] = [];
  for (const { line, record } of readJsonLines(z.record(z.string(), z.unknown()), path)) {
    if (!Object.hasOwn(record, column)) missing.push(line);
    else documents.push([`${path}:${line}`, { text: textOf(record[column]) }]);
  }
  if (documents.length === 0) return { documents, unread: [lacking(column)] };
  if (missing.length === 0) return { documents, unread: [] };
  const lines = missing.slice(0, MOST_LINES).join(", ") + (missing.length > MOST_LINES ? "…" : "");
  const [count, total] = [missing.length, missing.length + documents.length];
  const unread = {
    pt: `Falta o campo ${column} em ${count} de ${total} linhas (${lines}).`,
    en: `The field ${column} is missing from ${count} of ${total} lines (${lines}).`,
  };
  return { documents, unread: [unread] };
}

const ConversationSchema = z.array(z.object({ role: z.string(), content: z.unknown().optional() }))
  .min(1);
const PartsSchema = z.array(z.object({ text: z.string().optional() }));

/** Of a conversation, only what the assistant said. A sheet holds one as JSON. */
function textOf(value: unknown): string {
  const conversation = ConversationSchema.safeParse(parsed(value)).data;
  if (!conversation) {
    return (typeof value === "string" ? value : value ? JSON.stringify(value) : "").normalize();
  }
  return conversation.filter(({ role }) => /^(assistant|model|ai)$/i.test(role))
    .flatMap(({ content }) =>
      PartsSchema.safeParse(content).data?.map(({ text }) => text) ?? content
    )
    .map(textOf).filter(Boolean).join("\n\n");
}

function parsed(value: unknown): unknown {
  try {
    return typeof value === "string" && /^\[\s*\{/.test(value) ? JSON.parse(value) : value;
  } catch {
    return value;
  }
}
