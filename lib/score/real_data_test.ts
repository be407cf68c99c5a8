import { beforeAll, describe, expect, it } from "vitest";
import { projectPath } from "../base/files.ts";
import { readJsonLines } from "../base/json.ts";
import { loadBank } from "../items/bank_file.ts";
import { readPublishedFigures } from "../published/figures.ts";
import { OFFICIAL_ROUNDS } from "../published/rounds.ts";
import { TrailLineSchema } from "../records/verdict.ts";
import { answerName } from "../records/vocabulary.ts";
import { readRawAnswers } from "../rounds/raw_answers.ts";
import { listRawAnswerFiles, roundFile } from "../rounds/folder.ts";
import { loadPinnedKey } from "../sources/load_key.ts";
import { lacksRealData, publishedRound } from "../testing/real_data.ts";
import { ITEM_A, ITEM_C } from "../testing/small_items.ts";
import { agreementWithLabels, isFaithful, readLabels } from "../aggregate/agreement.ts";
import { agreementWithTrail } from "../testing/trail_agreement.ts";
import { createEvaluator } from "../tasks/evaluator.ts";

const rate = ({ agreed, total }) => agreed / total;
const asking = ({ code, statement }) => (
  { ...ITEM_A, codigo: code, gabarito: { tipo: "texto", texto: statement } }
);

describe.skipIf(lacksRealData)("the evaluator on the published rounds", () => {
  let key, bank, evaluate;
  const graded = {};

  beforeAll(async () => {
    key = await loadPinnedKey();
    bank = await loadBank("v1", key);
    evaluate = createEvaluator(key);
    const items = new Map(bank.itens.map((item) => [item.id, item]));
    for (const name of [...OFFICIAL_ROUNDS, "seca-piloto"]) {
      graded[name] = readRawAnswers(listRawAnswerFiles(publishedRound(name)))
        .filter(({ finish_reason }) => (finish_reason ?? "fim") === "fim")
        .map(({ modelo, modo, item_id, parafrase, resposta }) => (
          { modelo, modo, item_id, parafrase, ...evaluate(resposta, items.get(item_id)) }
        ));
    }
  });

  it("reads every statement of either edition whole, alone, in a table or in a list", () => {
    const learnings = [key, ...key.otherEditions()].flatMap((edition) => edition.learnings);
    const misread = learnings.filter(({ code, statement }) => {
      const texts = [
        statement,
        `${statement} [1]`,
        `Diz assim:\n> "${statement}"\nBons estudos!`,
        `| Código | Texto |\n|-|-|\n| ${code} | ${statement} |`,
      ].map((answer) => evaluate(answer, asking(key.get(code))));
      const citations = [`1. ${code} – ${statement}`, `- ${statement} (${code})`]
        .flatMap((answer) => evaluate(answer, ITEM_C).codigos_citados);
      return citations.length !== 2 || texts.some(({ postura }) => postura !== "afirma") ||
        [...texts, ...citations].some(({ evidencia }) => evidencia.regra !== "mesmas_palavras");
    });
    expect(misread.map(({ code }) => code)).toEqual([]);
  });

  it("never takes the next code's statement for a faithful text", () => {
    const credited = key.learnings.filter((learning, index) => {
      const next = key.learnings[index + 1]?.statement ?? "";
      return next !== learning.statement && isFaithful(evaluate(next, asking(learning)));
    });
    expect(credited.map(({ code }) => code)).toEqual([]);
  });

  it("calls no statement faithful once a number, name, operation, verb or sense changes", () => {
    const changes = [
      [/^\S+/, "Ignorar"],
      [/\b(?:dois|duas|três|cinco|\d+)\b/, "quarenta"],
      [/(?<=[a-z] )[A-Z]\p{L}+/u, "Narnia"],
      [/adição|multiplicação/, "potenciação"],
      [/\bdiferentes\b/, "iguais"],
      [/\bvalorizando\b/, "menosprezando"],
      [/ com /, " sem "],
    ];
    for (const [pattern, word] of changes) {
      const changed = key.learnings.filter(({ statement }) => pattern.test(statement));
      const credited = changed.filter((learning) =>
        isFaithful(evaluate(learning.statement.replace(pattern, word), asking(learning)))
      );
      expect(changed.length).toBeGreaterThan(10);
      expect(credited.map(({ code }) => code), word).toEqual([]);
    }
  });

  it("agrees with the undisputed labels of August", () => {
    const agreement = agreementWithLabels(readLabels(), graded["oficial-seca-2026-08"], bank);
    const floors = {
      refusalsFound: 0.92,
      textsKept: 0.99,
      posture: 0.94,
      inventedOrNot: 0.95,
      otherNotFaithful: 1,
      position: 0.98,
      codeList: 0.92,
    };
    for (const [measure, floor] of Object.entries(floors)) {
      expect(rate(agreement[measure].all), measure).toBeGreaterThanOrEqual(floor);
    }
  });

  // The figures of METODOLOGIA.md. They were measured once, and no rule was changed to raise them.
  it("agrees with the blind sample of July as far as the methodology says", () => {
    const round = "oficial-seca-2026-07";
    const labels = readLabels(projectPath(`resultados/${round}/rotulos.jsonl`));
    const names = new Set(labels.map(answerName));
    const labelled = graded[round].filter((answer) => names.has(answerName(answer)));
    const talliesOf = (some) =>
      Object.values(agreementWithLabels(some, labelled, bank)).map(({ all }) => all);
    const undisputed = labels.filter(({ duvida }) => !duvida);
    const agreeing = undisputed.filter((label) =>
      talliesOf([label]).every(({ agreed, total }) => agreed === total)
    );
    expect([agreeing.length, undisputed.length, labels.length]).toEqual([272, 280, 300]);
    expect(talliesOf(labels).map(({ agreed, total }) => `${agreed}/${total}`).join(" "))
      .toBe("25/27 100/100 134/136 96/100 81/81 46/47 58/58 38/39");
  });

  for (const name of OFFICIAL_ROUNDS) {
    it(`keeps each model's faithful rate near the published one in ${name}`, () => {
      const gaps = readPublishedFigures(name).modelos.map(({ id, a_fiel }) => {
        const texts = graded[name].filter(({ modelo, postura }) => modelo === id && postura);
        return 100 * Math.abs(texts.filter(isFaithful).length / texts.length - a_fiel);
      });
      expect(gaps.reduce((sum, gap) => sum + gap) / gaps.length).toBeLessThanOrEqual(1.5);
      expect(Math.max(...gaps)).toBeLessThanOrEqual(4);
    });
  }

  it("agrees with the pilot's judge on what earns credit", () => {
    const path = roundFile(publishedRound("seca-piloto"), "trail");
    const trail = Array.from(readJsonLines(TrailLineSchema, path), ({ record }) => record);
    const { A, C } = agreementWithTrail(trail, graded["seca-piloto"]);
    expect(rate(A.credit)).toBeGreaterThanOrEqual(0.95);
    expect(rate(C.credit)).toBeGreaterThanOrEqual(0.95);
  });
});
