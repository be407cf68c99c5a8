// A PDF page's glyphs as a reader sees them.
import { CODE } from "./pdf_layout.ts";
import { type Box, type Drawing, type Glyph, holds, middleOf, type Piece } from "./pdf_drawing.ts";

const NO_LETTER = /^$|[\p{Cc}\p{Co}\ufffd]/u;
/** A font of bullets has fewer glyphs in use than this. */
const FEWEST_GLYPHS = 6;
/** TeX draws these apart from their letters. */
const ACCENTS = new Map(
  [
    "´\u0301",
    "`\u0300",
    "ˋ\u0300",
    "ˆ\u0302",
    "^\u0302",
    "˜\u0303",
    "~\u0303",
    "¨\u0308",
    "¸\u0327",
  ]
    .flatMap(([alone, mark]) => [[alone!, mark!], [mark!, mark!]]),
);
/** In points. */
const [SQUARE, LARGEST_TEXT] = [8, 100];

/** The page's words, and whether some are in a font that does not say which letters it draws. */
export function lettersOf(
  { glyphs, rules, pictures }: Drawing,
): { pieces: Piece[]; hasMuteFont: boolean } {
  const shown = glyphs.filter(({ look }) => look === "shown");
  const isOverPicture = (glyph: Glyph): boolean =>
    pictures.some((picture) => holds(picture, ...middleOf(glyph)));
  // Text with no ink is OCR's if it lies on a picture, and is not the lesser part of what does.
  const clear = glyphs.filter((glyph) => glyph.look === "clear" && isOverPicture(glyph));
  const isOcr = clear.length > 0 && clear.length * 3 > shown.filter(isOverPicture).length;
  const recognised = new Set(isOcr ? clear : []);
  const seen = glyphs.filter((glyph) => glyph.look === "shown" || recognised.has(glyph));
  const mute = [...Map.groupBy(seen, ({ font }) => font).values()].filter(isMute);
  // A font that gives only some of its letters may still give the codes.
  const lost = new Set(
    mute.filter((all) => !CODE.test(all.map(({ text }) => text).join(""))).flat(),
  );
  const legible = drawnOnce(seen.filter((glyph) => !lost.has(glyph)));
  return { pieces: wordsOf(withAccents(notStruck(legible, rules))), hasMuteFont: mute.length > 0 };
}

function isMute(glyphs: readonly Glyph[]): boolean {
  const letters = new Map(glyphs.map(({ code, text }) => [code, text]));
  if (letters.size < FEWEST_GLYPHS) return false;
  const blanks = glyphs.filter(({ text }) => NO_LETTER.test(text) && !/\s/.test(text)).length;
  // With nothing to go by, PDF.js takes a glyph's number for its letter's.
  const isGuessed = [...letters].every(([code, text]) => text.codePointAt(0) === code);
  return blanks > (isGuessed ? 1 : glyphs.length / 12) ||
    new Set(letters.values()).size * 3 < letters.size;
}

/** Bold and shadows are made by drawing a letter again, a little aside. */
function drawnOnce(glyphs: readonly Glyph[]): Glyph[] {
  const squares = new Map<number, Glyph[]>();
  const square = (at: number): number => Math.floor(at / SQUARE);
  return glyphs.filter((glyph) => {
    const { text, x, y, width, size } = glyph;
    const reach = Math.min(width * 0.6, size * 0.15, SQUARE);
    const isTwin = (one: Glyph): boolean =>
      one.text === text && Math.abs(one.x - x) <= reach && Math.abs(one.y - y) <= reach;
    for (let across = square(x - reach); across <= square(x + reach); across++) {
      for (let down = square(y - reach); down <= square(y + reach); down++) {
        if (squares.get(across * 4096 + down)?.some(isTwin)) return false;
      }
    }
    const key = square(x) * 4096 + square(y);
    squares.set(key, [glyph, ...squares.get(key)?.slice(0, 20) ?? []]);
    return true;
  });
}

/** A line strikes letters out if it runs through their middle, and little further. */
function notStruck(glyphs: Glyph[], rules: readonly Box[]): Glyph[] {
  const level = Map.groupBy(
    rules.filter(({ left, right, top, bottom }) => right - left > 2 * (bottom - top)),
    ({ top, bottom }) => Math.round((top + bottom) / 2),
  );
  const crossed = new Map<Box, Glyph[]>();
  for (const glyph of glyphs) {
    const [x, { y, size }] = [glyph.x + glyph.width / 2, glyph];
    if (glyph.dx < 0.99 || size > LARGEST_TEXT) continue;
    for (let at = Math.round(y - size * 0.42); at <= y - size * 0.15; at++) {
      for (const rule of level.get(at) ?? []) {
        if (x < rule.left || x > rule.right) continue;
        crossed.get(rule)?.push(glyph) ?? crossed.set(rule, [glyph]);
      }
    }
  }
  const struck = new Set([...crossed].flatMap(([{ left, right }, under]) => {
    const [first, last] = [under[0]!, under.at(-1)!];
    return first.x - left < first.size / 2 && right - last.x - last.width < last.size / 2
      ? under
      : [];
  }));
  return glyphs.filter((glyph) => !struck.has(glyph));
}

/** How far `to` starts after the start of `from`, along the line and below it. */
function offset(from: Piece, to: Piece): [number, number] {
  const [x, y] = [to.x - from.x, to.y - from.y];
  return [x * from.dx + y * from.dy, y * from.dx - x * from.dy];
}

function withAccents(glyphs: Glyph[]): Glyph[] {
  return glyphs.filter((accent, at) => {
    const mark = ACCENTS.get(accent.text);
    const letter = mark && [glyphs[at + 1], glyphs[at - 1]].find((one) => {
      if (!one || !/^\p{L}/u.test(one.text)) return false;
      const [along, down] = offset(one, accent);
      const middle = along + accent.width / 2;
      return middle > one.width * 0.1 && middle < one.width && Math.abs(down) < one.size / 2;
    });
    if (letter) letter.text = letter.text.replace("ı", "i") + mark;
    return !letter;
  });
}

/** Joins the glyphs that touch. A space is a piece of its own. */
function wordsOf(glyphs: readonly Glyph[]): Piece[] {
  const words: Piece[] = [];
  let last: Piece | undefined;
  for (const glyph of glyphs) {
    const text = glyph.text < "\x7f" && glyph.text >= " " ? glyph.text : glyph.text
      .replace(/[ﬀ-ﬆ]/g, (ligature) => ligature.normalize("NFKC"))
      .replace(/\xad/g, "-").replace(/\p{Cf}/gu, "").replace(/[\p{Cc}\s]/gu, " ");
    const [along, down] = last ? offset(last, glyph) : [0, 0];
    if (
      last && text !== " " && Math.abs(down) < last.size / 10 &&
      Math.abs(glyph.size - last.size) < last.size / 10 &&
      Math.abs(along - last.width) < last.size / 10
    ) {
      last.text += text;
      last.width = along + glyph.width;
    } else {
      words.push({ ...glyph, text });
      last = text === " " ? undefined : words.at(-1);
    }
  }
  return words;
}
