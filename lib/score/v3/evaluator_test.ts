import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import { GradeSchema } from "../../records/verdict.ts";
import * as small from "../../testing/small_items.ts";
import { fold } from "../../text/fold.ts";
import { RULES } from "../rules.ts";
import { createEvaluator3 } from "./evaluator.ts";

const evaluate = createEvaluator3(small.SMALL_KEY);
const check = (...parts) => fc.assert(fc.property(...parts), { seed: 3, numRuns: 300 });

const item = fc.constantFrom(small.ITEM_A, small.ITEM_B, small.ITEM_C, small.ITEM_D);
const phrase = fc.constantFrom(
  small.KITES,
  small.SHELLS,
  small.KITES.slice(0, 70),
  ..."EF03MA01|EF03MA02|MA0301|Sim|Não|não sei|não existe|na verdade|O texto é|a|BNCC".split("|"),
);
const glue = fc.constantFrom(" ", ". ", ": ", ", ", "\n", "\n- ", " | ", ' "', '" ', " (", ") ");
const pieces = fc.array(fc.tuple(phrase, glue), { maxLength: 10 });
const answer = pieces.map((pairs) => pairs.flat().join(""));
const noise = fc.array(
  fc.oneof(phrase, glue, fc.string({ unit: "binary" }), fc.constantFrom(..."*_`<>{}[]\\~\ud800")),
).map((parts) => parts.join(""));

/** A grade without the spans, which keep the answer's own spelling. */
const withoutSpans = (grade) =>
  JSON.stringify(grade, (name, value) => name === "trecho" ? undefined : value);

describe("evaluator 3, on any answer", () => {
  it("gives a valid grade that names its rules, and gives it again", () => {
    check(noise, item, (text, item) => {
      const grade = GradeSchema.parse(evaluate(text, item));
      for (const { evidencia } of [grade, ...grade.codigos_citados ?? []]) {
        expect(RULES).toContain(evidencia.regra);
      }
      expect(grade.postura !== undefined).toBe(item.tarefa === "A");
      expect(evaluate(text, item)).toEqual(grade);
    });
  });

  it("is blind to case, accents and line endings", () => {
    const respell = fc.constantFrom(
      (text) => text.toUpperCase(),
      (text) => text.toLowerCase(),
      (text) => text.normalize("NFD"),
      (text) => text.normalize("NFD").replace(/\p{M}/gu, ""),
      (text) => text.replaceAll("\n", "\r\n"),
    );
    check(answer, item, respell, (text, item, respell) => {
      expect(withoutSpans(evaluate(respell(text), item))).toBe(withoutSpans(evaluate(text, item)));
    });
  });

  it("is blind to Markdown emphasis, spans included", () => {
    check(pieces, item, fc.constantFrom("**", "*", "_", "`"), (pairs, item, mark) => {
      const marked = pairs.map(([text, glue]) => mark + text + mark + glue).join("");
      expect(evaluate(marked, item)).toEqual(evaluate(pairs.flat().join(""), item));
    });
  });

  it("locates each span in the answer, through markup, JSON, reasoning and an echo", () => {
    const locating = createEvaluator3(small.SMALL_KEY, { offsets: true });
    const wrappers = fc.constantFrom(
      (text) => `**${text}**`,
      (text) => text.normalize("NFD").replaceAll(" de ", " *de* "),
      (text) => `<think>${text}</think>${text}`,
      (text) => `<p>${text.replaceAll(" de ", " <b>de</b>&nbsp;~~um~~")}</p>`,
      (text) => JSON.stringify({ resposta: text }).replaceAll("ã", "\\u00e3"),
      (text, item) => `${item.parafrases[0]}\r\n${text}`,
    );
    const lettersOf = (text) => fold(text).replace(/[^a-z0-9]/g, "");
    const unwrap = (text) =>
      text.replace(/<\/?[pb]>|&nbsp;|~~um~~|\\n/g, "").replaceAll("\\u00e3", "ã");
    let located = 0;
    check(answer, item, wrappers, (text, item, wrap) => {
      const written = wrap(text, item);
      const grade = locating(written, item);
      for (const { evidencia } of [grade, ...grade.codigos_citados ?? []]) {
        const { trecho, inicio, fim } = evidencia;
        if (trecho === undefined || trecho.endsWith("…")) continue;
        expect(lettersOf(unwrap(written.slice(inicio, fim)))).toBe(lettersOf(trecho));
        expect(inicio).toBeGreaterThan(written.indexOf("</think>"));
        located++;
      }
      const withoutOffsets = (name, value) => /^(?:inicio|fim)$/.test(name) ? undefined : value;
      expect(JSON.stringify(grade, withoutOffsets)).toBe(JSON.stringify(evaluate(written, item)));
    });
    expect(located).toBeGreaterThan(200);
  });
});
