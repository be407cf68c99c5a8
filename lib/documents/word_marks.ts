// The marks that tie a comment to a stretch of a Word file's text, in the XML of its body.
import { bisector } from "d3-array";
import { all, type Archive, child, childrenOf, textIn, type Xml } from "../base/office_archive.ts";
import type { Run } from "../base/sheet_xlsx_reader.ts";
import type { Span } from "../text/traced.ts";
import { readWord } from "./word.ts";
import { editXml, xmlText } from "./xml_edit.ts";

/**
 * Where a comment is not put, since Word or LibreOffice would lose it. It goes on the first
 * paragraph, on the note's mark, or on what the drawing or text box hangs from.
 */
export type Away = "margin" | "note" | "drawing";

/** A letter that stands `at` an offset of the document's text, and its span in an element's. */
interface Letter extends Span {
  at: number;
  element: Xml;
}

/** A place in one of the body's own paragraphs. */
interface Anchor {
  paragraph: Xml;
  /** The paragraph's child that holds the run: the run itself, a link, a tracked change. */
  holder?: Xml;
  run?: Xml;
  /** Set if the run can be cut at this letter. */
  letter?: Letter;
  away?: Away;
}

interface MarkedBody {
  /** The whole document's, which spans refer to. */
  text: string;
  namespace: string;
  /** Where a span's comment goes, and the comments that its paragraph already has. */
  placeOf(span: Span): { away?: Away; idsBeside: string[]; mark(): number };
  /** Call it once, after the last mark. */
  bytes(): Uint8Array<ArrayBuffer>;
}

/** @param takenIds Those of the comments that the file has. `mark` gives a new one. */
export function openBody(
  archive: Archive,
  main: string,
  bytes: Uint8Array,
  takenIds: Iterable<string | undefined>,
): MarkedBody {
  // The reader must be given the very elements that are edited, and all of them.
  const root = archive.xml(main);
  const xml = (part?: string): Xml => part === main ? root : archive.xml(part);
  const { text, endsOf } = traceLetters({ ...archive, xml }, main);
  const body = editXml(bytes, root);
  const at = (element: Xml) => body.find(element)!;
  const prefix = at(root).tag.replace(/:?document$/, "");
  const namespace = root.attributes[prefix || "xmlns"] ?? "";
  const xmlns = prefix === "w" ? "" : ` xmlns:w="${namespace}"`;
  // Tracked changes and bookmarks draw their ids from the same series.
  let lastId = [...takenIds, ...body.source.match(/(?<=:id=["'])\d{1,9}(?=["'])/g) ?? []]
    .reduce((most, id) => Math.max(most, Number(id) || 0), 0);
  const paragraphs = all(root, "p");
  const opening = paragraphs.find((one) => all(one, "t").length > 0) ?? paragraphs[0];
  const idsIn = new Map(paragraphs.map((paragraph) => [
    paragraph,
    all(paragraph, "commentReference").map(({ attributes }) => attributes.id ?? ""),
  ]));
  /** The marks that go inside a text, by their offsets in it. */
  const cuts = new Map<Xml, Map<number, string>>();

  function anchorOf(letter: Letter | undefined): Anchor {
    const path: Xml[] = [];
    for (let one = letter?.element; one && body.find(one); one = at(one).parent) path.unshift(one);
    const depth = path.findIndex(({ name }) => name === "p");
    const [paragraph, holder] = path.slice(depth);
    if (!letter || !paragraph || depth < 0) {
      if (!opening) throw new Error("the body has no paragraph");
      return { paragraph: opening, away: "margin" };
    }
    // A formula's runs are not Word's own.
    const run = path.find((one) => at(one).tag === at(paragraph).tag.replace(/p$/, "r"));
    const { element } = letter;
    const isCuttable = element.name === "t" && at(element).parent === run;
    const isDrawn = path.some(({ name }) => name === "drawing" || name === "pict");
    const away = /noteReference$/.test(element.name) ? "note" : isDrawn ? "drawing" : undefined;
    return { paragraph, holder, run, letter: isCuttable ? letter : undefined, away };
  }

  function cut(element: Xml, offset: number, marks: string): void {
    const run = at(element).parent!;
    const contents = childrenOf(run).filter(({ name }) => name !== "rPr");
    if (offset === 0 && contents[0] === element) return body.insert(at(run).start, marks);
    if (contents.at(-1) === element && offset === textIn(element).length) {
      return body.insert(at(run).end, marks);
    }
    const own = cuts.get(element) ?? new Map<number, string>();
    cuts.set(element, own.set(offset, (own.get(offset) ?? "") + marks));
  }

  function mark(first: Anchor, last: Anchor): number {
    const id = ++lastId;
    const start = `<w:commentRangeStart${xmlns} w:id="${id}"/>`;
    const end = `<w:commentRangeEnd${xmlns} w:id="${id}"/>`;
    const reference = `<w:r${xmlns}><w:commentReference w:id="${id}"/></w:r>`;
    const opener = first.holder ?? child(first.paragraph, "r");
    if (first.letter) cut(first.letter.element, first.letter.start, start);
    else if (opener) body.insert(at(opener).start, start);
    else body.append(first.paragraph, start);

    // The reference stays out of a tracked change, a link or a form's field: it would go with them.
    const { paragraph, holder, run, letter } = first.holder ? last : first;
    if (letter && run === holder) cut(letter.element, letter.end, end + reference);
    else if (letter) {
      cut(letter.element, letter.end, end);
      body.insert(at(holder!).end, reference);
    } else if (holder && !child(run, "fldChar")) body.insert(at(holder).end, end + reference);
    else body.append(paragraph, end + reference);
    return id;
  }

  /** A text in pieces. At each cut its run is closed, and opened again with the same look. */
  function inPieces(element: Xml, marks: Map<number, string>): string {
    const { tag, parent } = at(element);
    const [run, properties] = [at(parent!), child(parent, "rPr")];
    const look = properties ? body.source.slice(at(properties).start, at(properties).end) : "";
    const reopened = (): string =>
      body.source.slice(run.start, run.inner.start) +
      look.replace(/(?<=:id=["'])\d+/g, () => String(++lastId));
    const written = (words: string, space = ""): string =>
      words && `<${tag}${space}>${xmlText(words)}</${tag}>`;
    const whole = textIn(element);
    // Spaces at its ends count only where they did before.
    const kept = element.attributes.space === "preserve" ? whole : whole.trim();
    // The reader takes any line breaks in a row for one space.
    const indexes = Array.from(whole.matchAll(/[\r\n]+|[^]/g), ({ index }) => index);
    const lead = whole.indexOf(kept);
    let [xml, from] = [written(whole.slice(0, lead)), lead];
    const upTo = (index: number): string =>
      written(whole.slice(from, from = index), ' xml:space="preserve"');
    for (const [offset, own] of [...marks].sort(([a], [b]) => a - b)) {
      xml += `${upTo(indexes[offset] ?? whole.length)}</${run.tag}>${own}${reopened()}`;
    }
    return xml + upTo(lead + kept.length) + written(whole.slice(from));
  }

  return {
    text,
    namespace,
    placeOf(span) {
      const [first, last] = endsOf(span).map(anchorOf) as [Anchor, Anchor];
      const idsBeside = idsIn.get(last.paragraph) ?? [];
      return { away: first.away, idsBeside, mark: () => mark(first, last) };
    },
    bytes() {
      for (const [element, marks] of cuts) body.replace(at(element), inPieces(element, marks));
      return body.bytes();
    },
  };
}

/**
 * A Word file's text, and the first and last letters of any span of it. For a span with no letter,
 * they are those on either side.
 */
function traceLetters(
  archive: Archive,
  main: string,
): { text: string; endsOf(span: Span): (Letter | undefined)[] } {
  const paragraphs: (Span & { runs: readonly Run[]; letters?: Letter[] })[] = [];
  const { text } = readWord(archive, main, (span, runs) => paragraphs.push({ ...span, runs }));
  const lettersAround = (at: number): Letter[] => {
    const paragraph = paragraphs[bisector((one: Span) => one.end).right(paragraphs, at)];
    return paragraph ? paragraph.letters ??= lettersOf(text, paragraph, paragraph.runs) : [];
  };
  const { left } = bisector((letter: Letter) => letter.at);
  return {
    text,
    endsOf({ start, end }) {
      const [first, last] = [lettersAround(start), lettersAround(end - 1)];
      const from = first[left(first, start)] ?? first.at(-1);
      const to = from && (last[left(last, end) - 1] ?? from);
      return from && to && to.at < from.at ? [to, from] : [from, to];
    },
  };
}

/** Spaces, marks and accents change on their way into the text. Letters and digits do not. */
const LETTER = /[\p{L}\p{N}]/gu;

function lettersOf(text: string, { start, end }: Span, runs: readonly Run[]): Letter[] {
  const shown = [...text.slice(start, end).matchAll(LETTER)];
  const base = (letter: string): string | undefined => letter.normalize("NFD")[0];
  const letters: Letter[] = [];
  for (const { text, origin: element, isHidden, isStruck } of runs) {
    if (isHidden || isStruck || !element) continue;
    for (const { 0: letter, index } of text.matchAll(LETTER)) {
      const next = shown[letters.length];
      // What differs is a footnote's mark, which the text leaves out.
      if (!next || base(next[0]) !== base(letter)) continue;
      letters.push({ at: start + next.index, element, start: index, end: index + letter.length });
    }
  }
  return letters;
}
