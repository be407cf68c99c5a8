import { describe, expect, it } from "vitest";
import { buildLeaderboard } from "../aggregate/leaderboard.ts";
import { parseSheet } from "../base/sheet.ts";
import { readCommittedResults } from "../published/cached_verdicts.ts";
import { inventedKey } from "../testing/invented_curriculum.ts";
import { generateBank } from "./generate.ts";
import { promptSheet } from "../export/prompt_sheet.ts";
import { notaMargin } from "./margin.ts";
import { selectItems } from "./select.ts";
import { falseCodeItems } from "./triage.ts";

const bank = generateBank(inventedKey(), { design: "v2" });

describe("selectItems", () => {
  it("is the whole bank, in order, with no limit", () => {
    expect(selectItems(bank)).toEqual(bank.itens);
  });

  it("takes tasks in turn, and real and false codes in turn", () => {
    const chosen = selectItems(bank, 10);
    expect(chosen.map(({ tarefa }) => tarefa).join("")).toBe("ABCDABCDAB");
    expect(chosen.flatMap(({ gabarito }) => gabarito.existe ?? [])).toEqual([true, false, true]);
  });

  it("extends a smaller selection, up to the whole bank", () => {
    const all = selectItems(bank, 1000);
    expect(new Set(all).symmetricDifference(new Set(bank.itens)).size).toBe(0);
    for (const limit of [1, 7, 170, 299]) {
      expect(selectItems(bank, limit)).toEqual(all.slice(0, limit));
    }
  });

  it("prefers the false codes that count in the Nota", () => {
    const triaged = structuredClone(bank);
    const items = falseCodeItems(triaged);
    for (const item of items) item.verificacao_antivexame = { status: "ok", categoria: "derivado" };
    items.at(-1).verificacao_antivexame.categoria = "limpo";
    expect(selectItems(triaged, 6)).toContain(items.at(-1));
  });
});

describe("promptSheet", () => {
  const layout = { columns: ["item_id", "parafrase", "prompt"], required: [["prompt"]] };
  const rowsOf = (sheet) => parseSheet(sheet, layout, "p.csv").rows.map(({ cells }) => cells);
  const sheet = (options) => promptSheet(bank, options).replaceAll("\r", "");

  it("has the selected prompts, and no column that tells an answer", () => {
    const text = sheet({ limit: 12, paraphrases: 2 });
    expect(text).toMatch(/^\ufeffitem_id;parafrase;itens_versao;prompt;resposta\n/);
    expect(rowsOf(text).map(({ prompt }) => prompt).sort())
      .toEqual(selectItems(bank, 12).flatMap(({ parafrases }) => parafrases.slice(0, 2)).sort());
  });

  it("does not alternate real and false codes, as the selection does", () => {
    const existence = rowsOf(sheet({ limit: 80, paraphrases: 1 }))
      .flatMap(({ item_id }) => bank.itens.find(({ id }) => id === item_id).gabarito.existe ?? []);
    expect(existence).toHaveLength(20);
    expect(existence.some((exists, index) => exists === existence[index + 1])).toBe(true);
  });
});

describe("notaMargin", () => {
  const results = readCommittedResults("oficial-seca-2026-08");
  const items = [...new Map(results.outcomes.map((o) => [o.item_id, o])).values()]
    .map((o) => ({ ...o, verificacao_antivexame: { categoria: o.antivexame_categoria } }));

  for (const [step, wordings] of [[1, 3], [1, 1], [3, 1]]) {
    it(`foretells August's intervals on 1 item in ${step}, in ${wordings} of 3 wordings`, () => {
      const some = items.filter((_, index) => index % step === 0);
      const ids = new Set(some.map(({ item_id }) => item_id));
      const outcomes = results.outcomes.filter((o) => ids.has(o.item_id) && o.parafrase < wordings);
      const margins = buildLeaderboard({ ...results, outcomes, plans: [] }, { replicates: 400 })
        .modelos.map(({ nota_ic95: [low, high] }) => (high - low) / 2).sort((a, b) => a - b);
      const { typical, largest } = notaMargin(some, wordings);
      expect(Math.abs(margins[9] / typical - 1)).toBeLessThan(0.2);
      // A rate with no variance widens an interval a little past the normal approximation.
      expect(margins.at(-1)).toBeLessThan(1.05 * largest);
    });
  }
});
