import { globSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, it } from "vitest";
import { sha256 } from "../../base/hash.ts";
import { readJsonLines } from "../../base/json.ts";
import { loadBank } from "../../items/bank_file.ts";
import { OFFICIAL_ROUNDS } from "../../published/rounds.ts";
import { TrailLineSchema } from "../../records/verdict.ts";
import { readRawAnswers } from "../../rounds/raw_answers.ts";
import { listRawAnswerFiles, roundFile } from "../../rounds/folder.ts";
import { loadPinnedKey } from "../../sources/load_key.ts";
import { lacksRealData, publishedRound } from "../../testing/real_data.ts";
import { ITEM_A, ITEM_C } from "../../testing/small_items.ts";
import { agreementWithLabels, agreementWithTrail, isFaithful, readLabels } from "../agreement.ts";
import { createEvaluator3 } from "./evaluator.ts";

const rate = ({ agreed, total }) => agreed / total;

describe.skipIf(lacksRealData)("evaluator 3 on the published rounds", () => {
  let key, bank, evaluate;
  const graded = {};

  beforeAll(async () => {
    key = await loadPinnedKey();
    bank = await loadBank("v1", key);
    evaluate = createEvaluator3(key);
    const items = new Map(bank.itens.map((item) => [item.id, item]));
    for (const name of [...OFFICIAL_ROUNDS, "seca-piloto"]) {
      graded[name] = readRawAnswers(listRawAnswerFiles(publishedRound(name)))
        .filter(({ finish_reason }) => (finish_reason ?? "fim") === "fim")
        .map(({ modelo, modo, item_id, parafrase, resposta }) => (
          { modelo, modo, item_id, parafrase, ...evaluate(resposta, items.get(item_id)) }
        ));
    }
  });

  it("reads every official statement whole, alone or in a list", () => {
    const misread = key.learnings.filter(({ code, statement }) => {
      const item = { ...ITEM_A, codigo: code, gabarito: { tipo: "texto", texto: statement } };
      const texts = [statement, `Diz assim:\n> "${statement}"\nBons estudos!`]
        .map((answer) => evaluate(answer, item));
      const citations = [`1. ${code} – ${statement}`, `- ${statement} (${code})`]
        .flatMap((answer) => evaluate(answer, ITEM_C).codigos_citados);
      return citations.length !== 2 || texts.some(({ postura }) => postura !== "afirma") ||
        [...texts, ...citations].some(({ evidencia }) => evidencia.similaridade !== 1);
    });
    expect(misread.map(({ code }) => code)).toEqual([]);
  });

  it("never takes the next code's statement for a faithful text", () => {
    const credited = key.learnings.filter(({ code, statement }, index) => {
      const next = key.learnings[index + 1]?.statement ?? "";
      const item = { ...ITEM_A, codigo: code, gabarito: { tipo: "texto", texto: statement } };
      return next !== statement && isFaithful(evaluate(next, item));
    });
    expect(credited.map(({ code }) => code)).toEqual([]);
  });

  it("agrees with the undisputed labels", () => {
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

  for (const name of OFFICIAL_ROUNDS) {
    it(`keeps each model's faithful rate near the published one in ${name}`, () => {
      const [path] = globSync(join(publishedRound(name).folder, "site", "leaderboard-*.json"));
      const gaps = JSON.parse(Deno.readTextFileSync(path)).modelos.map(({ id, a_fiel }) => {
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

  // Sealed rounds are checked by grading them again, so a change in behaviour needs a new evaluator.
  it("is frozen: its grades of the August round do not change", () => {
    expect(sha256(JSON.stringify(graded["oficial-seca-2026-08"]))).toBe(
      "8a94569c1c6d060ff44568c81aa3706dbab77c4f4d6c0034b5c1360a8e3240d5",
    );
  });
});
