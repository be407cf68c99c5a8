import { describe, expect, it } from "vitest";
import { writeJson } from "../base/json.ts";
import { editFile, writeAnsweredRound } from "../testing/answered_round.ts";
import { storedText } from "../testing/trial_round.ts";
import { createWorkspace } from "../testing/workspace.ts";

describe("--saida", () => {
  it("never replaces one of a round's own files, even with --sobrescrever", async () => {
    using space = createWorkspace();
    const run = (line) => space.run(...line.split(" "));
    const { round } = writeAnsweredRound(space);
    await run("agregar --rodada r");
    writeJson(space.path("resultados/r/held-out.json"), {
      formato: 1,
      rodada: "r",
      ensaio: true,
      data: "2026-12-01",
      compromisso: "0".repeat(64),
      itens: 300,
      testes: "simples",
      gap_medio: 0,
      modelos: [{ id: "certo", gap: 0, ic95: [-2, 2], conclusao: "sem_evidencia" }],
    });
    Deno.symlinkSync(round.folder, space.path("atalho"));
    await run("gerar --desenho v2 --saida banco.json");
    await run("triar --itens banco.json");
    editFile(space.path("triagem.csv"), (text) => text.replaceAll(";;;;", ";limpo;;;"));
    expect((await run("triar --itens banco.json --arquivo triagem.csv")).code).toBe(0);

    const before = storedText(round);
    for (
      const [command, path] of [
        ["exportar --rodada r", "resultados/r"],
        ["exportar --rodada r", "resultados/r/held-out.json"],
        ["exportar --rodada r", "atalho/agregados.json"],
        ["exportar --rodada r", "resultados/r/manifesto.json"],
        ["exportar --rodada r", "resultados/r/julgados.jsonl"],
        ["exportar --formato dataset --itens banco.json", "resultados/r/brutos-certo-seco.jsonl"],
        ["gerar", "resultados/r/itens.json"],
        ["triar --itens banco.json", "resultados/r/brutos-certo-seco.jsonl"],
        ["triar --itens banco.json --arquivo triagem.csv", "resultados/r/held-out.json"],
        ["congelar --itens banco.json", "resultados/r/agregados.json"],
      ]
    ) {
      const outcome = await run(`${command} --saida ${path} --sobrescrever`);
      expect(outcome, `${command} ${path}: ${outcome.stderr}`)
        .toMatchObject({ code: 2, stderr: expect.stringContaining("a round's own files") });
    }
    expect(storedText(round) === before).toBe(true);
    expect((await run("exportar --rodada r --saida agregados.json")).code).toBe(0);
  }, 60_000);
});
