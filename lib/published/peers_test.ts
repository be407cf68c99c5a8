import { describe, expect, it } from "vitest";
import { publishedPeers } from "../rounds/beside.ts";
import { readCommittedResults } from "./cached_verdicts.ts";

describe("the published models", () => {
  it("stand beside a round with one of their ids, but not beside a copy of them all", () => {
    const copy = { ...readCommittedResults("oficial-seca-2026-08"), round: "copia" };
    const outcomes = copy.outcomes.filter(({ modelo }) => modelo === "gpt-sol");
    expect(publishedPeers({ ...copy, outcomes }).round).toBe("oficial-seca-2026-08");
    expect(publishedPeers(copy)).toBeUndefined();
  });
});
