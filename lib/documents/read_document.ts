// Tells a document's kind from its bytes, since names mislead, and reads it. It runs in a browser.
import { decodeText } from "../base/decode.ts";
import { InputError } from "../base/errors.ts";
import { LIMITS } from "../base/limits.ts";
import { all, type Archive, openArchive } from "../base/office_archive.ts";
import { WORKBOOK } from "../base/sheet_xlsx_reader.ts";
import { normalizeText } from "../base/text.ts";
import { type DocumentText, orDamaged, type Refusal, UnreadableError } from "./document.ts";
import { readOpenDocument } from "./open_document.ts";
import { type PdfLibrary, readPdf } from "./pdf.ts";
import { PRESENTATION, readSlides } from "./slides.ts";
import { readWord, wordPartOf } from "./word.ts";
import { readWorkbookText } from "./workbook.ts";

/** A file named so is never plain text. */
const DOCUMENT_NAME = /\.(pdf|doc[xm]?|xls[xmb]?|pp[st][xm]?|od[tsp]|rtf|pages)$/i;

/** What a file that is no document is, by its name. Some of these would pass for plain text. */
const OTHER_KINDS: [RegExp, Refusal][] = [
  [/\.(jpe?g|png|gif|webp|hei[cf]|avif|tiff?|bmp)$/i, "imagem"],
  [/\.(zip|rar|7z|tar|t?gz|bz2|xz)$/i, "compactado"],
  [/\.(g(doc|sheet|slides|draw|form|site|jam|link)|url|webloc|lnk|desktop|icloud)$/i, "atalho"],
  [/\.(eml|msg|mbox|mht(ml)?)$/i, "mensagem"],
];

/**
 * The text of a PDF, an Office or OpenDocument file, or any text file.
 *
 * @param pdfLibrary A page's own copy. Default: the package, which is loaded at the first PDF.
 * @throws {UnreadableError} If it is scanned, locked, old, damaged, too large or of another kind.
 */
export async function readDocument(
  bytes: Uint8Array,
  name: string,
  pdfLibrary?: PdfLibrary,
): Promise<DocumentText> {
  if (bytes.length > LIMITS.documentBytes) throw new UnreadableError("grande_demais");
  const document = await readByKind(bytes, name, pdfLibrary);
  if (document.text.length > LIMITS.documentCharacters) throw new UnreadableError("grande_demais");
  if (document.text.trim() === "" && !document.unread?.length) {
    throw new UnreadableError("sem_texto");
  }
  return { ...document, text: normalizeText(document.text) };
}

async function readByKind(
  bytes: Uint8Array,
  name: string,
  pdfLibrary?: PdfLibrary,
): Promise<DocumentText> {
  const head = new TextDecoder("latin1").decode(bytes.subarray(0, 1024));
  if (head.startsWith("%PDF-") || /\.pdf$/i.test(name) && head.includes("%PDF-")) {
    const library = pdfLibrary ?? await import("unpdf/pdfjs");
    return await orDamaged(() => readPdf(bytes, library));
  }
  const other = OTHER_KINDS.find(([pattern]) => pattern.test(name))?.[1];
  if (head.startsWith("PK\x03\x04")) return await orDamaged(() => readArchive(bytes, other));
  if (other) throw new UnreadableError(other);
  if (head.startsWith("\xd0\xcf\x11\xe0")) {
    // Office wraps a locked .docx or .xlsx in its old container.
    const isLocked = new TextDecoder("utf-16le").decode(bytes).includes("EncryptedPackage");
    throw new UnreadableError(isLocked ? "senha" : "formato_antigo");
  }
  const isOld = head.startsWith("{\\rtf") || /\.(doc|xls|pp[st])$/i.test(name);
  if (isOld) throw new UnreadableError("formato_antigo");
  if (DOCUMENT_NAME.test(name)) throw new UnreadableError("danificado");
  return { text: readPlainText(bytes, name) };
}

function readArchive(bytes: Uint8Array, otherwise: Refusal = "formato_desconhecido"): DocumentText {
  const document = readOffice(openArchive(bytes));
  if (!document) throw new UnreadableError(otherwise);
  return document;
}

function readOffice(archive: Archive): DocumentText | undefined {
  const { names } = archive;
  const word = wordPartOf(archive);
  if (word) return readWord(archive, word);
  if (names.includes(WORKBOOK)) return readWorkbookText(archive);
  if (names.includes(PRESENTATION)) return readSlides(archive);
  if (all(archive.xml("META-INF/manifest.xml"), "encryption-data").length > 0) {
    throw new UnreadableError("senha");
  }
  return names.includes("content.xml") ? readOpenDocument(archive) : undefined;
}

function readPlainText(bytes: Uint8Array, name: string): string {
  try {
    const text = decodeText(bytes, name);
    if (!text.includes("\0")) return text;
  } catch (cause) {
    if (!(cause instanceof InputError)) throw cause;
    if (!bytes.includes(0)) throw new UnreadableError("codificacao", { cause });
  }
  throw new UnreadableError("byte_zero");
}

/** What systems and programs leave in a folder, and a logo. None holds a plan. */
const LITTER = [
  /^(\.(git|hg|svn|venv|cache|Trash.*)|node_modules|__pycache__|__MACOSX|\$RECYCLE\.BIN)$/i,
  /^(\._|~\$|\.~lock\.)|^(Thumbs\.db|ehthumbs\.db|desktop\.ini|Icon\r|~WR.*\.tmp)$/i,
  /\.(pyc|class|o|so|dll|exe|wasm|ico|[ot]tf|woff2?|eot)$/i,
  /(?<!\p{L})(logo(tipo|marca)?|bras[aã]o)(?!\p{L}).*\.(png|jpe?g|gif|webp|bmp)$/iu,
];

/** What is taken even if it is hidden or empty. The rest is programs' settings, which may hold secrets. */
const DOCUMENT = /\.(pdf|doc[xm]?|xls[xm]?|pp[st]x?|od[tsp]|rtf|txt|md|html?|csv|icloud)$/i;

/** Whether a file or folder found inside a folder is left out, by its own name. */
export function isLitter(name: string): boolean {
  return LITTER.some((litter) => litter.test(name.normalize()));
}

/** Whether a file that is empty, hidden or in a hidden folder, is left out. */
export function isSetting(name: string): boolean {
  return !DOCUMENT.test(name);
}
