// Inserts into an XML part, and leaves every other character of it as it was.
import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";
import { childrenOf, type Xml } from "../base/office_archive.ts";
import type { Span } from "../text/traced.ts";

/** An element as it is written. */
interface Written extends Span {
  /** Its name, with its prefix. */
  tag: string;
  /** What lies between its tags. */
  inner: Span;
  parent?: Xml;
}

/** A part being changed. Changes must not overlap; those at one place keep their order. */
interface XmlEditor {
  source: string;
  /** `undefined` for an element of another part. */
  find(element: Xml): Written | undefined;
  replace(span: Span, xml: string): void;
  insert(at: number, xml: string): void;
  append(parent: Xml, xml: string): void;
  /** Call it once, after the last change. */
  bytes(): Uint8Array<ArrayBuffer>;
}

const TAGS =
  /<!--.*?-->|<!\[CDATA\[.*?\]\]>|<[?!].*?>|<(\/?)([^\s/>]+)(?:"[^"]*"|'[^']*'|[^"'>])*>/gs;

/** @param root The same bytes, parsed whole. The parser does not give positions. */
export function editXml(bytes: Uint8Array, root: Xml): XmlEditor {
  const source = new TextDecoder(getBOMEncoding(bytes) ?? "utf-8").decode(bytes);
  const written = new Map<Xml, Written>();
  const open: { element?: Xml; waiting: Xml[] }[] = [{ waiting: [root] }];
  for (const { 0: whole, 1: slash, 2: tag, index: start } of source.matchAll(TAGS)) {
    if (!tag) continue;
    const end = start + whole.length;
    if (slash) {
      const closed = written.get(open.pop()!.element!)!;
      [closed.inner.end, closed.end] = [start, end];
      continue;
    }
    const { element: parent, waiting } = open.at(-1)!;
    const element = waiting.pop()!;
    written.set(element, { tag, start, end, inner: { start: end, end }, parent });
    if (!whole.endsWith("/>")) open.push({ element, waiting: childrenOf(element).reverse() });
  }

  const changes: (Span & { xml: string })[] = [];
  const appended = new Map<Xml, string>();
  const replace: XmlEditor["replace"] = ({ start, end }, xml) => changes.push({ start, end, xml });
  const insert: XmlEditor["insert"] = (at, xml) => replace({ start: at, end: at }, xml);
  return {
    source,
    find: (element) => written.get(element),
    replace,
    insert,
    append: (parent, xml) => appended.set(parent, (appended.get(parent) ?? "") + xml),
    bytes() {
      for (const [parent, xml] of appended) {
        const { tag, inner, end } = written.get(parent)!;
        if (inner.end < end) insert(inner.end, xml);
        else replace({ start: end - "/>".length, end }, `>${xml}</${tag}>`);
      }
      let from = 0;
      const pieces = changes.sort((a, b) => a.start - b.start || a.end - b.end).map((change) => {
        const kept = source.slice(from, change.start);
        from = change.end;
        return kept + change.xml;
      });
      const text = pieces.join("") + source.slice(from);
      return new TextEncoder().encode(text.replace(/^(<\?xml[^>]*["'])utf-16\w*/i, "$1UTF-8"));
    },
  };
}

/** Text as XML. What XML cannot hold becomes a space. */
export function xmlText(text: string): string {
  return text.toWellFormed().replace(/[^\P{Cc}\n\r\t]|[\ufffe\uffff]/gu, " ")
    .replace(/[&<>]/g, (character) => `&#${character.charCodeAt(0)};`);
}
