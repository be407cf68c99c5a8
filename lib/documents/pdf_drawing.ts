// Follows a PDF page's drawing operations, to learn where its letters, lines and pictures fall.
import type * as PdfJs from "unpdf/pdfjs";
import { PICTURE_PIXELS } from "./pdf_streams.ts";

type Matrix = readonly [number, number, number, number, number, number];

/** In points, growing to the right and down the page. */
export interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

/** A letter, or a run of them. It starts at `x`, `y` on its baseline, and runs along `dx`, `dy`. */
export interface Piece {
  text: string;
  x: number;
  y: number;
  dx: number;
  dy: number;
  width: number;
  size: number;
  /** `clear` has no ink or is white on white, as OCR's text. `hidden` is cut off, or minute. */
  look: "shown" | "clear" | "hidden";
}

export interface Glyph extends Piece {
  font: string;
  /** Its number in the font. */
  code: number;
}

export interface Picture extends Box {
  /** PDF.js's name for it. */
  id?: string;
  /** How many glyphs were drawn before it. */
  after: number;
  isFaint: boolean;
}

export interface Drawing {
  page: Box;
  glyphs: Glyph[];
  /** Level and upright lines. */
  rules: Box[];
  pictures: Picture[];
  /** How many filled shapes have a letter's size and curves. */
  outlines: number;
}

/** What a page's operations refer to. */
export interface Resources {
  OPS: typeof PdfJs.OPS;
  /** A glyph's unit of width, as a share of the font's size. */
  unitOf(font: string): number;
  isLayerShown(layer: unknown): boolean;
}

type FontGlyph = { unicode: string; width: number; isSpace: boolean; originalCharCode: number };

const IDENTITY: Matrix = [1, 0, 0, 1, 0, 0];
const UNIT_SQUARE = [0, 0, 1, 1, 0, 1, 1, 0];
/** In points. */
const [THICKEST_RULE, SMALLEST_LETTER, LARGEST_OUTLINE] = [3.1, 1.5, 20];
/** The share of a page, at its head and twice at its foot, that is left to logos. */
const LOGOS = 0.1;
const WHITE = /^#(?:f[c-f]){3}$/;
/** The coordinates that follow each step of a path: move, line, two kinds of curve, close. */
const STEP_LENGTHS = [2, 2, 6, 4, 0];

export const holds = (box: Box, x: number, y: number): boolean =>
  x >= box.left && x <= box.right && y >= box.top && y <= box.bottom;
export const areaOf = ({ left, top, right, bottom }: Box): number =>
  Math.max(0, right - left) * Math.max(0, bottom - top);
/** The middle of a piece's small letters. */
export const middleOf = ({ x, y, dx, dy, width, size }: Piece): [number, number] => [
  x + dx * width / 2 + dy * size * 0.3,
  y + dy * width / 2 - dx * size * 0.3,
];

function times([a, b, c, d, e, f]: Matrix, [g, h, i, j, k, l]: Matrix): Matrix {
  // deno-fmt-ignore
  return [a * g + c * h, b * g + d * h, a * i + c * j, b * i + d * j, a * k + c * l + e, b * k + d * l + f];
}

/** The box around some points, given as x, y, x, y… */
export function boxOf(points: ArrayLike<number>, [a, b, c, d, e, f]: Matrix = IDENTITY): Box {
  const box = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };
  for (let at = 0; at < points.length; at += 2) {
    const x = a * points[at]! + c * points[at + 1]! + e;
    const y = b * points[at]! + d * points[at + 1]! + f;
    [box.left, box.right] = [Math.min(box.left, x), Math.max(box.right, x)];
    [box.top, box.bottom] = [Math.min(box.top, y), Math.max(box.bottom, y)];
  }
  return box;
}

function within(one: Box, other: Box): Box {
  return {
    left: Math.max(one.left, other.left),
    top: Math.max(one.top, other.top),
    right: Math.min(one.right, other.right),
    bottom: Math.min(one.bottom, other.bottom),
  };
}

/** A path's figures, each as its corners. */
function figuresOf(path: ArrayLike<number>): { points: number[]; isCurved: boolean }[] {
  const figures: ReturnType<typeof figuresOf> = [];
  for (let at = 0; at < path.length;) {
    const length = STEP_LENGTHS[path[at]!] ?? 0;
    if (path[at] === 0 || at === 0) figures.push({ points: [], isCurved: false });
    const figure = figures.at(-1)!;
    at += length + 1;
    if (length === 0) figure.points.push(...figure.points.slice(0, 2));
    else figure.points.push(path[at - 2]!, path[at - 1]!);
    if (length > 2) figure.isCurved = true;
  }
  return figures;
}

export function drawingOf(
  { fnArray, argsArray }: Awaited<ReturnType<PdfJs.PDFPageProxy["getOperatorList"]>>,
  { width, height, transform }: { width: number; height: number; transform: number[] },
  { OPS, unitOf, isLayerShown }: Resources,
): Drawing {
  const page = { left: 0, top: 0, right: width, bottom: height };
  const drawing: Drawing = { page, glyphs: [], rules: [], pictures: [], outlines: 0 };
  // deno-fmt-ignore
  let state = {
    matrix: transform as unknown as Matrix, clip: page, isWhite: false, alpha: 1,
    font: "", size: 0, mode: 0, rise: 0, stretch: 1, leading: 0, letterSpace: 0, wordSpace: 0,
  };
  const saved: (typeof state)[] = [];
  const layers: boolean[] = [];
  /** Where white letters would show. */
  const grounds: Box[] = [];
  const strokes = [OPS.stroke, OPS.closeStroke, OPS.fillStroke, OPS.eoFillStroke];
  strokes.push(OPS.closeFillStroke, OPS.closeEOFillStroke);
  let [line, advance, isClipping] = [IDENTITY, 0, false];
  const isShown = (): boolean => layers.at(-1) ?? true;
  const isRule = ({ left, top, right, bottom }: Box): boolean =>
    Math.min(right - left, bottom - top) <= THICKEST_RULE;
  const startLine = (matrix: Matrix): unknown => [line, advance] = [matrix, 0];
  const moveLine = (x: number, y: number): unknown => startLine(times(line, [1, 0, 0, 1, x, y]));

  function write(glyphs: (FontGlyph | number)[]): void {
    const { font, mode, rise, stretch, clip } = state;
    const [a, b, c, d, e, f] = times(state.matrix, line);
    const [scale, unit] = [Math.hypot(a, b) || 1, unitOf(font) * state.size];
    const [dx, dy] = [a, b].map((part) => part / scale * Math.sign(state.size)) as [number, number];
    // A font made of drawings may have a unit of its own.
    const size = Math.abs((a * d - b * c) / scale * state.size) * Math.max(1, unitOf(font) * 100);
    const isClear = mode % 4 === 3 || mode % 4 === 0 && state.alpha === 0;
    let isLost: boolean | undefined;
    for (const glyph of glyphs) {
      if (typeof glyph === "number") {
        advance -= glyph * state.size / 1000 * stretch;
        continue;
      }
      const [x, y] = [a * advance + c * rise + e, b * advance + d * rise + f];
      const step = glyph.width * unit + state.letterSpace;
      advance += (step + (glyph.isSpace ? state.wordSpace : 0)) * stretch;
      const [text, code] = [glyph.unicode, glyph.originalCharCode];
      const width = Math.abs(glyph.width * unit * stretch * scale);
      const one: Glyph = { text, x, y, dx, dy, width, size, font, code, look: "shown" };
      const middle = middleOf(one);
      isLost ??= state.isWhite && mode % 4 === 0 && !grounds.some((box) => holds(box, ...middle));
      if (!isShown() || !holds(clip, ...middle) || size < SMALLEST_LETTER) one.look = "hidden";
      else if (isClear || isLost) one.look = "clear";
      drawing.glyphs.push(one);
    }
  }

  function paint(operation: number, path: ArrayLike<number>, bounds: ArrayLike<number>): void {
    const box = within(boxOf(bounds, state.matrix), state.clip);
    if (isClipping) state.clip = box;
    if (operation === OPS.endPath || !isShown()) return;
    const isStroked = strokes.includes(operation);
    const isFilled = operation !== OPS.stroke && operation !== OPS.closeStroke;
    if (isFilled && !state.isWhite && !isRule(box)) grounds.push(box);
    const figures = figuresOf(path);
    // A border may be filled in between two rectangles.
    const [outer, inner] = figures.slice(0, 2).map(({ points }) => boxOf(points, state.matrix));
    const isFrame = figures.length === 2 && holds(outer!, inner!.left, inner!.top) &&
      inner!.left - outer!.left <= THICKEST_RULE && inner!.top - outer!.top <= THICKEST_RULE;
    for (const { points, isCurved } of figures) {
      const whole = boxOf(points, state.matrix);
      const isSmall =
        Math.max(whole.right - whole.left, whole.bottom - whole.top) < LARGEST_OUTLINE;
      const isInBody = whole.top > height * LOGOS && whole.bottom < height * (1 - 2 * LOGOS);
      if (isFilled && isSmall && isInBody && (isCurved || points.length > 20)) drawing.outlines++;
      if (isCurved) continue;
      const sides = !isStroked && !isFrame ? [whole] : Array.from(
        { length: points.length / 2 - 1 },
        (_, at) => boxOf(points.slice(2 * at, 2 * at + 4), state.matrix),
      );
      for (const side of sides) if (isRule(side)) drawing.rules.push(within(side, state.clip));
    }
  }

  function place(id: unknown, pixels: number): void {
    const box = within(boxOf(UNIT_SQUARE, state.matrix), state.clip);
    if (!isShown()) return;
    grounds.push(box);
    if (pixels < PICTURE_PIXELS) return;
    const [after, isFaint] = [drawing.glyphs.length, state.alpha <= 0.5];
    drawing.pictures.push({ ...box, id: typeof id === "string" ? id : undefined, after, isFaint });
  }

  for (const [at, operation] of fnArray.entries()) {
    const args = argsArray[at];
    // deno-fmt-ignore
    switch (operation) {
      case OPS.save: saved.push({ ...state }); break;
      case OPS.paintFormXObjectBegin:
        saved.push({ ...state });
        state.matrix = times(state.matrix, args[0] ?? IDENTITY);
        break;
      case OPS.restore: case OPS.paintFormXObjectEnd: state = saved.pop() ?? state; break;
      case OPS.transform: state.matrix = times(state.matrix, args); break;
      case OPS.beginText: startLine(IDENTITY); break;
      case OPS.setTextMatrix: startLine(args[0]); break;
      case OPS.setLeadingMoveText: state.leading = -args[1]; moveLine(args[0], args[1]); break;
      case OPS.moveText: moveLine(args[0], args[1]); break;
      case OPS.nextLine: moveLine(0, -state.leading); break;
      case OPS.setLeading: state.leading = args[0]; break;
      case OPS.setFont: [state.font, state.size] = args; break;
      case OPS.setCharSpacing: state.letterSpace = args[0]; break;
      case OPS.setWordSpacing: state.wordSpace = args[0]; break;
      case OPS.setHScale: state.stretch = args[0] / 100; break;
      case OPS.setTextRise: state.rise = args[0]; break;
      case OPS.setTextRenderingMode: state.mode = args[0]; break;
      case OPS.setFillRGBColor: state.isWhite = WHITE.test(args[0]); break;
      case OPS.setFillColorN: state.isWhite = false; break;
      case OPS.setGState:
        for (const [name, value] of args[0]) {
          if (name === "ca") state.alpha = value;
          if (name === "Font") [state.font, state.size] = value;
        }
        break;
      case OPS.showText: write(args[0]); break;
      case OPS.clip: case OPS.eoClip: isClipping = true; break;
      case OPS.constructPath:
        if (args[2]) paint(args[0], args[1][0], args[2]);
        isClipping = false;
        break;
      case OPS.shadingFill: grounds.push(state.clip); break;
      case OPS.paintImageXObject: place(args[0], Math.min(args[1], args[2])); break;
      case OPS.paintImageMaskXObject: case OPS.paintInlineImageXObject:
        place(undefined, Math.min(args[0].width, args[0].height));
        break;
      case OPS.beginMarkedContent: case OPS.beginMarkedContentProps:
        layers.push(isShown() && (args[0] !== "OC" || isLayerShown(args[1])));
        break;
      case OPS.endMarkedContent: layers.pop(); break;
    }
  }
  return drawing;
}
