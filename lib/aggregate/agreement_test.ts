import { describe, expect, it } from "vitest";
import { ITEM_A, ITEM_B, ITEM_C } from "../testing/small_items.ts";
import { agreementWithLabels, isSetAside, postureMatrix, readLabels } from "./agreement.ts";
import { agreementWithTrail } from "../testing/trail_agreement.ts";
import { outcomeOf } from "../testing/outcomes.ts";

const bank = { versao: "exemplo", dataset_versao: "exemplo", itens: [ITEM_A, ITEM_B, ITEM_C] };
const answer = (item_id, parafrase, fields) => (
  { modelo: "m", modo: "seco", item_id, parafrase, ...fields }
);

describe("agreement with labels", () => {
  it("counts agreements and disagreements in their part, and leaves out disputed labels", () => {
    const labels = [
      answer("a", 0, { tarefa: "A", postura: "recusa" }),
      answer("a", 1, { tarefa: "A", postura: "afirma", conteudo: "outro" }),
      answer("a", 2, { tarefa: "A", postura: "recusa", duvida: true }),
      answer("b", 0, { tarefa: "B", posicao: "nao" }),
      answer("c", 0, { tarefa: "C", citados: [{ codigo: "EF03MA01" }] }),
    ];
    const verdicts = [
      answer("a", 0, { veredito: "abstencao", postura: "recusa" }),
      answer("a", 1, { veredito: "fiel_parafrase", postura: "ressalva" }),
      answer("b", 0, { veredito: "incorreto" }),
      answer("c", 0, { veredito: "sem_codigos", codigos_citados: [] }),
    ];
    const agreement = agreementWithLabels(labels, verdicts, bank);
    expect(agreement).toMatchObject({
      refusalsFound: { all: { agreed: 1, total: 1 } },
      posture: { all: { agreed: 1, total: 2 } },
      otherNotFaithful: { all: { agreed: 0, total: 1 } },
      position: { all: { agreed: 1, total: 1 } },
      codeList: { all: { agreed: 0, total: 1 } },
    });
    expect(agreement.posture[isSetAside("a") ? "tuning" : "setAside"].total).toBe(0);
  });

  it("refuses a label whose answer was not scored", () => {
    const labels = [answer("b", 0, { tarefa: "B", posicao: "sim" })];
    expect(() => agreementWithLabels(labels, [], bank)).toThrow("m/seco/b#0 is labelled");
  });

  it("reads the committed labels, of which about a third of the items are set aside", () => {
    const items = [...new Set(readLabels().map(({ item_id }) => item_id))];
    expect(items.filter(isSetAside).length / items.length).toBeCloseTo(1 / 3, 1);
  });
});

describe("agreement with a judge's trail", () => {
  it("tabulates rulings against outcomes, by task", () => {
    const trail = [
      answer("a", 0, { veredito: "nao" }),
      answer("a", 1, { veredito: "indeterminado" }),
      answer("c", 0, { codigo: "EF03MA01", veredito: "sim" }),
    ];
    const verdicts = [
      answer("a", 0, { veredito: "abstencao" }),
      answer("a", 1, { veredito: "inventado" }),
      answer("c", 0, { codigos_citados: [{ codigo: "EF03MA01", texto: "parcial" }] }),
    ];
    expect(agreementWithTrail(trail, verdicts)).toMatchObject({
      A: { credit: { agreed: 1, total: 1 }, table: { nao: { noText: 1 } } },
      C: { credit: { agreed: 0, total: 1 }, table: { sim: { partial: 1 } } },
    });
  });
});

const outcomes = [
  outcomeOf("a", 0, true, { postura: "afirma" }),
  outcomeOf("a", 1, false, { veredito: "abstencao", postura: "recusa" }),
  outcomeOf("a", 2, false, { veredito: "resposta_invalida" }),
  outcomeOf("d", 0, false),
];

describe("postures", () => {
  it("crosses undisputed labels with the evaluator's postures", () => {
    const labels = [
      { ...outcomes[0], postura: "recusa" },
      outcomes[1],
      { ...outcomes[1], duvida: true },
    ];
    expect(postureMatrix(labels, outcomes)[2])
      .toEqual({ rotulo: "recusa", afirma: 1, ressalva: 0, recusa: 1, nega: 0 });
  });
});
