import { Buffer } from "node:buffer";
import { createRequire } from "node:module";
import { crc32 } from "node:zlib";
import type { Figure } from "./figure.ts";

/** Stands near the start of a PNG drawn here. */
export const PNG_MARK = "tEXtSoftware\0bncc-benchmark";

/** The signature and the header chunk, which must come first. */
const HEADER_BYTES = 33;

let renderer: Promise<typeof import("@resvg/resvg-wasm")> | undefined;

const packageFile = (name: string): Uint8Array<ArrayBuffer> =>
  Deno.readFileSync(createRequire(import.meta.url).resolve(name));

/**
 * A figure as the bytes of a PNG file. It looks the same on every machine, since it is drawn in its
 * own font, which has the widths that the layout relies on.
 */
export async function figurePng({ svg }: Pick<Figure, "svg">, zoom = 2): Promise<Uint8Array> {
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
  const png = image.asPng();
  image.free();
  drawing.free();
  return Buffer.concat([png.subarray(0, HEADER_BYTES), markChunk(), png.subarray(HEADER_BYTES)]);
}

/** A chunk is its data's length, a type of four letters, the data, and their checksum. */
function markChunk(): Buffer {
  const bytes = Buffer.alloc(PNG_MARK.length + 8);
  bytes.writeUInt32BE(PNG_MARK.length - 4);
  bytes.write(PNG_MARK, 4);
  bytes.writeUInt32BE(crc32(PNG_MARK), bytes.length - 4);
  return bytes;
}
