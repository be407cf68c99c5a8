import { parseHTML } from "linkedom";
import { describe, expect, it } from "vitest";
import { exists, listFolder } from "../../base/files.ts";
import { writeJson } from "../../base/json.ts";
import { evaluateRound } from "../../rounds/evaluate.ts";
import { rawAnswerFile, roundFile } from "../../rounds/folder.ts";
import { writeSeal } from "../../rounds/seal.ts";
import { editFile, writeAnsweredRound } from "../../testing/answered_round.ts";
import { writeInventedBank } from "../../testing/trial_round.ts";
import { createWorkspace } from "../../testing/workspace.ts";

function writeScoredRound(space) {
  const { round, key, bank } = writeAnsweredRound(space);
  evaluateRound(round, { key, bank });
  return round;
}

describe("relatorio", () => {
  it("writes a round's page under saida/, and prints its path", async () => {
    using space = createWorkspace();
    writeScoredRound(space);
    const { code, stdout } = await space.run("relatorio", "--rodada", "r");
    expect([code, stdout]).toEqual([0, "saida/relatorio-r.html\n"]);
    const html = Deno.readTextFileSync(space.path(stdout.trim()));
    expect(html).toContain('<html lang="pt-BR">');
    expect(html).toContain("modelo=chuta");

    expect((await space.run("relatorio", "--rodada", "r")).code).toBe(0);
    Deno.writeTextFileSync(space.path("meu.html"), "<p>Meu plano</p>");
    expect((await space.run("relatorio", "--rodada", "r", "--saida", "meu.html")).code).toBe(2);
  });

  it("adds the study of a round with two modes, and its held-out", async () => {
    using space = createWorkspace();
    const { round, key, bank } = writeAnsweredRound(space);
    const dry = Deno.readTextFileSync(rawAnswerFile(round, "certo", "seco"));
    const withList = dry.replaceAll('"seco"', '"contexto"');
    Deno.writeTextFileSync(rawAnswerFile(round, "certo", "contexto"), withList);
    evaluateRound(round, { key, bank });
    writeJson(roundFile(round, "heldOut"), {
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
    expect((await space.run("relatorio", "--rodada", "r", "--saida", "r.html")).code).toBe(0);
    const sections = Deno.readTextFileSync(space.path("r.html")).match(/(?<=<section id=")[^"]+/g);
    expect(sections).toEqual(expect.arrayContaining(["classificacao", "estudo", "held-out"]));
  });

  it("never writes into a sealed round, even through a link", async () => {
    using space = createWorkspace();
    const round = writeScoredRound(space);
    writeSeal(round, { gabarito_sha256: "", incompletos: [] });
    Deno.symlinkSync(round.folder, space.path("atalho"));
    const before = listFolder(round.folder);
    const { code, stderr } = await space.run("relatorio", "--rodada", "r", "--saida", "atalho/x");
    expect([code, listFolder(round.folder)]).toEqual([2, before]);
    expect(stderr).toContain("is sealed");
  });

  it("refuses another bank, and answers that changed after they were sealed", async () => {
    using space = createWorkspace();
    const round = writeScoredRound(space);
    const other = writeInventedBank(space.folder, 2);
    const mismatched = await space.run("relatorio", "--rodada", "r", "--itens", other);
    expect(mismatched).toMatchObject({ code: 2, stderr: expect.stringContaining("--itens") });

    writeSeal(round, { gabarito_sha256: "", incompletos: [] });
    editFile(rawAnswerFile(round, "chuta", "seco"), (text) => text.replace("Sim.", "Não."));
    const stale = await space.run("relatorio", "--rodada", "r");
    expect(stale).toMatchObject({ code: 1, stderr: expect.stringContaining("brutos-chuta") });
    expect(exists(space.path("saida"))).toBe(false);
  });

  it("shows the answers as they are now, and not as they were scored", async () => {
    using space = createWorkspace();
    const round = writeScoredRound(space);
    const right = Deno.readTextFileSync(rawAnswerFile(round, "certo", "seco"));
    editFile(rawAnswerFile(round, "chuta", "seco"), () => right.replaceAll('"certo"', '"chuta"'));
    expect((await space.run("relatorio", "--rodada", "r", "--saida", "r.html")).code).toBe(0);
    const { document } = parseHTML(Deno.readTextFileSync(space.path("r.html")));
    expect(Array.from(document.querySelectorAll("#nota tbody strong"), (cell) => cell.textContent))
      .toEqual(["100,0", "100,0"]);
  });

  it("reports an official round from the committed results when it has no data", async () => {
    using space = createWorkspace();
    const flags = ["--rodada", "oficial-seca-2026-08", "--saida", "o.html", "--idioma", "en"];
    expect((await space.run("relatorio", ...flags)).code).toBe(0);
    const html = Deno.readTextFileSync(space.path("o.html"));
    for (const text of ["were not rechecked", "†86.4", "31.9%", "bncc.dev"]) {
      expect(html.includes(text), text).toBe(true);
    }
    expect(html.includes('id="explorer-data"')).toBe(false);
  });
});
