import { Unzlib } from "fflate";
import type * as PdfJs from "unpdf/pdfjs";
import { LIMITS } from "../base/limits.ts";
import { type DocumentText, UnreadableError } from "./document.ts";
import { layOut } from "./page_layout.ts";

/** The part of PDF.js in use. It is passed in, since a page carries its own copy. */
export type PdfLibrary = Pick<typeof PdfJs, "getDocument" | "OPS">;

type Page = PdfJs.PDFPageProxy;

/** A scanner's or a signature's stamp has fewer letters than this. */
const STAMP_LETTERS = 300;

/** A PDF's text, in the order in which it was drawn. That order keeps a table's cells whole. */
export async function readPdf(bytes: Uint8Array, library: PdfLibrary): Promise<DocumentText> {
  assertUnpackedSize(bytes);
  // PDF.js takes over the array that it is given. Left to recover from errors, it drops text.
  const task = library.getDocument({
    data: new Uint8Array(bytes),
    verbosity: 0,
    stopAtErrors: true,
    disableFontFace: true,
    useWasm: false,
  });
  try {
    const pdf = await task.promise;
    const pages: string[] = [];
    const scannedPages: number[] = [];
    let hasText = false;
    let characters = 0;
    for (let number = 1; number <= pdf.numPages; number++) {
      const page = await pdf.getPage(number);
      const pieces = (await page.getTextContent()).items.filter((item) => "str" in item);
      const text = [layOut(pieces), ...await typedInto(page)].join("\n\n");
      const letters = text.match(/\p{L}/gu)?.length ?? 0;
      const isScanned = letters < STAMP_LETTERS && await isPicture(page, library);
      if (isScanned) scannedPages.push(number);
      // A slide may be a few words over a picture.
      hasText ||= isScanned ? /\bE[IFM]\W?\d\d/i.test(text) : letters > 0;
      pages.push(text);
      page.cleanup();
      characters += text.length;
      if (characters > LIMITS.documentCharacters) throw new UnreadableError("grande_demais");
    }
    if (!hasText) throw new UnreadableError("sem_texto");
    return { text: pages.join("\n\f"), isPaged: true, scannedPages };
  } catch (error) {
    const isLocked = error instanceof Error && error.name === "PasswordException";
    throw isLocked ? new UnreadableError("senha") : error;
  } finally {
    await task.destroy();
  }
}

/** What was filled into a form or typed over the page, which is not part of the page's own text. */
async function typedInto(page: Page): Promise<string[]> {
  const annotations: {
    subtype?: string;
    fieldType?: string;
    fieldValue?: unknown;
    contentsObj?: { str: string };
  }[] = await page.getAnnotations();
  return annotations.flatMap(({ subtype, fieldType, fieldValue, contentsObj }) => {
    if (subtype === "FreeText") return contentsObj?.str ?? [];
    return fieldType === "Tx" || fieldType === "Ch" ? [fieldValue ?? []].flat().map(String) : [];
  }).filter(Boolean);
}

/** Whether pictures cover most of a page. */
async function isPicture(page: Page, { OPS }: PdfLibrary): Promise<boolean> {
  const { fnArray, argsArray } = await page.getOperatorList();
  const saved: number[] = [];
  let [scale, covered] = [1, 0];
  for (const [index, operation] of fnArray.entries()) {
    if (operation === OPS.save) saved.push(scale);
    else if (operation === OPS.restore) scale = saved.pop() ?? 1;
    else if (operation === OPS.transform) {
      const [a = 1, b = 0, c = 0, d = 1]: number[] = argsArray[index];
      scale *= Math.abs(a * d - b * c);
    } else if (operation === OPS.paintImageXObject || operation === OPS.paintImageMaskXObject) {
      // A picture is drawn on the unit square.
      covered += scale;
    }
  }
  const { width, height } = page.getViewport({ scale: 1 });
  return covered > width * height / 2;
}

const INFLATE_STEP = 1 << 14;

/** PDF.js sets no limit on what it inflates, so the streams that are not pictures are sized first. */
function assertUnpackedSize(bytes: Uint8Array): void {
  const source = new TextDecoder("latin1").decode(bytes);
  const opening = />>\s*stream\r?\n/g;
  let [size, end] = [0, 0];
  for (let match = opening.exec(source); match; match = opening.exec(source)) {
    const isImage = /\/Subtype\s*\/Image/.test(source.slice(end, match.index));
    const start = opening.lastIndex;
    end = source.indexOf("endstream", start);
    if (end < 0) return;
    opening.lastIndex = end;
    if (isImage) continue;
    const inflater = new Unzlib((chunk) => size += chunk.length);
    try {
      for (let at = start; at < end && size <= LIMITS.unpackedBytes; at += INFLATE_STEP) {
        inflater.push(bytes.subarray(at, Math.min(end, at + INFLATE_STEP)));
      }
    } catch {
      // Stored, encrypted or packed in another way.
    }
    if (size > LIMITS.unpackedBytes) throw new UnreadableError("grande_demais");
  }
}
