// A PDF's bytes, made safe and cheap for PDF.js, which has no option for any of this.
import { strFromU8, strToU8, Unzlib } from "fflate";
import { LIMITS } from "../base/limits.ts";
import { UnreadableError } from "./document.ts";

/** Pictures are cut to this many pixels a side. One with fewer is a colour, or a gradient. */
export const PICTURE_PIXELS = 9;
const INFLATE_STEP = 1 << 14;
/** A string, to be passed over, or what plotting programs write for a number that is none. */
const BAD_NUMBER =
  /\((?:\\[^]|[^\\()])*\)|(?<=\s)([-+]?(?:inf(?:inity)?|nan(?:\(ind\))?|1\.#\w+|\d[\d.]*e-\d+)|[-+]\.?[a-z]+)(?=\s)/gi;

/**
 * A copy whose pictures are not decoded, since only their place matters, and whose drawings have
 * no bad number, at which PDF.js would give up the page.
 *
 * @throws {UnreadableError} If it is too large once unpacked.
 */
export function preparePdf(original: Uint8Array): Uint8Array {
  const bytes = new Uint8Array(original);
  const source = new TextDecoder("latin1").decode(bytes);
  const opening = />>\s*stream\r?\n/g;
  const mendedObjects = new Map<string, string>();
  let [room, end] = [LIMITS.unpackedBytes, 0];
  for (let match = opening.exec(source); match; match = opening.exec(source)) {
    const head = end + source.slice(end, match.index).lastIndexOf("obj") + "obj".length;
    const dictionary = strFromU8(bytes.subarray(head, match.index), true);
    const start = opening.lastIndex;
    end = source.indexOf("endstream", start);
    if (end < 0) break;
    opening.lastIndex = end;
    if (/\/Subtype\s*\/Image/.test(dictionary)) {
      bytes.set(strToU8(withoutPixels(dictionary), true), head);
      continue;
    }
    const chunks = unpack(dictionary, bytes.subarray(start, end), room);
    for (const chunk of chunks) room -= chunk.length;
    if (!/\/Form\b/.test(dictionary) && /\/(?:Type|Subtype|Length1|N)\b/.test(dictionary)) continue;
    const content = chunks.map((chunk) => strFromU8(chunk, true)).join("");
    // Binary data, such as an inline picture's, may look like a bad number by chance.
    if (!/\s(?:[lmc]|re|cm)\s/.test(content) || /\sID\s/.test(content)) continue;
    const mended = content.replace(BAD_NUMBER, (all, bad) => bad ? "0" : all);
    if (mended === content) continue;
    const rest = dictionary.replace(/\/Filter\s*(?:\[[^\]]*\]|\/\w+)|\/Length[\s\d]+R?/g, "");
    const [, name] = /(\d+\s+\d+)\s+obj$/.exec(source.slice(Math.max(0, head - 30), head)) ?? [];
    if (name) {
      mendedObjects.set(name, `${rest}/Length ${mended.length}>>stream\n${mended}\nendstream`);
    }
  }
  if (mendedObjects.size === 0) return bytes;
  const update = strToU8(updateOf(source, mendedObjects), true);
  const whole = new Uint8Array(bytes.length + update.length);
  whole.set(bytes);
  whole.set(update, bytes.length);
  return whole;
}

/** What an editor would append to a PDF to replace some objects, by their number and generation. */
function updateOf(source: string, objects: ReadonlyMap<string, string>): string {
  const last = (pattern: RegExp): string => [...source.matchAll(pattern)].at(-1)?.[1] ?? "0";
  let [body, index] = ["\n", "xref\n"];
  for (const [name, object] of objects) {
    const [number, generation] = name.split(/\s+/);
    index += `${number} 1\n${source.length + body.length} ${generation} n\n`;
    body += `${name} obj${object}\nendobj\n`;
  }
  const trailer = `/Root ${last(/\/Root\s+(\d+\s+\d+\s+R)/g)}/Prev ${last(/startxref\s+(\d+)/g)}`;
  return `${body}${index}trailer<<${trailer}>>\nstartxref\n${source.length + body.length}\n%%EOF`;
}

/** A picture's dictionary, of the same length, that takes its first few bytes for its pixels. */
function withoutPixels(dictionary: string): string {
  return dictionary.replaceAll("/Filter", "/Unused").replace(
    /(?<=\/(?:Width|Height)\s+)(\d+)(\s+\d+\s+R)?/g,
    (all, pixels, isReference) =>
      String(isReference ? PICTURE_PIXELS : Math.min(pixels, PICTURE_PIXELS)).padEnd(all.length),
  );
}

/** A stream's content. None, if it is encrypted or packed in a rare way. */
function unpack(dictionary: string, stream: Uint8Array, room: number): Uint8Array[] {
  if (!dictionary.includes("/Filter")) return [stream];
  const packed = dictionary.includes("/ASCII85Decode") ? fromAscii85(stream) : stream;
  const chunks: Uint8Array[] = [];
  const inflater = new Unzlib((chunk) => {
    room -= chunk.length;
    chunks.push(chunk);
  });
  try {
    for (let at = 0; at < packed.length && room >= 0; at += INFLATE_STEP) {
      inflater.push(packed.subarray(at, at + INFLATE_STEP));
    }
  } catch {
    // PDF.js will say whether it is damaged.
  }
  if (room < 0) throw new UnreadableError("grande_demais");
  return chunks;
}

function fromAscii85(stream: Uint8Array): Uint8Array {
  const digits = strFromU8(stream, true).replace(/~[^]*|\s/g, "").replaceAll("z", "!!!!!");
  const words = new DataView(new ArrayBuffer(4 * Math.ceil(digits.length / 5)));
  for (let at = 0; at < digits.length; at += 5) {
    let word = 0;
    for (let next = at; next < at + 5; next++) {
      word = word * 85 + (digits.charCodeAt(next) || 117) - 33;
    }
    words.setUint32(at / 5 * 4, word);
  }
  return new Uint8Array(words.buffer);
}
