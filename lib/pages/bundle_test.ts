import { describe, expect, it } from "vitest";
import { buildBundles } from "./bundle.ts";

describe("the committed bundles", () => {
  it("are those of today's sources, and can stand inside a script element", async () => {
    const bundles = await buildBundles();
    expect(bundles.length).toBeGreaterThan(0);
    for (const { path, text } of bundles) {
      expect(Deno.readTextFileSync(path) === text, `${path} is stale: deno task bundle`).toBe(true);
      expect(text).not.toMatch(/<\/script|<!--|\r/i);
    }
  });
});
