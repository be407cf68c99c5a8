import { describe, expect, it } from "vitest";
import { saveBank } from "../../items/bank_file.ts";
import { generateBank } from "../../items/generate.ts";
import { promptSheet } from "../../items/select.ts";
import { inventedKey } from "../../testing/invented_curriculum.ts";
import { createWorkspace } from "../../testing/workspace.ts";

describe("importar", () => {
  it("takes back a partly filled sheet of prompts, and says what was left blank", async () => {
    using workspace = createWorkspace();
    const bank = generateBank(inventedKey());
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
    expect(outcome.stderr).toContain("resposta is blank: 3 questions");
  });
});
