// The least that makes an office file or a PDF, for tests.
import { strToU8, zipSync, zlibSync } from "fflate";
import { LIMITS } from "../base/limits.ts";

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

const stream = (content: string, entries = ""): string =>
  `<<${entries}/Length ${content.length}>>stream\n${content}\nendstream`;
const picture = (shade: string): string =>
  stream(
    shade.repeat(400),
    "/Subtype/Image/Width 20/Height 20/ColorSpace/DeviceGray/BitsPerComponent 8",
  );

/** Pages of 600 by 800 points, in Courier: at size 10, a letter is 6 wide. `F2` gives no letters. */
export function pdf(pages: string[], { catalog = "", isPacked = false } = {}): Uint8Array {
  const font = "/Type/Font/Subtype/Type1/BaseFont/Courier/Encoding/WinAnsiEncoding";
  const content = (page: string): string =>
    isPacked
      ? stream(String.fromCharCode(...zlibSync(strToU8(page, true))), "/Filter/FlateDecode")
      : stream(page);
  const objects = [
    `<</Type/Catalog/Pages 2 0 R${catalog}>>`,
    `<</Type/Pages/Count ${pages.length}/Kids[${
      pages.map((_, at) => `${8 + 2 * at} 0 R`).join(" ")
    }]/MediaBox[0 0 600 800]/Resources<</Font<</F1 3 0 R/F2 4 0 R>>/XObject<</A 6 0 R/B 7 0 R>>>>>>`,
    `<<${font}>>`,
    `<<${font}/ToUnicode 5 0 R>>`,
    stream("1 beginbfrange <20> <7e> <e000> endbfrange"),
    picture("a"),
    picture("b"),
    ...pages.flatMap((page, at) => [
      `<</Type/Page/Parent 2 0 R/Contents ${9 + 2 * at} 0 R>>`,
      content(page),
    ]),
  ];
  const body = objects.map((object, at) => `${at + 1} 0 obj\n${object}\nendobj\n`).join("");
  return strToU8(`%PDF-1.4\n${body}trailer<</Root 1 0 R>>`, true);
}

/** Lines of text, `down` from the top of the page. */
export const write = (text: string, x: number, down: number, style = ""): string =>
  `q BT /F1 10 Tf 12 TL ${style} ${x} ${800 - down} Td ${
    text.split("\n").map((line) => `(${line}) Tj T*`).join(" ")
  } ET Q\n`;
export const draw = (
  name: string,
  x: number,
  down: number,
  width: number,
  height: number,
): string => `q ${width} 0 0 ${height} ${x} ${800 - down - height} cm /${name} Do Q\n`;

/** Lowers some limits, which are costly to reach. Declare it with `using`. */
export function useLimits(lower: Partial<Record<keyof typeof LIMITS, number>>): Disposable {
  const real = { ...LIMITS };
  Object.assign(LIMITS, lower);
  return { [Symbol.dispose]: () => Object.assign(LIMITS, real) };
}
