import { describe, expect, it } from "vitest";
import { assertStudyMatchesPublished, quotedStudy } from "../published/figures.ts";
import { loadRound } from "../rounds/round.ts";
import { writeAnsweredRound } from "../testing/answered_round.ts";
import { createWorkspace, useWorkspaceKey } from "../testing/workspace.ts";
import { originNote, table } from "./notebook.ts";

const rows = [
  { modelo: "<b>|um", taxa: 0.25, n: 1200, custo: 0.00004 },
  { modelo: "dois", taxa: null, n: 0, custo: 1.5 },
];

describe("table", () => {
  it("shows every field, with text as text, rates as percentages and gaps as dashes", () => {
    expect(table(rows).text.split("\n")).toEqual([
      "| modelo | taxa | n | custo |",
      "| :-- | --: | --: | --: |",
      "| &#60;b&#62;\\|um | 25.0% | 1,200 | 0.000040 |",
      "| dois | — | 0 | 1.500 |",
    ]);
  });

  it("says how many rows it leaves out, and cuts a long text", () => {
    const { text } = table(rows, { Model: "modelo" }, { limit: 1, width: 2 });
    expect(text).toBe("| Model |\n| :-- |\n| &#60;b… |\n\n*The first 1 of 2 rows.*");
  });

  it("names what is wrong with its input", () => {
    expect(table([]).text).toBe("*No rows.*");
    expect(() => table(rows, ["model"])).toThrow('no field "model". They have: modelo, taxa');
    expect(() => table(Promise.resolve(rows))).toThrow("await");
    expect(() => table(["a", "b"])).toThrow("array of rows");
    expect(() => table(rows, "modelo")).toThrow("columns, then options");
    expect(() => table(rows, { limit: 1 })).toThrow("columns, then options");
  });
});

describe("what a notebook rests on", () => {
  it("is said of each round: raw answers, stored verdicts or published figures", async () => {
    using space = createWorkspace();
    using _key = useWorkspaceKey(space);
    const { round, bank } = writeAnsweredRound(space);
    const noData = { cache: space.path("cache"), mirror: "", baseUrl: space.env.BNCC_URL_BASE };
    const rounds = await Array.fromAsync(
      [round, "oficial-seca-2026-08", "oficial-seca-2026-11"],
      (one) => loadRound(one, noData),
    );
    expect(originNote(...rounds).text.split("\n>\n")).toEqual([
      `> **r** ran from its ${2 * bank.itens.length} raw answers.`,
      expect.stringMatching(/08\*\* ran from stored verdicts: no raw .* run `deno task dados`/),
      expect.stringContaining("2026-11** ran from bncc.dev's published figures: no raw answer"),
    ]);
  });

  it("holds the study to its three announced rates", () => {
    const study = structuredClone(quotedStudy());
    expect(assertStudyMatchesPublished(study)).toBe(3);
    study.condicoes[2].taxa = 0.012;
    expect(() => assertStudyMatchesPublished(study)).toThrow("grounded rate is 2.3%, not 1.2%");
  });
});
