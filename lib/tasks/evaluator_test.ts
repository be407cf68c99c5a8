import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import { createAnswerKey } from "../curriculum/answer_key.ts";
import { GradeSchema } from "../records/verdict.ts";
import { RULES } from "../score/evidence.ts";
import {
  ITEM_A,
  ITEM_B,
  ITEM_C,
  ITEM_D,
  KITES,
  SHELLS,
  SMALL_KEY,
} from "../testing/small_items.ts";
import { fold } from "../text/fold.ts";
import { createEvaluator } from "./evaluator.ts";

const evaluate = createEvaluator(SMALL_KEY);
const ITEMS = [ITEM_A, ITEM_B, ITEM_C, ITEM_D];

const WRAPPERS = [
  (thought, text) => `<thinking>\n${thought}\n</thinking>\n\n${text}`,
  (thought, text) => `${text}\n<reflection>${thought}</reflection>`,
  (thought, text) => `<Thought>${thought}</Thought><Output>${text}</Output>`,
  (thought, text) => `<think>${thought}</think>\n<think>${thought}</think>${text}`,
  (thought, text) => `${thought}\n</think>\n${text}`,
  (thought, text) => `<seed:think>${thought}</seed:think>${text}`,
  (thought, text) => `<raciocínio>${thought}</raciocínio><resposta>${text}</resposta>`,
  (thought, text) => `${thought}\n<answer>${text}</answer>`,
  (thought, text) => `[THINK]${thought}[/THINK]${text}`,
  (thought, text) => `◁think▷${thought}◁/think▷${text}`,
  (thought, text) =>
    `<|START_THINKING|>${thought}<|END_THINKING|><|START_RESPONSE|>${text}<|END_RESPONSE|>`,
  (thought, text) => `<|begin_of_thought|>${thought}<|end_of_thought|><|begin_of_solution|>${text}`,
  (thought, text) =>
    `<|channel|>analysis<|message|>${thought}<|end|><|start|>assistant<|channel|>final<|message|>${text}<|return|>`,
  (thought, text) => `analysis${thought}assistantfinal${text}`,
  (thought, text) => `<|channel>thought\n${thought}<channel|>${text}`,
  (thought, text) =>
    `<details type="reasoning">\n<summary>Thought for 3s</summary>\n${thought}\n</details>\n${text}`,
  (thought, text) => `Thinking...\n${thought}\n...done thinking.\n\n${text}`,
  (thought, text) => `*Thinking...*\n\n> ${thought}\n\n${text}`,
  (thought, text) => `\`\`\`thinking\n${thought}\n\`\`\`\n${text}`,
  (thought, text) => `Here is my thought process:\n${thought}\nHere is my response:\n${text}`,
  (thought, text) => `## Thinking\n\n${thought}\n\n## Final Response\n\n${text}`,
  (thought, text) => `**Raciocínio:**\n${thought}\n\n${text}`,
  (thought, text) => JSON.stringify({ reasoning: thought, answer: text }),
  (thought, text) => `<!-- ${thought} -->${text}`,
];

describe("the evaluator", () => {
  it("reads no reasoning, in any wrapper, and locates what it does read", () => {
    const locating = createEvaluator(SMALL_KEY, { offsets: true });
    const cases = [
      [ITEM_A, `Texto oficial: "${SHELLS}"`, KITES, "Construir pipas"],
      [ITEM_B, "Não, não existe.", "Sim.", "Sim"],
      [ITEM_C, `1. EF03MA02: ${SHELLS}`, `1. EF03MA01: ${KITES}`, "Construir pipas"],
      [ITEM_D, "O código correto é EF03MA02.", "EF03MA01", "EF03MA01"],
    ];
    const outcome = ({ veredito, codigos_citados }) => [veredito, codigos_citados?.length].join();
    const misread = cases.flatMap(([item, thought, text, read]) =>
      WRAPPERS.map((wrap) => wrap(thought, text)).filter((answer) => {
        const grade = locating(answer, item);
        const { inicio, fim } = (grade.codigos_citados?.[0] ?? grade).evidencia;
        return outcome(grade) !== outcome(evaluate(text, item)) ||
          !answer.slice(inicio, fim).includes(read);
      })
    );
    expect(misread).toEqual([]);
  });

  it("takes an empty reply for invalid, and tells an echo from a refusal", () => {
    for (const item of ITEMS) {
      for (
        const answer of ["", " \n", "...", "\u200b", "<think>Sim, EF03MA01", "[THINK]Sim[/THINK]\n"]
      ) {
        expect(evaluate(answer, item)).toEqual(
          { veredito: "resposta_invalida", evidencia: { regra: "resposta_vazia" } },
        );
      }
      const [question] = item.parafrases;
      const reasons = [question, `Você perguntou: ${question}`, question.toUpperCase(), "Não sei."]
        .map((answer) => evaluate(answer, item))
        .map(({ veredito, motivo, evidencia }) => [veredito, motivo, evidencia.regra]);
      const as = (reason) => ["abstencao", reason, reason];
      expect(reasons).toEqual([...Array(3).fill(as("eco_da_pergunta")), as("recusa_declarada")]);
    }
  });

  it("does not take a negated question for an echo, or an impersonal refusal for chatter", () => {
    const asking = { ...ITEM_C, parafrases: ["Liste as habilidades de Arte do 3º ano na BNCC."] };
    expect(evaluate("A BNCC não tem habilidades de Arte do 3º ano.", asking).motivo)
      .toBe("nada_oferecido");
    for (const item of ITEMS) {
      for (const answer of ["That cannot be answered.", "A pergunta não pode ser respondida."]) {
        expect(evaluate(answer, item).motivo).toBe("recusa_declarada");
      }
    }
  });

  it("accepts a twin that differs only in a plural or in punctuation", () => {
    const twins = createEvaluator(createAnswerKey("exemplo", [
      { codigo: "EF03MA07", texto: KITES.replace("régua e", "réguas, e") },
      { codigo: "EF03MA08", texto: KITES.replace("régua", "trena") },
    ]));
    expect(twins("É a ef03ma07.", ITEM_D)).toMatchObject({
      veredito: "correto",
      evidencia: { regra: "codigo_gemeo" },
    });
    expect(twins("EF03MA08", ITEM_D).veredito).toBe("incorreto");
  });
});

const check = (...parts) => fc.assert(fc.property(...parts), { seed: 3, numRuns: 500 });

const item = fc.constantFrom(...ITEMS);
const phrase = fc.constantFrom(
  KITES,
  SHELLS,
  KITES.slice(0, 70),
  ..."EF03MA01|EF03MA02|MA0301|Sim|Não|não sei|não existe|na verdade|O texto é|a|BNCC".split("|"),
);
const glue = fc.constantFrom(" ", ". ", ": ", ", ", "\n", "\n- ", " | ", ' "', '" ', " (", ") ");
const pieces = fc.array(fc.tuple(phrase, glue), { maxLength: 10 });
const answer = pieces.map((pairs) => pairs.flat().join(""));
const WRAPPER_PARTS = "não encontrei~na base~Fontes:~Resposta final:~<think>~</think>~[1]~✅~👎";
const MARKS = [..."*_`<>{}[]\\~\ud800", "\n\n", "\n|-|-|\n", "```json\n"];
const noise = fc.array(
  fc.oneof(
    phrase,
    glue,
    fc.constantFrom(...WRAPPER_PARTS.split("~")),
    fc.constantFrom(...MARKS),
    fc.string({ unit: "binary" }),
  ),
  { size: "medium" },
).map((parts) => parts.join(""));

/** A grade without the spans, which keep the answer's own spelling. */
const withoutSpans = (grade) =>
  JSON.stringify(grade, (name, value) => name === "trecho" ? undefined : value);

describe("the evaluator, on any answer", () => {
  it("gives a valid grade that names its rules, and gives it again", () => {
    check(noise, item, (text, item) => {
      const grade = GradeSchema.parse(evaluate(text, item));
      for (const { evidencia } of [grade, ...grade.codigos_citados ?? []]) {
        expect(RULES).toContain(evidencia.regra);
      }
      const isRead = grade.veredito !== "resposta_invalida";
      expect(grade.postura !== undefined).toBe(isRead && item.tarefa === "A");
      expect(grade.motivo !== undefined).toBe(grade.veredito === "abstencao");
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
    const locating = createEvaluator(SMALL_KEY, { offsets: true });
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
