import { parseHTML } from "linkedom";
import { describe, expect, it } from "vitest";
import { projectPath } from "../base/files.ts";
import { loadBank } from "../items/bank_file.ts";
import { loadRound } from "../rounds/round.ts";
import { loadAnswerKey } from "../sources/load_key.ts";
import { lacksRealData } from "../testing/real_data.ts";
import { createWorkspace } from "../testing/workspace.ts";
import { roundReport } from "./round_report.ts";

function textsOf(html) {
  const { document } = parseHTML(html);
  return (selector) =>
    Array.from(document.querySelectorAll(selector), (node) => node.textContent.trim());
}

describe.skipIf(lacksRealData)("a round's report", () => {
  it("gives no rate for a condition whose answers are mostly invalid, and says why", async () => {
    const round = await loadRound("local-2026-12", { results: projectPath("resultados") });
    const texts = textsOf(await roundReport(round, { language: "en" }));
    expect(texts("#estudo tbody tr")[2]).toMatch(
      /With tools— 0 of \d+too few valid answers37 of 40/,
    );
    expect(texts("#estudo .notes li")[2]).toMatch(/^With tools.*tool call.*\(20\)/);
  });

  it("places a team's model among the published ones, and lists what to fix", async () => {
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
      "meu",
      "--itens",
      "v1",
    );
    expect(await space.run("relatorio", ...round, "--saida", "r.html")).toMatchObject({ code: 0 });

    const texts = textsOf(Deno.readTextFileSync(space.path("r.html")));
    expect(texts("#classificacao tbody th")).toHaveLength(20);
    expect(texts("#classificacao tbody th:has(a)")).toEqual([
      expect.stringMatching(/^meu.*importado/),
    ]);
    expect(texts("#achados .cards p")[1]).toMatch(/^Entre 20 modelos, é o 20º que menos inventa/);
    expect(texts("#corrigir details details")).toHaveLength(10);
  });
});
