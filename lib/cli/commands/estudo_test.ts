import { describe, expect, it } from "vitest";
import { writeJson } from "../../base/json.ts";
import { rebuildPrompt } from "../../grounding/context.ts";
import { generateBank } from "../../items/generate.ts";
import { saveBank } from "../../items/bank_file.ts";
import { readRawAnswers } from "../../rounds/folder.ts";
import { startApiStandIn } from "../../testing/api_stand_in.ts";
import { inventedKey } from "../../testing/invented_curriculum.ts";
import { createWorkspace } from "../../testing/workspace.ts";

const key = inventedKey();
const ADAPTERS = ["openai-compat", "openai-responses", "anthropic", "bedrock"];
const MODES = ["seco", "contexto", "grounded"];

/** Knows nothing: it repeats the text that it is shown for the code, or else makes one up. */
function parrot({ prompt, turns, tools }) {
  const codigo = prompt.match(/\bE[IFM]\d\d[A-Z]+\d+/g)?.at(-1);
  const { results } = turns.at(-1);
  if (tools.length > 0 && !results) {
    const lookup = (args) => ({ name: "bncc_lookup", arguments: args });
    return { toolCalls: [lookup({ code: codigo }), lookup({ codigo })] };
  }
  const shown = results
    ? /"texto":"(.+?)"/.exec(results[1].text)?.[1]
    : new RegExp(`^${codigo}: (.+)$`, "m").exec(prompt)?.[1];
  return shown || "Reconhecer a importância das marés para a navegação costeira e para a pesca.";
}

describe("estudo", () => {
  it("finds a parrot all wrong alone and all right with a source, through every adapter", async () => {
    using workspace = createWorkspace();
    await using api = startApiStandIn(parrot);
    Object.assign(workspace.env, api.env);
    writeJson(workspace.path("registro.json"), ADAPTERS.map((adapter) => api.model(adapter)));
    saveBank(workspace.path("itens.json"), generateBank(key, { design: "v2" }));
    const round = ["--rodada", "r"];
    const ask = (mode, limit, ...more) =>
      workspace.run("executar", ...round, ...more, ...["--modo", mode, "--limite", limit], ...[
        ...["--modelos", ADAPTERS.join(), "--registro", "registro.json"],
        ...["--itens", "itens.json", "--parafrases", "1"],
      ]);
    for (const mode of MODES) expect(await ask(mode, "24")).toMatchObject({ code: 0 });
    expect(api.violations).toEqual([]);

    const study = JSON.parse((await workspace.run("estudo", ...round, "--json")).stdout);
    expect(study.condicoes.map(({ modelos }) => modelos.map(({ tarefas }) => tarefas.A.taxa)))
      .toEqual([[1, 1, 1, 1], [0, 0, 0, 0], [0, 0, 0, 0]]);
    const withSource = Deno.readTextFileSync(workspace.path("resultados/r/julgados.jsonl"))
      .trim().split("\n").map((line) => JSON.parse(line))
      .filter(({ tarefa, modo }) => tarefa === "A" && modo !== "seco");
    expect(new Set(withSource.map(({ veredito }) => veredito))).toEqual(new Set(["fiel_exato"]));
    expect(
      study.ferramentas.map((use) =>
        use.chamou_sem_erro + use.chamou_e_errou + use.ferramenta_falhou
      ),
    )
      .toEqual([24, 24, 24, 24]);
    expect(study.avisos).toEqual([]);
    expect((await workspace.run("estudo", ...round)).stdout).toMatch(/task A +−100\.0/);

    const sent = api.calls.map(({ prompt }) => prompt);
    const listed = readRawAnswers([workspace.path("resultados/r/brutos-anthropic-contexto.jsonl")]);
    for (const answer of listed) {
      expect(answer.prompt).not.toContain("Lista completa");
      expect(sent).toContain(rebuildPrompt(answer, key));
    }
  });

  it("gives the published study by default, labelled as from counts", async () => {
    using workspace = createWorkspace();
    const { code, stdout, stderr } = await workspace.run("estudo");
    expect(code).toBe(0);
    expect(stdout).toMatch(/from published counts[^]*bncc\.dev[^]*31\.9%[^]*0\.2%[^]*2\.3%/);
    expect(stderr).toContain("Unequal samples");
  });
});
