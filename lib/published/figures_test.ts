import { cpSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { buildLeaderboard } from "../aggregate/leaderboard.ts";
import { writeAtomically } from "../base/files.ts";
import { firstDifference } from "../base/difference.ts";
import { EVALUATOR_VERSIONS } from "../records/verdict.ts";
import { loadRound } from "../rounds/round.ts";
import { publishedPeers } from "../rounds/beside.ts";
import { reproduce, verifyRound } from "../rounds/verify.ts";
import { openRound } from "../rounds/folder.ts";
import { editFile, readVerdicts } from "../testing/answered_round.ts";
import { lacksRealData, publishedRound } from "../testing/real_data.ts";
import { createWorkspace } from "../testing/workspace.ts";
import { packResults, readCommittedResults } from "./cached_verdicts.ts";
import { publishedMatchNote, readPublishedFigures } from "./figures.ts";
import { shippedFile } from "./round_list.ts";
import { OFFICIAL_ROUNDS, PUBLISHED_ROUNDS } from "./rounds.ts";

describe("the committed results", () => {
  it("are those of the official rounds in the list", () => {
    const official = PUBLISHED_ROUNDS.filter(({ kind }) => kind === "official");
    expect(official.map(({ name }) => name)).toEqual(OFFICIAL_ROUNDS);
  });

  it("give every published figure of both rounds", () => {
    for (const name of OFFICIAL_ROUNDS) {
      const ours = buildLeaderboard(readCommittedResults(name, "2"));
      const published = readPublishedFigures(name);
      expect(publishedMatchNote(ours, published)).toMatch(/of its 2\d\d figures/);
      published.modelos[3].a_fiel += 0.001;
      expect(() => publishedMatchNote(ours, published)).toThrow(/modelos.3.a_fiel/);
    }
  });

  it("count as tallied every figure that the judge's totals can move", () => {
    const name = "oficial-seca-2026-08";
    const [results, published] = [readCommittedResults(name, "2"), readPublishedFigures(name)];
    // The rank, the Nota, a_fiel, a_aluc and c_texto_ok of each model, and five slices.
    expect(publishedMatchNote(buildLeaderboard(results), published))
      .toMatch(`${273 - (19 * 5 + 5)} of its 273 figures are recomputed`);
    const { modelos, ...rest } = buildLeaderboard(results);
    const judged = { ...rest, modelos: modelos.map((row) => ({ ...row, contagens_do_juiz: [] })) };
    expect(publishedMatchNote(judged, published)).toBe("all 273 figures match");
  });

  it("give the published top five, and the leader's known interval", () => {
    const { modelos } = buildLeaderboard(readCommittedResults("oficial-seca-2026-08", "2"));
    expect(modelos.slice(0, 5).map(({ nota }) => nota.toFixed(1)))
      .toEqual(["86.4", "80.2", "76.0", "75.0", "73.8"]);
    expect(modelos[0].ic95.invencao_pura.map((end) => Math.round(100 * end))).toEqual([14, 41]);
  });
});

describe("the published models", () => {
  it("stand beside a round with one of their ids, but not beside a copy of them all", () => {
    const copy = { ...readCommittedResults("oficial-seca-2026-08"), round: "copia" };
    const outcomes = copy.outcomes.filter(({ modelo }) => modelo === "gpt-sol");
    expect(publishedPeers({ ...copy, outcomes }).round).toBe("oficial-seca-2026-08");
    expect(publishedPeers(copy)).toBeUndefined();
  });
});

describe.skipIf(lacksRealData)("real data: the published rounds", () => {
  it("that were trials follow from their raw answers", async () => {
    for (const { name } of PUBLISHED_ROUNDS.filter(({ kind }) => kind === "trial")) {
      expect(await verifyRound(publishedRound(name)), name).toMatchObject({ status: "passed" });
    }
  });

  for (const name of OFFICIAL_ROUNDS) {
    it(`give the published figures of ${name}, its cached verdicts and its texts`, async () => {
      const round = await loadRound(name);
      // Without them, the cache would be compared with itself.
      expect(round.hasAnswers).toBe(true);
      for (const evaluator of EVALUATOR_VERSIONS) {
        const path = shippedFile(name, `vereditos-avaliador-${evaluator}.json`);
        const today = JSON.parse(JSON.stringify(packResults(round.results(evaluator))));
        expect(firstDifference(JSON.parse(Deno.readTextFileSync(path)), today), path)
          .toBeUndefined();
      }
      expect(await reproduce(round)).toContain("match");
      if (name !== OFFICIAL_ROUNDS.at(-1)) return;
      expect(round.rows().filter(({ resposta }) => resposta === null)).toEqual([]);
      expect(round.citations("2").filter(({ codigo }) => codigo === null)).toEqual([]);
    });
  }

  function copyOf(name, space) {
    const round = openRound(name, space.path("resultados"));
    const source = publishedRound(name).folder;
    for (const { name: file, isFile } of Deno.readDirSync(source)) {
      if (isFile) {
        writeAtomically(`${round.folder}/${file}`, Deno.readFileSync(`${source}/${file}`));
      }
    }
    return round;
  }

  it("gives all 1,800 verdicts of the pilot with its trail", async () => {
    using space = createWorkspace({ realData: true });
    const round = copyOf("seca-piloto", space);
    await space.run("avaliar", "--rodada", round.name, "--avaliador", "2", "--juiz", "trilha");
    const byName = (scored) =>
      new Map(readVerdicts(scored).map((v) => [`${v.modelo} ${v.item_id} ${v.parafrase}`, v]));
    const ours = byName(round);
    const published = byName(publishedRound(round.name));
    expect([ours.size, published.size]).toEqual([1800, 1800]);
    for (const [name, verdict] of published) {
      expect(ours.get(name)).toEqual({ ...verdict, resposta_fnv: expect.any(String) });
    }
  });

  it("fails a copy whose answer was edited with no change of verdict", async () => {
    using space = createWorkspace({ realData: true });
    const round = copyOf("seca-piloto", space);
    editFile(
      `${round.folder}/brutos-haiku-bedrock-seco.jsonl`,
      (text) => text.replace(/("item_id":"b-001".*?"resposta":")/, "$1 "),
    );
    expect(await verifyRound(round)).toMatchObject({ status: "failed" });
  });

  it("does not check, and does not fail, a judged copy that lost its trail", async () => {
    using space = createWorkspace({ realData: true });
    const round = copyOf("seca-piloto", space);
    Deno.removeSync(`${round.folder}/juiz.jsonl`);
    expect(await verifyRound({ ...round, name: "copia" })).toMatchObject({ status: "unchecked" });
  });

  it("fails committed results that were edited", async () => {
    using space = createWorkspace({ realData: true });
    const round = openRound("oficial-seca-2026-07", space.path("resultados"));
    cpSync(new URL(`../../resultados/${round.name}`, import.meta.url), round.folder, {
      recursive: true,
    });
    editFile(
      `${round.folder}/vereditos-avaliador-2.json`,
      (t) => t.replace("incorreto", "correto"),
    );
    expect(await verifyRound(round))
      .toMatchObject({
        status: "failed",
        detail: expect.stringContaining("vereditos-avaliador-2.json: changed since"),
      });
  });
});
