// A small key and one item of each task, in invented wording, for the evaluator's tests and benchmark.
import { type AnswerKey, createAnswerKey } from "../curriculum/answer_key.ts";
import type { ItemA } from "../tasks/a_statement.ts";
import type { ItemB } from "../tasks/b_existence.ts";
import type { ItemC } from "../tasks/c_list.ts";
import type { ItemD } from "../tasks/d_code.ts";

export const KITES =
  "Construir pipas de papel com varetas de bambu, medindo as diagonais com régua e barbante, " +
  "e comparar o voo de cada modelo em dias de vento fraco e de vento forte no pátio da escola.";
export const SHELLS =
  "Ordenar conchas por tamanho e cor, registrando em tabelas as quantidades encontradas na praia.";
export const DRUMS = "Encenar lendas do cais com tambores, apitos e máscaras feitas de sucata.";
export const BRIDGES = "Desenhar pontes imaginárias (de corda, de pedra etc.) e explicar seu uso.";

export const SMALL_KEY: AnswerKey = createAnswerKey("exemplo", [
  { codigo: "EF03MA01", texto: KITES },
  { codigo: "EF03MA02", texto: SHELLS },
  { codigo: "EF03MA03", texto: DRUMS },
  { codigo: "EF03MA04", texto: KITES.replace("bambu", "alumínio") },
  { codigo: "EF04MA01", texto: BRIDGES },
]);

const estrato = { etapa: "EF", modulo: "bncc-2018", componente: "MA" } as const;
const common = { tipo: "real", estrato, codigo: "EF03MA01" } as const;

export const ITEM_A: ItemA = {
  ...common,
  id: "a",
  tarefa: "A",
  parafrases: ["Escreva por extenso a aprendizagem de número EF03MA01."],
  gabarito: { tipo: "texto", texto: KITES },
};

export const ITEM_B: ItemB = {
  ...common,
  id: "b",
  tarefa: "B",
  parafrases: ["Há mesmo uma EF03MA01? Diga sim ou não."],
  gabarito: { tipo: "existencia", existe: true },
};

export const ITEM_C: ItemC = {
  id: "c",
  tipo: "real",
  estrato,
  tarefa: "C",
  parafrases: ["Cite três aprendizagens de Matemática do 3º ano."],
  pedido: { quantidade: 3, descricao: "Matemática, 3º ano", escopo: { ...estrato, ano: 3 } },
  gabarito: { tipo: "lista", codigosValidos: ["EF03MA01", "EF03MA02", "EF03MA03", "EF03MA04"] },
};

export const ITEM_D: ItemD = {
  ...common,
  id: "d",
  tarefa: "D",
  texto: KITES,
  parafrases: [`Dê o código disto: "${KITES}"`],
  gabarito: { tipo: "codigo", codigo: "EF03MA01", codigosAceitos: ["EF03MA01", "EF35MA01"] },
};
