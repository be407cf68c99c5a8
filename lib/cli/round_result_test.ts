import { describe, expect, it } from "vitest";
import { exists } from "../base/files.ts";
import { writeJson } from "../base/json.ts";
import { openAnswerLog } from "../rounds/answer_log.ts";
import { openRound, rawAnswerFile, roundFile } from "../rounds/folder.ts";
import { editFile, writeAnsweredRound } from "../testing/answered_round.ts";
import { apiError, startApiStandIn } from "../testing/api_stand_in.ts";
import { writeInventedBank } from "../testing/trial_round.ts";
import { createWorkspace } from "../testing/workspace.ts";

const HEADINGS = /^# +Model +Nota \(95%\) +Invents \(95%\) +2018 . Comp. +Denies +Valid( +US\$)?$/m;

const run = (space, line) => space.run(...line.split(" "));
const storedIds = (round) =>
  JSON.parse(Deno.readTextFileSync(roundFile(round, "aggregates"))).placar.modelos
    .map(({ id }) => id);

/** Asks the stand-in, under the id `meu`, 20 questions of a new round. */
function execute(space, api, flags) {
  writeJson(space.path("m.json"), [api.model("openai-compat", { id: "meu", nome: "Meu Modelo" })]);
  writeInventedBank(space.folder);
  Object.assign(space.env, api.env);
  const asked = "--registro m.json --itens banco-1.json --limite 20 --parafrases 1";
  return run(space, `executar --rodada r ${asked} --concorrencia 1 ${flags}`);
}

describe("a command that adds answers", () => {
  it("executar ends with the short table, and nothing after it needs avaliar", async () => {
    using space = createWorkspace();
    await using api = startApiStandIn(() => "Não.");
    const { code, stdout, stderr } = await execute(space, api, "--modelos meu,base-gabarito");
    expect(code, stderr).toBe(0);
    expect(stdout).toMatch(HEADINGS);
    expect(stdout).toMatch(/^1 +Meu Modelo +\d+\.\d .* 20 of 20/m);
    expect(stdout.split("\n").filter(({ length }) => length > 100)).toEqual([]);
    const next = stderr.match(/(relatorio|agregar) --rodada [^,]+/g);
    expect(next).toEqual(["relatorio --rodada r", "agregar --rodada r --completo"]);

    const [short, wide] = [await run(space, "agregar --rodada r"), await run(space, next[1])];
    expect(stdout).toContain(short.stdout);
    expect(short.stdout).toMatch(HEADINGS);
    expect(wide.stdout).toMatch(/Model \(seco\) .*Guesses.*\n1 +meu /);
    for (
      const command of [
        "verificar",
        "comparar --modelos meu,base-gabarito",
        "relatorio",
        "exportar --formato json",
        "publicar",
        "verificar",
      ]
    ) {
      expect(await run(space, `${command} --rodada r`), command).toMatchObject({ code: 0 });
    }
  }, 60_000);

  it("names the versions of a model that changed in mid-run", async () => {
    using space = createWorkspace();
    await using api = startApiStandIn(() =>
      Response.json({
        model: api.calls.length === 1 ? "m-1" : "m-2",
        choices: [{ message: { content: "Não." }, finish_reason: "stop" }],
      })
    );
    const { stderr } = await execute(space, api, "--modelos meu,base-gabarito --concorrencia 1");
    expect(stderr.match(/.*several versions.*/g))
      .toEqual(["warning: meu's answers name several versions or hosts: m-1 (1), m-2 (19)"]);
  });

  it("importar ends so too, and avaliar and agregar then give the same table", async () => {
    using space = createWorkspace();
    const { round } = writeAnsweredRound(space);
    const place = "--rodada nova --resultados outros";
    const { code, stdout, stderr } = await space.run(
      ...`importar ${place}`.split(" "),
      ...["--arquivo", rawAnswerFile(round, "certo", "seco"), "--itens", roundFile(round, "bank")],
    );
    expect(code, stderr).toBe(0);
    expect(stdout).toMatch(/^1 +certo +100\.0 .* 0\.0% /m);
    expect(stderr).toContain(`Next: relatorio ${place},`);
    expect(storedIds(openRound("nova", space.path("outros")))).toEqual(["certo"]);

    expect((await run(space, `avaliar ${place}`)).stdout).toMatch(/\d+ verdicts by/);
    const again = await run(space, `agregar ${place}`);
    expect(again.stdout).toMatch(HEADINGS);
    expect(stdout).toContain(again.stdout);
    expect((await run(space, `verificar ${place}`)).code).toBe(0);
  }, 60_000);

  it("shows no table after a failed run, and no Nota after a partial one", async () => {
    using space = createWorkspace();
    let allowed = 0;
    await using api = startApiStandIn(() => allowed-- > 0 ? "Não." : apiError(401, "Bad key"));
    const failed = await execute(space, api, "--modelos meu");
    expect(failed).toMatchObject({ code: 1, stderr: expect.stringMatching(/to resume\n$/) });
    expect(failed.stdout + failed.stderr).not.toMatch(/Nota|Next:/);

    allowed = 5;
    const partial = await execute(space, api, "--modelos meu");
    expect(partial).toMatchObject({ code: 1, stderr: expect.stringMatching(/to resume\n$/) });
    expect(partial.stdout).toMatch(/Meu Modelo +— .* 5 of 20 .*incomplete/);

    allowed = 15;
    expect((await execute(space, api, "--modelos meu")).stdout).toMatch(
      /Meu Modelo +\d.* 20 of 20/,
    );
    expect((await run(space, "verificar --rodada r")).code).toBe(0);
  }, 60_000);

  it("stores nothing while another run is writing, and leaves that to the last", async () => {
    using space = createWorkspace();
    const { round } = writeAnsweredRound(space);
    const execute = () => run(space, "executar --rodada r --modelos base-sim --parafrases 1");
    {
      using _otherRun = openAnswerLog(rawAnswerFile(round, "chuta", "seco"));
      const { code, stdout, stderr } = await execute();
      expect([code, HEADINGS.test(stdout)]).toEqual([0, false]);
      expect(stderr).toContain("For the result so far: agregar --rodada r");
      expect(["verdicts", "aggregates"].filter((one) => exists(roundFile(round, one)))).toEqual([]);
    }
    expect((await execute()).stdout).toMatch(HEADINGS);
    expect(storedIds(round)).toEqual(["certo", "chuta", "base-sim"]);
  }, 60_000);

  it("still says how to resume when another model's file cannot be scored", async () => {
    using space = createWorkspace();
    let allowed = 5;
    await using api = startApiStandIn(() => allowed-- > 0 ? "Não." : apiError(401, "Bad key"));
    await execute(space, api, "--modelos base-sim");
    const damaged = rawAnswerFile(openRound("r", space.path("resultados")), "base-sim", "seco");
    editFile(damaged, (text) => `{\n${text}`);
    const { code, stderr } = await execute(space, api, "--modelos meu");
    expect(stderr).toMatch(/could not be scored.*brutos-base-sim[^]*to resume\n$/);
    expect(code).toBe(1);
  }, 60_000);
});
