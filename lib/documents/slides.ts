// PowerPoint files: each slide in the order shown, then its notes.
import {
  all,
  type Archive,
  child,
  childrenOf,
  isTrue,
  linked,
  type Xml,
} from "../base/office_archive.ts";
import { remembering } from "../base/text.ts";
import { type Block, layOut, paragraph } from "./blocks.ts";
import type { DocumentText } from "./document.ts";
import { blocksOf, hasWhiteTheme, holdsWhite } from "./open_xml.ts";

export const PRESENTATION = "ppt/presentation.xml";

/** The share of a slide's height, at its top and its foot, in which a banner starts or ends. */
const EDGE = 0.05;

/** The first of a theme's backgrounds. The others are gradients and pictures. */
const PLAIN_BACKGROUND = "1001";

export function readSlides(archive: Archive): DocumentText {
  const presentation = archive.xml(PRESENTATION);
  const links = archive.links(PRESENTATION);
  const height = Number(child(presentation, "sldSz")?.attributes.cy);

  function read(part: string, shapes: Xml[], isOnWhite = false): Block[][] {
    const scope = { archive, links: archive.links(part), isOnWhite };
    return shapes.map((shape) => {
      const top = Number(transformOf(shape, "off").y);
      const bottom = top + Number(transformOf(shape, "ext").cy);
      const isAtEdge = top < height * EDGE || bottom > height * (1 - EDGE);
      return blocksOf(shape, { ...scope, frame: { width: NaN, height: NaN, isAtEdge } });
    });
  }

  /** What a layout or a master writes on its slides. It is read once, and its pictures are design. */
  const seen = new Set<string>();
  function inherited(from: string, type: string): Block[][] {
    return linked(archive, from, type).filter((part) => !seen.has(part)).flatMap((part) => {
      seen.add(part);
      const fixed = shapesOf(archive.xml(part)).filter((shape) => !placeholderOf(shape));
      return [
        ...read(part, fixed).map((blocks) => blocks.filter((block) => !("picture" in block))),
        ...type === "slideLayout" ? inherited(part, "slideMaster") : [],
      ];
    });
  }

  const isLayoutBlank = remembering((layout) =>
    isBlank(archive.xml(layout)) &&
    linked(archive, layout, "slideMaster")
      .every((master) => isBlank(archive.xml(master)) && hasWhiteTheme(archive, master))
  );

  const slides = childrenOf(child(presentation, "sldIdLst")).map(({ attributes: { id = "" } }) => {
    const part = links.get(id)?.part ?? "";
    const slide = archive.xml(part);
    if (!slide.name) throw new Error(`the slide ${id} is missing`);
    const isShown = isTrue(slide.attributes.show ?? "1");
    const notes = linked(archive, part, "notesSlide").flatMap((notes) =>
      read(notes, shapesOf(archive.xml(notes)).filter((one) => placeholderOf(one) !== "sldNum"))
    );
    const shapes = [...shapesOf(slide), ...all(slide, "bg", "controls")];
    const isOnWhite = isBlank(slide) && linked(archive, part, "slideLayout").every(isLayoutBlank);
    const blocks = [
      ...read(part, shapes, isOnWhite),
      ...notes,
      ...isShown ? inherited(part, "slideLayout") : [],
    ]
      .filter((shape) => shape.length > 0).flatMap((shape) => [...shape, paragraph("")]);
    return isShown ? blocks : [{ hidden: blocks }];
  });
  return layOut(slides, { hasSlides: true });
}

/** Whether it has no picture, table, shape or background against which white letters could show. */
function isBlank(slide: Xml): boolean {
  const fills = all(slide, "spPr", "grpSpPr", "bgPr").flatMap((one) =>
    childrenOf(one, "solidFill")
  );
  return all(slide, "blip", "graphicFrame", "fillRef", "gradFill", "pattFill").length === 0 &&
    [...fills, ...all(slide, "bgRef")].every(holdsWhite) &&
    all(slide, "bgRef").every(({ attributes }) => attributes.idx === PLAIN_BACKGROUND) &&
    all(slide, "clrMap", "overrideClrMapping").every(({ attributes }) => attributes.bg1 === "lt1");
}

/** Titles first. The others keep the file's order, which is the one that a screen reader follows. */
function shapesOf(slide: Xml): Xml[] {
  const isTitle = (shape: Xml): number => Number(/^(ctrT|t)itle$/.test(placeholderOf(shape) ?? ""));
  return childrenOf(child(slide, "cSld", "spTree")).sort((a, b) => isTitle(b) - isTitle(a));
}

function placeholderOf(shape: Xml): string | undefined {
  const found = child(childrenOf(shape)[0], "nvPr", "ph");
  return found && (found.attributes.type ?? "body");
}

function transformOf(shape: Xml, name: string): Xml["attributes"] {
  return child(all(shape, "xfrm")[0], name)?.attributes ?? {};
}
