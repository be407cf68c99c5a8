import { describe, expect, it } from "vitest";
import { answersOf, smallReport } from "../testing/small_report.ts";
import { createWorkspace } from "../testing/workspace.ts";
import { readmeFiles } from "./readme.ts";

const PLACE = "<!-- deno-fmt-ignore-start -->\nold 99.9\n<!-- deno-fmt-ignore-end -->";

describe("a README", () => {
  const headline = {
    round: { name: "r" },
    report: smallReport(answersOf("m", { b: "Sim." }), {
      names: new Map([["m", { nome: "Lume 4.5" }]]),
    }),
    month: "",
  };
  const update = async (text) => {
    using space = createWorkspace();
    for (const name of ["README.md", "LEIAME.md"]) Deno.writeTextFileSync(space.path(name), text);
    return (await readmeFiles(space.folder, { rounds: [headline], headline })).get(
      space.path("README.md"),
    );
  };

  it("has its computed part replaced, and the rest kept", async () => {
    const prose = "1,721 learnings, `deno@2.9.6`, CC BY 4.0.";
    expect(await update(`${prose}\n${PLACE}\nEnd`)).toMatch(
      /^1,721 [^]*1 models(?![^]*old)[^]*End$/,
    );
  });

  it("may name a model whose name has a decimal", async () => {
    expect(await update(`Qwen2.5-1.5B, GPT-5.6, a 0.5B model and Lume\n4.5\n${PLACE}`)).toContain(
      "Qwen",
    );
  });

  it("may not state a rate or a score anywhere else", async () => {
    for (const figure of ["86.4.", "31,9%", "12%", "4.5", "83.4-90.0"]) {
      await expect(update(`It reads ${figure}\n${PLACE}`)).rejects.toThrow(
        "outside its computed part",
      );
    }
  });
});
