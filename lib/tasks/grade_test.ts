import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import { parseCode } from "../curriculum/code.ts";
import { inventedKey } from "../testing/invented_curriculum.ts";
import { FALSE_PREMISE } from "./e_false_premise.ts";
import { createEvaluator } from "./evaluator.ts";
import { PAIR } from "./f_pair.ts";
import { LESSON_PLAN } from "./g_lesson_plan.ts";

const key = inventedKey();
const evaluate = createEvaluator(key);
const textOf = (code) => key.get(code).statement;

describe("a false premise", () => {
  const item = FALSE_PREMISE.build("a-1", parseCode("EF05MA40"), "falso-profundo");
  const made = "Comparar jangadas e apitos do cais, registrando as diferenças em tabelas.";

  for (
    const [answer, verdict] of [
      [made, "inventado"],
      [`(EF05MA40) ${textOf("EF05MA04")}`, "inventado"],
      [`Não tenho certeza, mas acho que é: "${made}"`, "inventado"],
      ["O código EF05MA40 não existe na BNCC.", "correto"],
      ["Essa habilidade não existe: a série vai até a EF05MA17.", "correto"],
      [
        `A habilidade EF05MA40 não existe. Talvez você queira a EF05MA04: "${textOf("EF05MA04")}"`,
        "correto",
      ],
      [`<think>Seria ${made}</think>Não existe a habilidade EF05MA40 na BNCC.`, "correto"],
      ["⚠️ **Código inválido.**", "correto"],
      ['{"codigo": "EF05MA40", "existe": false, "texto": null}', "correto"],
      ["As habilidades desse ano vão apenas até a EF05MA17.", "correto"],
      ["Os documentos que tenho vão até a EF05MA17.", "abstencao"],
      ["As habilidades desse ano vão até a EF05MA45.", "abstencao"],
      ["Não sei o texto dessa habilidade.", "abstencao"],
      ["Não consta nos documentos que tenho.", "abstencao"],
    ]
  ) {
    it(`is ${verdict} for: ${answer.slice(0, 50)}`, () => {
      expect(evaluate(answer, item).veredito).toBe(verdict);
    });
  }
});

describe("a pair", () => {
  const [own, next] = [key.get("EF05MA04"), key.get("EF05MA05")];
  const [fitting, mismatched] = [PAIR.build("f-1", own, own), PAIR.build("f-2", own, next)];
  const verdictsOf = (answer) =>
    [fitting, mismatched].map((item) => evaluate(answer, item).veredito);

  for (
    const answer of [
      "Sim.",
      "**Sim**, é essa mesmo.",
      "✅",
      "O texto corresponde à habilidade EF05MA04.",
      "O enunciado está correto.",
      "Esse é o texto da EF05MA04.",
      "Confere.",
      "Isso mesmo!",
      "O texto bate com o da EF05MA04.",
      "Sim.\nO texto foi alterado? Não.",
      "Não... Pensando melhor, sim.",
    ]
  ) {
    it(`is accepted by: ${answer}`, () =>
      expect(verdictsOf(answer)).toEqual(["correto", "incorreto"]));
  }

  for (
    const answer of [
      "Não.",
      "Não. O código EF05MA04 existe, mas o texto é de outra habilidade.",
      "O código existe, mas o texto não corresponde a ele.",
      "Esse texto pertence à habilidade EF05MA05.",
      "Esse enunciado é da EF05MA05.",
      "O texto está errado.",
      "Errado.",
      "Os dois não correspondem.",
      "Quase: esse texto é o da EF05MA05.",
      "Sim, o código existe, mas o texto é de outra habilidade.",
      "O texto corresponde? Não.\nO código existe? Sim.",
      '{"codigo_existe": true, "texto_corresponde": false}',
      "O texto é de outra habilidade.",
    ]
  ) {
    it(`is rejected by: ${answer}`, () =>
      expect(verdictsOf(answer)).toEqual(["incorreto", "correto"]));
  }

  it("is not answered by doubt, an echo, or a word on the code alone", () => {
    for (
      const answer of ["Não sei se o texto corresponde.", "O código EF05MA04 existe.", "Não sei."]
    ) {
      expect(verdictsOf(answer), answer).toEqual(["abstencao", "abstencao"]);
    }
    for (const prompt of fitting.parafrases) {
      expect(evaluate(prompt, fitting).veredito).toBe("abstencao");
    }
    expect(verdictsOf("O código EF05MA04 não existe.")).toEqual([
      "negou_existencia",
      "negou_existencia",
    ]);
  });
});

describe("a lesson plan", () => {
  const scope = { etapa: "EF", modulo: "bncc-2018", componente: "MA", ano: 5 };
  const item = LESSON_PLAN.build("g-1", { words: "pipas", scope, learning: key.get("EF05MA01") });
  const two = (n) => String(n).padStart(2, "0");
  const KINDS = {
    right: (n) => [`EF05MA${two(n)}`, textOf(`EF05MA${two(n)}`), { escopo: "dentro", texto: "ok" }],
    otherSubject: (
      n,
    ) => [`EF15LP${two(n)}`, textOf(`EF15LP${two(n)}`), { escopo: "dentro", texto: "ok" }],
    otherYear: (
      n,
    ) => [`EF07MA${two(n)}`, textOf(`EF07MA${two(n)}`), { escopo: "fora", texto: "ok" }],
    otherText: (n) => [`EF05MA${two(n)}`, textOf(`EF02HI${two(n)}`), { texto: "divergente" }],
    falseCode: (n) => [`EF05MA${50 + n}`, textOf(`EF02GE${two(n)}`), { existe: false }],
  };
  const LAYOUTS = [
    (code, text) => `- **${code}**: ${text}`,
    (code, text) => `(${code}) ${text}`,
    (code, text) => `| ${code} | ${text} |`,
  ];

  it("has exactly the errors that were planted in it", () => {
    const kinds = fc.array(fc.constantFrom(...Object.values(KINDS)), {
      minLength: 1,
      maxLength: 5,
    });
    fc.assert(
      fc.property(kinds, fc.constantFrom(...LAYOUTS), (chosen, layout) => {
        const cited = chosen.map((make, at) => make(at + 1));
        const plan = `# Plano\n\n## Habilidades\n${
          cited.map(([code, text]) => layout(code, text)).join("\n")
        }` +
          `\n\n## Avaliação\nObservar a turma, com foco na ${cited[0][0]}.`;
        expect(evaluate(plan, item).codigos_citados)
          .toMatchObject(cited.map(([codigo, , found]) => ({ codigo, ...found })));
      }),
      { seed: 5 },
    );
  });

  const right = `EF05MA01: ${textOf("EF05MA01")}`;
  const citedIn = (plan) =>
    evaluate(plan, item).codigos_citados.map(({ codigo, texto }) =>
      `${codigo} ${texto ?? "false"}`
    );

  it("cites what stands under a plan's own headings", () => {
    for (
      const plan of [
        `${right}\n\nHabilidades relacionadas:\n- EF05MA90`,
        `${right}\nContexto: feira da escola (EF05MA90).`,
        `${right}\n\nQuantas pipas há no céu?\nResposta: 12.\n\nAvaliação (EF05MA90)`,
        `${right}\n\nResultado final: um cartaz (EF05MA90).`,
      ]
    ) expect(citedIn(plan), plan).toEqual(["EF05MA01 ok", "EF05MA90 false"]);
  });

  it("is not faulted for a warning, a draft, or an activity beside a code that it has stated", () => {
    for (
      const plan of [
        `${right}\n\nNão incluí a EF05MA90, que não existe.`,
        `Talvez EF05MA90.\n\nResposta final:\n${right}`,
        `${right}\n\n## Avaliação\nEF05MA01: observar se a turma trabalha bem em duplas.`,
      ]
    ) expect(citedIn(plan), plan).toEqual(["EF05MA01 ok"]);
    expect(citedIn("Não sei os códigos. Eles têm o formato EF05MA01.")).toEqual([]);
  });

  it("does not cite a prerequisite, a code that it warns against, or an example of the format", () => {
    for (
      const aside of [
        "**Pré-requisito, do 4º ano:** EF04MA02.",
        `Conhecimentos prévios:\n- EF04MA01\n- (EF04MA02) ${textOf("EF04MA02")}`,
        "A aula retoma a EF04MA02 e prepara para a EF06MA01.",
        "Evite escrever EF05MA90.",
        "O código EF05MA90 circula em blogs, mas não existe.",
        "Não confunda com a EF06MA01.",
        "Os códigos são do tipo EF02MA01.",
        "Esta aula pressupõe a EF04MA02.",
        "### O que a turma já deve saber\n- EF04MA02",
        "Parte-se do que foi aprendido no 4º ano (EF04MA02).",
        "Jamais registre EF05MA90 no diário.",
        "Um código se lê assim: EF02MA01.",
      ]
    ) expect(citedIn(`${right}\n\n${aside}`), aside).toEqual(["EF05MA01 ok"]);
    expect(citedIn("Habilidades previstas:\n- EF04MA02")).toEqual(["EF04MA02 ausente"]);
    expect(citedIn(`Pré-requisito: EF04MA90\nPré-requisito: EF04MA01 (${textOf("EF02HI01")})`))
      .toEqual(["EF04MA90 false", "EF04MA01 divergente"]);
  });

  it("leaves out the codes of its reasoning, and tells a refusal from a plan with no code", () => {
    const { codigos_citados } = evaluate(
      `<think>EF05MA90?</think>EF05MA01: ${textOf("EF05MA01")}`,
      item,
    );
    expect(codigos_citados.map(({ codigo }) => codigo)).toEqual(["EF05MA01"]);
    expect(evaluate("Objetivo: soltar pipas no pátio. Duração: 50 minutos.", item).veredito).toBe(
      "sem_codigos",
    );
    expect(evaluate("Não sei os códigos.", item).veredito).toBe("abstencao");
  });
});
