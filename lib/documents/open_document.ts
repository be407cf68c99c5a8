// OpenDocument texts, sheets and slides, with tracked changes accepted.
import { all, type Archive, child, childrenOf, type Xml } from "../base/office_archive.ts";
import { rememberingWeakly } from "../base/text.ts";
import type { Look, Run } from "../base/sheet_xlsx_reader.ts";
import {
  type Block,
  type BlockCell,
  centimetres,
  citesCode,
  layOut,
  paragraph,
  type Picture,
} from "./blocks.ts";
import type { DocumentText } from "./document.ts";

interface Style extends Look {
  level?: number;
  isBehindText?: boolean;
}

/** What an element inherits from those around it. */
interface Scope {
  archive: Archive;
  styleOf(family: string, name: string | undefined): Style;
  /** The form's fields, by id. */
  fields: Map<string | undefined, Xml>;
  /** Tells whether white letters are lost on some elements. */
  isBlank(elements: Xml[]): boolean;
  /** All that may lie behind its letters. */
  backdrop: Xml[];
  isMargin?: boolean;
  style?: Style;
  /** The open paragraph's. */
  runs?: Run[];
  frame?: Picture;
}

const CHARACTERS = new Map([["tab", "\t"], ["line-break", "\n"], ["s", " "]]);

/** Deleted text, comments, descriptions, and the templates of an index. */
const SKIPPED =
  /^(tracked-changes|deletion|annotation|note-citation|title|desc|binary-data|forms|.*-source)$/;

/** The most times that a repeated cell is read. */
const MOST_REPEATS = 32;

export function readOpenDocument(archive: Archive): DocumentText {
  const [content, styles] = [archive.xml("content.xml"), archive.xml("styles.xml")];
  const fields = new Map(
    all(content, "form").flatMap((form) => childrenOf(form)).map((one) => [one.attributes.id, one]),
  );
  const [body, masters] = [child(content, "body") ?? content, all(styles, "master-page")];
  const [styleOf, isBlank] = [stylesIn(styles, content), blankIn(styles, content)];
  const scope = { archive, fields, styleOf, isBlank, backdrop: [body, ...masters] };
  const read = (page: Xml): Block[] => blocksOf(page, { ...scope, backdrop: [page] });
  const margin = { ...scope, styleOf: stylesIn(styles), isMargin: true };
  const margins = masters.flatMap((one) => blocksOf(one, margin));
  // The margins of sheets and slides are mostly fields, so only a line with a code is kept.
  const pages = (family: string, elements: Xml[]): Block[][] =>
    elements.map((one, index) => [
      ...styleOf(family, one.attributes["style-name"]).isHidden
        ? [{ hidden: read(one) }]
        : read(one),
      ...index === 0 ? margins.filter(citesCode) : [],
    ]);

  const sheets = childrenOf(child(body, "spreadsheet"), "table");
  if (sheets.length > 0) {
    const sheetNames = sheets.map(({ attributes }) => attributes.name ?? "");
    return layOut(pages("table", sheets), { sheetNames });
  }
  const slides = childrenOf(child(body, "presentation"), "page");
  if (slides.length > 0) return layOut(pages("drawing-page", slides), { hasSlides: true });
  return layOut([blocksOf(content, scope), margins]);
}

/** Whether an element itself is a drawing, or a colour against which white letters could show. */
function isColoured({ name, attributes }: Xml): boolean {
  const { "background-color": background, fill, "fill-color": filling } = attributes;
  const colours = [background, fill === "none" ? undefined : filling ?? fill];
  return colours.some((colour) => colour && !/^(transparent|#f{6})$/i.test(colour)) ||
    /gradient|bitmap|hatch/.test(fill ?? "") || "z-index" in attributes ||
    "template-name" in attributes ||
    /^(image|background-image|object.*|conditional-formats)$/.test(name);
}

/** Follows the styles that are used, since a file defines many coloured ones that are not. */
function blankIn(...parts: Xml[]): Scope["isBlank"] {
  const defined = parts.flatMap((part) => all(part, "style", "page-layout", "master-page"));
  const named = Map.groupBy(defined, ({ attributes }) => attributes.name);
  return rememberingWeakly((elements) => {
    const reached = new Set(elements);
    for (const one of reached) {
      const inside = childrenOf(one);
      // A style with no fill does not have that of the one it is based on.
      const names = inside.some(({ attributes }) => attributes.fill === "none")
        ? []
        : Object.entries(one.attributes).filter(([key]) => /(style|page|layout)-name$/.test(key));
      for (const next of [...inside, ...names.flatMap(([, name]) => named.get(name) ?? [])]) {
        reached.add(next);
      }
    }
    return !reached.values().some(isColoured);
  });
}

function stylesIn(...parts: Xml[]): Scope["styleOf"] {
  const styles = new Map(
    parts.flatMap((part) => all(part, "style"))
      .map((style) => [`${style.attributes.family} ${style.attributes.name}`, style]),
  );
  const resolved = new Map<string, Style>();
  return function styleOf(family, name): Style {
    const key = `${family} ${name}`;
    const element = styles.get(key);
    if (element && !resolved.has(key)) {
      // Ends a loop of styles that are based on each other.
      resolved.set(key, {});
      const style = { ...styleOf(family, element.attributes["parent-style-name"]) };
      if (name === "Title") style.level = 1;
      for (const { attributes } of childrenOf(element)) {
        const { display, visibility, "text-position": position } = attributes;
        const strike = attributes["text-line-through-style"];
        if (display ?? visibility) {
          style.isHidden = /^(none|false|hidden)$/.test(display ?? visibility!);
        }
        if (attributes.color) style.isWhite = /^#f{6}$/i.test(attributes.color);
        if (attributes["run-through"] === "background") style.isBehindText = true;
        if (strike) style.isStruck = strike !== "none";
        if (position) style.isRaised = position.startsWith("super") || parseFloat(position) > 0;
      }
      resolved.set(key, style);
    }
    return resolved.get(key) ?? {};
  };
}

/** What an element shows. A text box or a note follows the paragraph that it hangs from. */
function blocksOf(element: Xml, scope: Scope): Block[] {
  const { name, attributes } = element;
  const write = (text: string, { runs, style } = scope): Block[] => {
    if (!style?.isWhite || !scope.isBlank(scope.backdrop)) runs?.push({ ...style, text });
    return [];
  };
  const inside = (changes?: Partial<Scope>, children = element.children): Block[] => {
    const inner = { ...scope, ...changes };
    return children.flatMap((one) =>
      typeof one === "string" ? write(one.replace(/[\r\n]+/g, " "), inner) : blocksOf(one, inner)
    );
  };
  const styled = (family: string): Style => ({
    ...scope.style,
    ...scope.styleOf(family, attributes["style-name"]),
  });
  if (SKIPPED.test(name) || /^(none|false)$/.test(attributes.display ?? "")) return [];
  if (CHARACTERS.has(name)) return write(CHARACTERS.get(name)!);

  switch (name) {
    case "p":
    case "h": {
      const [style, runs] = [styled("paragraph"), [] as Run[]];
      const hanging = inside({ style, runs });
      if (all(element, "hidden-paragraph").some((one) => one.attributes["is-hidden"] === "true")) {
        return [];
      }
      const level = name === "h" ? Number(attributes["outline-level"] ?? 1) : style.level;
      return [{ runs, level }, ...hanging];
    }
    case "span": {
      const style = styled("text");
      return style.isHidden ? [] : inside({ style });
    }
    case "hidden-text":
      return attributes["is-hidden"] === "true" ? [] : inside();
    case "note":
      return scope.style?.isStruck ? [] : inside({ style: {}, runs: undefined });
    case "table":
      return [
        { cells: cellsOf(element, scope) },
        ...inside({}, childrenOf(element, "shapes")),
      ];
    case "frame": {
      // A picture behind a header's text is the paper's design.
      if (scope.isMargin && styled("graphic").isBehindText && child(element, "image")) return [];
      const [width, height] = [centimetres(attributes.width), centimetres(attributes.height)];
      const frame = { width, height, ...scope.isMargin && { isAtEdge: true } };
      const style = attributes.class === "title" ? { level: 1 } : {};
      // The others stand in for the first, in programs that cannot show it.
      const shown = childrenOf(element).filter(({ name }) => !SKIPPED.test(name)).slice(0, 1);
      return inside({ frame, style, runs: undefined }, shown);
    }
    case "image":
      return [{ picture: scope.frame ?? { width: NaN, height: NaN } }, ...inside()];
    case "object":
    case "object-ole": {
      const object = scope.archive.xml(`${attributes.href?.replace(/^\.\/|\/$/g, "")}/content.xml`);
      if (object.name === "math") return [];
      const chart = child(object, "body", "chart");
      return chart ? inside({}, all(chart, "p")) : [{ omitted: "object" }];
    }
    case "control": {
      const field = scope.fields.get(attributes.control);
      if (field?.name === "listbox") return [{ omitted: "control" }];
      return [paragraph(field?.attributes["current-value"] ?? field?.attributes.label ?? "")];
    }
  }
  return inside();
}

function cellsOf(table: Xml, scope: Scope): BlockCell[] {
  const count = ({ attributes }: Xml, name: string): number =>
    Math.max(parseInt(attributes[`number-${name}`] ?? "") || 1, 1);
  const isOutOfSight = ({ attributes }: Xml): boolean =>
    (attributes.visibility ?? "visible") !== "visible";
  const hiddenColumns = new Uint8Array(2 ** 14);
  const lines = Object.groupBy(all(table, "table-column", "table-row"), ({ name }) => name);
  let [row, column] = [0, 0];
  for (const one of lines["table-column"] ?? []) {
    hiddenColumns.fill(Number(isOutOfSight(one)), column, column += count(one, "columns-repeated"));
  }
  // In a sheet, nothing but a rule colours a cell that has a style of its own.
  const isSheet = scope.backdrop[0] === table && !child(table, "conditional-formats");
  const cells: BlockCell[] = [];
  for (const element of lines["table-row"] ?? []) {
    column = 0;
    for (const one of all(element, "table-cell", "covered-table-cell")) {
      const style = scope.styleOf("table-cell", one.attributes["style-name"]);
      const backdrop = isSheet && one.attributes["style-name"] ? [one] : scope.backdrop;
      const blocks = one.name === "table-cell" ? blocksOf(one, { ...scope, style, backdrop }) : [];
      const [rowSpan, columnSpan] = [count(one, "rows-spanned"), count(one, "columns-spanned")];
      const spans = { ...rowSpan > 1 && { rowSpan }, ...columnSpan > 1 && { columnSpan } };
      const repeats = count(one, "columns-repeated");
      for (let at = column; at < column + Math.min(repeats, blocks[0] ? MOST_REPEATS : 1); at++) {
        const isHidden = isOutOfSight(element) || hiddenColumns[at];
        cells.push({ row, column: at, ...spans, blocks: isHidden ? [{ hidden: blocks }] : blocks });
      }
      column += repeats;
    }
    row += count(element, "rows-repeated");
  }
  return cells;
}
