import { describe, expect, it } from "vitest";
import { buildLeaderboard } from "../../aggregate/leaderboard.ts";
import { readCommittedResults } from "../../published/cached_verdicts.ts";
import { lacksRealData } from "../../testing/real_data.ts";
import { createWorkspace } from "../../testing/workspace.ts";

async function reproduce(space) {
  const { code, stdout, stderr } = await space.run("reproduzir");
  expect(code).toBe(0);
  const lines = (stdout + stderr).trimEnd().split("\n");
  expect(lines.length).toBeLessThanOrEqual(50);
  expect(lines.filter(({ length }) => length > 100)).toEqual([]);
  expect(stdout).toMatch(
    /Published +Reproduced +Nota \(95%\) +Invents \(95%\) +2018 . Comp. +Denies/,
  );
  expect(stdout).toMatch(/^oficial-seca-2026-11: Who invents least, by bncc.dev's figures/);
  expect(stdout).toMatch(/GPT-5\.6 Sol +86\.4 +86\.4 +\d/);
  const { nota, invencao } = buildLeaderboard(readCommittedResults("oficial-seca-2026-08"))
    .modelos.find(({ id }) => id === "opus-5");
  const [, row] = /^ *\d+ +Claude Opus 5 (.*)/m.exec(stdout);
  expect([row.match(/\d+\.\d/g)[2], row.match(/[\d.]+%/)[0]])
    .toEqual([nota.toFixed(1), `${(100 * invencao).toFixed(1)}%`]);
  for (const month of ["07", "09", "11"]) {
    expect(stdout).toContain(`\noficial-seca-2026-${month}: `);
  }
  expect(stdout).toMatch(/The report: saida.relatorio\.html\n$/);
  const read = (...parts) => Deno.readTextFileSync(space.path("saida", ...parts));
  expect(read("oficial-seca-2026-08", "avaliador-2", "dispersao.svg")).toContain("GPT-5.6 Sol");
  expect(read("relatorio.html")).toMatch(/^<!doctype html>/i);
  return stdout;
}

describe("reproduzir", () => {
  it("works from the committed results with no data, and says so", async () => {
    using space = createWorkspace();
    expect(await reproduce(space)).toMatch(/raw answers were not\s+rechecked/i);
  });

  it.skipIf(lacksRealData)("real data: scores the raw answers", async () => {
    using space = createWorkspace({ realData: true });
    const stdout = await reproduce(space);
    expect(stdout).toContain("17,100 answers, scored from the raw files");
    expect(stdout).not.toMatch(/not\s+rechecked/i);
  });
});
