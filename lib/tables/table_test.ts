import { describe, expect, it } from "vitest";
import { formatTables } from "./terminal.ts";
import { localeOf } from "../language/labels.ts";
import { translatorOf } from "../language/translate.ts";
import { PAGE_LABELS } from "../pages/labels.ts";
import { htmlTable } from "../pages/pieces.ts";
import { tableOf } from "./table.ts";

describe("a table", () => {
  const table = tableOf(["<b>", "m"], [
    ["Model", (name) => ({ text: name, note: name === "m" ? "partial" : "" })],
    false,
    ["Rate", (name) => name === "m" ? "—" : { text: "25%", counts: "1 of 4", interval: "5–70" }],
  ], { notes: ["a & b"] });

  it("gives counts and intervals columns of their own in a terminal", () => {
    expect(formatTables(table).split("\n")).toEqual([
      "Model  Rate  Counts  95% CI",
      "<b>     25%  1 of 4    5–70",
      "m         —       —       —  (partial)",
    ]);
  });

  it("has them under the figure in a page, where every part stays text", () => {
    const { html } = htmlTable(table, { name: "Rates" }, localeOf({}, PAGE_LABELS));
    expect(html).toContain('<td>25% <small class="counts">1 of 4</small><small>5–70</small></td>');
    expect(html).toContain(">&lt;b&gt;</th>");
    expect(html).toContain("<li>a &amp; b</li>");
  });
});

describe("a translation", () => {
  it("agrees with its count, writes numbers as its language does, and leaves values alone", () => {
    const labels = {
      found: ["{count} erro em {name}|{count} erros em {name}", "{count} in {name}"],
    };
    const [pt, en] = [translatorOf("pt", labels), translatorOf("en", labels)];
    expect(pt("found", { count: 1, name: "a|{count}" })).toBe("1 erro em a|{count}");
    expect(pt("found", { count: 1200, name: "a" })).toBe("1.200 erros em a");
    expect(en("found", { count: 1200, name: "a" })).toBe("1,200 in a");
  });
});
