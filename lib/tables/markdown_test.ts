import { describe, expect, it } from "vitest";
import { buildLeaderboard } from "../aggregate/leaderboard.ts";
import { everyQuestion, outcomeOf, resultsOf } from "../testing/outcomes.ts";
import { escapeMarkdown, leaderboardMarkdown, markdown, markdownTable } from "./markdown.ts";
import { numberFormats } from "../language/numbers.ts";

describe("Markdown", () => {
  it("keeps markup, links and formulas as text", () => {
    expect(escapeMarkdown("<b>[a](b)</b> *c* _d_ `e` $f$ &amp;")).toBe(
      "&#60;b&#62;\\[a\\](b)&#60;/b&#62; \\*c\\* \\_d\\_ \\`e\\` &#36;f&#36; &#38;amp;",
    );
    expect(escapeMarkdown("http://a www.b")).toBe("http\\://a www\\.b");
    expect(["# a", "- a", "1. a"].map(escapeMarkdown)).toEqual(["\\# a", "\\- a", "1\\. a"]);
  });

  it("leaves ordinary names alone", () => {
    expect(escapeMarkdown("GPT-5.6 fiel_exato +1.5")).toBe("GPT-5.6 fiel_exato +1.5");
  });

  it("keeps a value in its cell, and nests without escaping twice", () => {
    const table = markdownTable(["A", "B"], [["a|b\nc\\", markdown`**${1}**`]]);
    expect(markdown`${table}`.text).toBe("| A | B |\n| :-- | --: |\n| a\\|b c\\\\ | **1** |");
  });

  it("sets baselines apart from models, with no rank", () => {
    const outcomes = everyQuestion(
      2,
      (kind, n) => ["m", "base-sim"].map((modelo) => outcomeOf(kind, n, true, { modelo })),
    );
    const { text } = leaderboardMarkdown(buildLeaderboard(resultsOf(outcomes), { replicates: 50 }));
    expect(text).toMatch(/\| 1 \| m \| \*\*100,0\*\*[^]*não são modelos[^]*\| — \| base-sim \|/);
  });
});

describe("numberFormats", () => {
  it("writes missing figures, zero and intervals without a misleading sign", () => {
    const { number, signed, range, points } = numberFormats("pt");
    expect([number(17100), points(null), points(-0.01), signed(0.01)])
      .toEqual(["17.100", "—", "0,0", "0,0"]);
    expect(range([0, 2], signed)).toBe("0,0 a +2,0");
    expect([range([1, 2]), range([-1, 2]), range([3, 3], number)])
      .toEqual(["1,0–2,0", "−1,0 a 2,0", "3"]);
  });
});
