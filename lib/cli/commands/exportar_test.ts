import { Buffer } from "node:buffer";
import { inflateSync } from "node:zlib";
import { parse } from "csv-parse/sync";
import { parquetReadObjects } from "hyparquet";
import { describe, expect, it } from "vitest";
import { buildLeaderboard } from "../../aggregate/leaderboard.ts";
import { failedSkills, subjectRates } from "../../analysis/to_fix.ts";
import { exists, listFolder, writeAtomically } from "../../base/files.ts";
import { tablePieces } from "../../base/sheet_writer.ts";
import { readWorkbook } from "../../base/sheet_xlsx_reader.ts";
import { isEarlierExport } from "../../export/export_marks.ts";
import { FILE_FORMATS, roundFiles } from "../../export/round_files.ts";
import { datasetSamples, sheetOf } from "../../export/sheets.ts";
import { figurePng } from "../../figures/png.ts";
import { FONT } from "../../figures/theme.ts";
import { CANARY } from "../../records/bank.ts";
import { evaluateRound } from "../../rounds/evaluate.ts";
import { rawAnswerFile, roundFile } from "../../rounds/folder.ts";
import { loadRound } from "../../rounds/round.ts";
import { writeSeal } from "../../rounds/seal.ts";
import { mean, sum } from "../../stats/summary.ts";
import { leaderboardLatex } from "../../tables/latex.ts";
import { RATES } from "../../tasks/all.ts";
import { editFile, writeAnsweredRound } from "../../testing/answered_round.ts";
import { createWorkspace, useWorkspaceKey } from "../../testing/workspace.ts";

const readSheet = (path) =>
  parse(Deno.readFileSync(path), { bom: true, delimiter: ";", columns: true });

describe("exportar", () => {
  it("writes everything under saida/, with a model's formula as text", async () => {
    using space = createWorkspace();
    const { round, key, bank } = writeAnsweredRound(space);
    editFile(rawAnswerFile(round, "chuta", "seco"), (text) => text.replace("Sim.", "=1+1;\\n"));
    evaluateRound(round, { key, bank });
    const { code, stdout } = await space.run("exportar", "--rodada", "r");
    expect(code).toBe(0);
    expect(stdout).toContain("saida/r/dispersao.svg\n");
    const { modelos } = JSON.parse(Deno.readTextFileSync(space.path("saida/r/leaderboard.json")));
    expect(modelos[0]).toMatchObject({ id: "certo", posicao: 1, nota: 100 });
    expect(readSheet(space.path("saida/r/leaderboard.csv"))[0])
      .toMatchObject({ id: "certo", nota: "100", custo_usd: `0,${bank.itens.length}` });
    const answers = readSheet(space.path("saida/r/julgados.csv"));
    expect(answers).toHaveLength(2 * bank.itens.length);
    expect(answers.filter(({ resposta }) => resposta.startsWith("'=1+1;\n"))).toHaveLength(1);
  });

  it("takes the format from the extension, and never writes into a sealed round", async () => {
    using space = createWorkspace();
    const { round, key, bank } = writeAnsweredRound(space);
    evaluateRound(round, { key, bank });
    writeSeal(round, { gabarito_sha256: key.digest, incompletos: [] });
    const to = (path, ...flags) =>
      space.run("exportar", "--rodada", "r", "--saida", path, ...flags);
    expect((await to("a.svg", "--parte", "custo", "--idioma", "en")).stdout).toBe("a.svg\n");
    expect(Deno.readTextFileSync(space.path("a.svg"))).toContain("<title>Cost against Nota");

    const files = listFolder(round.folder);
    const refusals = [
      await to(round.folder),
      await to("a.docx"),
      await to("a.csv", "--formato", "json"),
      await to("a.csv", "--parte", "nota"),
    ];
    expect(refusals.map(({ code }) => code)).toEqual([2, 2, 2, 2]);
    expect(refusals[0].stderr).toContain("is sealed");
    expect(refusals[3].stderr).toContain("It has: leaderboard, recortes, julgados");
    expect(listFolder(round.folder)).toEqual(files);
    expect(exists(space.path("a.csv"))).toBe(false);
  });

  it("writes prompts with no round, and spares a sheet that was filled in", async () => {
    using space = createWorkspace();
    const bank = roundFile(writeAnsweredRound(space).round, "bank");
    const flags = ["--formato", "prompts", "--itens", bank, "--limite", "4", "--parafrases", "2"];
    const first = await space.run("exportar", ...flags);
    expect(first.stdout).toBe("saida/prompts.csv\n");
    expect(first.stderr).toContain("there will be no Nota");
    expect((await space.run("exportar", ...flags.with(5, "6"))).stderr).toMatch(
      /about ±\d+ points/,
    );
    await space.run("exportar", ...flags);
    const path = space.path("saida/prompts.csv");
    expect(readSheet(path)).toHaveLength(8);

    editFile(path, (text) => text.replace(";\r\n", ";Sim\r\n"));
    const { code, stderr } = await space.run("exportar", ...flags);
    expect([code, readSheet(path)[0].resposta]).toEqual([2, "Sim"]);
    expect(stderr).toContain("may hold answers");
  });

  it("replaces an earlier export, and other files only when told to", async () => {
    using space = createWorkspace();
    writeAnsweredRound(space);
    const to = (path, ...flags) =>
      space.run("exportar", "--rodada", "r", "--saida", path, ...flags);
    expect((await to("a.csv")).code).toBe(0);
    expect((await to("a.csv", "--parte", "julgados")).code).toBe(0);

    editFile(space.path("a.csv"), (text) => text.replace("\r\n", ";minha nota\r\n"));
    writeAtomically(space.path("README.md"), "# Notas\n");
    writeAtomically(space.path("pasta/recortes.csv"), "item_id;resposta\na-001;Sim\n");
    const paths = ["a.csv", "README.md"].map((name) => space.path(name));
    const before = paths.map((path) => Deno.readTextFileSync(path));
    for (const path of [...paths, "pasta"]) {
      const { code, stderr } = await to(path);
      expect([code, stderr]).toEqual([2, expect.stringContaining("--sobrescrever")]);
    }
    expect(paths.map((path) => Deno.readTextFileSync(path))).toEqual(before);
    expect(listFolder(space.path("pasta"))).toEqual(["recortes.csv"]);
    expect((await to("README.md", "--sobrescrever")).code).toBe(0);
    expect(Deno.readTextFileSync(space.path("README.md"))).toContain("| 1 | certo | **100,0**");
  });

  it("writes a dataset that importar takes back once it has answers", async () => {
    using space = createWorkspace();
    const { round, bank } = writeAnsweredRound(space);
    const itens = ["--itens", roundFile(round, "bank")];
    const write = () =>
      space.run("exportar", "--formato", "dataset", "--saida", "d.jsonl", ...itens);
    await write();
    expect((await write()).code).toBe(0);
    editFile(space.path("d.jsonl"), (text) => text.replace(/}\n$/, ',"resposta":"Sim."}\n'));
    expect((await write()).code).toBe(2);
    editFile(space.path("d.jsonl"), (text) => {
      const samples = text.trim().split("\n").map((line) => JSON.parse(line));
      const item = bank.itens.find(({ tarefa }) => tarefa === "D");
      expect(samples.find(({ id }) => id === `${item.id}#1`))
        .toMatchObject({ input: expect.stringContaining(item.texto), target: item.codigo });
      return samples.map((one) => JSON.stringify({ ...one, resposta: one.target })).join("\n");
    });
    const flags = ["--rodada", "volta", "--arquivo", "d.jsonl", "--modelo", "m", ...itens];
    expect((await space.run("importar", ...flags)).stdout)
      .toContain(`${3 * bank.itens.length} new answers`);
  });

  it("shows another round's models, each under its own round", async () => {
    using space = createWorkspace();
    const { round, key, bank } = writeAnsweredRound(space);
    const other = { name: "antes", folder: space.path("resultados/antes") };
    for (const path of [roundFile(round, "bank"), rawAnswerFile(round, "chuta", "seco")]) {
      writeAtomically(path.replace(round.folder, other.folder), Deno.readFileSync(path));
    }
    for (const one of [round, other]) evaluateRound(one, { key, bank });
    await space.run("exportar", "--rodada", "r", "--com", "antes", "--saida", "a.csv");
    expect(readSheet(space.path("a.csv")).map(({ rodada, id }) => `${rodada} ${id}`))
      .toEqual(["r certo", "r chuta", "antes chuta@antes"]);
  });
});

const bytesOf = async (file) => Buffer.concat([...await file.pieces()].map((p) => Buffer.from(p)));
const fromCell = (cell) => cell === "" ? null : isNaN(Number(cell)) ? cell : Number(cell);
const READERS = {
  csv: (bytes) => parse(bytes, { columns: true, cast: fromCell }),
  jsonl: (bytes) => bytes.toString().trim().split("\n").map((line) => JSON.parse(line)),
  parquet: (bytes) => parquetReadObjects({ file: new Uint8Array(bytes).buffer }),
  async xlsx(bytes) {
    const [{ rows: [header, ...rows] }] = await readWorkbook(bytes, "f");
    return rows.map((row) => Object.fromEntries(header.map((n, at) => [n, fromCell(row[at])])));
  },
};

async function exported(round, name, format, options = {}) {
  const files = await roundFiles(round, { format, csv: "padrao", beside: false, ...options });
  return READERS[format](await bytesOf(files.find((file) => file.name === name)));
}

/** The recipe of docs/data.md, with no help from the library. */
function rebuild(rows, citations) {
  const rate = (name, some = rows) => {
    const counted = some.filter((row) => row[name] !== null);
    const weights = counted.map((row) => row[`${name}_n`] ?? 1);
    return counted.length
      ? sum(counted.map((row, at) => row[name] * weights[at])) / sum(weights)
      : null;
  };
  const overGroups = (name, groups) =>
    mean(groups.map((group) => rate(name, rows.filter(({ grupo }) => grupo === group))));
  return {
    ...Object.fromEntries([...Object.keys(RATES), "erro_sem_saber"].map((n) => [n, rate(n)])),
    nota: 100 *
      mean([
        1 - rate("invencao_pura"),
        ...["b_reais", "a_fiel", "d_ok", "c_texto_ok"].map((name) => rate(name)),
      ]),
    invencao: overGroups("invencao", ["a", "b_falsos", "c", "d"]),
    c_inventados: 1 - mean(citations.map(({ existe }) => existe)),
  };
}

async function expectRebuilt(round, format) {
  const rows = await exported(round, "dados", format);
  const citations = await exported(round, "citacoes", format);
  const { modelos } = round.leaderboard();
  expect(modelos.length).toBeGreaterThan(1);
  for (const model of modelos) {
    const isOwn = ({ modelo }) => modelo === model.id;
    const figures = rebuild(rows.filter(isOwn), citations.filter(isOwn));
    for (const [name, value] of Object.entries(figures)) {
      expect(value ?? 0, `${model.id} ${name}`).toBeCloseTo(model[name] ?? 0, 9);
    }
  }
}

/** A loaded round on the invented curriculum. */
async function withRound(use) {
  using space = createWorkspace();
  using _key = useWorkspaceKey(space);
  await use(await loadRound(writeAnsweredRound(space).round), space);
}

describe("roundFiles", () => {
  for (const format of Object.keys(READERS)) {
    it(`gives rows in ${format} from which every rate follows`, () =>
      withRound((round) => expectRebuilt(round, format)));
  }

  it("gives rows from which August's leaderboard follows", async () => {
    using space = createWorkspace();
    const noData = { cache: space.path("cache"), mirror: "", baseUrl: space.env.BNCC_URL_BASE };
    await expectRebuilt(await loadRound("oficial-seca-2026-08", noData), "parquet");
  });

  it("keeps every field of the tidy rows, with its type", () =>
    withRound(async (round) => {
      const [rows, citations] = [round.rows(), round.citations()];
      const marked = (some) => some.map((row) => ({ ...row, canario: CANARY }));
      const tables = {
        dados: marked(rows),
        citacoes: citations,
        assuntos: subjectRates(rows),
        falhas: marked(failedSkills(rows, citations, round.key())),
      };
      for (const [name, expected] of Object.entries(tables)) {
        expect(await exported(round, name, "parquet")).toEqual(expected);
      }
      expect(await exported(round, "leaderboard", "parquet"))
        .toEqual(await exported(round, "leaderboard", "jsonl"));
    }));

  it("gives a dataset the canary, even from a bank that has none", () =>
    withRound((round) => {
      const samples = datasetSamples({ ...round.bank(), canario: undefined });
      expect([...new Set(samples.map(({ metadata }) => metadata.canario))]).toEqual([CANARY]);
    }));

  it("says in a cell that it was cut for Excel, and cuts none for a program", async () => {
    const resposta = "a".repeat(40_000);
    const csv = async (style) =>
      [...await tablePieces(sheetOf("julgados", [{ resposta }]), "csv", style)].join("");
    const [cell] = /a{100}[^;]*/.exec(await csv("excel"));
    expect([cell.length < 32_767, cell.replace(/^a+/, "")])
      .toEqual([true, "… [cortado para o Excel: tinha 40000 caracteres]"]);
    expect(await csv("padrao")).toContain(resposta);
  });

  it("writes only files that it knows again", () =>
    withRound(async (round, space) => {
      for (const format of FILE_FORMATS) {
        const files = await roundFiles(round, { format });
        expect(files.length).toBeGreaterThan(0);
        for (const file of format === "png" ? files.slice(0, 1) : files) {
          writeAtomically(space.path("f"), await file.pieces());
          expect(isEarlierExport(space.path("f")), `${file.name}.${format}`).toBe(true);
        }
      }
    }));

  it("keeps a model's name as text in LaTeX", () =>
    withRound((round) => {
      const names = new Map([["certo", { nome: "a_b & \\input{x} 5%" }]]);
      expect(leaderboardLatex(buildLeaderboard({ ...round.results(), names }), { language: "en" }))
        .toContain("1 & a\\_b \\& \\textbackslash{}input\\{x\\} 5\\% & 100.0 &");
    }));
});

describe("figurePng", () => {
  it("draws text, with no font from the machine", async () => {
    const inkOf = async (text) => {
      const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="60" height="20">` +
        `<text y="15" font-family="${FONT}">${text}</text></svg>`;
      const png = Buffer.from(await figurePng({ svg }));
      const start = png.indexOf("IDAT") + 4;
      const pixels = inflateSync(png.subarray(start, start + png.readUInt32BE(start - 8)));
      return pixels.filter((byte) => byte > 4).length;
    };
    expect(await inkOf("")).toBe(0);
    expect(await inkOf("Ação")).toBeGreaterThan(100);
  });
});
