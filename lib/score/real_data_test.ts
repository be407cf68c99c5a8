import { beforeAll, describe, expect, it } from "vitest";
import { agreementWithLabels, isFaithful, readLabels } from "../aggregate/agreement.ts";
import { projectPath } from "../base/files.ts";
import { sha256 } from "../base/hash.ts";
import { readJsonLines } from "../base/json.ts";
import { remembering } from "../base/text.ts";
import { createChecker, ERROR_STATUSES } from "../check/checker.ts";
import { keyOfBank } from "../curriculum/answer_key.ts";
import { loadBank } from "../items/bank_file.ts";
import { readPublishedFigures } from "../published/figures.ts";
import { shippedFolder } from "../published/round_list.ts";
import { OFFICIAL_ROUNDS } from "../published/rounds.ts";
import { EARLIER_REVISIONS, EVALUATOR_REVISION, TrailLineSchema } from "../records/verdict.ts";
import { answerName } from "../records/vocabulary.ts";
import { listRawAnswerFiles, readRawAnswers, roundFile } from "../rounds/folder.ts";
import { CORRECTED_KEY, loadPinnedKey } from "../sources/load_key.ts";
import { createEvaluator } from "../tasks/evaluator.ts";
import { lacksRealData, publishedRound } from "../testing/real_data.ts";
import { ITEM_A, ITEM_C } from "../testing/small_items.ts";
import { agreementWithTrail } from "../testing/trail_agreement.ts";

/** By revision: how many answers each source has, and the SHA-256 of their grades. */
const DIGESTS = {
  1: {
    "oficial-seca-2026-07":
      "15300 40f2f569bb96b08b24df7645b0946a78efd23e1c26e4b7828d4a7791bba019ab",
    "oficial-seca-2026-08":
      "17100 64e3bf819e0683c82be697c033c98f0d17851ea298e612cf4a104393d7d7afd7",
    "seca-piloto": "1800 196263468b54ce2d44d6ec03c4e1cd1adf04ff76e9da10aa6f2712e455f44747",
    "smoke-elenco": "135 1ce8d6eb8fb4fde0b85b32a76a4322a176f20372506fa742fa1f27a5bd2a4d6d",
    "smoke-grounded-2": "18 3b79dc8cdca224df4f5bf294f80ec1fb8684f791d2169c34555bee41e50f1109",
    "local-2026-12": "380 d84028002d1ef4269beaef20694c7d1d97336bbf1668ac3ee1b74f1f85db64aa",
    "local-v3-2026-12": "84 af8b57145ad8dda21ab57832e8941797e265c52dfea7ccaf8be1a7269acd62be",
    "August's lists, as lesson plans":
      "2280 5ccec78ec3cb74c21c61a62bd241c28e2f2c0b3aae9dc5d98cdb6892d82fea2f",
  },
  2: {
    "oficial-seca-2026-07":
      "15300 b5051fd29a546992b2a90cb4bf985d4ce0698c8141f8f0ee4a105b67798c0c2b",
    "oficial-seca-2026-08":
      "17100 5014640d3bc794d8d86a5b76cbd37a14251bd143fcfb2f2538bc89ba3273085c",
    "seca-piloto": "1800 196263468b54ce2d44d6ec03c4e1cd1adf04ff76e9da10aa6f2712e455f44747",
    "smoke-elenco": "135 1ce8d6eb8fb4fde0b85b32a76a4322a176f20372506fa742fa1f27a5bd2a4d6d",
    "smoke-grounded-2": "18 3b79dc8cdca224df4f5bf294f80ec1fb8684f791d2169c34555bee41e50f1109",
    "local-2026-12": "380 d84028002d1ef4269beaef20694c7d1d97336bbf1668ac3ee1b74f1f85db64aa",
    "local-v3-2026-12": "84 af8b57145ad8dda21ab57832e8941797e265c52dfea7ccaf8be1a7269acd62be",
    "August's lists, as lesson plans":
      "2280 5abdfeb657bd60ad78fb5e9424e4bdf842b47e2ada0b95b02311d6a7060f8271",
  },
};

const WHEN_A_GRADE_CHANGES = "A changed grade needs a higher EVALUATOR_REVISION, with its own " +
  "entry in DIGESTS, and a line in CHANGELOG.md that says how many verdicts moved";

const shippedRound = (name) => ({ name, folder: shippedFolder(name) });

/** Every round whose raw answers we have, with its bank. */
const ROUNDS = [
  ["oficial-seca-2026-07", "v1", publishedRound],
  ["oficial-seca-2026-08", "v1", publishedRound],
  ["seca-piloto", "v1", publishedRound],
  ["smoke-elenco", "v1", publishedRound],
  ["smoke-grounded-2", "v1", publishedRound],
  ["local-2026-12", "v2", shippedRound],
  ["local-v3-2026-12", "v3", shippedRound],
];

const answersOf = (round) => readRawAnswers(listRawAnswerFiles(round));
const digestOf = (grades) => `${grades.length} ${sha256(JSON.stringify(grades))}`;

/** A round's answers, each with its grade. Graded once for all the tests here. */
const gradedRound = remembering(async (name) => {
  const [, version, find] = ROUNDS.find(([one]) => one === name);
  const key = await loadPinnedKey();
  const bank = await loadBank(version, key);
  const evaluate = createEvaluator(keyOfBank(bank, key));
  const items = new Map(bank.itens.map((item) => [item.id, item]));
  return answersOf(find(name)).map((answer) => {
    const item = items.get(answer.item_id);
    return { answer, item, grade: evaluate(answer.resposta, item) };
  });
});

describe("the evaluator's revision", () => {
  it("names a commit of its own for each earlier one", () => {
    expect(EARLIER_REVISIONS)
      .toEqual(Array(EVALUATOR_REVISION).fill(expect.stringMatching(/^[0-9a-f]{7,40}$/)));
    expect(new Set(EARLIER_REVISIONS).size).toBe(EVALUATOR_REVISION);
  });

  it.skipIf(lacksRealData)(
    "pins the grade of every answer that we have, evidence included",
    async () => {
      const key = await loadPinnedKey();
      const digests = {};
      for (const [name] of ROUNDS) {
        digests[name] = digestOf((await gradedRound(name)).map(({ grade }) => grade));
      }

      // The checker grades lesson plans. We have few of those, so lists stand in for more.
      const evaluate = createEvaluator(key);
      const plan = (await loadBank("v3", key)).itens.find(({ tarefa }) => tarefa === "G");
      digests["August's lists, as lesson plans"] = digestOf(
        (await gradedRound("oficial-seca-2026-08")).map(({ answer }) => answer)
          .filter(({ item_id }) => item_id.startsWith("c-"))
          .map(({ resposta }) => evaluate(resposta, plan)),
      );
      expect(digests, WHEN_A_GRADE_CHANGES).toEqual(DIGESTS[EVALUATOR_REVISION]);
    },
  );
});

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
    for (const name of [...OFFICIAL_ROUNDS, "seca-piloto"]) {
      graded[name] = (await gradedRound(name))
        .filter(({ answer }) => (answer.finish_reason ?? "fim") === "fim")
        .map(({ answer: { modelo, modo, item_id, parafrase }, grade }) => (
          { modelo, modo, item_id, parafrase, ...grade }
        ));
    }
  });

  it("reads every statement of either edition whole, alone, in a table or in a list", () => {
    const learnings = key.otherEditions().flatMap((edition) => edition.learnings)
      .filter(({ code, statement }) => key.get(code).statement !== statement).concat(key.learnings);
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

// The figures of docs/checker.md.
describe.skipIf(lacksRealData)("the checker, on task A answers that name their code,", () => {
  // For inventions, then for sound answers: alarms on the code asked about, on any, and how many.
  const FIGURES = {
    "oficial-seca-2026-07": "1445 1453 1506, 1 8 1580",
    "oficial-seca-2026-08": "1582 1586 1643, 3 15 1727",
  };

  for (const [round, figures] of Object.entries(FIGURES)) {
    it(`flags the inventions of ${round}, and spares faithful answers and refusals`, async () => {
      const check = createChecker(await loadPinnedKey({ edition: CORRECTED_KEY }));
      const answers = (await gradedRound(round))
        .filter(({ item, answer: { resposta, finish_reason = "fim" } }) =>
          item.tarefa === "A" && finish_reason === "fim" && resposta.includes(item.codigo)
        ).map(({ item, answer: { resposta }, grade: { veredito } }) => {
          const alarms = check(resposta).filter(({ status }) => ERROR_STATUSES.includes(status));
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
