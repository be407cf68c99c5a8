// Reads a PDF, and names what it shows that is not text.
import type * as PdfJs from "unpdf/pdfjs";
import { LIMITS } from "../base/limits.ts";
import { normalizeText } from "../base/text.ts";
import { centimetres, fitsCode, SKILLS_LABEL } from "./blocks.ts";
import { type DocumentText, type Unread, UnreadableError, unreadPart } from "./document.ts";
import {
  areaOf,
  type Drawing,
  drawingOf,
  holds,
  middleOf,
  type Picture,
  type Piece,
  type Resources,
} from "./pdf_drawing.ts";
import { type Block, blocksOf, CODE } from "./pdf_layout.ts";
import { lettersOf } from "./pdf_letters.ts";
import { preparePdf } from "./pdf_streams.ts";
import { joinPages, type PageBlocks } from "./pdf_tables.ts";

/** The part of PDF.js in use. It is passed in, since a page carries its own copy. */
export type PdfLibrary = Pick<typeof PdfJs, "getDocument" | "OPS">;

type Page = PdfJs.PDFPageProxy;

interface PageRead extends PageBlocks {
  faults: Set<(typeof FAULTS)[number]>;
  suspects: Suspect[];
  attachments: string[];
}

interface Annotation {
  subtype?: string;
  fieldType?: string;
  fieldValue?: unknown;
  hidden?: boolean;
  contentsObj?: { str: string };
  file?: { filename: string };
}

// deno-fmt-ignore
const WORDS = {
  picture: ["imagem ou página digitalizada, cujo texto não foi lido. {ocr}", "a picture or a scan, whose text was not read. {ocr}"],
  font: ["texto desenhado, ou em uma fonte que não informa as letras. {ocr}", "text that is drawn, or in a font that does not give its letters. {ocr}"],
  damage: ["conteúdo danificado, que não foi lido por inteiro. Gere o PDF de novo.", "damaged content, which was not read whole. Make the PDF again."],
  ocr: ["Use o arquivo original, ou passe este por um programa de reconhecimento de texto (OCR).", "Use the original file, or put this one through text recognition (OCR)."],
  pages: ["Página|Páginas", "Page|Pages"],
  attachment: ["O anexo {name} não foi lido. Salve-o à parte e confira-o.", "The attachment {name} was not read. Save it by itself, and check it."],
} as const;
const FAULTS = ["picture", "font", "damage"] as const;
/** A logo or an icon has fewer letter-like shapes than this. */
const OUTLINED_LETTERS = 150;
/** How many operations PDF.js hands over at a time. */
const BATCH = { least: 995, most: 1000 };

export async function readPdf(bytes: Uint8Array, library: PdfLibrary): Promise<DocumentText> {
  // Left to recover from errors, PDF.js drops text and does not say so.
  const task = library.getDocument({
    data: preparePdf(bytes),
    verbosity: 0,
    stopAtErrors: true,
    disableFontFace: true,
    isOffscreenCanvasSupported: false,
    useWasm: false,
  });
  try {
    const pdf = await task.promise;
    const layers = await pdf.getOptionalContentConfig();
    const pages: PageRead[] = [];
    let characters = 0;
    for (let number = 1; number <= pdf.numPages; number++) {
      const page = await pdf.getPage(number);
      const read = await readPage(page, {
        OPS: library.OPS,
        unitOf: (font) =>
          page.commonObjs.has(font) && page.commonObjs.get(font).fontMatrix?.[0] || 0.001,
        isLayerShown: (layer) => layers.isVisible(layer),
      });
      pages.push(read);
      page.cleanup();
      for (const { text } of read.blocks.flatMap(({ rows }) => rows.flat())) {
        characters += text.length;
      }
      if (characters > LIMITS.documentCharacters) throw new UnreadableError("grande_demais");
    }
    const attached = [...(await pdf.getAttachments())?.values() ?? []];
    const unread = unreadIn(pages, attached.map(({ filename }) => filename));
    const document = { ...joinPages(pages), unread };
    const isScan = pages.every(({ suspects }) => suspects.some(({ kind }) => kind === "scan"));
    if (!(isScan ? CODE : /\p{L}/u).test(document.text) && attached.length === 0) {
      const isDamaged = pages.some(({ faults }) => faults.has("damage"));
      throw new UnreadableError(isDamaged ? "danificado" : "sem_texto");
    }
    return document;
  } catch (error) {
    const isLocked = error instanceof Error && error.name === "PasswordException";
    throw isLocked ? new UnreadableError("senha") : error;
  } finally {
    await task.destroy();
  }
}

async function readPage(page: Page, resources: Resources): Promise<PageRead> {
  const faults: PageRead["faults"] = new Set();
  const operations = await page.getOperatorList({ annotationMode: 0 });
  const turned = (rotation: number): Drawing =>
    drawingOf(operations, page.getViewport({ scale: 1, rotation }), resources);
  let drawing = turned(0);
  // Tables are often turned on their side.
  const byTurn = Map.groupBy(
    drawing.glyphs,
    ({ dx, dy }) => Math.round(Math.atan2(-dy, dx) / Math.PI * 2),
  );
  const [turn = 0] = [...byTurn].sort((a, b) => b[1].length - a[1].length)[0] ?? [];
  if (turn !== 0) drawing = turned(turn * 90);

  if (await isCutShort(page, operations.fnArray.length, drawing)) faults.add("damage");
  const { pieces, hasMuteFont } = lettersOf(drawing);
  if (hasMuteFont || drawing.outlines > Math.max(OUTLINED_LETTERS, drawing.glyphs.length)) {
    faults.add("font");
  }
  const suspects = suspectsAmong(drawing, pieces);
  for (const suspect of suspects) suspect.id &&= await referenceOf(page, suspect.id);
  const annotations: Annotation[] = await page.getAnnotations();
  const height = drawing.page.bottom;
  // What was typed goes below the page, apart from its last line.
  const below = { kind: "line", top: height * 2, bottom: height, size: 1 } as const;
  const typed = annotations.flatMap(typedInto)
    .map((text): Block => ({ ...below, rows: [[{ text, left: 0, right: 0 }]] }));
  const blocks = [...blocksOf(pieces, drawing.rules), ...typed];
  const attachments = annotations.flatMap(({ file }) => file?.filename ?? []);
  return { blocks, height, faults, suspects, attachments };
}

/**
 * At an error PDF.js gives, in silence, only the full batches of operations. Asking for the text
 * shows the error, but takes as long again.
 */
async function isCutShort(page: Page, operations: number, { glyphs }: Drawing): Promise<boolean> {
  if (operations < BATCH.least * Math.ceil(operations / BATCH.most)) return false;
  const content = await page.getTextContent({ disableNormalization: true }).catch(() => undefined);
  const told = content?.items.map((item) => "str" in item ? item.str : "");
  const length = (texts: string[]): number => texts.join("").replace(/\s/g, "").length;
  return !told || length(told) > length(glyphs.map(({ text }) => text));
}

/** A picture's name in the file, which is the same on every page. */
function referenceOf(page: Page, id: string): Promise<string | undefined> {
  const objects = id.startsWith("g_") ? page.commonObjs : page.objs;
  return new Promise((resolve) => objects.get(id, (data?: { ref?: string }) => resolve(data?.ref)));
}

/** What was filled into a form or typed over the page, which is not part of the page's own text. */
function typedInto({ subtype, fieldType, fieldValue, contentsObj, hidden }: Annotation): string[] {
  const isField = (fieldType === "Tx" || fieldType === "Ch") && !hidden;
  const values = subtype === "FreeText" ? [contentsObj?.str] : isField ? [fieldValue].flat() : [];
  return values.filter(Boolean).map((value) => normalizeText(String(value)).replaceAll("\f", "\n"));
}

function unreadIn(pages: readonly PageRead[], attached: readonly string[]): Unread[] {
  const isHarmless = harmlessAmong(pages.map(({ suspects }) => suspects));
  for (const { suspects, faults } of pages) if (!suspects.every(isHarmless)) faults.add("picture");
  const onPages = FAULTS.flatMap((fault) => {
    const numbers = pages.flatMap(({ faults }, at) => faults.has(fault) ? at + 1 : []);
    if (numbers.length === 0) return [];
    return unreadPart((words) => {
      const which = `${words(WORDS.pages, { count: numbers.length })} ${numbers.join(", ")}`;
      return `${which}: ${words(WORDS[fault], { ocr: words(WORDS.ocr) })}`;
    });
  });
  const names = new Set([...attached, ...pages.flatMap(({ attachments }) => attachments)]);
  return onPages.concat(
    Array.from(names, (name) => unreadPart((words) => words(WORDS.attachment, { name }))),
  );
}

/** Shares of a page. */
const SHARE = { logo: 0.025, squareLogo: 0.07, scan: 0.5, margin: 0.1, letterhead: 0.2 };
/** Over a whole page, a stamp has fewer letters than this. */
const STAMP_LETTERS = 600;
/** OCR finds fewer words and spaces than this in a page that it failed to read. */
const OCR_PIECES = 8;

/** A picture large enough to hold writing. */
interface Suspect {
  id?: string;
  /** A `ground` lies behind the text. Nothing explains the others, which differ in size. */
  kind: "ground" | "figure" | "scan";
}

/** Tells a picture that is a ground on some page, or an emblem that several pages repeat. */
function harmlessAmong(pages: readonly Suspect[][]): (suspect: Suspect) => boolean {
  const grounds = new Set(pages.flat().filter(({ kind }) => kind === "ground").map(({ id }) => id));
  const uses = Map.groupBy(
    pages.flatMap((all) => [...new Set(all.map(({ id }) => id))]),
    (id) => id,
  );
  return ({ id, kind }) =>
    kind === "ground" ||
    id !== undefined && (grounds.has(id) || kind === "figure" && uses.get(id)!.length > 1);
}

/** Leaves out logos and letterheads, and tells a watermark or a scan that OCR has read. */
function suspectsAmong({ pictures, page }: Drawing, pieces: readonly Piece[]): Suspect[] {
  const { right: width, bottom: height } = page;
  const [side, top] = [width * SHARE.margin, height * SHARE.margin];
  // Signatures are printed in the margins.
  const body = { left: side, top, right: width - side, bottom: height - top };
  const isInBody = (piece: Piece): boolean => holds(body, ...middleOf(piece));
  const cites = (some: readonly Piece[]): boolean => some.some(({ text }) => CODE.test(text));
  const labels = pieces.filter(({ text }) => /^\p{Lu}/u.test(text) && SKILLS_LABEL.test(text));
  return joinStrips(pictures).flatMap((picture): Suspect | [] => {
    const share = areaOf(picture) / areaOf(page);
    const shape = (picture.right - picture.left) / (picture.bottom - picture.top);
    const isSmall = share < (shape > 0.6 && shape < 1.6 ? SHARE.squareLogo : SHARE.logo) &&
      !labels.some((label) => heads(label, picture));
    const isLetterhead = picture.bottom < height * SHARE.letterhead && picture.top < top ||
      picture.top > height * (1 - SHARE.letterhead) && picture.bottom > height - top ||
      picture.right < side * 1.5 || picture.left > width - side * 1.5;
    if (isSmall || isLetterhead || picture.isFaint) return [];
    const over = pieces.filter((piece) => holds(picture, ...middleOf(piece)));
    const letters = over.filter(isInBody).map(({ text }) => text.trim()).join("").length;
    const isWholePage = share > SHARE.scan;
    const isCentred = Math.abs(picture.left + picture.right - width) < width / 50 &&
      Math.abs(picture.top + picture.bottom - height) < height / 25;
    const isWatermark = isCentred && !isWholePage && picture.after === 0 && cites(pieces);
    const recognised = over.filter(({ look }) => look === "clear");
    const isBackground = letters > STAMP_LETTERS * share || cites(recognised) ||
      recognised.filter(isInBody).length > OCR_PIECES;
    // Under a few typed words there may be a design or a scan. Only a design is on other pages too.
    const isScan = isWholePage && !cites(over);
    const kind = isWatermark || isBackground ? "ground" : isScan ? "scan" : "figure";
    return { id: picture.id, kind };
  });
}

/** Whether a picture that is wide enough for a code starts right under a word, or stands after it. */
function heads({ x, y, width, size }: Piece, { left, top, right, bottom }: Picture): boolean {
  const isUnder = top > y - size && top < y + 3 * size && left < x + width && right > x;
  const isAfter = left > x && top < y && bottom > y - size;
  const point = centimetres("1pt");
  return (isUnder || isAfter) && fitsCode((right - left) * point, (bottom - top) * point);
}

/** Scanners and printers cut a picture into strips. */
function joinStrips(pictures: readonly Picture[]): Picture[] {
  const joined: Picture[] = [];
  const isNear = (one: number, other: number): boolean => Math.abs(one - other) < 2;
  for (const picture of pictures) {
    let next = picture;
    for (let last; (last = joined.at(-1));) {
      const [left, right] = [Math.min(last.left, next.left), Math.max(last.right, next.right)];
      const [top, bottom] = [Math.min(last.top, next.top), Math.max(last.bottom, next.bottom)];
      const isStacked = isNear(last.left, next.left) && isNear(last.right, next.right) &&
        (isNear(last.bottom, next.top) || isNear(last.top, next.bottom));
      const isBeside = isNear(last.top, next.top) && isNear(last.bottom, next.bottom) &&
        isNear(last.right, next.left);
      if (!isStacked && !isBeside) break;
      next = { ...joined.pop()!, left, right, top, bottom };
    }
    joined.push(next);
  }
  return joined;
}
