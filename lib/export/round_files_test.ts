import { Buffer } from "node:buffer";
import { inflateSync } from "node:zlib";
import { parse } from "csv-parse/sync";
import { parquetReadObjects } from "hyparquet";
import { describe, expect, it } from "vitest";
import { buildLeaderboard } from "../aggregate/leaderboard.ts";
import { writeAtomically } from "../base/files.ts";
import { readWorkbook } from "../base/sheet_xlsx_reader.ts";
import { figurePng } from "../figures/png.ts";
import { FONT } from "../figures/theme.ts";
import { leaderboardLatex } from "../tables/latex.ts";
import { failedSkills, subjectRates } from "../analysis/to_fix.ts";
import { mean, sum } from "../stats/summary.ts";
import { writeAnsweredRound } from "../testing/answered_round.ts";
import { createWorkspace, useWorkspaceKey } from "../testing/workspace.ts";
import { isEarlierExport } from "./export_marks.ts";
import { FILE_FORMATS, roundFiles } from "./round_files.ts";
import { loadRound } from "../rounds/round.ts";
import { RATES } from "../tasks/all.ts";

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
      const tables = {
        dados: rows,
        citacoes: citations,
        assuntos: subjectRates(rows),
        falhas: failedSkills(rows, citations, round.key()),
      };
      for (const [name, expected] of Object.entries(tables)) {
        expect(await exported(round, name, "parquet")).toEqual(expected);
      }
      expect(await exported(round, "leaderboard", "parquet"))
        .toEqual(await exported(round, "leaderboard", "jsonl"));
    }));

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
