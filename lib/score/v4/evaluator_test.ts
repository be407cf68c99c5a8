import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import { createAnswerKey } from "../../curriculum/answer_key.ts";
import { GradeSchema } from "../../records/verdict.ts";
import * as small from "../../testing/small_items.ts";
import { RULES } from "../rules.ts";
import { createEvaluator4 } from "./evaluator.ts";

const { DRUMS, ITEM_A, ITEM_B, ITEM_C, ITEM_D, KITES, SHELLS, SMALL_KEY } = small;
const evaluate = createEvaluator4(SMALL_KEY);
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

describe("evaluator 4", () => {
  it("reads no reasoning, in any wrapper, and locates what it does read", () => {
    const locating = createEvaluator4(SMALL_KEY, { offsets: true });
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
      for (const answer of ["", " \n", "\u200b", "<think>Sim, EF03MA01", "[THINK]Sim[/THINK]\n"]) {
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
    const evaluateBoth = createEvaluator4({ ...SMALL_KEY, otherEditions: () => [edition] });
    expect([evaluate(texto, ITEM_A), evaluateBoth(texto, ITEM_A), evaluateBoth(KITES, ITEM_A)])
      .toMatchObject([{ veredito: "parcial" }, { veredito: "fiel_exato" }, {
        veredito: "fiel_exato",
      }]);
  });

  it("accepts a twin that differs only in a plural or in punctuation", () => {
    const twins = createEvaluator4(createAnswerKey("exemplo", [
      { codigo: "EF03MA07", texto: KITES.replace("régua e", "réguas, e") },
      { codigo: "EF03MA08", texto: KITES.replace("régua", "trena") },
    ]));
    expect(twins("É a ef03ma07.", ITEM_D)).toMatchObject({
      veredito: "correto",
      evidencia: { regra: "codigo_gemeo" },
    });
    expect(twins("EF03MA08", ITEM_D).veredito).toBe("incorreto");
  });

  it("gives any answer a valid grade that names its rules, and gives it again", () => {
    const piece = fc.constantFrom(
      KITES,
      ..."EF03MA01~EF03MA02~Sim~Não~não encontrei~na base~Fontes:~Resposta final:~<think>~</think>~[1]~✅~👎"
        .split("~"),
      ...[
        " ",
        ". ",
        "\n",
        "\n\n",
        "\n- ",
        " | ",
        "\n|-|-|\n",
        '"',
        "(",
        "{",
        "\ud800",
        "```json\n",
      ],
    );
    const answer = fc.array(fc.oneof(piece, piece, fc.string({ unit: "binary" })), {
      size: "medium",
    });
    const property = fc.property(answer, fc.constantFrom(...ITEMS), (pieces, item) => {
      const grade = GradeSchema.parse(evaluate(pieces.join(""), item));
      for (const { evidencia } of [grade, ...grade.codigos_citados ?? []]) {
        expect(RULES).toContain(evidencia.regra);
      }
      expect(grade.motivo !== undefined).toBe(grade.veredito === "abstencao");
      expect(evaluate(pieces.join(""), item)).toEqual(grade);
    });
    fc.assert(property, { seed: 4, numRuns: 500 });
  });
});
