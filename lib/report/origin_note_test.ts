import { describe, expect, it } from "vitest";
import { CheckError, UnavailableError } from "../base/errors.ts";
import { writeJson } from "../base/json.ts";
import { assertStudyMatchesPublished, publishedStudy } from "../published/study.ts";
import { openRound, roundFile } from "../rounds/folder.ts";
import { createWorkspace } from "../testing/workspace.ts";
import { originNote, recheckHeldOut } from "./origin_note.ts";

const report = {
  formato: 1,
  rodada: "r",
  ensaio: true,
  data: "2026-12-01",
  compromisso: "0".repeat(64),
  itens: 300,
  testes: "simples",
  gap_medio: 1,
  modelos: [{ id: "m", gap: 1, ic95: [-4, 6], conclusao: "sem_evidencia" }],
};

describe("what a notebook rests on", () => {
  it("shows a held-out result only once published, and says if it was redone", async () => {
    using space = createWorkspace();
    const round = openRound("r", space.folder);
    const recheck = (outcome) => recheckHeldOut(round, () => outcome);
    await expect(recheck(report)).rejects.toThrow("held-out pontuar");

    writeJson(roundFile(round, "heldOut"), report);
    expect(originNote(await recheck(report)).text).toContain("ran from the raw answers");
    expect(originNote(await recheck(Promise.reject(new UnavailableError("no key")))).text)
      .toContain("ran from the committed results");
    await expect(recheck({ ...report, gap_medio: 2 })).rejects.toThrow(CheckError);
  });

  it("holds the study to its three announced rates", async () => {
    const study = await publishedStudy();
    expect(assertStudyMatchesPublished(study)).toBe(3);
    study.condicoes[2].taxa = 0.012;
    expect(() => assertStudyMatchesPublished(study)).toThrow("grounded rate is 2.3%, not 1.2%");
  });
});
