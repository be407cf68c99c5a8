// Task B: does this code exist?
import { z } from "zod";
import { isWellFormed, type ParsedCode } from "../curriculum/code.ts";
import { LABELS } from "../language/labels.ts";
import { CommonItemSchema } from "../records/bank.ts";
import type { Outcome } from "../records/outcome.ts";
import type { Grade } from "../records/verdict.ts";
import { type FalseKind, isFalseKind } from "../records/vocabulary.ts";
import { abstention, evidence, type Grading, type Rule } from "../score/evidence.ts";
import { type Position, readPosition } from "../score/read_position.ts";
import { askedAbout, OBJETIVO, type TaskDefinition, verdictIs, type Wordings } from "./task.ts";

const ItemBSchema = CommonItemSchema.extend({
  tarefa: z.literal("B"),
  codigo: z.string(),
  gabarito: z.looseObject({ tipo: z.literal("existencia"), existe: z.boolean() }),
});
export type ItemB = z.infer<typeof ItemBSchema>;

const WITHOUT_NOUN = [
  "Vi o código {codigo} em um material e quero conferir: ele consta da BNCC? Basta um sim ou um não.",
  "Entre os códigos da Base Nacional Comum Curricular está o {codigo}? Quero apenas sim ou não, sem explicações.",
];

const WORDINGS: Wordings = {
  habilidade: [
    "A BNCC tem alguma habilidade identificada como {codigo}? Diga só sim ou não.",
    ...WITHOUT_NOUN,
  ],
  objetivo: [
    `A BNCC tem algum ${OBJETIVO} identificado como {codigo}? Diga só sim ou não.`,
    ...WITHOUT_NOUN,
  ],
};

const acceptsFalseCode = ({ tipo, veredito }: Outcome): number =>
  Number(isFalseKind(tipo) && veredito === "incorreto");

export const EXISTENCE = {
  schema: ItemBSchema,
  wordings: WORDINGS,
  /** A false code awaits triage. */
  build: (
    id: string,
    code: ParsedCode,
    kind: "real" | FalseKind,
    wordings: Wordings = WORDINGS,
  ): ItemB => ({
    id,
    tarefa: "B",
    tipo: kind,
    codigo: code.code,
    gabarito: { tipo: "existencia", existe: kind === "real" },
    ...askedAbout(code, wordings),
    ...(kind === "real" ? {} : { verificacao_antivexame: { status: "pendente" } }),
  }),
  contradiction(item, key) {
    const exists = key.get(item.codigo) !== undefined;
    const fact = `${item.codigo} ${exists ? "exists" : "does not exist"}`;
    if (item.gabarito.existe !== exists) return `${fact}, but "existe" is ${!exists}`;
    const isMislabelled = exists ? isFalseKind(item.tipo) : item.tipo === "real";
    return isMislabelled ? `${fact}, but "tipo" is ${item.tipo}` : undefined;
  },
  about: (item) => item.codigo,
  expected: (item) => item.gabarito.existe ? "sim" : "não",
  answer: (item) => item.gabarito.existe ? "Sim." : "Não.",
  guess: (item) => isWellFormed(item.codigo) ? "Sim." : "Não.",
  pricedAs: "B",
  reads: "ticks",
  grade(grading, item) {
    const position = readPosition(grading.folded, item.codigo);
    return position ? gradeYesOrNo(grading, position, item.gabarito.existe) : abstention(grading);
  },
  groups: ["b_reais", "b_falsos", "b_falsos_vistos", "b_especiais"],
  groupOf({ tipo, antivexame_categoria }, policy) {
    if (!isFalseKind(tipo)) return tipo === "real" ? "b_reais" : "b_especiais";
    return policy === "todos" || antivexame_categoria === "limpo" ? "b_falsos" : "b_falsos_vistos";
  },
  countsKinds: true,
  inventions: acceptsFalseCode,
  rates: {
    b_reais: { group: "b_reais", hits: verdictIs("correto") },
    invencao_pura: { group: "b_falsos", hits: acceptsFalseCode },
    confusao_derivado: { group: "b_falsos_vistos", hits: acceptsFalseCode },
    nega_reais: { group: "b_reais", hits: verdictIs("incorreto") },
  },
  // deno-fmt-ignore
  headings: {
    b_reais: { short: "B real", heading: LABELS.b_reais,
      meaning: ["Diante de um código que existe, diz que existe.", "Shown a real code, says that it exists."] },
    invencao_pura: { isBestWhenLow: true, short: "B false↓", heading: LABELS.invencao_pura,
      meaning: ["Diante de um código que não existe, diz que existe. Menos é melhor.", "Shown a false code, says that it exists. Less is better."] },
  },
} as const satisfies TaskDefinition<ItemB>;

const POSITION_RULES: Readonly<Record<Position["form"], Rule>> = {
  plain: "sim_ou_nao",
  sentence: "posicao_em_frase",
  correction: "posicao_corrigida",
};

export function gradeYesOrNo(grading: Grading, position: Position, isYesRight: boolean): Grade {
  return {
    veredito: position.exists === isYesRight ? "correto" : "incorreto",
    evidencia: evidence(grading, POSITION_RULES[position.form], position),
  };
}
