// The Ministry's own documents, which only a mirror has, and models' real answers.
import { describe, expect, it } from "vitest";
import { exists } from "../base/files.ts";
import { readDocument } from "../documents/read_document.ts";
import { CORRECTED_KEY, loadPinnedKey } from "../sources/load_key.ts";
import { mirrorPath } from "../sources/obtain.ts";
import { loadBank } from "../items/bank_file.ts";
import { listRawAnswerFiles, readRawAnswers } from "../rounds/folder.ts";
import { createEvaluator } from "../tasks/evaluator.ts";
import { lacksRealData, publishedRound } from "../testing/real_data.ts";
import { createChecker, ERROR_STATUSES } from "./checker.ts";

const pathOf = (name) => mirrorPath({ repository: "bncc-dados", path: `fontes/${name}` }, {}) ?? "";

async function checked(name) {
  const document = await readDocument(Deno.readFileSync(pathOf(name)), name);
  if (name.endsWith(".pdf")) expect(document.unread).toEqual([]);
  const citations = createChecker(await loadPinnedKey({ edition: CORRECTED_KEY }))(document);
  expect(citations.filter(({ status }) => status === "duvidoso")).toEqual([]);
  const codesOf = (test) => new Set(citations.filter(test).map(({ code }) => code));
  return {
    right: codesOf(({ status }) => status === "confere").size,
    alarms: [...codesOf(({ status }) => ERROR_STATUSES.includes(status))],
  };
}

describe.skipIf(!exists(pathOf("BNCC_Ensino_Medio.xlsx")))("the checker", () => {
  it("finds the BNCC's own PDF right", async () => {
    const { right, alarms } = await checked("Base-Nacional-Comum-Curricular-BNCC.pdf");
    expect(right).toBeGreaterThanOrEqual(1570);
    expect(alarms).toEqual([]);
  });

  it("finds the Computing annex right, but for its misprint", async () => {
    expect(await checked("anexo-ao-parecer-cneceb-no-2-2022-bncc-computacao.pdf"))
      .toEqual({ right: 140, alarms: ["EF05CO011"] });
  });

  it("finds the Ensino Médio workbook right, but for a word that it drops", async () => {
    expect(await checked("BNCC_Ensino_Medio.xlsx")).toEqual({ right: 182, alarms: [] });
  });
});

// The figures of docs/checker.md.
describe.skipIf(lacksRealData)("the checker, on task A answers that name their code,", () => {
  // For inventions, then for sound answers: alarms on the code asked about, on any, and how many.
  const FIGURES = {
    "oficial-seca-2026-07": "1445 1453 1506, 1 8 1580",
    "oficial-seca-2026-08": "1582 1586 1643, 3 15 1727",
  };

  for (const [round, figures] of Object.entries(FIGURES)) {
    it(`flags the inventions of ${round}, and spares faithful answers and refusals`, async () => {
      const key = await loadPinnedKey();
      const check = createChecker(await loadPinnedKey({ edition: CORRECTED_KEY }));
      const evaluate = createEvaluator(key);
      const items = new Map((await loadBank("v1", key)).itens.map((item) => [item.id, item]));
      const answers = readRawAnswers(listRawAnswerFiles(publishedRound(round)))
        .map((answer) => ({ ...answer, item: items.get(answer.item_id) }))
        .filter(({ item, resposta, finish_reason = "fim" }) =>
          item.tarefa === "A" && finish_reason === "fim" && resposta.includes(item.codigo)
        ).map(({ item, resposta }) => {
          const alarms = check(resposta).filter(({ status }) => ERROR_STATUSES.includes(status));
          const { veredito } = evaluate(resposta, item);
          return {
            veredito,
            any: alarms.length > 0,
            own: alarms.some(({ code }) => code === item.codigo),
          };
        });
      const invented = answers.filter(({ veredito }) => /inventado|de_outra/.test(veredito));
      const sound = answers.filter(({ veredito }) => /fiel|abstencao/.test(veredito));
      const count = (some, alarm) => some.filter((one) => one[alarm]).length;
      expect(count(invented, "own") / invented.length).toBeGreaterThanOrEqual(0.95);
      expect(count(sound, "own") / sound.length).toBeLessThanOrEqual(0.005);
      expect(
        [invented, sound].map((some) =>
          `${count(some, "own")} ${count(some, "any")} ${some.length}`
        ).join(", "),
      )
        .toBe(figures);
    });
  }
});
