import { describe, expect, it } from "vitest";
import { rawAnswerFile } from "../rounds/folder.ts";
import { computeStudy, studyAnswerOf } from "../aggregate/study.ts";
import { editFile } from "../testing/answered_round.ts";
import { startApiStandIn } from "../testing/api_stand_in.ts";
import { outcomeOf } from "../testing/outcomes.ts";
import { createTrialRound } from "../testing/trial_round.ts";
import { openCondition } from "./open_condition.ts";

describe("a half-finished run with tools", () => {
  it("resumes on a later built-in server, but not on another server", async () => {
    await using api = startApiStandIn(() => "Não sei.");
    using trial = createTrialRound(api);
    const condition = await openCondition({ mode: "grounded", key: trial.options.key });
    await trial.run({ condition, limit: 1 });
    const file = rawAnswerFile(trial.round, trial.options.models[0].id, "grounded");
    const storedBy = (server) =>
      editFile(file, (text) => text.replaceAll(/(?<="fonte.servidor":")[^"]+/g, server));

    storedBy("outro@1");
    await expect(trial.run({ condition, limit: 2 })).rejects.toThrow("fonte.servidor");
    storedBy("bncc-benchmark@1");
    const before = trial.answers().length;
    await trial.run({ condition, limit: 2 });
    await condition.close();
    expect(trial.answers().length).toBe(2 * before);
    const outcomes = [outcomeOf("a", 0, true, { modo: "grounded" })];
    const { avisos } = computeStudy({
      round: "r",
      outcomes,
      answers: trial.answers().map(studyAnswerOf),
    });
    expect(avisos.find(({ tipo }) => tipo === "fontes_diferentes").mensagem).toMatch(/@1.*@2/);
  });
});
