// Tells a picture that may hold writing from a logo, a watermark or a scan that OCR has read.
import { areaOf, type Box, holds, middleOf, type Picture, type Piece } from "./pdf_drawing.ts";
import { CODE } from "./page_layout.ts";

/** Shares of a page. */
const SHARE = { logo: 0.025, squareLogo: 0.07, scan: 0.5, margin: 0.1, letterhead: 0.2 };
/** Over a whole page, a stamp has fewer letters than this. */
const STAMP_LETTERS = 600;
/** OCR finds fewer words and spaces than this in a page that it failed to read. */
const OCR_PIECES = 8;

/** A picture large enough to hold writing. */
export interface Suspect {
  id?: string;
  /** A `ground` lies behind the text. Nothing explains the others, which differ in size. */
  kind: "ground" | "figure" | "scan";
}

/** For each page, whether it has a picture that is not a ground or a repeated emblem elsewhere. */
export function hasUnreadPicture(pages: readonly (readonly Suspect[])[]): boolean[] {
  const grounds = new Set(pages.flat().filter(({ kind }) => kind === "ground").map(({ id }) => id));
  const uses = Map.groupBy(
    pages.flatMap((all) => [...new Set(all.map(({ id }) => id))]),
    (id) => id,
  );
  const isHarmless = ({ id, kind }: Suspect): boolean =>
    kind === "ground" ||
    id !== undefined && (grounds.has(id) || kind === "figure" && uses.get(id)!.length > 1);
  return pages.map((suspects) => !suspects.every(isHarmless));
}

export function suspectsAmong(
  pictures: readonly Picture[],
  pieces: readonly Piece[],
  page: Box,
): Suspect[] {
  const { right: width, bottom: height } = page;
  const [side, top] = [width * SHARE.margin, height * SHARE.margin];
  // Signatures are printed in the margins.
  const body = { left: side, top, right: width - side, bottom: height - top };
  const isInBody = (piece: Piece): boolean => holds(body, ...middleOf(piece));
  const cites = (some: readonly Piece[]): boolean => some.some(({ text }) => CODE.test(text));
  return joinStrips(pictures).flatMap((picture): Suspect | [] => {
    const share = areaOf(picture) / areaOf(page);
    const shape = (picture.right - picture.left) / (picture.bottom - picture.top);
    const isSmall = share < (shape > 0.6 && shape < 1.6 ? SHARE.squareLogo : SHARE.logo);
    const isLetterhead = picture.bottom < height * SHARE.letterhead && picture.top < top ||
      picture.top > height * (1 - SHARE.letterhead) && picture.bottom > height - top ||
      picture.right < side * 1.5 || picture.left > width - side * 1.5;
    if (isSmall || isLetterhead || picture.isFaint) return [];
    const over = pieces.filter((piece) => holds(picture, ...middleOf(piece)));
    const letters = over.filter(isInBody).reduce(
      (count, { text }) => count + text.trim().length,
      0,
    );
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
