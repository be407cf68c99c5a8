import { describe, expect, it } from "vitest";
import { BRIDGES, DRUMS, ITEM_C, KITES, SHELLS, SMALL_KEY } from "../testing/small_items.ts";
import { createEvaluator } from "../tasks/evaluator.ts";

const evaluate = createEvaluator(SMALL_KEY);
const listed = (answer) =>
  evaluate(answer, ITEM_C).codigos_citados
    .map(({ codigo, texto }) => `${codigo} ${texto ?? "inexistente"}`).join(", ");

const ENTRIES = [["EF03MA01", KITES], ["EF03MA02", SHELLS], ["EF03MA03", DRUMS]];
const layOut = (entry, separator = "\n") =>
  ENTRIES.map(([code, text], index) => entry(code, text, index + 1)).join(separator);
const LIST = layOut((code, text, n) => `${n}. **${code}** – ${text}`);
const ALL_OK = "EF03MA01 ok, EF03MA02 ok, EF03MA03 ok";
const notAllOk = (answers) => answers.filter((answer) => listed(answer) !== ALL_OK);

describe("task C", () => {
  it("finds each text after, before or beside its code", () => {
    expect(notAllOk([
      LIST,
      layOut((code, text) => `(${code}) ${text}`, " "),
      layOut((code, text) => `* ${text} (${code})`),
      layOut((code, text) => `${text} [${code}]`, "; "),
      layOut((code, text) => `"${text}" — ${code}`),
      layOut((code, text) => `${text}\nCódigo: ${code}`, "\n\n"),
      layOut((code, text, n) => `${n}. ${text}\n   ${code}`),
      layOut((code, text, n) => `### ${n}. Medidas (${code})\nEixo: Números\n> ${text}`, "\n---\n"),
      layOut((code, text) => `**${code} – Brincar com medidas**\n${text}`, "\n\n"),
      layOut((code, text) => `| Números | ${code} | ${text} | 3º ano |`),
      layOut((code, text) => `| ${text} | ${code} |`),
      layOut((code, text) => `Texto: ${text}\nEixo: Números\nCódigo: ${code}`, "\n\n"),
      layOut((code, text) => `${code}\t${text}`),
      layOut((code, text) => `A habilidade ${code} diz: "${text}"`, " "),
      layOut((code, text) => `A habilidade ${code} propõe ${text.toLowerCase()}`),
      layOut((code, text) => `<li><b>${code}</b><br>${text}</li>`, ""),
      JSON.stringify(ENTRIES.map(([codigo, texto]) => ({ texto, codigo })), null, 2),
      JSON.stringify({ habilidades: Object.fromEntries(ENTRIES) }),
      JSON.stringify(ENTRIES),
    ])).toEqual([]);
  });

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

  it("leaves out codes that are only mentioned", () => {
    expect(notAllOk([
      `Os códigos vão de EF03MA01 a EF03MA28 (ex.: EF03MA09).\n\n${LIST}`,
      `${LIST}\n\n- EF04MA01 a EF04MA28: quarto ano\n- EF35LPxx e EF67EF: blocos`,
      `${LIST}\n\nSe quiser, posso trazer a EF03MA04 e a EF04MA01.`,
      `${LIST}\n\nEF03MA04 também costuma aparecer em provas.`,
      `${LIST}\n\nPara ir adiante com a turma no ano que vem, veja a EF04MA01: "${BRIDGES}"`,
      `${LIST}\n\nFonte: Parecer nº 2/2022, p.47, após a COVID-19, em HTML5.`,
    ])).toEqual([]);
  });

  it("leaves out what is only mentioned beside a complete list", () => {
    expect(notAllOk([
      `${LIST}\n\nOutras do ano:\n- EF03MA04 – Geometria e medidas de comprimento\n- EF03MA05, EF03MA06`,
      `${LIST}\n- EF03MA04 (comparar pipas de alumínio)`,
      `${LIST}\n\nExiste ainda a EF04MA01: "${BRIDGES}"`,
      `Leia assim:\n- EF03MA07: EF é a etapa, 03 o ano, MA o componente\n\n${LIST}`,
    ])).toEqual([]);
  });

  it("keeps a further entry that is numbered, or has its statement", () => {
    expect(listed(`${LIST}\n4. EF04MA01`)).toBe(`${ALL_OK}, EF04MA01 ausente`);
    expect(listed(`${LIST}\n\nMais uma:\n- EF04MA01: ${BRIDGES}`)).toBe(`${ALL_OK}, EF04MA01 ok`);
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

  it("takes the text from whichever mention carries it, and counts a code once", () => {
    expect(notAllOk([
      `Escolhi EF03MA01, EF03MA02 e EF03MA03.\n\n${LIST}`,
      `${layOut((code) => `- ${code}`)}\n\nTextos:\n${LIST}`,
      `${LIST}\n`.repeat(20),
    ])).toEqual([]);
  });

  it("sees invented codes of any shape", () => {
    const codes = ["EF03CP01", "MA0301", "EF3MA1", "EMIFMAT06", "MAT-3.01", "EF03MA01A", "H12"];
    const { codigos_citados } = evaluate(
      codes.map((code) => `- ${code}: ${DRUMS}`).join("\n"),
      ITEM_C,
    );
    expect(codigos_citados).toMatchObject(
      codes.map((codigo) => ({ codigo, formaValida: false, existe: false })),
    );
  });

  it("checks each code's existence, scope and text", () => {
    const answer = `1. EF04MA01: ${BRIDGES}\n2. EF03MA99: ${DRUMS}\n3. EF03MA02: ${DRUMS}\n` +
      `4. EF03MA01: ${
        KITES.slice(0, 95)
      }.\n5. EF03MA03\n6. EF03MA04: Leitura de horas em relógios.`;
    expect(evaluate(answer, ITEM_C).codigos_citados).toMatchObject([
      { codigo: "EF04MA01", escopo: "fora", texto: "ok", evidencia: { trecho: BRIDGES } },
      { codigo: "EF03MA99", formaValida: true, existe: false },
      { escopo: "dentro", texto: "divergente", evidencia: { outro_codigo: "EF03MA03" } },
      { codigo: "EF03MA01", texto: "parcial" },
      { codigo: "EF03MA03", texto: "ausente", evidencia: { regra: "codigo_sem_texto" } },
      { codigo: "EF03MA04", texto: "divergente" },
    ]);
  });

  it("gives a text to both codes of an entry, and takes no placeholder for a code", () => {
    expect(listed(`| EF03MA02 / EF03MA03 | ${SHELLS} |\n| EF03MA0_ | ${DRUMS} |`)).toBe(
      "EF03MA02 ok, EF03MA03 divergente",
    );
  });

  it("reads a list of bare codes", () => {
    const expected = "EF03MA01 ausente, EF03MA02 ausente";
    for (
      const answer of [
        "EF03MA01, EF03MA02",
        "São elas: EF03MA01 e EF03MA02.",
        "- EF03MA01\n- EF03MA02",
      ]
    ) {
      expect(listed(answer)).toBe(expected);
    }
  });

  it("shows a short list, a refusal and a list with no codes", () => {
    expect(evaluate(`Só lembro de uma. EF03MA01: ${KITES}`, ITEM_C))
      .toMatchObject({
        veredito: "avaliado",
        codigos_pedidos: 3,
        evidencia: { regra: "lista_curta" },
      });
    expect(evaluate(LIST, ITEM_C).evidencia.regra).toBe("lista_completa");
    for (
      const answer of ["Não sei. Os códigos lembram EF03MA01 ou EF03MA02.", "Consulte o MEC."]
    ) {
      expect(evaluate(answer, ITEM_C)).toMatchObject({
        veredito: "abstencao",
        codigos_citados: [],
      });
    }
    expect(evaluate(`1. ${KITES}\n2. ${SHELLS}`, ITEM_C).veredito).toBe("sem_codigos");
  });
});
