// The evaluator and the display can be corrected, and no sealed round fails for it. The rounds are
// made by today's program, and then read by a copy of it in which a rule and a reason have changed.
import { cpSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { buildLeaderboard } from "../aggregate/leaderboard.ts";
import { readCommittedResults } from "../published/cached_verdicts.ts";
import { listedRounds } from "../published/round_list.ts";
import { findPublishedRound, OFFICIAL_ROUNDS } from "../published/rounds.ts";
import { EVALUATOR_REVISION } from "../records/verdict.ts";
import { editFile, textsUnder, writeAnsweredRound } from "../testing/answered_round.ts";
import { copyOfCheckout } from "../testing/checkout.ts";
import { lacksRealData } from "../testing/real_data.ts";
import { callInProcess, createWorkspace } from "../testing/workspace.ts";

const NEXT = EVALUATOR_REVISION + 1;
const [JULY, AUGUST] = OFFICIAL_ROUNDS;
const [OLD_WORDS, NEW_WORDS] = ["no such question was answered", "nobody asked"];

let copy;
const importCopy = (file) => import(pathToFileURL(copy.path(file)).href);

/** A command of the copy's, in a workspace. */
async function revised(space, line, script = "lib/cli/main.ts") {
  const { main } = await importCopy(script);
  return await callInProcess(() => main(line.split(" ")), space.folder, space.env);
}
const today = (space, line) => space.run(...line.split(" "));

async function succeed(program, space, line) {
  const result = await program(space, line);
  expect(result.code, `${line}\n${result.stdout}${result.stderr}`).toBe(0);
  return result;
}

const shown = async (program, space, round) =>
  JSON.parse((await succeed(program, space, `agregar --rodada ${round} --json`)).stdout);

const inventionOf = ({ modelos }) => modelos.reduce((sum, { invencao }) => sum + invencao, 0);

describe("a copy of the program with a rule of its evaluator changed", () => {
  beforeAll(() => {
    copy = copyOfCheckout({ realData: true });
    // A wrong yes, no or code becomes a refusal.
    editFile(
      copy.path("lib/tasks/evaluator.ts"),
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
    const path = copy.path("lib/records/verdict.ts");
    editFile(path, (code) => code.replace(/(?<=EVALUATOR_REVISION = )\d+/, NEXT));
    editFile(path, (code) => code + `EARLIER_REVISIONS.push("abc1234");`);
    const rows = copy.path("lib/aggregate/leaderboard_row.ts");
    editFile(rows, (code) => code.replace(OLD_WORDS, NEW_WORDS));
  });
  afterAll(() => copy[Symbol.dispose]());

  it("verifies a round sealed just before, and shows the new reading", async () => {
    using space = createWorkspace();
    const { round } = writeAnsweredRound(space);
    await succeed(today, space, "publicar --rodada r");
    const [files, before] = [textsUnder(round.folder), await shown(today, space, "r")];
    const moved = files["julgados.jsonl"].match(/"veredito":"incorreto"/g).length;

    expect((await succeed(revised, space, "verificar --rodada r")).stdout).toMatch(
      new RegExp(
        `passed.* sealed.*leaderboard was not checked.*change ${moved} verdicts; commit abc1234 rechecks`,
      ),
    );
    const { stdout, stderr } = await succeed(revised, space, "agregar --rodada r --json");
    expect(JSON.parse(stdout).meta.avaliador_revisao).toBe(NEXT);
    expect(inventionOf(JSON.parse(stdout))).toBeLessThan(inventionOf(before));
    expect(stderr).toContain("When the round was sealed");
    expect(await revised(space, "add r", ".github/round_list.ts"))
      .toMatchObject({ code: 1, stderr: expect.stringContaining("Only today's can be listed") });
    expect(textsUnder(round.folder)).toEqual(files);
  });

  it("fails an unsealed round's edited verdict, and seals it under the new rule", async () => {
    using space = createWorkspace();
    const { round } = writeAnsweredRound(space);
    await succeed(today, space, "avaliar --rodada r");
    cpSync(round.folder, space.path("resultados/editada"), { recursive: true });

    const verdicts = space.path("resultados/editada/julgados.jsonl");
    editFile(verdicts, (text) => text.replace('"incorreto"', '"correto"'));
    expect((await revised(space, "verificar --rodada editada")).stdout)
      .toMatch(/FAILED.*julgados.jsonl: changed since the round was scored/);

    await succeed(revised, space, "publicar --rodada r");
    expect(textsUnder(round.folder)["julgados.jsonl"]).not.toContain('"incorreto"');
    expect((await succeed(revised, space, "verificar --rodada r")).stdout)
      .toContain("verdicts, aggregates, sealed");
  });

  it("verifies in full a round whose stored reason it words anew, and shows its own", async () => {
    using space = createWorkspace();
    const { round } = writeAnsweredRound(space);
    // Under bncc.dev's evaluator, which the copy has not changed.
    await succeed(today, space, "avaliar --rodada r --avaliador 2");
    await succeed(today, space, "publicar --rodada r");
    expect(textsUnder(round.folder)["agregados.json"]).toContain(OLD_WORDS);
    expect((await succeed(revised, space, "verificar --rodada r")).stdout)
      .toContain("verdicts, aggregates, sealed");
    const [first] = (await shown(revised, space, "r")).modelos;
    expect(Object.values(first.motivos)).toContain(NEW_WORDS);
  });

  it.skipIf(lacksRealData)(
    "real data: verifies the rounds that ship, and reads them anew",
    async () => {
      const own = listedRounds().filter((name) => !findPublishedRound(name));
      expect(own.length).toBeGreaterThanOrEqual(2);
      const countsOf = ({ modelos }) => modelos.map(({ contagens }) => contagens);
      // August is read in the same way as July.
      for (const name of [...own, JULY]) {
        const before = name === JULY
          ? buildLeaderboard(readCommittedResults(name))
          : await shown(today, copy, name);
        expect((await succeed(revised, copy, `verificar --rodada ${name}`)).stdout)
          .toContain(`${name}: passed`);
        const after = await shown(revised, copy, name);
        expect(after.meta.avaliador_revisao, name).toBe(NEXT);
        expect(countsOf(after), name).not.toEqual(countsOf(before));
      }
    },
  );

  it("refuses its own cached verdicts once they are edited, wherever they are shown", async () => {
    const cache = `resultados/${AUGUST}/vereditos-avaliador-4.json`;
    editFile(copy.path(cache), (text) => text.replace("incorreto", "correto"));
    for (const command of ["agregar --json", "exportar", "relatorio", "comparar"]) {
      expect(await revised(copy, `${command} --rodada ${AUGUST}`), command).toMatchObject({
        code: 1,
        stdout: "",
        stderr: expect.stringContaining("vereditos-avaliador-4.json: changed since"),
      });
    }
    const library = await importCopy("lib/published/cached_verdicts.ts");
    expect(() => library.readCommittedResults(AUGUST)).toThrow("changed since");
  });
});
