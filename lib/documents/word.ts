// Word files, with tracked changes accepted. Notes, headers and footers come last.
import {
  all,
  type Archive,
  child,
  childrenOf,
  isOn,
  isTrue,
  type Xml,
} from "../base/office_archive.ts";
import { type Block, layOut, LIKE_A_CODE, type OnParagraph } from "./blocks.ts";
import type { DocumentText } from "./document.ts";
import { blocksOf, type Scope, shades, type Style } from "./open_xml.ts";

/** Most of a document's elements. None changes what is read, so they are not kept in memory. */
const FORMATTING = ("rFonts b bCs i iCs u sz szCs lang spacing ind jc " +
  "tcW tcBorders tcMar vAlign pBdr proofErr").split(" ");

/** The part that holds the body, if the archive is a Word file. */
export function wordPartOf({ names }: Archive): string | undefined {
  return names.find((name) => /^word\/document\d*\.xml$/.test(name));
}

export function readWord(archive: Archive, main: string, onParagraph?: OnParagraph): DocumentText {
  const styleOf = stylesIn(archive);
  const shownNotes = new Map<string, Xml>();
  const onNote = (mark: Xml): unknown => shownNotes.set(mark.name + mark.attributes.id, mark);
  const read = (part: string, elements: Xml[], more?: Partial<Scope>): Block[] => {
    const scope = { archive, links: archive.links(part), styleOf, onNote, ...more };
    return elements.flatMap((element) => {
      const origin = shownNotes.get(`${element.name}Reference${element.attributes.id}`);
      return blocksOf(element, { ...scope, origin });
    });
  };
  const named = (pattern: RegExp): string[] => archive.names.filter((name) => pattern.test(name));
  const document = archive.xml(
    main,
    Object.fromEntries(FORMATTING.map((name) => [name, () => {}])),
  );
  const marginParts = named(/^word\/(header|footer)\d*\.xml$/);
  const isOnWhite = [document, ...marginParts.map((part) => archive.xml(part))]
    .every((part) => all(part, "background", "anchor", "pict").length === 0);
  const body = read(main, childrenOf(document).filter(({ name }) => name !== "background"), {
    isOnWhite,
  });

  const goneNotes = new Set(
    all(document, "footnoteReference", "endnoteReference")
      .map(({ name, attributes }) => name + attributes.id),
  ).difference(shownNotes);
  const notes = named(/^word\/(foot|end)notes\.xml$/).map((part) =>
    read(
      part,
      childrenOf(archive.xml(part))
        .filter(({ name, attributes }) => !goneNotes.has(`${name}Reference${attributes.id}`)),
    )
  );

  const unused = unusedMargins(archive, main, document);
  const margins = marginParts.filter((part) => !unused.has(part))
    .map((part) =>
      read(part, [archive.xml(part)], {
        isMargin: true,
        frame: { width: NaN, height: NaN, isAtEdge: true },
      })
    );
  return layOut([body, ...notes, ...margins], {}, onParagraph);
}

/** Word keeps the header of a first or an even page after that option is turned off. */
function unusedMargins(archive: Archive, main: string, document: Xml): Set<string | undefined> {
  const links = archive.links(main);
  const isUsed: Record<string, boolean> = {
    first: all(document, "titlePg").some(isOn),
    even: all(archive.xml("word/settings.xml"), "evenAndOddHeaders").some(isOn),
  };
  const partsIf = (wanted: boolean): Set<string | undefined> =>
    new Set(
      all(document, "headerReference", "footerReference")
        .filter(({ attributes: { type = "" } }) => (isUsed[type] ?? true) === wanted)
        .map(({ attributes: { id = "" } }) => links.get(id)?.part),
    );
  return partsIf(false).difference(partsIf(true));
}

const STYLE_REFERENCES = { paragraph: "pStyle", character: "rStyle", table: "tblStyle" };

function stylesIn(archive: Archive): NonNullable<Scope["styleOf"]> {
  const valueOf = (parent: Xml | undefined, ...path: string[]): string | undefined =>
    child(parent, ...path)?.attributes.val;
  const styles = childrenOf(archive.xml("word/styles.xml"), "style");
  const byId = new Map(styles.map((style) => [style.attributes.styleId, style]));
  const normal = styles.find(({ attributes }) =>
    attributes.type === "paragraph" && isTrue(attributes.default)
  )?.attributes.styleId;

  const numbering = archive.xml("word/numbering.xml");
  const codeLists = new Set(
    childrenOf(numbering, "abstractNum")
      .filter((list) => all(list, "lvlText").some((one) => LIKE_A_CODE.test(valueOf(one) ?? "")))
      .map(({ attributes }) => attributes.abstractNumId),
  );
  const codeNumbers = new Set(
    childrenOf(numbering, "num").filter((one) => codeLists.has(valueOf(one, "abstractNumId")))
      .map(({ attributes }) => attributes.numId),
  );

  /** Only what the properties set, so that the rest is inherited. */
  function stated(properties: Xml | undefined): Style {
    const style: Style = {};
    for (const one of childrenOf(properties)) {
      const { name, attributes: { val } } = one;
      if (name === "vanish") style.isHidden = isOn(one);
      else if (name === "strike" || name === "dstrike") style.isStruck ||= isOn(one);
      else if (name === "color") style.isWhite = /^f{6}$/i.test(val ?? "");
      else if (shades(one)) style.isShaded = true;
      else if (name === "vertAlign") style.isRaised = val === "superscript";
      // Level 9 is ordinary text.
      else if (name === "outlineLvl") style.level = (Number(val) + 1) % 10;
      else if (name === "numPr") style.isNumberedAsCode = codeNumbers.has(valueOf(one, "numId"));
    }
    return style;
  }

  const resolved = new Map<string, Style>();
  function named(id: string | undefined): Style {
    if (id === undefined) return {};
    if (!resolved.has(id)) {
      // Ends a loop of styles that are based on each other.
      resolved.set(id, {});
      const style = byId.get(id);
      const heading = /^(?:heading ?(\d)|title)$/i.exec(valueOf(style, "name") ?? id);
      resolved.set(id, {
        ...named(valueOf(style, "basedOn")),
        ...heading && { level: Number(heading[1] ?? 1) },
        ...style && all(style, "shd").some(shades) && { isShaded: true },
        ...stated(child(style, "pPr")),
        ...stated(child(style, "rPr")),
      });
    }
    return resolved.get(id)!;
  }

  return (properties, kind) => ({
    ...named(
      valueOf(properties, STYLE_REFERENCES[kind]) ?? (kind === "paragraph" ? normal : undefined),
    ),
    ...stated(properties),
  });
}
