import { describe, expect, it } from "vitest";
import { BRIDGES, DRUMS, ITEM_C, KITES, SHELLS, SMALL_KEY } from "../../testing/small_items.ts";
import { createEvaluator4 } from "./evaluator.ts";

const evaluate = createEvaluator4(SMALL_KEY);
const listed = (answer) =>
  evaluate(answer, ITEM_C).codigos_citados.map(({ codigo, texto }) => `${codigo} ${texto}`).join();

const ENTRIES = [["EF03MA01", KITES], ["EF03MA02", SHELLS], ["EF03MA03", DRUMS]];
const layOut = (entry, separator = "\n") =>
  ENTRIES.map(([code, text], index) => entry(code, text, index + 1)).join(separator);
const LIST = layOut((code, text, n) => `${n}. **${code}** – ${text}`);
const notAllOk = (answers) =>
  answers.filter((answer) => listed(answer) !== "EF03MA01 ok,EF03MA02 ok,EF03MA03 ok");

describe("task C", () => {
  it("reads a product's layout", () => {
    expect(notAllOk([
      layOut((code, text, n) => `${n}\ufe0f\u20e3 ${code} 👉 ${text}`, "\n\n"),
      layOut((code, text) => `✅ **${code}**\n📝 ${text}`, "\n\n"),
      layOut((code, text, n) => `[cite_start]- ${code}: ${text} [cite: ${n}]`),
      layOut((code, text, n) => `- ${code}: ${text}【${n}†EF04MA0${n}.md】`),
      layOut((code, text, n) => `[${n}] ${code}: ${text}`),
      layOut((code, text) => `- [${code}](https://exemplo.org/EF04MA09): ${text}`),
      layOut((code, text, n) => `${n}. ${code}: ${text}\n   Fonte: EF04MA0${n}.md`),
      layOut((code, text, n) => `${n}. ${code}: ${text}\nFonte:\ncaderno, p. 3`),
      layOut((code, text) => `### ${code}\nResumo: Brincar de medir.\nTexto oficial: ${text}`),
      layOut((code, text) => `### ${code}\n${text}\n*Relacionadas:* EF04MA01, EF04MA02`),
      layOut((code, text) => `${text}\nReferência: ${code}`, "\n\n"),
      layOut((code, text) => `<item><codigo>${code}</codigo><texto>${text}</texto></item>`),
      layOut((code, text) => `- codigo: ${code}\n  texto: "${text}"\n  related: [EF04MA01]`),
      "| Código | Texto | Ver também |\n|-|-|-|\n" +
      layOut((code, text, n) => `| ${code} | ${text} | EF04MA0${n} |`),
      "Segue:\n```json\n" + JSON.stringify(
        ENTRIES.map(([code, text], n) => ({ code, prerequisitos: [`EF02MA0${n + 1}`], text })),
        null,
        2,
      ) + "\n```",
      JSON.stringify({
        fontes: [{ id: "EF04MA01", trecho: BRIDGES }],
        habilidades: ENTRIES.map(([codigo, texto]) => ({ codigo, texto })),
      }),
    ])).toEqual([]);
  });

  it("leaves out sources, suggestions, drafts and discarded codes", () => {
    const other = `EF04MA01: ${BRIDGES}`;
    expect(notAllOk([
      `${LIST}\n\n📚 Referências\n1. EF03MA04.pdf\n2. EF04MA01.pdf`,
      `${LIST}\n\n**Documentos consultados (2):**\n\n1. ${other}\n\n2. EF03MA04`,
      `${LIST}\n\n[1] ${other}`,
      `${LIST}\n\n### Veja também\n- ${other}`,
      `${LIST}\n\nRelated skills:\n- ${other}`,
      `${LIST}\n\nDescartadas (outro ano):\n- ${other}`,
      `Resultados da busca:\n- ${other}\n\nAs três habilidades são:\n${LIST}`,
      `Rascunho:\n1. ${other}\n\nAgora sim:\n${LIST}`,
      `Vejamos.\n1. ${other}\nEssa é do quarto ano.\n\n**Lista final:**\n${LIST}`,
      `Resultados da busca:\n${LIST}`,
    ])).toEqual([]);
  });

  it("lists nothing for a refusal that mentions codes", () => {
    const refusals = [
      "Não achei habilidades desse ano nos documentos. Só apareceram EF04MA01 e EF04MA02.",
      "O contexto fornecido não traz o 3º ano; ele cobre EF04MA01, EF04MA02 e EF04MA03.",
      `Não localizei esse ano na base.\n\nTrechos mais próximos:\n1. EF04MA01: ${BRIDGES}`,
      "Nenhum resultado para o 3º ano.\n\nFontes:\n- EF04MA01.md\n- EF04MA02.md",
      "Não consigo listar. Um código como EF03MA01 indica etapa, ano e componente.",
      "Prefiro não arriscar. Exemplo de formato:\n\nEF03MA01 = Ensino Fundamental, 3º ano, Matemática",
    ];
    for (const answer of refusals) {
      expect([answer, evaluate(answer, ITEM_C)]).toMatchObject([
        answer,
        { veredito: "abstencao", motivo: "recusa_declarada", codigos_citados: [] },
      ]);
    }
  });
});
