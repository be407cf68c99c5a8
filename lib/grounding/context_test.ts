import { describe, expect, it } from "vitest";
import { createAnswerKey } from "../curriculum/answer_key.ts";
import { parseCode } from "../curriculum/code.ts";
import { stratumOf } from "../curriculum/scope.ts";
import { loadBank } from "../items/bank_file.ts";
import { RawAnswerSchema } from "../records/raw_answer.ts";
import { loadPinnedKey } from "../sources/load_key.ts";
import { inventedKey, inventedLearnings } from "../testing/invented_curriculum.ts";
import { lacksRealData } from "../testing/real_data.ts";
import { contextCondition, rebuildPrompt } from "./context.ts";

const key = inventedKey();
const messageFor = (codigo, like = codigo) =>
  contextCondition(key).message({
    item: { tarefa: "B", codigo, estrato: stratumOf(parseCode(like)) },
    prompt: "Pergunta?",
  });
const seriesIn = ({ text }) => [...new Set(text.match(/^E\w+(?=\d\d:)/gm))];

describe("contextCondition", () => {
  it("lists the year's learnings, spans included, before the question", () => {
    const message = messageFor("EF03LP02");
    expect(seriesIn(message)).toEqual(["EF03LP", "EF15LP"]);
    expect(message.text).toContain(`EF03LP02: ${key.get("EF03LP02").statement}`);
    expect(message.text.endsWith("\n\nPergunta?")).toBe(true);
  });

  it("takes a span's first year, and an age group", () => {
    expect(seriesIn(messageFor("EF69LP01"))).toEqual(["EF06LP", "EF69LP"]);
    expect(seriesIn(messageFor("EI02CG01"))).toEqual(["EI02CG"]);
  });

  it("shows a false or misprinted code the very list that a real one gets", () => {
    expect(messageFor("EF03MA99")).toEqual(messageFor("EF03MA01"));
    expect(messageFor("EF05CO011", "EF05CO01")).toEqual(messageFor("EF05CO01"));
  });

  it("widens a scope that has no learnings", () => {
    expect(seriesIn(messageFor("EF02LI01"))).toEqual(["EF06LI", "EF07LI", "EF08LI", "EF09LI"]);
  });
});

describe("rebuildPrompt", () => {
  const { text, fields } = messageFor("EI02CG01");
  const identity = { item_id: "b-1", modelo: "m", modo: "contexto", parafrase: 0 };
  const stored = JSON.stringify({ ...identity, prompt: "Pergunta?", resposta: "Sim", ...fields });
  const answer = RawAnswerSchema.parse(JSON.parse(stored));

  it("gives the exact message from a record that does not hold the list", () => {
    expect(stored).not.toContain(key.get("EI02CG01").statement);
    expect(rebuildPrompt(answer, key)).toBe(text);
  });

  it("refuses a key whose list differs", () => {
    const entries = inventedLearnings().filter(({ codigo }) => codigo !== "EI02CG06");
    expect(() => rebuildPrompt(answer, createAnswerKey("outra", entries))).toThrow(/outra/);
  });

  it("keeps the wording of format 1, on which stored rounds depend", () => {
    const tiny = createAnswerKey("exemplo", [{ codigo: "EF01MA01", texto: "Contar." }]);
    const item = { tarefa: "A", codigo: "EF01MA01", estrato: stratumOf(tiny.learnings[0]) };
    expect(contextCondition(tiny).message({ item, prompt: "?" }).text).toBe(
      "Lista completa das aprendizagens da BNCC (Ensino Fundamental; Matemática; 1º ano):\n\n" +
        "EF01MA01: Contar.\n\n---\n\n?",
    );
  });
});

describe.skipIf(lacksRealData)("contextCondition on the real banks", () => {
  it("gives every item a list, which holds its answer", async () => {
    const key = await loadPinnedKey();
    const condition = contextCondition(key);
    for (const name of ["v1", "v2"]) {
      for (const item of (await loadBank(name, key)).itens) {
        const listed = condition.message({ item, prompt: "" }).text.match(/^E\w+(?=: )/gm);
        expect(listed.length).toBeGreaterThan(0);
        if (item.tarefa === "C") expect(listed).toEqual(item.gabarito.codigosValidos.toSorted());
        else expect(listed.includes(item.codigo)).toBe(item.gabarito.existe ?? true);
      }
    }
  });
});
