import { describe, expect, it } from "vitest";
import { quotedFindings } from "../analysis/findings.ts";
import { readQuotedFigures, withCounts } from "./quoted.ts";
import { forbiddenChanges } from "./round_list.ts";
import { loadRound } from "../rounds/round.ts";
import { createWorkspace, NO_NETWORK } from "../testing/workspace.ts";
import {
  comparabilityWarning,
  noticesOf,
  OFFICIAL_ROUNDS,
  PUBLISHED_STUDY,
  QUOTED_ROUNDS,
} from "./rounds.ts";

const [SEPTEMBER, NOVEMBER] = QUOTED_ROUNDS;
const [JULY, AUGUST] = OFFICIAL_ROUNDS;
const [september, november] = QUOTED_ROUNDS.map(readQuotedFigures);
const modelOf = (id) => november.modelos.find((model) => model.id === id);

describe("November's counts", () => {
  it("give an invention rate, with an interval that takes three answers for one", () => {
    expect(
      ["gemini-4-neon", "gpt-62-astra", "qwen-38-flash"].map((id) =>
        modelOf(id).invencao.toFixed(3)
      ),
    )
      .toEqual(["0.011", "0.021", "0.783"]);
    // No false code accepted, of 24 and not of 72, leaves up to 13.8% for a quarter of the rate.
    const { invencao, ic95 } = modelOf("gpt-62-astra");
    expect(ic95.invencao[1] - invencao).toBeGreaterThan(0.138 / 4);
  });

  it("name the seven leaders as a group, as bncc.dev's, and where they invent", () => {
    const findings = quotedFindings(november, { language: "en" });
    expect(findings.filter(({ title }) => !title.includes("bncc.dev"))).toEqual([]);
    expect(findings[0].ids).toHaveLength(7);
    expect(findings[1].text).toMatch(/6 hallucinations in 5,040 .* 83 in 1,260/);
    expect(quotedFindings(september, { language: "en" }).map(({ title }) => title))
      .toEqual(["Who knows most, by bncc.dev's figures"]);
  });

  it("are refused if they do not give the published figures", () => {
    const model = modelOf("gpt-6-luna");
    for (
      const name of ["a_inventadas", "b_limpos_aceitos", "c_ok", "d_incorreto", "alucinacoes_2018"]
    ) {
      const counts = { ...model.contagens, [name]: model.contagens[name] + 1 };
      expect(() => withCounts({ ...november, modelos: [model] }, [counts])).toThrow("do not give");
    }
    expect(() => withCounts(november, [])).toThrow("has no counts");
  });

  it("may join a listed round of bncc.dev's, and no other", () => {
    const adding = (file) =>
      forbiddenChanges({ [file]: "1" }, { [file]: "1", "r/contagens.json": "2" });
    expect([adding("r/publicado.json").length, adding("r/selo.json").length]).toEqual([0, 1]);
  });
});

describe("a quoted round, with no outside data", () => {
  it("is quoted with credit, its warning and the erratum, and has no verdicts", async () => {
    using space = createWorkspace();
    const round = await loadRound(NOVEMBER, { cache: space.path("c"), baseUrl: NO_NETWORK });
    expect(round).toMatchObject({ origin: "quoted", hasAnswers: false });
    expect(round.quoted).toMatchObject({
      avaliador_autor: "bncc.dev",
      credito: expect.stringContaining("CC BY"),
    });
    expect(QUOTED_ROUNDS.map((name) => readQuotedFigures(name).modelos.length)).toEqual([19, 23]);
    expect(round.notices.map(({ texto }) => texto.en).join()).toMatch(/erratum.*not comparable/);
    expect(() => round.results()).toThrow("quoted from bncc.dev");
    for (const name of [JULY, AUGUST, PUBLISHED_STUDY]) {
      expect(noticesOf(name).map(({ tipo }) => tipo)).toEqual(["errata"]);
    }
  });

  it("is comparable only with the other, for the models that both measured", () => {
    const [september, november] = QUOTED_ROUNDS
      .map((name) => new Set(readQuotedFigures(name).modelos.map(({ id }) => id)));
    const comparable = [...september.union(november)]
      .filter((id) => !comparabilityWarning(NOVEMBER, SEPTEMBER, [id]));
    expect(new Set(comparable)).toEqual(september.intersection(november));
    expect(comparabilityWarning(AUGUST, NOVEMBER).en).toMatch(/not comparable/);
    expect(comparabilityWarning(SEPTEMBER, AUGUST, ["haiku-bedrock"]).en).toMatch(/not comparable/);
    expect(comparabilityWarning(NOVEMBER, SEPTEMBER, ["s5"]).en).toMatch(/only for/);
    expect(comparabilityWarning(NOVEMBER, SEPTEMBER, ["haiku-bedrock"])).toBeUndefined();
    expect(comparabilityWarning(AUGUST, JULY)).toBeUndefined();
  });
});
