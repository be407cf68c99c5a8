// The text of an .xlsx workbook. It uses no Deno or Node API, so pages run it too.
import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import { normalizeText } from "./decode.ts";
import { InputError, messageOf } from "./errors.ts";
import { LIMITS, mebibytes } from "./limits.ts";

/** One tab of a workbook. Blank rows are kept, so `rows[0]` is row 1. */
export interface Tab {
  name: string;
  rows: string[][];
}

/**
 * Every tab of a workbook, each cell as text.
 *
 * @throws {InputError} If it is another kind of archive, damaged, or too large once unpacked.
 */
export async function readWorkbook(bytes: Uint8Array, path: string): Promise<Tab[]> {
  const { default: readXlsx } = await import("read-excel-file/universal");
  try {
    const tabs = await readXlsx(new Blob([withFormulasAsText(unpack(bytes, path))]));
    return tabs.map(({ sheet, data }) => ({ name: sheet, rows: data.map((row) => row.map(text)) }));
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new InputError(`${path}: is a damaged workbook (${messageOf(error)}). Save it again`);
  }
}

function unpack(bytes: Uint8Array, path: string): Record<string, Uint8Array> {
  let size = 0;
  const parts = unzipSync(bytes, {
    filter({ name, originalSize }) {
      if (!/\.(xml|rels)$/.test(name)) return false;
      size += originalSize;
      if (size <= LIMITS.unpackedBytes) return true;
      throw new InputError(`${path}: is over ${mebibytes(LIMITS.unpackedBytes)} once unpacked`);
    },
  });
  if (parts["xl/workbook.xml"]) return parts;
  throw new InputError(`${path}: is not an .xlsx workbook. Save it as one, or as CSV`);
}

/** A formula that was never run, as pandas writes any text that starts with `=`. */
const UNRUN_FORMULA = /<c r="(\w+)"(?![^>]*"str")[^>]*><f>([^<]*)<\/f>(?:<v ?\/>|<v><\/v>)?<\/c>/g;

/** The library reads a failed or unrun formula as a blank, which would lose a pasted reply. */
function withFormulasAsText(parts: Record<string, Uint8Array>): Uint8Array<ArrayBuffer> {
  for (const [name, part] of Object.entries(parts)) {
    if (!name.startsWith("xl/worksheets/")) continue;
    parts[name] = strToU8(
      strFromU8(part).replace(/(<(?:\w+:)?c [^<>]*t=)"e"/g, '$1"str"')
        .replace(UNRUN_FORMULA, '<c r="$1" t="str"><v>=$2</v></c>'),
    );
  }
  return zipSync(parts, { level: 0 }) as Uint8Array<ArrayBuffer>;
}

function text(cell: unknown): string {
  return cell instanceof Date ? cell.toISOString().slice(0, 10) : normalizeText(String(cell ?? ""));
}
