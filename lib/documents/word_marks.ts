// The marks that tie a comment to a stretch of a Word file's body.
import { remembering } from "../base/text.ts";
import { all, child, childrenOf, textIn, type Xml } from "../base/office_archive.ts";
import type { Origin } from "./word_origins.ts";
import { type XmlEditor, xmlText } from "./xml_edit.ts";

/**
 * Where a comment is not put, since Word or LibreOffice would lose it. It goes on the first
 * paragraph, on the note's mark, or on what the drawing or text box hangs from.
 */
export type Away = "margin" | "note" | "drawing";

/** A place in one of the body's own paragraphs. */
interface Anchor {
  paragraph: Xml;
  /** The paragraph's child that holds the run: the run itself, a link, a tracked change. */
  holder?: Xml;
  run?: Xml;
  /** Set if the run can be cut at this letter. */
  letter?: Origin;
  away?: Away;
}

interface Marker {
  anchorOf(origin: Origin | undefined): Anchor;
  /** The comments that its paragraph already has. */
  idsBeside(anchor: Anchor): string[];
  mark(id: number, first: Anchor, last: Anchor): void;
  /** Cuts the runs. Call it once, after the last mark. */
  finish(): void;
}

/** @param xmlns Declares the prefix `w`, if the part does not. */
export function createMarker(
  body: XmlEditor,
  root: Xml,
  xmlns: string,
  newId: () => number,
): Marker {
  const { source } = body;
  const at = (element: Xml) => body.find(element)!;
  const cuts = new Map<Xml, { offset: number; xml: string }[]>();
  const paragraphs = all(root, "p");
  const numbers = new Map(paragraphs.map((paragraph, index) => [paragraph, String(index)]));
  const idsIn = remembering((index) =>
    all(paragraphs[Number(index)], "commentReference").map(({ attributes }) => attributes.id ?? "")
  );
  const opening = paragraphs.find((one) => all(one, "t").length > 0) ?? paragraphs[0];

  function anchorOf(origin: Origin | undefined): Anchor {
    const path: Xml[] = [];
    for (let one = origin?.element; one && body.find(one); one = at(one).parent) path.unshift(one);
    const depth = path.findIndex(({ name }) => name === "p");
    const [paragraph, holder] = path.slice(depth);
    if (!origin || depth < 0) {
      if (!opening) throw new Error("the body has no paragraph");
      return { paragraph: opening, away: "margin" };
    }
    // A formula's runs are not Word's own.
    const run = path.find((one) => at(one).tag === at(paragraph!).tag.replace(/p$/, "r"));
    const { element } = origin;
    const isCuttable = element.name === "t" && at(element).parent === run;
    const away = /noteReference$/.test(element.name)
      ? "note"
      : path.some(({ name }) => name === "drawing" || name === "pict")
      ? "drawing"
      : undefined;
    return { paragraph: paragraph!, holder, run, letter: isCuttable ? origin : undefined, away };
  }

  function cut({ element }: Origin, offset: number, xml: string): void {
    const run = at(element).parent!;
    const contents = childrenOf(run).filter(({ name }) => name !== "rPr");
    if (offset === 0 && contents[0] === element) return body.insert(at(run).start, xml);
    if (contents.at(-1) === element && offset === textIn(element).length) {
      return body.insert(at(run).end, xml);
    }
    if (!cuts.has(element)) cuts.set(element, []);
    cuts.get(element)!.push({ offset, xml });
  }

  function mark(id: number, first: Anchor, last: Anchor): void {
    const start = `<w:commentRangeStart${xmlns} w:id="${id}"/>`;
    const end = `<w:commentRangeEnd${xmlns} w:id="${id}"/>`;
    const reference = `<w:r${xmlns}><w:commentReference w:id="${id}"/></w:r>`;
    if (!first.holder) last = first;
    if (first.letter) cut(first.letter, first.letter.start, start);
    else if (first.holder) body.insert(at(first.holder).start, start);
    else if (!child(first.paragraph, "r")) return tail(first.paragraph, start + end + reference);
    else body.insert(at(child(first.paragraph, "r")!).start, start);

    // The reference stays out of a tracked change, a link or a form's field: it would go with them.
    const { paragraph, holder, run, letter } = last;
    if (letter && run === holder) cut(letter, letter.end, end + reference);
    else if (letter) {
      cut(letter, letter.end, end);
      body.insert(at(holder!).end, reference);
    } else if (holder && !child(run, "fldChar")) body.insert(at(holder).end, end + reference);
    else tail(paragraph, end + reference);
  }

  const tails = new Map<Xml, string>();
  const tail = (paragraph: Xml, xml: string): void =>
    void tails.set(paragraph, (tails.get(paragraph) ?? "") + xml);

  function finish(): void {
    for (const [paragraph, xml] of tails) body.append(paragraph, xml);
    for (const [element, own] of cuts) {
      const written = at(element);
      const [run, properties] = [at(written.parent!), child(written.parent, "rPr")];
      const look = properties ? source.slice(at(properties).start, at(properties).end) : "";
      const reopened = (): string =>
        source.slice(run.start, run.inner.start) +
        look.replace(/(?<=:id=["'])\d+/g, () => String(newId()));
      const text = textIn(element);
      // The reader takes any line breaks in a row for one space.
      const offsets = Array.from(text.matchAll(/[\r\n]+|[^]/g), ({ index }) => index);
      const piece = (from: number, to: number): string => {
        const own = text.slice(offsets[from] ?? text.length, offsets[to]);
        // Spaces at the ends of the whole text count only where they did before.
        const isKept = element.attributes.space === "preserve";
        const start = from > 0 || isKept ? 0 : own.length - own.trimStart().length;
        const end = to < Infinity || isKept ? own.length : own.trimEnd().length;
        return [own.slice(0, start), own.slice(start, end), own.slice(Math.max(start, end))]
          .map((part, index) =>
            part &&
            `<${written.tag}${index === 1 ? ' xml:space="preserve"' : ""}>${
              xmlText(part)
            }</${written.tag}>`
          ).join("");
      };
      let [xml, from] = ["", 0];
      for (
        const [offset, marks] of Map.groupBy(
          own.sort((a, b) => a.offset - b.offset),
          (one) => one.offset,
        )
      ) {
        xml += `${piece(from, offset)}</${run.tag}>${
          marks.map((one) => one.xml).join("")
        }${reopened()}`;
        from = offset;
      }
      body.replace(written, xml + piece(from, Infinity));
    }
  }

  return { anchorOf, idsBeside: ({ paragraph }) => idsIn(numbers.get(paragraph)!), mark, finish };
}
