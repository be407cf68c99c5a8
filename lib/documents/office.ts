// Word and OpenDocument files: XML in a zip archive.
import { unzipSync } from "fflate";
// @ts-types="./saxen.d.ts"
import { Parser } from "saxen";
import { LIMITS } from "../base/limits.ts";
import { rowText, UnreadableError } from "./document.ts";

/** What a format's elements mean, by their names without a prefix. */
interface Dialect {
  /** The parts of the archive that hold text, in reading order. */
  parts: RegExp[];
  paragraph: string[];
  row: string[];
  cell: string[];
  /** The element that text stands in, if it does not stand in the paragraph itself. */
  text?: string;
  characters: Map<string, string>;
  /** Deleted text, comments, formatting, and second copies kept for older programs. */
  skipped: string[];
}

const WORD: Dialect = {
  parts: [
    /^word\/document\d*\.xml$/,
    /^word\/diagrams\/data\d*\.xml$/,
    /^word\/(foot|end)notes\.xml$/,
    /^word\/(header|footer)\d*\.xml$/,
  ],
  paragraph: ["p"],
  row: ["tr"],
  cell: ["tc"],
  text: "t",
  characters: new Map([["tab", "\t"], ["br", "\n"], ["cr", "\n"], ["noBreakHyphen", "-"]]),
  skipped: ["del", "moveFrom", "pPr", "Fallback"],
};

const OPEN_DOCUMENT: Dialect = {
  parts: [/^content\.xml$/, /^styles\.xml$/],
  paragraph: ["p", "h"],
  row: ["table-row"],
  cell: ["table-cell", "covered-table-cell"],
  characters: new Map([["tab", "\t"], ["line-break", "\n"], ["s", " "]]),
  skipped: ["tracked-changes", "annotation", "note-citation", "title", "desc", "binary-data"],
};

/** The names in a zip archive, unpacking nothing. Refuses one whose XML is over the limit. */
export function listArchive(bytes: Uint8Array): string[] {
  const names: string[] = [];
  let size = 0;
  unzipSync(bytes, {
    filter({ name, originalSize }) {
      names.push(name);
      if (/\.(xml|rels)$/i.test(name)) size += originalSize;
      if (size > LIMITS.unpackedBytes) throw new UnreadableError("grande_demais");
      return false;
    },
  });
  return names;
}

/**
 * The text of a Word or OpenDocument file, a paragraph to a line, with tracked changes accepted.
 * A text box follows the paragraph that it hangs from; headers and footers come last.
 */
export function readOfficeText(bytes: Uint8Array, names: readonly string[]): string {
  const dialect = [WORD, OPEN_DOCUMENT]
    .find(({ parts: [main] }) => names.some((name) => main?.test(name)));
  const unpack = (part: string): string =>
    new TextDecoder("utf-8", { fatal: true })
      .decode(unzipSync(bytes, { filter: ({ name }) => name === part })[part]);
  if (unpack("META-INF/manifest.xml").includes(":encryption-data")) {
    throw new UnreadableError("senha");
  }
  if (!dialect) throw new UnreadableError("formato_desconhecido");
  return dialect.parts.flatMap((part) => names.filter((name) => part.test(name)))
    .map((part) => textOf(unpack(part), dialect).trimEnd()).filter(Boolean).join("\n\n");
}

/** An open paragraph, row or cell, or the part itself. */
interface Block {
  /** Set for a paragraph. */
  words?: string;
  /** The finished blocks inside it. */
  inner: string[];
}

function textOf(xml: string, dialect: Dialect): string {
  const { paragraph, row, cell, skipped, characters } = dialect;
  const blocks = new Set([...paragraph, ...row, ...cell]);
  const outer: Block[] = [];
  let block: Block = { inner: [] };
  let skippedDepth = 0;
  let isInText = !dialect.text;
  const write = (text: string): void => {
    if (block.words !== undefined && skippedDepth === 0) block.words += text;
  };
  const localName = (tag: string): string => tag.slice(tag.indexOf(":") + 1);

  const parser = new Parser();
  parser.on("openTag", (tag) => {
    const name = localName(tag);
    if (skippedDepth > 0 || skipped.includes(name)) skippedDepth++;
    else if (name === "altChunk") throw new UnreadableError("conteudo_embutido");
    else if (name === dialect.text) isInText = true;
    else if (blocks.has(name)) {
      outer.push(block);
      block = { words: paragraph.includes(name) ? "" : undefined, inner: [] };
    } else write(characters.get(name) ?? "");
  });
  parser.on("closeTag", (tag) => {
    const name = localName(tag);
    if (skippedDepth > 0) skippedDepth--;
    else if (name === dialect.text) isInText = false;
    else if (blocks.has(name)) {
      const { words, inner } = block;
      // A row of one cell is a frame around ordinary paragraphs.
      const text = row.includes(name) && inner.length > 1
        ? rowText(inner)
        : (words === undefined ? inner : [words, ...inner]).join("\n");
      block = outer.pop() ?? block;
      block.inner.push(text);
    }
  });
  parser.on("text", (text, decode) => isInText && write(decode(text).replace(/[\r\n]+/g, " ")));
  parser.on("cdata", (text) => isInText && write(text));
  parser.parse(xml);
  return block.inner.join("\n");
}
