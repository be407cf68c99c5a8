// Adds comments to a Word file. It uses no Deno or Node API, so pages run it too.
import { strToU8, zipSync } from "fflate";
import {
  all,
  childrenOf,
  linked,
  linksPartOf,
  openArchive,
  textIn,
  unpack,
} from "../base/office_archive.ts";
import type { Span } from "../text/traced.ts";
import { wordPartOf } from "./word.ts";
import { type Away, openBody } from "./word_marks.ts";
import { editXml, xmlText } from "./xml_edit.ts";

/** A comment on a span of a document's text. */
export interface WordComment extends Span {
  /** Its paragraphs. `away` says where the span is, if Word allows no comment there. */
  lines(away?: Away): string[];
}

const AUTHOR = "bncc-benchmark";
const COMMENTS_TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml.comments+xml";
const RELATIONSHIPS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
const STRICT_RELATIONSHIPS = "http://purl.oclc.org/ooxml/officeDocument/relationships";
const TYPES = "[Content_Types].xml";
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
  const parts = unpack(bytes);
  const listed = linked(archive, main, "comments");
  const existing = listed.find((part) => parts[part]);
  const said = new Map(
    childrenOf(archive.xml(existing), "comment").map((one) => [one.attributes.id, textIn(one)]),
  );
  const body = openBody(archive, main, parts[main]!, said.keys());
  if (body.text !== text) throw new Error("the file is not the one that was checked");
  const declaration = ` xmlns:w="${body.namespace}"`;

  let id = 0;
  const added = comments.flatMap((comment) => {
    const { away, idsBeside, mark } = body.placeOf(comment);
    const lines = comment.lines(away);
    // A copy that comes back is not told the same thing twice.
    if (idsBeside.some((other) => said.get(other) === lines.join(""))) return [];
    id = mark();
    const paragraphs = lines.map((line, at) =>
      `<w:p>${at === 0 ? "<w:r><w:annotationRef/></w:r>" : ""}` +
      `<w:r><w:t xml:space="preserve">${xmlText(line)}</w:t></w:r></w:p>`
    );
    return `<w:comment${declaration} w:id="${id}" w:author="${AUTHOR}" w:initials="BNCC">` +
      `${paragraphs.join("")}</w:comment>`;
  }).join("");
  parts[main] = body.bytes();

  const append = (part: string, name: string, xmlns: string, xml: string): void => {
    if (!parts[part]) return void (parts[part] = strToU8(`<${name}${xmlns}>${xml}</${name}>`));
    const top = archive.xml(part);
    const editor = editXml(parts[part], top);
    editor.append(top, xml);
    parts[part] = editor.bytes();
  };
  let part = existing ?? "word/comments.xml";
  for (let n = 1; !existing && parts[part]; n++) part = `word/comments${n}.xml`;
  if (!listed.includes(part)) {
    const xmlns = ` xmlns="${PACKAGE}/relationships"`;
    const type = `${/purl/.test(body.namespace) ? STRICT_RELATIONSHIPS : RELATIONSHIPS}/comments`;
    const link = `Id="rIdBncc${id}" Type="${type}" Target="${part.slice("word/".length)}"`;
    append(linksPartOf(main), "Relationships", xmlns, `<Relationship${xmlns} ${link}/>`);
  }
  const typed = all(archive.xml(TYPES), "Override").map(({ attributes }) => attributes.PartName);
  if (!existing && !typed.includes(`/${part}`)) {
    const xmlns = ` xmlns="${PACKAGE}/content-types"`;
    const override = `<Override${xmlns} PartName="/${part}" ContentType="${COMMENTS_TYPE}"/>`;
    append(TYPES, "Types", xmlns, override);
  }
  append(part, "w:comments", declaration, added);
  return zipSync(parts, { mtime: ZIP_DATE });
}
