import { Buffer } from "node:buffer";
import { gunzipSync } from "node:zlib";
import { parseHTML } from "linkedom";
import { describe, expect, it } from "vitest";
import { loadRound } from "../rounds/round.ts";
import { DRUMS, ITEM_B, ITEM_D, KITES, SHELLS } from "../testing/small_items.ts";
import { answersOf, HOSTILE, smallReport } from "../testing/small_report.ts";
import { answerRows } from "../aggregate/rows.ts";
import { subjectRates } from "../analysis/to_fix.ts";
import { renderReport } from "./render.ts";

const LIST = `EF03MA01: ${KITES}\nEF03MA02: ${SHELLS}\nEF03MA03: ${DRUMS}`;
const RIGHT = { a: KITES, b: "Sim.", c: LIST, d: "EF03MA01", falso: "Não." };
const WRONG = { ...RIGHT, a: "Reconhecer muitas coisas importantes para a vida.", falso: "Sim." };

async function render(report, language = "pt") {
  const { document } = parseHTML((await renderReport(report, language)).join(""));
  const texts = (selector, root = document) =>
    Array.from(root.querySelectorAll(selector), ({ textContent }) => textContent.trim());
  return { document, texts };
}

describe("renderReport", () => {
  const twoModels = [...answersOf("chuta", WRONG), ...answersOf("certo", RIGHT)];

  it("writes the leaderboard into the page itself, in either language", async () => {
    const pt = await render(smallReport(twoModels));
    expect(pt.texts("#classificacao tbody th")).toEqual(["certo", "chuta"]);
    expect(pt.texts("#classificacao tbody strong")).toEqual(["100,0", "0,0%", "60,0", "50,0%"]);
    const en = await render(smallReport(twoModels), "en");
    expect(en.texts("#nota tbody strong")).toEqual(["100.0", "60.0"]);
    expect(en.document.documentElement.lang).toBe("en");
  });

  it("opens with the findings, and a real invention beside the official text", async () => {
    const invented = "Reconhecer muitas coisas importantes para a vida em sociedade e na escola.";
    const { texts } = await render(smallReport([
      ...answersOf("chuta", { ...WRONG, a: invented }),
      ...answersOf("certo", RIGHT),
    ]));
    expect(texts("#achados .headline")).toEqual(["Nenhum se destaca", "Nenhum se destaca"]);
    // Five questions prove nothing.
    expect(texts("#achados .cards")[0]).toContain("um teste pareado não separa");
    expect(texts("#achados .quoted")).toEqual([invented, KITES]);
  });

  it("gives an incomplete model no Nota, with its counts and the reason", async () => {
    const { texts } = await render(smallReport(answersOf("m", { b: "Sim." })));
    expect(texts("#achados .headline")).toEqual(["Sem Nota"]);
    expect(texts("tbody strong")).toEqual([]);
    expect(texts("#classificacao .notes li")[0]).toMatch(/1 de 1 perguntas; nada a contar/);
  });

  it("says of a finding which mode, which questions and which models it is about", async () => {
    const modes = [...answersOf("m", RIGHT, { modo: "contexto" }), ...answersOf("m", WRONG)];
    const plans = [{ id: "m", modo: "seco", perguntas: 5, perguntas_do_banco: 40 }];
    const lone = await render(smallReport(modes, { plans }), "en");
    expect(lone.texts("#achados .cards h3"))
      .toEqual(["The result of m, no source", "The result of m, list in the prompt"]);
    expect(lone.texts("#achados .cards > div")[0]).toContain(
      "on 5 valid answers, of the bank's 40 questions",
    );
    expect(lone.texts("#classificacao dt")).not.toContain("Rank");

    const others = [...answersOf("outro", WRONG), ...answersOf("curto", { b: "Sim." })];
    const { texts } = await render(smallReport([...twoModels, ...others]), "en");
    const [least, most] = texts("#achados .cards > div");
    expect(least).toContain("for having no Nota: curto.");
    expect(most).toContain("cannot tell the first from");
  });

  it("marks a round's own models among the published ones, and credits those", async () => {
    const beside = { round: "oficial-seca-2026-08", own: ["chuta"] };
    const { texts } = await render({ ...smallReport(twoModels), beside }, "en");
    expect(texts("#classificacao .own")).toEqual(["chuta"]);
    expect(texts("footer")[0]).toContain("oficial-seca-2026-08: bncc.dev");
  });

  it("lists what to fix in the table's order, and says which is a baseline", async () => {
    const report = smallReport([
      ...answersOf("m", WRONG, { modo: "contexto" }),
      ...answersOf("m", WRONG),
      ...answersOf("base-sim", WRONG),
    ]);
    const toFix = {
      rates: subjectRates(answerRows(report.results)),
      skills: [],
    };
    expect((await render({ ...report, toFix }, "en")).texts("#corrigir h3")).toEqual([
      "m · No source",
      "base-sim · No source · Baseline (not a model)",
      "m · List in the prompt",
    ]);
  });

  it("says beside the Nota that the bank is not triaged", async () => {
    const { texts } = await render(smallReport(twoModels));
    expect(texts("#classificacao th[aria-sort]")).toEqual(["Nota (sem triagem)"]);
  });

  it("gives each mode its table, and keeps baselines apart and unranked", async () => {
    const { document, texts } = await render(smallReport([
      ...answersOf("m", WRONG),
      ...answersOf("n", RIGHT),
      ...answersOf("base-gabarito", RIGHT),
      ...answersOf("m", RIGHT, { modo: "contexto" }),
    ]));
    const tables = [...document.querySelectorAll("#classificacao table")];
    expect(tables.map((table) => texts("tbody th", table))).toEqual([
      ["n", "m"],
      ["base-gabarito"],
      ["m"],
    ]);
    expect(tables.map((table) => texts("thead th", table)[0]))
      .toEqual(["Posição", "Linha de base (não é modelo)", "Modelo"]);
    expect(texts(".facts dd")[0]).toBe("2");
  });

  it("shows no Nota for a model that awaits a judge, and says why", async () => {
    const { texts } = await render(smallReport(twoModels, { evaluator: "2" }));
    expect(texts("#nota tbody strong")).toEqual(["100,0"]);
    expect(texts(".notes li")).toEqual([expect.stringMatching(/espera de um juiz.*: chuta\.$/)]);
  });

  it("says when the answers were not rechecked, and then offers no explorer", async () => {
    const { document, texts } = await render({ ...smallReport(twoModels), answers: undefined });
    expect(texts("header .notice")[0]).toContain("não foram conferidas");
    expect(document.querySelector("#respostas, #explorer-data, tbody a")).toBeNull();
  });

  it("marks a rehearsal of the held-out as one, and nothing else", async () => {
    const modelos = [
      { id: "m", gap: 1, ic95: [-4, 6], conclusao: "sem_evidencia" },
      { id: "base-decora", gap: 60, ic95: [52, 68], conclusao: "memorizacao" },
    ];
    const heldOut = { rodada: "r", data: "2026-12-01", itens: 300, gap_medio: 30, modelos };
    const rehearsal = await render({ round: "r", heldOut: { ...heldOut, ensaio: true } });
    expect(rehearsal.texts("#held-out h2")[0]).toContain("ensaio");
    expect(rehearsal.texts("#held-out th.name"))
      .toEqual(["Modelo", "m", "Linha de base (não é modelo)", "base-decora"]);
    const real = await render({ round: "r", heldOut: { ...heldOut, ensaio: false } });
    expect(real.texts("#held-out")[0]).not.toContain("ensaio");
  });

  it("shows a later round as bncc.dev's, with its warning and erratum", async () => {
    const round = "oficial-seca-2026-09";
    const { texts } = await render({ round, quoted: (await loadRound(round)).quoted }, "en");
    expect(texts("#publicada tbody th")).toHaveLength(19);
    expect(texts("#publicada dt")).toContain("Nota");
    expect(texts("#publicada .notice").join())
      .toMatch(/LLM-judged evaluator 3, and were not recomputed.*erratum.*not comparable/);
  });

  it("keeps a model's name as text", async () => {
    const names = new Map([["certo", { nome: HOSTILE, empresa: HOSTILE }]]);
    const { document, texts } = await render(smallReport(twoModels, { names }));
    expect(texts("tbody th")[0]).toBe(HOSTILE + HOSTILE);
    expect(document.querySelector("[onerror]")).toBeNull();
  });

  it("holds no question of the bank that was not asked", async () => {
    const { texts } = await render(smallReport(answersOf("m", { b: "Sim." })));
    const held = texts("#explorer-data")[0].split("\n")
      .map((line) => gunzipSync(Buffer.from(line, "base64"))).join();
    expect([ITEM_B, ITEM_D].map(({ parafrases }) => held.includes(JSON.stringify(parafrases))))
      .toEqual([true, false]);
  });

  it("gives the same bytes for the same round", async () => {
    const [first, second] = await Promise.all(
      [twoModels, twoModels.toReversed()].map((own) => renderReport(smallReport(own), "pt")),
    );
    expect(first.join("") === second.join("")).toBe(true);
  });
});
