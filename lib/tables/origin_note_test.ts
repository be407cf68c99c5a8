import { describe, expect, it } from "vitest";
import { assertStudyMatchesPublished, quotedStudy } from "../published/study.ts";
import { loadRound } from "../rounds/round.ts";
import { writeAnsweredRound } from "../testing/answered_round.ts";
import { createWorkspace, useWorkspaceKey } from "../testing/workspace.ts";
import { originNote } from "./origin_note.ts";

describe("what a notebook rests on", () => {
  it("is said of each round: raw answers, stored verdicts or published figures", async () => {
    using space = createWorkspace();
    using _key = useWorkspaceKey(space);
    const { round, bank } = writeAnsweredRound(space);
    const noData = { cache: space.path("cache"), mirror: "", baseUrl: space.env.BNCC_URL_BASE };
    const rounds = await Array.fromAsync(
      [round, "oficial-seca-2026-08", "oficial-seca-2026-11"],
      (one) => loadRound(one, noData),
    );
    expect(originNote(...rounds).text.split("\n>\n")).toEqual([
      `> **r** ran from its ${2 * bank.itens.length} raw answers.`,
      expect.stringContaining("2026-08** ran from stored verdicts: no raw answer was read"),
      expect.stringContaining("2026-11** ran from bncc.dev's published figures: no raw answer"),
    ]);
  });

  it("holds the study to its three announced rates", () => {
    const study = structuredClone(quotedStudy());
    expect(assertStudyMatchesPublished(study)).toBe(3);
    study.condicoes[2].taxa = 0.012;
    expect(() => assertStudyMatchesPublished(study)).toThrow("grounded rate is 2.3%, not 1.2%");
  });
});
