import { describe, expect, it } from "vitest";
import { sha256 } from "../base/hash.ts";
import { keyOfBank } from "../curriculum/answer_key.ts";
import { loadBank } from "../items/bank_file.ts";
import { shippedFolder } from "../published/round_list.ts";
import { EARLIER_REVISIONS, EVALUATOR_REVISION } from "../records/verdict.ts";
import { listRawAnswerFiles } from "../rounds/folder.ts";
import { readRawAnswers } from "../rounds/raw_answers.ts";
import { loadPinnedKey } from "../sources/load_key.ts";
import { lacksRealData, publishedRound } from "../testing/real_data.ts";
import { createEvaluator } from "../tasks/evaluator.ts";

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
      for (const [name, version, find] of ROUNDS) {
        const bank = await loadBank(version, key);
        const evaluate = createEvaluator(keyOfBank(bank, key));
        const items = new Map(bank.itens.map((item) => [item.id, item]));
        digests[name] = digestOf(
          answersOf(find(name)).map(({ resposta, item_id }) =>
            evaluate(resposta, items.get(item_id))
          ),
        );
      }

      // The checker grades lesson plans. We have few of those, so lists stand in for more.
      const evaluate = createEvaluator(key);
      const plan = (await loadBank("v3", key)).itens.find(({ tarefa }) => tarefa === "G");
      digests["August's lists, as lesson plans"] = digestOf(
        answersOf(publishedRound("oficial-seca-2026-08"))
          .filter(({ item_id }) => item_id.startsWith("c-"))
          .map(({ resposta }) => evaluate(resposta, plan)),
      );
      expect(digests, WHEN_A_GRADE_CHANGES).toEqual(DIGESTS[EVALUATOR_REVISION]);
    },
  );
});
