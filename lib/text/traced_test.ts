import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import { KITES } from "../testing/small_items.ts";
import { fold, foldText } from "./fold.ts";
import { jsonAsLines } from "./wrappers.ts";
import { withoutMarkup } from "./markup.ts";
import { outlineText } from "./outline.ts";
import { original, rewrite } from "./traced.ts";

const check = (...parts) => fc.assert(fc.property(...parts), { seed: 5, numRuns: 500 });
const cut = (text, { start, end }) => text.slice(start, end);
const spanOf = ({ index, 0: match }) => ({ start: index, end: index + match.length });

describe("folding", () => {
  it("keeps a bullet and an underscore between words, and drops emphasis", () => {
    expect(fold("* _Pé_ de_mão **a** b* c__d Ж😀")).toBe("- pe de-mao a b cd x  ");
  });

  it("leaves nothing of a long text in the next", () => {
    expect([fold("Á".repeat(40_000)), fold("Ébano"), fold("É")])
      .toEqual(["a".repeat(40_000), "ebano", "e"]);
  });
});

describe("offsets into the original", () => {
  it("hold any span of a folded text, and nothing more", () => {
    const text = fc.string({ unit: fc.constantFrom(..."aÉç `\u0301\r\n-“😀", "**") });
    check(text, fc.nat(), fc.nat(), (text, from, length) => {
      const { folded, quote, locate } = foldText(text.replace(/\*\* /g, "**."));
      fc.pre(folded !== "");
      const start = from % folded.length;
      const span = { start, end: start + 1 + length % (folded.length - start) };
      const written = cut(text.replace(/\*\* /g, "**."), locate(span));
      expect(fold(quote(span))).toBe(cut(folded, span));
      expect(written.replace(/[`*\r\u0301]/g, "")).toBe(quote(span));
      expect(written).not.toMatch(/^[`*\r\u0301]|[`*\r]$/);
    });
  });

  it("keep a separate accent with its letter", () => {
    expect(foldText("cafe\u0301!").locate({ start: 0, end: 4 })).toEqual({ start: 0, end: 5 });
  });

  it("find each word between any markup", () => {
    const markup = fc.constantFrom(
      ..."<b> </li> <td> &nbsp; &quot; ~~x~~ \\. ** ` \r\n".split(" "),
    );
    check(fc.array(fc.array(markup)), (gaps) => {
      const text = gaps.map((gap, index) => `${gap.join("")} Pé${index} `).join("");
      const { folded, locate } = foldText(withoutMarkup(original(text)));
      expect(Array.from(folded.matchAll(/pe\d+/g), (word) => cut(text, locate(spanOf(word)))))
        .toEqual(gaps.map((_, index) => `Pé${index}`));
    });
  });

  it("find each word of JSON, whatever its escapes and the order of its fields", () => {
    const word = fc.array(fc.constantFrom("pé", "mão", "7", "\n", '"', " ")).map((a) => a.join(""));
    const { value } = fc.letrec((tie) => ({
      value: fc.oneof(
        { maxDepth: 3 },
        word.map((text) => JSON.stringify(text).replaceAll("é", "\\u00e9")),
        fc.array(tie("value"), { maxLength: 3 }).map((all) => `[${all.join(", ")}]`),
        fc.array(fc.tuple(fc.constantFrom("a", "2", "1"), tie("value")), { maxLength: 3 })
          .map((all) => `{${all.map(([name, field]) => `"${name}": ${field}`)}}`),
      ),
    }));
    check(value, (value) => {
      const json = `\`\`\`json\n[${value}]\n\`\`\``;
      const { text, locate } = jsonAsLines(original(json), 0);
      expect(text).not.toContain("[");
      for (const found of text.matchAll(/[\p{L}\d]+/gu)) {
        expect(JSON.parse(`"${cut(json, locate(spanOf(found)))}"`)).toBe(found[0]);
      }
    });
  });

  it("cover all that a replacement stands for, even with groups in its pattern", () => {
    const { text, locate } = rewrite(original("a &amp; b"), /&(a)(mp);/g, "$&");
    expect(text).toBe("a $& b");
    expect(locate({ start: 3, end: 6 })).toEqual({ start: 2, end: 9 });
  });

  it("come with the codes and the outline of a text", () => {
    const text = `# _Plano_\r\n\r\n- **(ef03ma01)** *${KITES}*\r\n`;
    const [, { mentions, statements }] = outlineText(text);
    expect([...mentions, ...statements].map((span) => cut(text, span))).toEqual([
      "ef03ma01",
      KITES,
    ]);
  });
});
