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
 * A figure as the bytes of a PNG file, at twice its size. It brings its own font, which has the
 * widths that the layout relies on, so it looks the same on every machine.
 */
export async function figurePng({ svg }: Pick<Figure, "svg">): Promise<Uint8Array> {
  const { Resvg } = await (renderer ??= import("@resvg/resvg-wasm").then(async (library) => {
    await library.initWasm(packageFile("@resvg/resvg-wasm/index_bg.wasm"));
    return library;
  }));
  const fontBuffers = ["400Regular", "700Bold"]
    .map((weight) => packageFile(`@expo-google-fonts/arimo/${weight}/Arimo_${weight}.ttf`));
  const drawing = new Resvg(svg, {
    fitTo: { mode: "zoom", value: 2 },
    font: { fontBuffers, defaultFontFamily: "Arimo", sansSerifFamily: "Arimo" },
  });
  const image = drawing.render();
  const png = image.asPng();
  image.free();
  drawing.free();
  const chunk = Buffer.from(`size${PNG_MARK}_crc`, "latin1");
  chunk.writeUInt32BE(PNG_MARK.length - 4);
  chunk.writeUInt32BE(crc32(PNG_MARK), chunk.length - 4);
  return Buffer.concat([png.subarray(0, HEADER_BYTES), chunk, png.subarray(HEADER_BYTES)]);
}
