import { describe, expect, it } from "vitest";
import { listFiles } from "../published/round_list.ts";
import { openRound } from "../rounds/folder.ts";
import { hashRoundFiles } from "../rounds/seal.ts";
import { startApiStandIn } from "../testing/api_stand_in.ts";
import { lacksRealData } from "../testing/real_data.ts";
import { createWorkspace, hideRawAnswers } from "../testing/workspace.ts";
import { monthIn, readSite } from "./rounds.ts";

describe.skipIf(lacksRealData)("a sealed round of one's own", () => {
  it("leads only if it is listed and asks a whole bank", async () => {
    using space = createWorkspace({ realData: true });
    await using api = startApiStandIn(
      () => "Sim. EF01MA01: Reconhecer muitas coisas importantes para a vida em sociedade.",
      { key: null },
    );
    const models = ["um", "dois"].map((id) => api.model("openai-compat", { id }));
    Deno.writeTextFileSync(space.path("m.json"), JSON.stringify(models));
    for (const [name, ...limit] of [["inteira"], ["parte", "--limite", "45"]]) {
      await space.run(
        "executar",
        "--rodada",
        name,
        "--registro",
        "m.json",
        "--modelos",
        "um,dois",
        ...limit,
      );
      await space.run("publicar", "--rodada", name);
    }
    hideRawAnswers(space);
    const options = { cache: space.env.BNCC_CACHE, mirror: "", baseUrl: space.env.BNCC_URL_BASE };
    const results = space.path("resultados");
    const leaderOnListing = async (name) => {
      const round = openRound(name, results);
      listFiles(round.folder, hashRoundFiles(round));
      return (await readSite({ ...options, results })).headline.round.name;
    };
    expect(await leaderOnListing("parte")).toMatch(/^oficial-/);
    expect(await leaderOnListing("inteira")).toBe("inteira");
  }, 600_000);
});

describe("a round's month", () => {
  it("comes from a date or a name, and never from other digits", () => {
    expect(["2026-08-14", "oficial-seca-2026-11"].map(monthIn)).toEqual(["2026-08", "2026-11"]);
    expect(["ano-2026-27", "lote-1000-1200", "14/08/2026"].map(monthIn)).toEqual(["", "", ""]);
  });
});
