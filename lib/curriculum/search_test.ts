import { describe, expect, it } from "vitest";
import { loadPinnedKey } from "../sources/load_key.ts";
import { seededRandom, shuffled } from "../stats/random.ts";
import { lacksRealData } from "../testing/real_data.ts";
import { createAnswerKey } from "./answer_key.ts";
import { createSearch } from "./search.ts";

const search = createSearch(createAnswerKey("exemplo", [
  { codigo: "EF01MA01", texto: "Contar tampinhas, botões e conchas." },
  { codigo: "EF01MA02", texto: "Contar tampinhas (botões e conchas)." },
  { codigo: "EF02MA01", texto: "Contar conchas e ordenar relógios." },
  { codigo: "EF02CI01", texto: "Observar constelações no inverno." },
]));
const codes = (...args) => search(...args).map(({ code }) => code);

describe("createSearch", () => {
  it("ignores accents, case, punctuation and word order", () => {
    expect(codes("RELOGIOS; ordenar... conchas")).toEqual(codes("conchas ordenar relógios"));
    expect(codes("RELOGIOS; ordenar... conchas")[0]).toBe("EF02MA01");
  });

  it("lets punctuation decide between statements with the same words", () => {
    expect(codes("Contar tampinhas, botões e conchas")[0]).toBe("EF01MA01");
    expect(codes("Contar tampinhas (botões e conchas).")[0]).toBe("EF01MA02");
  });

  it("completes or corrects a word that no statement has", () => {
    expect(codes("constela")).toEqual(["EF02CI01"]);
    expect(codes("invreno observr")).toEqual(["EF02CI01"]);
  });

  it("keeps only what the filter accepts", () => {
    expect(codes("contar", ({ years }) => years.includes(2))).toEqual(["EF02MA01"]);
  });

  it("finds nothing for no words, or for foreign ones", () => {
    for (const text of ["", "?!", "xilofone", "__proto__", "a".repeat(100_000)]) {
      expect(codes(text)).toEqual([]);
    }
  });
});

describe.skipIf(lacksRealData)("createSearch on the real key", () => {
  async function missedBy(queryOf, places) {
    const key = await loadPinnedKey();
    const search = createSearch(key);
    expect(key.learnings.length).toBe(1721);
    return key.learnings.filter(({ code, statement }) =>
      !search(queryOf(statement)).slice(0, places).some((hit) =>
        key.twinsOf(code).includes(hit.code)
      )
    ).map(({ code }) => code);
  }

  it("puts each statement's own code, or a twin's, first", async () => {
    expect(await missedBy((statement) => statement, 1)).toEqual([]);
  });

  it("keeps it in the top three, 98% of the time, without a fifth of its words", async () => {
    const random = seededRandom(5);
    const missed = await missedBy((statement) => {
      const words = shuffled(statement.split(/\s+/), random);
      return words.slice(Math.ceil(words.length / 5)).join(" ");
    }, 3);
    expect(missed.length).toBeLessThanOrEqual(0.02 * 1721);
  });
});
