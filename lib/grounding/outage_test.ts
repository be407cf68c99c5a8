import { describe, expect, it } from "vitest";
import { generateBank } from "../items/generate.ts";
import { saveBank } from "../items/bank_file.ts";
import { listRawAnswerFiles, openRound, readRawAnswers } from "../rounds/folder.ts";
import { runRound } from "../run/run_round.ts";
import { startApiStandIn } from "../testing/api_stand_in.ts";
import { inventedKey } from "../testing/invented_curriculum.ts";
import { startSourceStandIn } from "../testing/source_stand_in.ts";
import { createWorkspace } from "../testing/workspace.ts";
import { openCondition } from "./open_condition.ts";

const key = inventedKey();
const instantClock = { now: () => 0, sleep: () => Promise.resolve() };

/** Says "não" to any error, as a real model did during an outage. */
function credulous({ turns }) {
  const { results } = turns.at(-1);
  if (results) return results[0].text.includes('"existe":true') ? "Sim." : "Não.";
  return { toolCalls: [{ name: "bncc_lookup", arguments: { codigo: "EF03MA02" } }] };
}

describe("a round on an MCP source", () => {
  it("stores nothing during an outage, resumes after it, and refuses other data", async () => {
    using workspace = createWorkspace();
    await using api = startApiStandIn(credulous);
    await using server = startSourceStandIn(key);
    const [round, bank] = [openRound("r", workspace.folder), workspace.path("itens.json")];
    saveBank(bank, generateBank(key));
    const stored = () => readRawAnswers(listRawAnswerFiles(round)).map(({ resposta }) => resposta);
    const run = async () => {
      const source = `${server.origin}/mcp`;
      const condition = await openCondition({ mode: "grounded", key, source, clock: instantClock });
      const options = { round, key, bank, condition, env: api.env, limit: 30, paraphrases: 1 };
      return await runRound({ ...options, models: [api.model()], concurrency: 4 })
        .finally(condition.close);
    };

    let served = 0;
    server.intercept = (_, body) => {
      if (served >= 10) return new Response(null, { status: 503 });
      served += body.includes("tools/call");
    };
    expect(await run()).toMatchObject([{ failure: { kind: "source_outage" } }]);
    expect(stored().length).toBeGreaterThan(0);
    expect(stored().length).toBeLessThanOrEqual(10);

    server.intercept = undefined;
    expect(await run()).toMatchObject([{ answered: 30, total: 30 }]);
    expect(stored()).toEqual(Array(30).fill("Sim."));

    server.dataVersion = "inventado-2";
    await expect(run()).rejects.toThrow(/dataset_versao: was "inventado-1"/);
  });
});
