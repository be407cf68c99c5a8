import { Buffer } from "node:buffer";
import { createRequire } from "node:module";
import { crc32 } from "node:zlib";
import type { Figure } from "./figure.ts";

/** Stands near the start of a PNG drawn here. */
export const PNG_MARK = "tEXtSoftware\0bncc-benchmark";

/** The signature and the header chunk, which must come first. */
const HEADER_BYTES = 33;

/** The rest of that chunk: 8 bits a pixel, into a palette, with no interlacing. */
const INDEXED_COLOR = [8, 3, 0, 0, 0];
/** In RGB units. Under the distance from the paper to the palest line that a figure draws. */
const NEAR_COLOR = 28;
/** The same, from the paper itself: a grid line that falls between two pixels is paler still. */
const NEAR_PAPER = 8;

type Image = ReturnType<InstanceType<typeof import("@resvg/resvg-wasm").Resvg>["render"]>;

let renderer: Promise<typeof import("@resvg/resvg-wasm")> | undefined;

const packageFile = (name: string): Uint8Array<ArrayBuffer> =>
  Deno.readFileSync(createRequire(import.meta.url).resolve(name));

/** With its own font, which has the widths that the layout relies on. */
async function render<T>(svg: string, zoom: number, read: (image: Image) => T): Promise<T> {
  const { Resvg } = await (renderer ??= import("@resvg/resvg-wasm").then(async (library) => {
    await library.initWasm(packageFile("@resvg/resvg-wasm/index_bg.wasm"));
    return library;
  }));
  const fontBuffers = ["400Regular", "700Bold"]
    .map((weight) => packageFile(`@expo-google-fonts/arimo/${weight}/Arimo_${weight}.ttf`));
  const drawing = new Resvg(svg, {
    fitTo: { mode: "zoom", value: zoom },
    font: { fontBuffers, defaultFontFamily: "Arimo", sansSerifFamily: "Arimo" },
  });
  const image = drawing.render();
  const result = read(image);
  image.free();
  drawing.free();
  return result;
}

function chunk(type: string, data: Uint8Array): Buffer {
  const bytes = Buffer.concat([Buffer.from(`size${type}`), data, Buffer.from("_crc")]);
  bytes.writeUInt32BE(data.length);
  bytes.writeUInt32BE(crc32(bytes.subarray(4, -4)), bytes.length - 4);
  return bytes;
}

/** A figure as the bytes of a PNG file, at twice its size. It looks the same on every machine. */
export async function figurePng({ svg }: Pick<Figure, "svg">): Promise<Uint8Array> {
  const png = await render(svg, 2, (image) => image.asPng());
  const mark = chunk(PNG_MARK.slice(0, 4), Buffer.from(PNG_MARK.slice(4)));
  return Buffer.concat([png.subarray(0, HEADER_BYTES), mark, png.subarray(HEADER_BYTES)]);
}

/** A PNG of few bytes, to keep in a notebook: at the figure's own size, and in few colours. */
export async function smallPng({ svg }: Pick<Figure, "svg">): Promise<Uint8Array> {
  const [png, pixels, width] = await render(
    svg,
    1,
    (image) => [image.asPng(), image.pixels, image.width] as const,
  );
  const colors = new Uint32Array(Uint8Array.from(pixels).buffer);
  const { palette, indexOf } = paletteOf(colors);
  // Each line opens with the number of its filter, and 0 is none.
  const lines = new Uint8Array(colors.length + colors.length / width);
  colors.forEach((color, at) => lines[at + Math.floor(at / width) + 1] = indexOf.get(color)!);
  const size = png.subarray(16, 24);
  return Buffer.concat([
    png.subarray(0, 8),
    chunk("IHDR", Uint8Array.of(...size, ...INDEXED_COLOR)),
    chunk("PLTE", Uint8Array.from(palette.flat())),
    chunk("IDAT", (await import("fflate")).zlibSync(lines, { level: 9 })),
    chunk("IEND", new Uint8Array()),
  ]);
}

/** The commonest colours are kept exactly; each rarer one takes a kept colour that is near it. */
function paletteOf(colors: Uint32Array): { palette: number[][]; indexOf: Map<number, number> } {
  const counts = new Map<number, number>();
  for (const color of colors) counts.set(color, (counts.get(color) ?? 0) + 1);
  const palette: number[][] = [];
  const indexOf = new Map<number, number>();
  for (const [color] of [...counts].sort((a, b) => b[1] - a[1])) {
    const rgb = [0, 8, 16].map((shift) => (color >> shift) & 0xff);
    const distances = palette.map((kept) => Math.hypot(...kept.map((v, at) => v - rgb[at]!)));
    const least = Math.min(...distances);
    const near = distances[0] === least ? NEAR_PAPER : NEAR_COLOR;
    const isKept = least > near && palette.length < 256;
    indexOf.set(color, isKept ? palette.push(rgb) - 1 : distances.indexOf(least));
  }
  return { palette, indexOf };
}
