// Adds comments to a Word file. It uses no Deno or Node API, so pages run it too.
import { strToU8, unzipSync, zipSync } from "fflate";
import { LIMITS } from "../base/limits.ts";
import {
  all,
  type Archive,
  childrenOf,
  linked,
  openArchive,
  OversizeError,
  textIn,
} from "../base/office_archive.ts";
import type { Span } from "../text/traced.ts";
import { wordPartOf } from "./word.ts";
import { type Away, createMarker } from "./word_marks.ts";
import { traceWord } from "./word_origins.ts";
import { editXml, xmlText } from "./xml_edit.ts";

/** A comment on a span of a document's text. */
export interface WordComment extends Span {
  /** Its paragraphs. `away` says where the span is, if Word allows no comment there. */
  lines(away?: Away): string[];
}

const AUTHOR = "bncc-benchmark";
const COMMENTS_TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml.comments+xml";
const RELATIONSHIPS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
const PACKAGE = "http://schemas.openxmlformats.org/package/2006";
/** With no date, the same plan always gives the same bytes. */
const ZIP_DATE = new Date(2000, 0, 1);

/** Whether a file is a copy that {@linkcode withWordComments} made. */
export function hasOwnComments(bytes: Uint8Array): boolean {
  try {
    const archive = openArchive(bytes);
    return linked(archive, wordPartOf(archive) ?? "", "comments")
      .flatMap((part) => childrenOf(archive.xml(part)))
      .some(({ attributes }) => attributes.author === AUTHOR);
  } catch {
    return false;
  }
}

/**
 * A copy of a Word file with more comments; `undefined` for another kind of office file.
 *
 * @param text The file's text, which the spans refer to.
 */
export function withWordComments(
  bytes: Uint8Array,
  text: string,
  comments: readonly WordComment[],
): Uint8Array | undefined {
  const archive = openArchive(bytes);
  const main = wordPartOf(archive);
  if (!main) return undefined;
  let size = 0;
  const parts = unzipSync(bytes, {
    filter({ originalSize }) {
      if ((size += originalSize) > LIMITS.unpackedBytes) throw new OversizeError();
      return true;
    },
  });
  const root = archive.xml(main);
  const whole: Archive = { ...archive, xml: (part) => part === main ? root : archive.xml(part) };
  const traced = traceWord(whole, main);
  if (traced.text !== text) throw new Error("the file is not the one that was checked");

  const body = editXml(parts[main]!, root);
  const prefix = body.find(root)!.tag.replace(/:?document$/, "");
  const namespace = root.attributes[prefix || "xmlns"];
  const [existing] = linked(archive, main, "comments").filter((part) => parts[part]);
  const earlier = childrenOf(archive.xml(existing), "comment");
  const said = new Map(earlier.map((one) => [one.attributes.id, textIn(one)]));
  // Tracked changes and bookmarks draw their ids from the same series.
  let lastId = [...said.keys(), ...body.source.match(/(?<=:id=["'])\d{1,9}(?=["'])/g) ?? []]
    .reduce((most, id) => Math.max(most, Number(id) || 0), 0);
  const declaration = ` xmlns:w="${namespace}"`;
  const marker = createMarker(body, root, prefix === "w" ? "" : declaration, () => ++lastId);

  const added = comments.flatMap((comment) => {
    const [first, last] = (traced.originsOf(comment) ?? [undefined, undefined]).map(
      marker.anchorOf,
    );
    const lines = comment.lines(first!.away);
    // A copy that comes back is not told the same thing twice.
    if (marker.idsBeside(last!).some((id) => said.get(id) === lines.join(""))) return [];
    const id = ++lastId;
    marker.mark(id, first!, last!);
    const paragraphs = lines.map((line, at) =>
      `<w:p>${at === 0 ? "<w:r><w:annotationRef/></w:r>" : ""}` +
      `<w:r><w:t xml:space="preserve">${xmlText(line)}</w:t></w:r></w:p>`
    );
    return `<w:comment${declaration} w:id="${id}" w:author="${AUTHOR}" w:initials="BNCC">` +
      `${paragraphs.join("")}</w:comment>`;
  }).join("");
  marker.finish();
  parts[main] = body.bytes();

  const append = (part: string, name: string, xmlns: string, xml: string): void => {
    if (!parts[part]) return void (parts[part] = strToU8(`<${name}${xmlns}>${xml}</${name}>`));
    const top = archive.xml(part);
    const editor = editXml(parts[part], top);
    editor.append(top, xml);
    parts[part] = editor.bytes();
  };
  let part = existing ?? "word/comments.xml";
  if (!existing) {
    for (let n = 1; parts[part]; n++) part = `word/comments${n}.xml`;
    const links = main.replace(/[^/]*$/, "_rels/$&.rels");
    const type = /purl/.test(namespace ?? "")
      ? "http://purl.oclc.org/ooxml/officeDocument/relationships"
      : RELATIONSHIPS;
    const [linksXmlns, typesXmlns] = ["relationships", "content-types"]
      .map((name) => ` xmlns="${PACKAGE}/${name}"`) as [string, string];
    if (!linked(archive, main, "comments").includes(part)) {
      const link = `Id="rIdBncc${lastId}" Type="${type}/comments" Target="${
        part.slice("word/".length)
      }"`;
      append(links, "Relationships", linksXmlns, `<Relationship${linksXmlns} ${link}/>`);
    }
    const types = all(archive.xml("[Content_Types].xml"), "Override");
    if (!types.some(({ attributes }) => attributes.PartName === `/${part}`)) {
      const override =
        `<Override${typesXmlns} PartName="/${part}" ContentType="${COMMENTS_TYPE}"/>`;
      append("[Content_Types].xml", "Types", typesXmlns, override);
    }
  }
  append(part, "w:comments", declaration, added);
  return zipSync(parts, { mtime: ZIP_DATE });
}
