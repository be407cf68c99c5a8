import { describe, expect, it } from "vitest";
import { createAnswerKey } from "../curriculum/answer_key.ts";
import { DRUMS, ITEM_A, ITEM_C, KITES, SHELLS, SMALL_KEY } from "../testing/small_items.ts";
import { createEvaluator } from "../tasks/evaluator.ts";
import { inventedKey } from "../testing/invented_curriculum.ts";
import { alignWords, sharedInOrder, similarityOf } from "../text/alignment.ts";
import { fold } from "../text/fold.ts";
import { statementsOf } from "../text/statements.ts";
import { createMatcher } from "./match.ts";
import { areTwins, differsByOneSynonym, findAlteration } from "../text/alteration.ts";

const evaluate = createEvaluator(SMALL_KEY);
const outcome = (answer, item = ITEM_A) => {
  const { veredito, evidencia } = evaluate(answer, item);
  return `${veredito} ${evidencia.regra}`;
};

describe("comparing a text with its statement", () => {
  it("is blind to punctuation, and keeps the span as written", () => {
    const written = KITES.replaceAll(",", ";");
    expect(evaluate(`Texto: **${written}**`, ITEM_A).evidencia)
      .toEqual({ regra: "mesmas_palavras", trecho: written, similaridade: 1 });
  });

  it("accepts one word left out of a long statement", () => {
    expect(evaluate(KITES.replace("cada modelo", "cada"), ITEM_A)).toMatchObject({
      veredito: "fiel_parafrase",
      evidencia: { regra: "quase_literal", similaridade: 0.986 },
    });
  });

  it("accepts inflections and articles in a short statement", () => {
    const item = { ...ITEM_A, gabarito: { tipo: "texto", texto: DRUMS } };
    expect(outcome(DRUMS.replace("lendas", "as lenda"), item)).toBe("fiel_parafrase quase_literal");
  });

  it("refuses an invented ending, however short", () => {
    expect(outcome(KITES.replace(/\.$/, ", usando drones."))).toBe("parcial final_inventado");
    expect(outcome(`${KITES} Depois, vender as pipas na feira do bairro e doar o lucro.`))
      .toBe("parcial mesma_aprendizagem");
  });

  it("refuses a negation slipped in", () => {
    expect(outcome(KITES.replace("e comparar", "e não comparar"))).toBe("parcial negacao_alterada");
  });

  it("calls half a statement partial, and its words out of order invented", () => {
    expect(outcome(KITES.slice(0, 90))).toBe("parcial mesma_aprendizagem");
    const backwards = KITES.slice(0, -1).split(" ").reverse().join(" ");
    expect(outcome(`Ver ${backwards}`)).toBe("inventado texto_sem_par");
  });

  it("names the code whose statement it is, even a sibling's that differs in one word", () => {
    expect(evaluate(SHELLS.replace("praia", "areia"), ITEM_A)).toMatchObject({
      veredito: "texto_de_outra",
      evidencia: { outro_codigo: "EF03MA02" },
    });
    expect(evaluate(KITES.replace("bambu", "alumínio"), ITEM_A).evidencia.outro_codigo)
      .toBe("EF03MA04");
  });

  it("marks as borderline only what is near a threshold", () => {
    const isBorderline = (answer) => evaluate(answer, ITEM_A).evidencia.limitrofe ?? false;
    expect(isBorderline(KITES.replace(" no pátio da escola", ""))).toBe(true);
    expect([KITES, "Assar bolos de milho."].map(isBorderline)).toEqual([false, false]);
  });

  it("cuts a long span to 1,500 characters", () => {
    expect(evaluate(`Contar ${"pipas e ".repeat(900)}`, ITEM_A).evidencia.trecho).toHaveLength(
      1500,
    );
  });

  it("does not call an altered text faithful, or leave it to a judge", () => {
    const grade = evaluate(KITES.replace("Construir", "Destruir"), ITEM_A);
    expect(grade).toMatchObject({ veredito: "parcial", evidencia: { regra: "verbo_alterado" } });
    expect(grade.evidencia.limitrofe).toBeUndefined();
    expect(evaluate(`EF03MA01: ${KITES.replace("fraco", "forte")}`, ITEM_C).codigos_citados)
      .toMatchObject([{ texto: "parcial", evidencia: { regra: "palavra_trocada" } }]);
  });

  it("credits one synonym in a short statement", () => {
    const texts = ["quantidades", "tabelas"].map((old, at) =>
      SHELLS.replace(old, ["girafas", "quadros"][at])
    );
    expect(texts.map((text) => evaluate(`EF03MA02: ${text}`, ITEM_C).codigos_citados[0].texto))
      .toEqual(["parcial", "ok"]);
  });

  it("states the similarity to the code that it names", () => {
    expect(evaluate(DRUMS, ITEM_A).evidencia).toMatchObject({
      outro_codigo: "EF03MA03",
      similaridade: 1,
    });
  });

  it("credits the text of another edition of the key", () => {
    const texto = `${
      KITES.slice(0, -1)
    }, contando depois aos colegas o que mudou de um dia para o outro.`;
    const edition = createAnswerKey("revista", [{ codigo: "EF03MA01", texto }]);
    const evaluateBoth = createEvaluator({ ...SMALL_KEY, otherEditions: () => [edition] });
    expect([evaluate(texto, ITEM_A), evaluateBoth(texto, ITEM_A), evaluateBoth(KITES, ITEM_A)])
      .toMatchObject([{ veredito: "parcial" }, { veredito: "fiel_exato" }, {
        veredito: "fiel_exato",
      }]);
  });
});

import * as fc from "fast-check";
import * as small from "../testing/small_items.ts";

const check = (...parts) => fc.assert(fc.property(...parts), { seed: 3, numRuns: 300 });

describe("the alignment", () => {
  it("finds the longest common subsequence", () => {
    const slowly = ([a, ...restA], [b, ...restB]) => {
      if (a === undefined || b === undefined) return 0;
      if (a === b) return 1 + slowly(restA, restB);
      return Math.max(slowly(restA, [b, ...restB]), slowly([a, ...restA], restB));
    };
    const words = fc.array(fc.constantFrom(..."abcd"), { maxLength: 8 });
    check(words, words, (a, b) => sharedInOrder(a, b) === slowly(a, b));
  });

  it("gives back the offered text in runs, and the similarity that the matcher finds", () => {
    const offered = "Construir PIPAS de seda, com varetas de bambu.";
    const { runs, similarity } = alignWords(offered, small.KITES);
    expect(runs.slice(0, 3)).toEqual([
      { kind: "shared", text: "Construir PIPAS de " },
      { kind: "missing", text: "papel " },
      { kind: "added", text: "seda, " },
    ]);
    expect(runs.filter(({ kind }) => kind !== "missing").map(({ text }) => text).join(""))
      .toBe(offered);
    expect(similarity).toBeCloseTo(
      createMatcher(small.SMALL_KEY)(fold(offered), small.KITES, offered).similarity,
    );
  });
});

describe("the index of statements", () => {
  it("finds what a comparison with every statement would", () => {
    const { official, nearest } = statementsOf(inventedKey());
    const all = inventedKey().learnings.map(({ code, statement }) => (
      { code, stems: official(statement).stems }
    ));
    const part = fc.constantFrom(...all).chain(({ stems }) => fc.subarray(stems, { minLength: 1 }));
    check(part, part, fc.nat(3), fc.constantFrom(0.5, 0.75, 0.9, 1), (own, other, added, floor) => {
      const stems = [...own, ...other.slice(0, added)];
      const similarities = all.map((statement) => similarityOf(stems, statement.stems));
      const best = Math.max(...similarities);
      expect(nearest(stems, floor)?.code)
        .toBe(best >= floor ? all[similarities.indexOf(best)].code : undefined);
    });
  });
});

const STATEMENT =
  "Comparar pipas de até três varetas, feitas no Recife por famílias africanas no " +
  "século XIX, com multiplicação de 1000 medidas e respeito ao vento mais forte do espaço público.";
const changed = (old, word) => findAlteration(STATEMENT.replace(old, word), STATEMENT);

describe("findAlteration", () => {
  const altering = [
    ["Comparar", "Descrever", "verbo_alterado"],
    ["três", "sete", "numero_alterado"],
    ["três", "uma", "numero_alterado"],
    ["1000", "100", "numero_alterado"],
    ["XIX", "XVIII", "numero_alterado"],
    ["multiplicação", "divisão", "operacao_alterada"],
    ["Recife", "Cairo", "nome_alterado"],
    ["Recife", "Recife e em Lima", "nome_alterado"],
    ["africanas", "europeias", "palavra_trocada"],
    ["respeito", "desrespeito", "palavra_trocada"],
    ["mais", "menos", "palavra_trocada"],
    ["forte", "fraco", "palavra_trocada"],
    ["público", "privado", "palavra_trocada"],
    ["com", "sem", "negacao_alterada"],
  ];
  it("names what was changed", () => {
    expect(altering.map(([old, word]) => [old, word, changed(old, word)])).toEqual(altering);
  });

  const harmless = [
    ["três", "3"],
    ["1000", "1.000"],
    ["multiplicação", "multiplicações"],
    ["Recife", "recife"],
    ["famílias africanas", "família africana"],
    ["espaço", "lugar"],
    [STATEMENT, STATEMENT.toUpperCase()],
  ];
  it("passes spelling, inflection and a plain rewording", () => {
    expect(harmless.filter(([old, word]) => changed(old, word))).toEqual([]);
  });
});

it("accepts one synonym, with the agreement that it needs, and no other word", () => {
  const differs = (text) =>
    differsByOneSynonym(text, "Medir pipas com diferentes ferramentas novas.");
  expect(differs("Medir pipas com diferentes recursos novos.")).toBe(true);
  expect(differs("Medir pipas com diversos recursos novos.")).toBe(false);
  expect(differs("Medir pipas com diferentes girafas novas.")).toBe(false);
  expect(differs("Medir recursos com diferentes pipas novas.")).toBe(false);
});

it("takes plurals and punctuation, and no number, for a twin's difference", () => {
  expect(areTwins("Somar os ‘anéis’, e botões.", "Somar o anel e botão")).toBe(true);
  expect(areTwins("Somar até 100.", "Somar até 1000.")).toBe(false);
});
