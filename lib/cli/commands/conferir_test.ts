import { Buffer } from "node:buffer";
import { cpSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { projectPath, writeAtomically } from "../../base/files.ts";
import { readSheet } from "../../base/sheet.ts";
import { inventedKey } from "../../testing/invented_curriculum.ts";
import { createWorkspace } from "../../testing/workspace.ts";

const key = inventedKey();
const statement = (code) => key.get(code).statement;
const RIGHT = `(EF05MA01) ${statement("EF05MA01")}`;
const SWAPPED = `Plano\n(ef05ma02) ${statement("EF05MA03")}`;

describe("conferir", () => {
  it("refuses a text whose ranges imply too many citations, and checks the others", async () => {
    using space = createWorkspace();
    writeAtomically(space.path("a.txt"), "EF05MA01 a EF05MA99\n".repeat(2100));
    writeAtomically(space.path("b.txt"), RIGHT);
    const { code, stdout } = await space.run("conferir", "a.txt", "b.txt");
    expect([code, stdout]).toEqual([
      2,
      expect.stringMatching(/a.txt: .*200 mil citações[^]*1 +Confere/),
    ]);
  });

  it("names each error by file and line, and exits by what it found", async () => {
    using space = createWorkspace();
    writeAtomically(space.path("a/certo.md"), RIGHT);
    writeAtomically(space.path("b/trocado.txt"), SWAPPED);
    writeAtomically(space.path("curto.txt"), RIGHT.replace(/, .*/, "."));
    expect(await space.run("conferir", "a")).toMatchObject({
      code: 0,
      stdout: expect.stringContaining("Nenhum erro"),
    });
    expect(await space.run("conferir", "a", "b")).toMatchObject({
      code: 1,
      stdout: expect.stringMatching(/^b.trocado.txt:2: EF05MA02: Texto de outro código/m),
    });
    expect((await space.run("conferir", "curto.txt")).code).toBe(0);
    expect((await space.run("conferir", "curto.txt", "--estrito")).code).toBe(1);

    const { resumo, documentos } = JSON.parse((await space.run("conferir", "b", "--json")).stdout);
    expect(resumo).toMatchObject({ confere: 0, texto_de_outra: 1 });
    expect(documentos[0].citacoes).toMatchObject([{
      codigo: "EF05MA02",
      escrito: "ef05ma02",
      situacao: "texto_de_outra",
      linha: 2,
      pagina: null,
      trecho: statement("EF05MA03"),
      texto_oficial: statement("EF05MA02"),
      outro_codigo: "EF05MA03",
      sugestoes: ["EF05MA03"],
    }]);
  });

  it("opens with a line for each plan, worst first, and gives a workbook a tab of them", async () => {
    using space = createWorkspace();
    const texts = { a: RIGHT, b: "Recreio", c: SWAPPED, d: `${SWAPPED}\n\nEF05MA99` };
    for (const [name, text] of Object.entries(texts)) writeAtomically(space.path(name), text);
    const { stdout } = await space.run("conferir", ..."abcde", "--saida", "r.xlsx");
    expect(stdout.split("\n").slice(0, 7).map((line) => line.split(/ {2,}/))).toEqual([
      [expect.stringMatching(/^2 de 5 documentos com erros. Conferência incompleta/)],
      [""],
      ["Com erros", "d", "(2 citações: 2 para corrigir)"],
      ["Com erros", "c", "(1 citação: 1 para corrigir)"],
      ["Não conferido", "e"],
      ["Sem códigos da BNCC", "b"],
      ["Códigos e textos certos", "a", "(1 citação)"],
    ]);
    const columns = ["arquivo", "para_corrigir"];
    const { rows } = await readSheet(space.path("r.xlsx"), {
      columns,
      required: [["para_corrigir"]],
    });
    expect(rows.map(({ cells }) => cells.arquivo + (cells.para_corrigir ?? "")))
      .toEqual(["d2", "c1", "e", "b0", "a0"]);
  });

  it("marks what is out of scope, and lists what no plan cites", async () => {
    using space = createWorkspace();
    const span = "EF15LP01";
    writeAtomically(space.path("a"), `${RIGHT}\n\nVer ${span}.\n\nO código EF04LP01 não existe.`);
    writeAtomically(space.path("b"), RIGHT);
    const run = (...flags) => space.run("conferir", "--componente", "português", ...flags);
    const inYear = async (year) => JSON.parse((await run("a", "--ano", year, "--json")).stdout);
    const [fourth, sixth] = [await inYear("4"), await inYear("6")];
    const scopes = ({ documentos }) => documentos[0].citacoes.map(({ escopo }) => escopo);
    expect(scopes(fourth)).toEqual(["fora", "dentro", "dentro"]);
    expect(scopes(sixth)).toEqual(["fora", "fora", "fora"]);
    expect(fourth.cobertura).toEqual({
      citadas: [span],
      faltam: key.learnings.map(({ code }) => code)
        .filter((code) => /^EF(04|15)LP/.test(code) && code !== span),
    });
    const { code, stdout } = await run("b", "--ano", "4");
    expect([code, stdout]).toEqual([0, expect.stringContaining("EF05MA01: De outro ano")]);
    expect(stdout).not.toContain("Nenhum erro");
    // Kept among the plans, the result must not pass for one that cites every skill.
    writeAtomically(space.path("c"), stdout);
    expect(JSON.parse((await run("c", "--json")).stdout).documentos[0].citacoes).toEqual([]);
    expect((await space.run("conferir", "b", "--json")).stdout).not.toMatch(/escopo|cobertura/);
    expect((await run("b", "--ano", "12")).code).toBe(2);
  });

  it("calls nothing right that is out of scope, and nothing absent that was not read", async () => {
    using space = createWorkspace();
    const texts = {
      p10: RIGHT,
      p9: RIGHT,
      recreio: "Recreio",
      aviso: "O código EF09MA99 não existe.",
    };
    for (const [name, text] of Object.entries(texts)) writeAtomically(space.path(name), text);
    const run = (...rest) => space.run("conferir", "--ano", "4", ...rest);
    const { stdout } = await run("p10", "p9", "--saida", "r.html");
    expect(stdout).toMatch(/^2 de 2 documentos com habilidades de outro ano[^]*p9[^]*p10/);
    expect(stdout + Deno.readTextFileSync(space.path("r.html"))).not.toMatch(/Confere\b|certos/);
    const strict = await run("p9", "aviso", "--json", "--estrito");
    expect([strict.code, ...JSON.parse(strict.stdout).documentos.map((one) => one.conclusao)])
      .toEqual([1, "revisar", "confere"]);
    expect((await run("perdido")).stdout).not.toContain("nenhum documento cita");
    expect((await run("p9", "p10", "perdido", "--saida", "r.xlsx")).stdout)
      .toMatch(/0 de 2 que citam um código\nPode haver mais/);
    const columns = ["cobertura"];
    const { rows } = await readSheet(space.path("r.xlsx"), { columns, required: [columns] });
    expect(rows[0].cells.cobertura).toBe("falta no que foi lido");
    expect((await space.run("conferir", "p9", "recreio")).stdout)
      .toContain("Nenhum erro no que foi comparado");
  });

  it("goes on past a file that it cannot read, and does not call the rest clean", async () => {
    using space = createWorkspace();
    writeAtomically(space.path("a/certo.md"), RIGHT);
    writeAtomically(space.path("a/foto.png"), Uint8Array.of(0x89, 0x50, 0, 0, 0, 1));
    cpSync(projectPath("lib/documents/samples/senha.pdf"), space.path("a/senha.pdf"));
    const { code, stdout } = await space.run(
      "conferir",
      "a",
      "falta.docx",
      "--idioma",
      "en",
    );
    expect(code).toBe(2);
    expect(stdout).toMatch(/foto.png[^]*senha.pdf.*password[^]*falta.docx.*no such file/);
    expect(stdout).toContain("Incomplete check: 3 documents were not read whole");
    expect(stdout).not.toContain("No errors");
  });

  it("concludes each document, and says what was compared", async () => {
    using space = createWorkspace();
    const texts = { a: SWAPPED, b: RIGHT, c: `${RIGHT}\n\nVer EF05MA02.`, d: "Recreio" };
    for (const [name, text] of Object.entries(texts)) writeAtomically(space.path(name), text);
    const result = JSON.parse((await space.run("conferir", ..."abcde", "--json")).stdout);
    expect(result.documentos.map(({ conclusao }) => conclusao))
      .toEqual(["com_erros", "confere", "so_codigos", "sem_codigos", "incompleto"]);
    expect(result.documentos_com_erro)
      .toEqual({ n: 1, de: 3, ic95: [expect.closeTo(0.061, 3), expect.closeTo(0.792, 3)] });
    expect((await space.run("conferir", "c")).stdout)
      .toContain("Códigos sem texto para comparar: 1 de 2");
  });

  it("names an unread page in every output, and exits 2 unless it found an error", async () => {
    using space = createWorkspace();
    const form = Deno.readFileSync(projectPath("lib/documents/samples/formulario.pdf"));
    Deno.writeFileSync(space.path("errado.pdf"), form);
    const mended = Buffer.from(form).toString("latin1").replaceAll("(EF05MA99)", "(EF05MA01)");
    Deno.writeFileSync(space.path("a.pdf"), Buffer.from(mended, "latin1"));
    expect((await space.run("conferir", "errado.pdf")).code).toBe(1);
    for (const name of ["r.html", "r.csv", "r.xlsx"]) {
      const { code, stdout } = await space.run("conferir", "a.pdf", "--saida", name);
      expect([code, stdout]).toEqual([2, expect.stringMatching(/^a.pdf.*Página 2[^]*incompleta/)]);
      const written = name === "r.html"
        ? Deno.readTextFileSync(space.path(name))
        : (await readSheet(space.path(name), { columns: ["erro"], required: [] })).rows[0].cells
          .erro;
      expect(written).toContain("Página 2");
      expect(stdout + written).not.toContain("Nenhum erro");
    }
    expect(JSON.parse((await space.run("conferir", "a.pdf", "--json")).stdout)).toMatchObject({
      nao_lidos: [{ arquivo: "a.pdf", motivo: expect.stringContaining("Página 2") }],
      documentos: [{ conclusao: "incompleto" }],
    });
  });

  it("names a table's row and column", async () => {
    using space = createWorkspace();
    const plan = Deno.readFileSync(projectPath("lib/documents/samples/plano.pdf"));
    Deno.writeFileSync(space.path("a.pdf"), plan);
    const { stdout } = await space.run("conferir", "a.pdf", "--json", "--saida", "r.html");
    expect(
      JSON.parse(stdout).documentos[0].citacoes.find(({ codigo }) => codigo === "EF05CI02").tabela,
    )
      .toEqual({ linha: 3, coluna: 2, nome_linha: "2", nome_coluna: "Código" });
    expect(Deno.readTextFileSync(space.path("r.html")))
      .toContain("p. 1, tabela, linha 3 “2”, coluna 2 “Código”");
  });

  it("takes each row of a column for a document", async () => {
    using space = createWorkspace();
    const texts = [RIGHT, SWAPPED];
    writeAtomically(
      space.path("p.csv"),
      `id;Plano de aula\n${texts.map((text) => `EF05MA99;"${text}"`).join("\n")}`,
    );
    writeAtomically(
      space.path("p.jsonl"),
      texts.map((text) => JSON.stringify({ id: "EF05MA99", "Plano de aula": text })).join("\n"),
    );
    for (const [file, line] of [["p.csv", 3], ["p.jsonl", 2]]) {
      const { stdout } = await space.run("conferir", file, "--coluna", "Plano de aula", "--json");
      expect(JSON.parse(stdout).documentos[1]).toMatchObject({
        arquivo: `${file}:${line}`,
        citacoes: [{ codigo: "EF05MA02" }],
      });
      expect((await space.run("conferir", file, "--coluna", "outra")).code).toBe(2);
    }
  });

  it("gives the share of conversations with an error, and the commonest errors", async () => {
    using space = createWorkspace();
    const turns = [
      ["Veja a EF05MA99.", "Sim, a EF05MA99."],
      ["Bom dia.", `${SWAPPED}\n\nVeja a EF05MA99.`],
      // As one text, this would be a code with another's statement.
      ["EF05MA02:", statement("EF05MA01")],
      [RIGHT],
      ...Array(1000).fill(["Bom dia."]),
    ];
    const lines = turns.map((own) => ({
      messages: own.flatMap((
        content,
      ) => [{ role: "user", content: "EF05MA98?" }, { role: "assistant", content }]),
    }));
    writeAtomically(space.path("c.jsonl"), lines.map((one) => JSON.stringify(one)).join("\n"));
    const run = (...flags) => space.run("conferir", "c.jsonl", "--coluna", "messages", ...flags);
    const result = JSON.parse((await run("--json")).stdout);
    expect(result.documentos_com_erro).toMatchObject({ n: 2, de: 4 });
    expect(result.erros_mais_comuns).toEqual([
      { codigo: "EF05MA99", situacao: "inexistente", documentos: 2 },
    ]);
    expect(result.documentos[1].citacoes.map(({ linha }) => linha)).toEqual([4, 6]);
    expect(result.documentos[2].conclusao).toBe("so_codigos");
    const { code, stdout } = await run("--saida", "r.html");
    const page = Deno.readTextFileSync(space.path("r.html"));
    expect(code).toBe(1);
    for (const text of [stdout, page]) {
      expect(text).toContain("Conversas com erro: 50,0% (IC 95%: 15,0%–85,0%), ou 2 de 4 que");
    }
    expect(page).toContain("Os totais são de 1.004 conversas. A página mostra só 2 ");
  });

  it("writes a sheet or a page over an earlier one, and over nothing else", async () => {
    using space = createWorkspace();
    writeAtomically(space.path("plano.txt"), SWAPPED);
    for (const name of ["r.csv", "r.xlsx", "r.html"].flatMap((name) => [name, name])) {
      expect((await space.run("conferir", "plano.txt", "--saida", name)).code, name).toBe(1);
    }
    for (const name of ["r.csv", "r.xlsx"]) {
      const { rows } = await readSheet(space.path(name), { columns: ["situacao"], required: [] });
      expect(rows.map(({ cells }) => cells.situacao)).toEqual(["texto_de_outra"]);
    }
    expect(Deno.readTextFileSync(space.path("r.html"))).toContain("1 citação para corrigir");
    const annotated = Deno.readTextFileSync(space.path("r.csv")).replace("\r", ";obs\r");
    for (const work of ["aluno;nota\n", annotated]) {
      writeAtomically(space.path("notas.csv"), work);
      expect((await space.run("conferir", "plano.txt", "--saida", "notas.csv")).code).toBe(2);
    }
    expect((await space.run("conferir", "--pagina", "p.html")).code).toBe(0);
    const { stdout } = await space.run("conferir", "p.html", "r.html", "r.xlsx", "--json");
    expect(JSON.parse(stdout).documentos.flatMap(({ citacoes }) => citacoes)).toEqual([]);
  });
});

describe("consultar", () => {
  it("lists a whole series, and takes no year or number among the words for a code", async () => {
    using space = createWorkspace();
    const found = async (...words) =>
      JSON.parse((await space.run("consultar", ...words, "--json")).stdout);
    const series = key.learnings.filter(({ prefix }) => prefix === "EF05MA");
    expect((await found("EF05MA 5º ano")).resultados.map(({ codigo }) => codigo))
      .toEqual(series.map(({ code }) => code));
    expect((await found("EF05MA", "--limite", "2")).resultados).toHaveLength(2);
    expect(await found("de 10 em 10 até 100")).toMatchObject({ filtro: null, inexistentes: [] });
  });

  it("looks up a code as typed, or some words", async () => {
    using space = createWorkspace();
    expect((await space.run("consultar", "ef", "05", "ma", "01")).stdout).toContain(
      statement("EF05MA01"),
    );
    expect((await space.run("consultar", statement("EF07HI03"))).stdout).toMatch(/^EF07HI03/);
    const { stdout } = await space.run("consultar", "(EF05MA01), ef05/ma02");
    expect(stdout.match(/^EF\w+/gm)).toEqual(["EF05MA01", "EF05MA02"]);
    expect(await space.run("consultar", "EF5MA01")).toMatchObject({
      code: 1,
      stdout: expect.stringContaining("EF05MA01"),
    });
  });
});
