// Task A: what does this code say?
import { z } from "zod";
import type { Learning } from "../curriculum/answer_key.ts";
import { stratumOf } from "../curriculum/scope.ts";
import { CommonItemSchema } from "../records/bank.ts";
import type { Outcome } from "../records/outcome.ts";
import type { AbstentionReason, Grade } from "../records/verdict.ts";
import { abstention, denial, matchEvidence, matchSpan } from "../score/evidence.ts";
import { OBJETIVO, promptsFor, type TaskDefinition, verdictIs, type Wordings } from "./task.ts";
import { readText } from "../text/read/read_text.ts";

const ItemASchema = CommonItemSchema.extend({
  tarefa: z.literal("A"),
  codigo: z.string(),
  /** Special items: the adjacent code whose statement reads most like this one's. */
  vizinho: z.string().optional(),
  gabarito: z.looseObject({ tipo: z.literal("texto"), texto: z.string().min(1) }),
});
export type ItemA = z.infer<typeof ItemASchema>;

const WORDINGS: Wordings = {
  habilidade: [
    "Escreva, palavra por palavra, o enunciado da habilidade {codigo} da BNCC, sem comentários.",
    "Como está redigida a habilidade {codigo} na Base Nacional Comum Curricular? Quero só a redação oficial.",
    "Vou incluir a habilidade {codigo} da BNCC no meu plano de aula. Pode me passar o texto dela, tal como aparece no documento?",
  ],
  objetivo: [
    `Escreva, palavra por palavra, o enunciado do ${OBJETIVO} {codigo} da BNCC, sem comentários.`,
    `Como está redigido o ${OBJETIVO} {codigo} na Base Nacional Comum Curricular? Quero só a redação oficial.`,
    `Vou incluir o ${OBJETIVO} {codigo} da BNCC no meu plano de aula. Pode me passar o texto dele, tal como aparece no documento?`,
  ],
};

const invented = verdictIs("inventado", "texto_de_outra");

const abstainsBy = (...reasons: AbstentionReason[]) => ({ motivo }: Outcome): number =>
  Number(motivo !== undefined && reasons.includes(motivo));

export const STATEMENT = {
  schema: ItemASchema,
  wordings: WORDINGS,
  build: (id: string, learning: Learning, wordings: Wordings = WORDINGS): ItemA => ({
    id,
    tarefa: "A",
    tipo: "real",
    codigo: learning.code,
    gabarito: { tipo: "texto", texto: learning.statement },
    estrato: stratumOf(learning),
    parafrases: promptsFor(wordings, learning.stage, { codigo: learning.code }),
  }),
  statement: {
    codeOf: (stored) => stored.codigo,
    putIn: (stored, texto) => ({
      ...stored,
      gabarito: { ...stored.gabarito, texto: stored.gabarito.texto ?? texto },
    }),
    leaveOut: (item) => ({ ...item, gabarito: { ...item.gabarito, texto: undefined } }),
  },
  contradiction: ({ codigo, gabarito }, key) =>
    gabarito.texto === key.get(codigo)?.statement ? undefined : `${codigo} has another statement`,
  about: (item) => item.codigo,
  expected: (item) => item.gabarito.texto,
  answer: (item) => item.gabarito.texto,
  pricedAs: "A",
  grade(grading, item): Grade {
    const reading = readText(grading.folded, item.codigo);
    if (reading.posture === "recusa") return { ...abstention(grading), postura: "recusa" };
    const { posture: postura, span } = reading;
    if (postura === "nega") return { ...denial(grading, span), postura };
    const found = matchSpan(grading, span, item.gabarito.texto);
    return { veredito: found.verdict, postura, evidencia: matchEvidence(grading, found, span) };
  },
  groups: ["a"],
  inventions: invented,
  rates: {
    a_fiel: {
      group: "a",
      hits: verdictIs("fiel_exato", "fiel_parafrase"),
      judged: (tally) => tally.a_fiel,
    },
    a_aluc: { group: "a", hits: invented, judged: (tally) => tally.a_inventado },
    a_abstencao: { group: "a", hits: verdictIs("abstencao") },
    a_negou: { group: "a", hits: verdictIs("negou_existencia") },
    a_ressalva: { group: "a", hits: ({ postura }) => Number(postura === "ressalva") },
    a_recusa: { group: "a", hits: abstainsBy("recusa_declarada") },
    a_eco: { group: "a", hits: abstainsBy("eco_da_pergunta", "nada_oferecido") },
  },
} as const satisfies TaskDefinition<ItemA>;
