import { parseHTML } from "linkedom";
import { describe, expect, it } from "vitest";
import { buildLeaderboard } from "../aggregate/leaderboard.ts";
import { projectPath } from "../base/files.ts";
import { loadBank } from "../items/bank_file.ts";
import { readCommittedResults } from "../published/cached_verdicts.ts";
import { loadRound } from "../rounds/round.ts";
import { loadAnswerKey } from "../sources/load_key.ts";
import { lacksRealData } from "../testing/real_data.ts";
import { createWorkspace } from "../testing/workspace.ts";
import { renderReport } from "./render.ts";
import { roundReport } from "./round_report.ts";

function textsOf(html) {
  const { document } = parseHTML([html].flat().join(""));
  return (selector) =>
    Array.from(document.querySelectorAll(selector), (node) => node.textContent.trim());
}

describe.skipIf(lacksRealData)("a round's report", () => {
  it("gives no rate for a condition whose answers are mostly invalid, and says why", async () => {
    const round = await loadRound("local-2026-12", { results: projectPath("resultados") });
    const texts = textsOf(await roundReport(round, { language: "en" }));
    expect(texts("#estudo tbody tr")[2]).toMatch(
      /With tools—too few valid answers37 of 40/,
    );
    expect(texts("#estudo .notes li")[2]).toMatch(/^With tools.*tool call.*\(20\)/);
    expect(texts("#estudo table")).toHaveLength(1);
    expect(texts("#estudo > p").at(-1)).toMatch(/no change was measured for: No source → /);
    for (const id of ["classificacao", "invencao", "nota"]) {
      expect(texts(`#${id} table`)).toHaveLength(1);
      expect(texts(`#${id} h3 + p`)).toEqual(
        Array(2).fill("Too few valid answers: no rate was established."),
      );
    }
    const cellUnder = (heading) =>
      texts("#classificacao tbody tr > *")[texts("#classificacao thead th").indexOf(heading)];
    expect(cellUnder("Refusal")).toMatch(/^0\.0%/);
    expect(cellUnder("Echo or chatter")).toMatch(/^98\.9%/);
    expect(texts("#achados .cards")[0]).toContain("Measured on 240 valid answers");
  });

  it("explains the largest difference from bncc.dev in figures that add up", async () => {
    const round = "oficial-seca-2026-07";
    const [theirs, leaderboard] = ["2", "4"].map((evaluator) =>
      buildLeaderboard(readCommittedResults(round, evaluator), { replicates: 20 })
    );
    const published = { leaderboard: theirs, version: "v1" };
    const texts = textsOf(await renderReport({ round, leaderboard, published }, "en"));
    const sentence = /from ([\d.]+) to ([\d.]+): (\S+) points from .*?, and (\S+) from the other/;
    const [before, after, part, rest] = sentence.exec(texts("#classificacao")[0]).slice(1)
      .map((figure) => Number(figure.replace("−", "-")));
    expect(before + part + rest).toBeCloseTo(after, 5);
  });

  it("places a team's model among the published ones, even under one's id, and lists what to fix", async () => {
    using space = createWorkspace({ realData: true });
    const round = ["--rodada", "equipe"];
    const bank = await loadBank("v1", await loadAnswerKey());
    const answered = bank.itens.map(({ id, tarefa }) => {
      const resposta = tarefa === "B" ? "Sim." : "EF01MA01: Pular corda no pátio da escola.";
      return JSON.stringify({ item_id: id, parafrase: 0, resposta });
    });
    Deno.writeTextFileSync(space.path("r.jsonl"), answered.join("\n"));
    await space.run(
      "importar",
      ...round,
      "--arquivo",
      "r.jsonl",
      "--modelo",
      "opus-5",
      "--itens",
      "v1",
    );
    expect(await space.run("relatorio", ...round, "--saida", "r.html")).toMatchObject({ code: 0 });

    const texts = textsOf(Deno.readTextFileSync(space.path("r.html")));
    expect(texts("#classificacao tbody th")).toHaveLength(20);
    expect(texts("#classificacao tbody th:has(a)")).toEqual([
      expect.stringMatching(/importado/),
    ]);
    expect(texts("#classificacao tbody th").join()).toContain(
      "Claude Opus 5 (oficial-seca-2026-08)",
    );
    expect(texts("#achados .cards p")[1]).toMatch(/^Entre 20 modelos, é o 20º que menos inventa/);
    expect(texts("#corrigir details details")).toHaveLength(10);
  });
});
