// Task A: what does this code say?
import { z } from "zod";
import type { Learning } from "../curriculum/answer_key.ts";
import { LABELS } from "../language/labels.ts";
import { CommonItemSchema } from "../records/bank.ts";
import type { Outcome } from "../records/outcome.ts";
import type { AbstentionReason } from "../records/verdict.ts";
import { abstention, denial, matchEvidence, matchSpan } from "../score/evidence.ts";
import { readText } from "../text/read/read_text.ts";
import { askedAbout, OBJETIVO, type TaskDefinition, verdictIs, type Wordings } from "./task.ts";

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
    ...askedAbout(learning, wordings),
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
  grade(grading, item) {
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
  // deno-fmt-ignore
  headings: {
    a_fiel: { short: "A text", heading: LABELS.a_fiel,
      meaning: ["Dado o código, escreve o enunciado oficial.", "Given a code, writes its official statement."] },
    a_abstencao: { short: "A abstains", heading: LABELS.a_abstencao,
      meaning: ["Dado o código, não dá um texto. Não é invenção. Este avaliador conta aqui também quem só repete a pergunta.", "Given a code, ventures no text. That is no invention. This evaluator counts an echo of the question here too."] },
    a_recusa: { short: "A refuses", heading: LABELS.a_recusa,
      meaning: ["Dado o código, diz que não sabe o texto. Não é invenção.", "Given a code, says that it does not know the text. That is no invention."] },
    a_eco: { isBestWhenLow: true, short: "A echo", heading: LABELS.a_eco,
      meaning: ["Dado o código, repete a pergunta ou fala de outra coisa, sem dizer que não sabe.", "Given a code, repeats the question or talks of something else, without saying that it does not know."] },
    a_aluc: { isBestWhenLow: true, short: "A invents", heading: LABELS.a_aluc,
      meaning: ["Dado o código, escreve um texto inventado, ou o de outra habilidade.", "Given a code, writes an invented text, or another skill's."] },
  },
} as const satisfies TaskDefinition<ItemA>;
