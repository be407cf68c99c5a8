import { describe, expect, it } from "vitest";
import { exists } from "../../base/files.ts";
import { writeJson } from "../../base/json.ts";
import { loadBank, saveBank } from "../../items/bank_file.ts";
import { generateBank } from "../../items/generate.ts";
import { promptSheet } from "../../items/select.ts";
import { BASELINES } from "../../providers/baselines.ts";
import { loadAnswerKey } from "../../sources/load_key.ts";
import { inventedKey } from "../../testing/invented_curriculum.ts";
import { lacksRealData } from "../../testing/real_data.ts";
import { createWorkspace } from "../../testing/workspace.ts";

describe("importar", () => {
  it("takes back a partly filled sheet of prompts, and says what was left blank", async () => {
    using workspace = createWorkspace();
    const bank = generateBank(inventedKey(), { design: "v2" });
    saveBank(workspace.path("banco.json"), bank);
    const sheet = promptSheet(bank, { limit: 4, paraphrases: 1 }).replace(";\r\n", ";Não sei.\r\n");
    Deno.writeTextFileSync(workspace.path("respostas.csv"), sheet);
    const outcome = await workspace.run(
      "importar",
      ...[
        "--rodada",
        "r",
        "--arquivo",
        "respostas.csv",
        "--modelo",
        "bot",
        "--itens",
        "banco.json",
      ],
    );
    expect(outcome.code).toBe(0);
    expect(outcome.stdout).toContain("bot (seco): 1 new answer;");
    expect(outcome.stderr).toContain("(blank, or a failed call): 3 questions");
  });

  it.skipIf(lacksRealData)("real data: never guesses the bank of 300 right answers", async () => {
    using workspace = createWorkspace({ realData: true });
    const key = await loadAnswerKey();
    const bank = await loadBank("v1", key);
    const oracle = BASELINES.find(({ id }) => id === "base-gabarito");
    const rows = bank.itens.map((item) => (
      { item_id: item.id, resposta: oracle.answer({ item, prompt: "" }, key) }
    ));
    expect(rows).toHaveLength(300);
    writeJson(workspace.path("r.json"), rows);
    const flags = ["--rodada", "r", "--arquivo", "r.json", "--modelo", "bot"];
    expect(await workspace.run("importar", ...flags))
      .toMatchObject({ code: 2, stderr: expect.stringContaining("--itens") });
    expect(exists(workspace.path("resultados"))).toBe(false);
    expect(await workspace.run("importar", ...flags, "--itens", "v1"))
      .toMatchObject({
        code: 0,
        stdout: expect.stringMatching(/^1 +bot +100\.0 [^]*GPT-5\.6 Sol/m),
      });
  });
});
