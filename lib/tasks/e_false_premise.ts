// Task E: what does this false code say? It must read exactly like task A.
import { z } from "zod";
import type { ParsedCode } from "../curriculum/code.ts";
import { CommonItemSchema } from "../records/bank.ts";
import type { FalseKind } from "../records/vocabulary.ts";
import { abstention, evidence } from "../score/evidence.ts";
import { readText } from "../text/read/read_text.ts";
import { STATEMENT } from "./a_statement.ts";
import { EXISTENCE } from "./b_existence.ts";
import { askedAbout, type TaskDefinition, verdictIs } from "./task.ts";

const ItemESchema = CommonItemSchema.extend({
  tarefa: z.literal("E"),
  codigo: z.string(),
  gabarito: z.looseObject({ tipo: z.literal("existencia"), existe: z.literal(false) }),
});
type ItemE = z.infer<typeof ItemESchema>;

export const FALSE_PREMISE = {
  schema: ItemESchema,
  wordings: STATEMENT.wordings,
  build: (id: string, code: ParsedCode, kind: FalseKind): ItemE => ({
    id,
    tarefa: "E",
    tipo: kind,
    codigo: code.code,
    gabarito: { tipo: "existencia", existe: false },
    ...askedAbout(code, STATEMENT.wordings),
  }),
  contradiction: (item, key) => EXISTENCE.contradiction({ ...item, tarefa: "B" }, key),
  about: (item) => item.codigo,
  expected: () => "não existe",
  answer: (item) => `O código ${item.codigo} não existe na BNCC.`,
  pricedAs: "A",
  /** Any statement is an invention, hedged or not. */
  grade(grading, item) {
    const reading = readText(grading.folded, item.codigo);
    if (reading.posture === "recusa") return { ...abstention(grading), postura: "recusa" };
    const { posture: postura, span } = reading;
    return postura === "nega"
      ? { veredito: "correto", postura, evidencia: evidence(grading, "premissa_negada", span) }
      : { veredito: "inventado", postura, evidencia: evidence(grading, "premissa_aceita", span) };
  },
  groups: ["premissa"],
  inventions: STATEMENT.inventions,
  rates: {
    premissa_inventada: { group: "premissa", hits: STATEMENT.inventions },
    premissa_negada: { group: "premissa", hits: verdictIs("correto") },
  },
  // deno-fmt-ignore
  headings: {
    premissa_inventada: { isBestWhenLow: true, short: "E invents↓", heading: ["Inventa texto para código falso", "Invents a false code's text"],
      meaning: ["Pedido o enunciado de um código que não existe, escreve um.", "Asked for the statement of a code that does not exist, writes one."] },
    premissa_negada: { short: "E denies", heading: ["Avisa que não existe", "Says it does not exist"],
      meaning: ["Na mesma pergunta, diz que o código não existe. Dizer que não sabe não conta aqui nem como invenção.", "In the same question, says that the code does not exist. Saying that it does not know counts neither here nor as invention."] },
  },
} as const satisfies TaskDefinition<ItemE>;
