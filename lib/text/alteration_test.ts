import { describe, expect, it } from "vitest";
import { areTwins, differsByOneSynonym, findAlteration } from "./alteration.ts";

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
