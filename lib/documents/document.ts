// What every reader gives, and how it refuses a file.
import { InputError } from "../base/errors.ts";
import { LIMITS, mebibytes } from "../base/limits.ts";
import type { StructuredText } from "../text/structure.ts";

/**
 * A document as the checker reads it. A table's row is a line, with tabs between its cells and
 * vertical tabs for the line breaks inside one. Form feeds separate pages, or a workbook's sheets.
 */
export interface DocumentText extends StructuredText {
  /** Set for a PDF. Its lines are counted from the top of each page. */
  isPaged?: boolean;
  /** Set for a workbook. */
  sheetNames?: string[];
  /** Pages that are pictures, so that nothing written on them was read. */
  scannedPages?: number[];
  /** All that it shows and that is not in `text`. */
  unread?: Unread[];
}

/** A part of a document that was not read: what and where it is, and what to do about it. */
export interface Unread {
  pt: string;
  en: string;
}

/** The text of a table's row. */
export function rowText(cells: readonly string[]): string {
  return cells.map((cell) => cell.trim().replace(/\t/g, " ").replace(/\s*[\n\r\v\f]\s*/g, "\v"))
    .join("\t").trimEnd();
}

/** Where something is in a document. */
export interface Place {
  line: number;
  page?: number;
  sheet?: string;
  /** In a sheet, such as `C12`. */
  cell?: string;
}

/** Gives the place of each offset. In ascending order, they cost one pass over the text. */
export function createLocator({ text, isPaged, sheetNames }: DocumentText): (at: number) => Place {
  let [offset, page, line, column] = [0, 1, 1, 1];
  return (at) => {
    if (at < offset) [offset, page, line, column] = [0, 1, 1, 1];
    for (; offset < at; offset++) {
      const character = text[offset];
      if (character === "\t") column++;
      else if (character === "\n") [line, column] = [line + 1, 1];
      else if (character === "\f" && (isPaged || sheetNames)) {
        [page, line, column] = [page + 1, 1, 1];
      }
    }
    if (sheetNames) return { line, sheet: sheetNames[page - 1], cell: columnName(column) + line };
    return isPaged ? { line, page } : { line };
  };
}

function columnName(column: number): string {
  if (column === 0) return "";
  return columnName(Math.floor((column - 1) / 26)) + String.fromCharCode(65 + (column - 1) % 26);
}

const SIZES = [LIMITS.documentBytes, LIMITS.unpackedBytes].map(mebibytes);
const MILLIONS = Math.floor(LIMITS.documentCharacters / 1e6);

/** Why a file cannot be checked, and what to do about it. */
const REFUSALS = {
  sem_texto: {
    pt: "Não há texto para ler: o arquivo está em branco ou foi digitalizado como imagem. " +
      "Use o arquivo original, ou passe este por um programa de reconhecimento de texto (OCR).",
    en: "There is no text to read: the file is blank, or was scanned as a picture. " +
      "Use the original file, or put this one through text recognition (OCR).",
  },
  senha: {
    pt: "O arquivo está protegido por senha. Abra-o e salve uma cópia sem senha.",
    en: "The file has a password. Open it and save a copy without one.",
  },
  formato_antigo: {
    pt: "O arquivo está em um formato antigo (.doc, .xls, .rtf). " +
      "Abra-o e salve como .docx, .xlsx ou PDF.",
    en: "The file is in an old format (.doc, .xls, .rtf). " +
      "Open it and save it as .docx, .xlsx or PDF.",
  },
  formato_desconhecido: {
    pt: "Não é possível ler este tipo de arquivo. Abra-o e salve como .docx, PDF ou texto.",
    en: "This kind of file cannot be read. Open it and save it as .docx, PDF or text.",
  },
  conteudo_embutido: {
    pt: "Parte do texto está embutida em outro formato. Abra o arquivo no Word e salve de novo.",
    en: "Part of the text is embedded in another format. Open the file in Word and save it again.",
  },
  codificacao: {
    pt: "Não foi possível ler os acentos do arquivo. Salve-o como texto UTF-8.",
    en: "The file's encoding could not be read. Save it as UTF-8 text.",
  },
  danificado: {
    pt: "O arquivo está danificado ou incompleto. Baixe-o ou salve-o de novo.",
    en: "The file is damaged or incomplete. Download it or save it again.",
  },
  grande_demais: {
    pt: `O arquivo passa do limite de ${SIZES[0]}, de ${SIZES[1]} descompactado ou de ` +
      `${MILLIONS} milhões de caracteres. Divida-o em partes.`,
    en: `The file is over the limit of ${SIZES[0]}, of ${SIZES[1]} unpacked or of ` +
      `${MILLIONS} million characters. Split it.`,
  },
  inacessivel: {
    pt: "Não foi possível abrir. Feche o programa que usa o arquivo, ou confira as permissões.",
    en: "It could not be opened. Close any program that is using it, or check its permissions.",
  },
  nao_encontrado: {
    pt: "O arquivo não existe. Confira o nome.",
    en: "There is no such file. Check its name.",
  },
} as const;

export type Refusal = keyof typeof REFUSALS;

/** A file that cannot be checked. The message, in English, says what to do. */
export class UnreadableError extends InputError {
  override readonly name: string = "UnreadableError";

  constructor(readonly reason: Refusal, options?: ErrorOptions) {
    super(REFUSALS[reason].en, options);
  }

  messageIn(language: "pt" | "en"): string {
    return REFUSALS[this.reason][language];
  }
}

/** Runs a library on a user's file: whatever it throws means that the file is damaged. */
export async function orDamaged<T>(read: () => T | Promise<T>): Promise<T> {
  try {
    return await read();
  } catch (cause) {
    throw cause instanceof UnreadableError ? cause : new UnreadableError("danificado", { cause });
  }
}
