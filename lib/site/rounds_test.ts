import { describe, expect, it } from "vitest";
import { listFiles } from "../published/round_list.ts";
import { KITES } from "../testing/small_items.ts";
import { answersOf, smallReport } from "../testing/small_report.ts";
import { createWorkspace } from "../testing/workspace.ts";
import { headlineOf, monthIn } from "./rounds.ts";

describe("a sealed round of one's own", () => {
  it("leads only if it is listed and asks a whole bank, or is named", () => {
    using space = createWorkspace();
    const texts = { a: KITES, b: "Sim.", c: `EF03MA01: ${KITES}`, d: "EF03MA01", falso: "Não." };
    const ids = ["um", "dois"];
    const roundOf = (name, origin, perguntas_do_banco) => ({
      round: { name, origin, folder: space.path(name) },
      report: smallReport(ids.flatMap((id) => answersOf(id, texts)), {
        plans: ids.map((id) => ({ id, modo: "seco", perguntas: 5, perguntas_do_banco })),
      }),
    });
    const rounds = [
      roundOf("parte", "local", 40),
      roundOf("inteira", "local", 5),
      roundOf("oficial", "official", 5),
    ];
    const leaderOnListing = (name) => {
      listFiles(space.path(name), { "selo.json": "0".repeat(64) });
      return headlineOf(rounds).round.name;
    };
    expect([leaderOnListing("parte"), leaderOnListing("inteira")]).toEqual(["oficial", "inteira"]);
    expect(headlineOf(rounds, "parte").round.name).toBe("parte");
    expect(() => headlineOf(rounds, "outra")).toThrow("Choose: parte, inteira, oficial");
  });
});

describe("a round's month", () => {
  it("comes from a date or a name, and never from other digits", () => {
    expect(["2026-08-14", "oficial-seca-2026-11"].map(monthIn)).toEqual(["2026-08", "2026-11"]);
    expect(["ano-2026-27", "lote-1000-1200", "14/08/2026"].map(monthIn)).toEqual(["", "", ""]);
  });
});
