// The least XML that makes an office file, for tests.
import { strToU8, zipSync } from "fflate";

type Parts = Record<string, string>;

export function archive(parts: Parts): Uint8Array {
  return zipSync(Object.fromEntries(Object.entries(parts).map(([at, xml]) => [at, strToU8(xml)])));
}

/** A `.rels` part. Each link is `type:target`, and its id is `r` and its index. */
export function links(...targets: string[]): string {
  const all = targets.map((link, index) => {
    const [type, target] = link.split(":");
    return `<Relationship Id="r${index}" Type="x/${type}" Target="${target}"/>`;
  });
  return `<Relationships>${all.join("")}</Relationships>`;
}

/** Each tab is its XML, or rows of texts, whose cells get no address. `(name)` is a hidden tab. */
export function workbook(tabs: Record<string, string | string[][]>, more: Parts = {}): Uint8Array {
  const cell = (text: string): string => `<c t="inlineStr"><is><t>${text}</t></is></c>`;
  const sheets = Object.keys(tabs).map((name, index) =>
    `<sheet name="${name}" r:id="r${index}"${name.startsWith("(") ? ' state="hidden"' : ""}/>`
  );
  const parts = Object.values(tabs).map((tab, index) => {
    const xml = typeof tab === "string"
      ? tab
      : tab.map((row) => `<row>${row.map(cell).join("")}</row>`).join("");
    return [`xl/tab${index}.xml`, `<worksheet>${xml}</worksheet>`];
  });
  return archive({
    "xl/workbook.xml": `<workbook><sheets>${sheets.join("")}</sheets></workbook>`,
    "xl/_rels/workbook.xml.rels": links(...sheets.map((_, index) => `worksheet:tab${index}.xml`)),
    ...Object.fromEntries(parts),
    ...more,
  });
}
