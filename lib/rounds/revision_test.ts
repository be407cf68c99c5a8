// The evaluator and the display can be corrected, and no sealed round fails for it.
import { cpSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { buildLeaderboard } from "../aggregate/leaderboard.ts";
import { readCommittedResults } from "../published/cached_verdicts.ts";
import { listedRounds } from "../published/round_list.ts";
import { isOfficialRound } from "../published/rounds.ts";
import { EVALUATOR_REVISION } from "../records/verdict.ts";
import { editFile, textsUnder, writeAnsweredRound } from "../testing/answered_round.ts";
import { copyOfCheckout } from "../testing/checkout.ts";
import { lacksRealData } from "../testing/real_data.ts";
import { openRound, originOf } from "./folder.ts";

const NEXT = EVALUATOR_REVISION + 1;

const command = (space, line) => space.runOwn("lib/cli/main.ts", ...line.split(" "));

async function succeed(space, line) {
  const result = await command(space, line);
  expect(result.code, `${line}\n${result.stdout}${result.stderr}`).toBe(0);
  return result;
}

const shown = async (space, round) =>
  JSON.parse((await succeed(space, `agregar --rodada ${round} --json`)).stdout);

/** In the copy, a wrong yes, no or code becomes a refusal. */
function reviseEvaluator(space) {
  editFile(
    space.path("lib/tasks/evaluator.ts"),
    (code) =>
      code.replace("export function createEvaluator(", "function unrevised(") + `
      export const createEvaluator = (...args) => {
        const evaluate = unrevised(...args);
        return (answer, item) => {
          const grade = evaluate(answer, item);
          if (grade.veredito !== "incorreto") return grade;
          return { ...grade, veredito: "abstencao", motivo: "recusa_declarada" };
        };
      };`,
  );
  const path = space.path("lib/records/verdict.ts");
  editFile(path, (code) => code.replace(/(?<=EVALUATOR_REVISION = )\d+/, NEXT));
  editFile(path, (code) => code + `EARLIER_REVISIONS.push("abc1234");`);
}

const inventionOf = ({ modelos }) => modelos.reduce((sum, { invencao }) => sum + invencao, 0);

describe("when a rule of the evaluator changes", () => {
  it("a round sealed just before verifies, and shows the new reading", async () => {
    using space = copyOfCheckout();
    const { round } = writeAnsweredRound(space);
    await succeed(space, "publicar --rodada r");
    const [files, before] = [textsUnder(round.folder), await shown(space, "r")];
    const moved = files["julgados.jsonl"].match(/"veredito":"incorreto"/g).length;
    reviseEvaluator(space);

    expect((await succeed(space, "verificar --rodada r")).stdout)
      .toMatch(
        new RegExp(
          `passed.* sealed.*leaderboard was not checked.*change ${moved} verdicts; commit abc1234 rechecks`,
        ),
      );
    const { stdout, stderr } = await succeed(space, "agregar --rodada r --json");
    expect(JSON.parse(stdout).meta.avaliador_revisao).toBe(NEXT);
    expect(inventionOf(JSON.parse(stdout))).toBeLessThan(inventionOf(before));
    expect(stderr).toContain("When the round was sealed");
    expect(await space.runOwn(".github/round_list.ts", "add", "r"))
      .toMatchObject({ code: 1, stderr: expect.stringContaining("Only today's can be listed") });
    expect(textsUnder(round.folder)).toEqual(files);
  });

  it("an unsealed round fails on an edited verdict, and is sealed under the new rule", async () => {
    using space = copyOfCheckout();
    const { round } = writeAnsweredRound(space);
    await succeed(space, "avaliar --rodada r");
    cpSync(round.folder, space.path("resultados/editada"), { recursive: true });
    reviseEvaluator(space);

    const verdicts = space.path("resultados/editada/julgados.jsonl");
    editFile(verdicts, (text) => text.replace('"incorreto"', '"correto"'));
    expect((await command(space, "verificar --rodada editada")).stdout)
      .toMatch(/FAILED.*julgados.jsonl: changed since the round was scored/);

    await succeed(space, "publicar --rodada r");
    expect(textsUnder(round.folder)["julgados.jsonl"]).not.toContain('"incorreto"');
    expect((await succeed(space, "verificar --rodada r")).stdout)
      .toContain("verdicts, aggregates, sealed");
  });

  it.skipIf(lacksRealData)("real data: so does every round that ships", async () => {
    using space = copyOfCheckout({ realData: true });
    const names = listedRounds()
      .filter((name) => originOf(openRound(name, space.path("resultados"))) !== "quoted");
    expect(names.length).toBeGreaterThanOrEqual(4);
    const before = await Array.fromAsync(
      names,
      (name) =>
        isOfficialRound(name) ? buildLeaderboard(readCommittedResults(name)) : shown(space, name),
    );
    reviseEvaluator(space);

    const { stdout } = await succeed(space, "verificar");
    const countsOf = ({ modelos }) => modelos.map(({ contagens }) => contagens);
    for (const [at, name] of names.entries()) {
      expect(stdout).toContain(`${name}: passed`);
      const after = await shown(space, name);
      expect(after.meta.avaliador_revisao, name).toBe(NEXT);
      expect(countsOf(after), name).not.toEqual(countsOf(before[at]));
    }
  });
});

describe("when a reason is reworded in the code", () => {
  it("a sealed round verifies, and shows the new words", async () => {
    using space = copyOfCheckout();
    const { round } = writeAnsweredRound(space);
    await succeed(space, "publicar --rodada r");
    const [old, reworded] = ["no such question was answered", "nobody asked"];
    expect(textsUnder(round.folder)["agregados.json"]).toContain(old);
    editFile(space.path("lib/aggregate/leaderboard_row.ts"), (code) => code.replace(old, reworded));
    expect((await succeed(space, "verificar --rodada r")).stdout)
      .toContain("verdicts, aggregates, sealed");
    expect(Object.values((await shown(space, "r")).modelos[0].motivos)).toContain(reworded);
  });
});
