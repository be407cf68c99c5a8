// What every reader gives, and how it refuses a file.
import { InputError, OversizeError } from "../base/errors.ts";
import { LIMITS, mebibytes } from "../base/limits.ts";
import { addressOf } from "../base/sheet_xlsx_reader.ts";
import { inLanguage, type Language, type Translate, translatorOf } from "../language/translate.ts";
import type { StructuredText } from "../text/structure.ts";
import type { Span } from "../text/traced.ts";

/**
 * A document as the checker reads it. A table's row is a line, with tabs between its cells and
 * vertical tabs for the line breaks inside one. Form feeds separate pages, sheets or slides.
 */
export interface DocumentText extends StructuredText {
  /** Set for a PDF. Its lines are counted from the top of each page. */
  isPaged?: boolean;
  /** Set for a workbook. */
  sheetNames?: string[];
  /** Set for a presentation. Its lines are counted from the top of each slide. */
  hasSlides?: boolean;
  /** The ends of cells that ran over a page, in order. They stand in `text` with their beginnings. */
  carried?: (Span & { page: number })[];
  /** All that it shows and that is not in `text`. */
  unread?: Unread[];
}

/** A part of a document that was not read: what and where it is, and what to do about it. */
export type Unread = Record<Language, string>;

/** Words it in both languages, since a document is read before its reader is known. */
export function unreadPart(say: (words: Translate) => string): Unread {
  return { pt: say(translatorOf("pt")), en: say(translatorOf("en")) };
}

/** Where something is in a document. */
export interface Place {
  line: number;
  page?: number;
  slide?: number;
  sheet?: string;
  /** In a sheet, such as `C12`. */
  cell?: string;
}

/** Gives the place of each offset. In ascending order, they cost one pass over the text. */
export function createLocator(document: DocumentText): (at: number) => Place {
  const { text, isPaged, sheetNames, hasSlides, tables = [], carried = [] } = document;
  // A sheet's text leaves out long gaps, so only its cells know their addresses.
  const cells = sheetNames ? tables.flatMap(({ cells }) => cells) : [];
  let [offset, page, line, next] = [0, 1, 1, 0];
  return (at) => {
    if (at < offset) [offset, page, line, next] = [0, 1, 1, 0];
    for (; offset < at; offset++) {
      if (text[offset] === "\n") line++;
      else if (text[offset] === "\f" && (isPaged || sheetNames || hasSlides)) {
        [page, line] = [page + 1, 1];
      }
    }
    if (hasSlides) return { line, slide: page };
    while (next < carried.length && carried[next]!.start <= at) next++;
    if (at < (carried[next - 1]?.end ?? 0)) return { line: 1, page: carried[next - 1]!.page };
    if (!sheetNames) return isPaged ? { line, page } : { line };
    while (next < cells.length && cells[next]!.end <= at) next++;
    const [cell, sheet] = [cells[next], sheetNames[page - 1]];
    if (!cell || cell.start > at) return { line, sheet };
    return { line: cell.row + 1, sheet, cell: addressOf(cell) };
  };
}

const SIZES = [LIMITS.documentBytes, LIMITS.unpackedBytes].map(mebibytes);
const THOUSANDS = LIMITS.documentCitations / 1000;
const MILLIONS = Math.floor(LIMITS.documentCharacters / 1e6);

/** Why a file cannot be checked, and what to do about it. */
// deno-fmt-ignore
const REFUSALS = {
  sem_texto: ["Não há texto para ler: o arquivo está em branco ou foi digitalizado como imagem. Use o arquivo original, ou passe este por um programa de reconhecimento de texto (OCR).", "There is no text to read: the file is blank, or was scanned as a picture. Use the original file, or put this one through text recognition (OCR)."],
  senha: ["O arquivo está protegido por senha. Abra-o e salve uma cópia sem senha.", "The file has a password. Open it and save a copy without one."],
  formato_antigo: ["O arquivo está em um formato antigo (.doc, .xls, .ppt, .rtf). Abra-o e salve como .docx, .xlsx, .pptx ou PDF.", "The file is in an old format (.doc, .xls, .ppt, .rtf). Open it and save it as .docx, .xlsx, .pptx or PDF."],
  formato_desconhecido: ["Não é possível ler este tipo de arquivo. Abra-o e salve como .docx, PDF ou texto.", "This kind of file cannot be read. Open it and save it as .docx, PDF or text."],
  byte_zero: ["Não é possível ler este tipo de arquivo: tem um byte zero, e um texto não tem. Abra-o e salve como .docx, PDF ou texto.", "This kind of file cannot be read: it has a zero byte, which no text has. Open it and save it as .docx, PDF or text."],
  imagem: ["É uma imagem. Se houver texto nela, use um programa de reconhecimento de texto (OCR).", "It is a picture. If it holds text, put it through text recognition (OCR)."],
  compactado: ["É um arquivo compactado. Extraia os documentos e confira-os.", "It is an archive. Extract the documents and check them."],
  atalho: ["É só um atalho, e o documento está em outro lugar. Baixe-o como .docx, .xlsx ou PDF.", "It is only a shortcut, and the document is elsewhere. Download it as .docx, .xlsx or PDF."],
  mensagem: ["É um e-mail ou uma página com anexos. Salve o texto e os anexos à parte e confira-os.", "It is an e-mail or a page with attachments. Save its text and attachments, and check them."],
  pasta_ligada: ["É um atalho para outra pasta, e não foi seguido. Para conferi-la, indique-a também.", "It is a link to another folder, and was not followed. To check that one, name it too."],
  codificacao: ["Não foi possível ler os acentos do arquivo. Salve-o como texto UTF-8.", "The file's encoding could not be read. Save it as UTF-8 text."],
  danificado: ["O arquivo está danificado ou incompleto. Baixe-o ou salve-o de novo.", "The file is damaged or incomplete. Download it or save it again."],
  grande_demais: [`O arquivo passa do limite de ${SIZES[0]}, de ${SIZES[1]} descompactado, de ${MILLIONS} milhões de caracteres ou de ${THOUSANDS} mil citações. Divida-o em partes.`, `The file is over the limit of ${SIZES[0]}, of ${SIZES[1]} unpacked, of ${MILLIONS} million characters or of ${THOUSANDS} thousand citations. Split it.`],
  inacessivel: ["Não foi possível abrir. Feche o programa que usa o arquivo, ou confira as permissões.", "It could not be opened. Close any program that is using it, or check its permissions."],
  nao_encontrado: ["O arquivo não existe. Confira o nome.", "There is no such file. Check its name."],
} as const;

export type Refusal = keyof typeof REFUSALS;

/** A file that cannot be checked. The message, in English, says what to do. */
export class UnreadableError extends InputError {
  override readonly name: string = "UnreadableError";

  constructor(readonly reason: Refusal, options?: ErrorOptions) {
    super(inLanguage(REFUSALS[reason], "en"), options);
  }
}

/** Why a document was not checked, and what to do, in a language if it is worded in both. */
export function problemOf(error: InputError, language: Language): string {
  if (error instanceof OversizeError) return inLanguage(REFUSALS.grande_demais, language);
  return error instanceof UnreadableError
    ? inLanguage(REFUSALS[error.reason], language)
    : error.message;
}

/** Runs a library on a user's file: whatever it throws means that the file is damaged. */
export async function orDamaged<T>(read: () => T | Promise<T>): Promise<T> {
  try {
    return await read();
  } catch (cause) {
    if (cause instanceof OversizeError) throw new UnreadableError("grande_demais", { cause });
    throw cause instanceof UnreadableError ? cause : new UnreadableError("danificado", { cause });
  }
}
