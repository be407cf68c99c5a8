import { describe, expect, it } from "vitest";
import { run } from "./measure.ts";

describe("a measured process", () => {
  const evaluate = (source) => run({ args: ["eval", source], code: 1 });

  it("counts only if it ends with the expected code, and not by a crash", async () => {
    expect(await evaluate("console.error('2 files'); Deno.exit(1)")).toBe("2 files\n");
    await expect(evaluate("")).rejects.toThrow("with code 0");
    await expect(evaluate("throw new Error('broken')")).rejects.toThrow("broken");
  });
});
