// XML in a zip archive, as office files are. It uses no Deno or Node API, so pages run it too.
import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";
import { decodeXML } from "entities/decode";
import { type Unzipped, unzipSync } from "fflate";
// @ts-types="./saxen.d.ts"
import { Parser } from "saxen";
import { OversizeError } from "./errors.ts";
import { LIMITS, mebibytes } from "./limits.ts";

/** An XML element. Its name and those of its attributes have no prefix. */
export interface Xml {
  name: string;
  attributes: Record<string, string>;
  children: (Xml | string)[];
}

/** Takes each element of a name as it closes, so that a long part is never held as a tree. */
type Takers = Record<string, (element: Xml) => void>;

/** An office file, whose parts are unpacked as they are asked for. */
export interface Archive {
  /** Of its XML parts. */
  names: string[];
  /** A part's root, which is empty if there is no such part. Throws at malformed XML. */
  xml(part: string | undefined, takers?: Takers): Xml;
  /** What a part refers to, by id. `type` is the last word of the relationship's. */
  links(part: string): Map<string, { type: string; part: string }>;
}

/** @throws {OversizeError} If the parts that are wanted are over the limit. */
export function unpack(bytes: Uint8Array, wanted = /^/): Unzipped {
  let size = 0;
  return unzipSync(bytes, {
    filter({ name, originalSize }) {
      if (!wanted.test(name)) return false;
      if ((size += originalSize) > LIMITS.unpackedBytes) {
        throw new OversizeError(`is over ${mebibytes(LIMITS.unpackedBytes)} once unpacked`);
      }
      return true;
    },
  });
}

/** The part that lists what another refers to. */
export function linksPartOf(part: string): string {
  return part.replace(/[^/]*$/, "_rels/$&.rels");
}

/** @throws {OversizeError} If its XML is over the limit. */
export function openArchive(bytes: Uint8Array): Archive {
  const parts = unpack(bytes, /\.(xml|rels|vml)$/i);
  const xml: Archive["xml"] = (name, takers = {}) => {
    const part = parts[name ?? ""];
    if (!part) return { name: "", attributes: {}, children: [] };
    const decoder = new TextDecoder(getBOMEncoding(part) ?? "utf-8", { fatal: true });
    return parseXml(decoder.decode(part), new Map(Object.entries(takers)));
  };
  const links: Archive["links"] = (from) =>
    new Map(
      all(xml(linksPartOf(from)), "Relationship")
        .filter(({ attributes }) => attributes.TargetMode !== "External")
        .map(({ attributes: { Id = "", Type = "", Target = "" } }) => [Id, {
          type: Type.slice(Type.lastIndexOf("/") + 1),
          part: decodeURI(new URL(Target, `file:///${from}`).pathname.slice(1)),
        }]),
    );
  return { names: Object.keys(parts), xml, links };
}

/** The parts of one type that a part refers to. */
export function linked(archive: Archive, from: string, type: string): string[] {
  return [...archive.links(from).values()].filter((link) => link.type === type)
    .map(({ part }) => part);
}

function parseXml(text: string, takers: Map<string, Takers[string]>): Xml {
  const local = (name: string): string => name.slice(name.indexOf(":") + 1);
  const top: Xml = { name: "", attributes: {}, children: [] };
  const open = [{ element: top, heldBefore: 0 }];
  let held = 0;
  const add = (child: Xml | string): void => void open.at(-1)?.element.children.push(child);
  const parser = new Parser();
  parser.on("openTag", (tag, attributesOf) => {
    const element: Xml = { name: local(tag), attributes: {}, children: [] };
    const given = attributesOf();
    for (const name in given) {
      // A slide has both `id` and `r:id`, and the second is the one that leads somewhere.
      if (name.includes(":") || !Object.hasOwn(element.attributes, name)) {
        element.attributes[local(name)] = decodeXML(given[name]!);
      }
    }
    open.push({ element, heldBefore: held });
    if (++held > LIMITS.xmlElements) throw new OversizeError("has too many elements");
  });
  parser.on("closeTag", () => {
    const { element, heldBefore } = open.pop()!;
    const take = takers.get(element.name);
    if (!take) return add(element);
    take(element);
    held = heldBefore;
  });
  // The parser's own decoder breaks an emoji that is written as its number.
  parser.on("text", (text) => add(decodeXML(text))).on("cdata", add).parse(text);
  return childrenOf(top)[0] ?? top;
}

/** The elements right inside one, or those of them with a name. */
export function childrenOf(parent: Xml | undefined, name?: string): Xml[] {
  return (parent?.children ?? []).filter((child): child is Xml =>
    typeof child !== "string" && (name === undefined || child.name === name)
  );
}

/** The first element down a path of names. */
export function child(parent: Xml | undefined, ...path: string[]): Xml | undefined {
  return path.reduce(
    (at, name) =>
      at?.children.find((one): one is Xml => typeof one !== "string" && one.name === name),
    parent,
  );
}

/** The outermost elements with one of some names, at any depth. */
export function all(parent: Xml | undefined, ...names: string[]): Xml[] {
  const found: Xml[] = [];
  const visit = (one: Xml | string): void => {
    if (typeof one === "string") return;
    if (names.includes(one.name)) found.push(one);
    else one.children.forEach(visit);
  };
  parent?.children.forEach(visit);
  return found;
}

/** All the text inside an element. */
export function textIn(element: Xml | undefined): string {
  return element?.children.map((one) => typeof one === "string" ? one : textIn(one)).join("") ?? "";
}

/** Whether an attribute says yes. */
export function isTrue(value: string | undefined): boolean {
  return value === "1" || value === "true" || value === "on";
}

/** Whether an element such as `<strike/>` is on, or `undefined` where it is absent. */
export function isOn(element: Xml | undefined): boolean | undefined {
  return element && isTrue(element.attributes.val ?? "1");
}
