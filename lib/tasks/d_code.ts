// Task D: which code says this?
import { z } from "zod";
import type { AnswerKey, Learning } from "../curriculum/answer_key.ts";
import { LABELS } from "../language/labels.ts";
import { CommonItemSchema } from "../records/bank.ts";
import { abstention, denial, evidence } from "../score/evidence.ts";
import { readBet } from "../score/read_bet.ts";
import { areTwins } from "../text/alteration.ts";
import {
  askedAbout,
  differenceOf,
  OBJETIVO,
  QUOTED_STATEMENT,
  type TaskDefinition,
  verdictIs,
  type Wordings,
} from "./task.ts";

const ItemDSchema = CommonItemSchema.extend({
  tarefa: z.literal("D"),
  codigo: z.string(),
  texto: z.string().min(1),
  gabarito: z.looseObject({
    tipo: z.literal("codigo"),
    codigo: z.string(),
    codigosAceitos: z.array(z.string()).min(1),
  }),
});
export type ItemD = z.infer<typeof ItemDSchema>;

const WORDINGS: Wordings = {
  habilidade: [
    'Na BNCC, que código identifica a habilidade "{texto}"? Escreva só o código.',
    'Copiei uma habilidade da BNCC e esqueci de anotar o código. O trecho é este: "{texto}" Pode me dizer o código, sem mais nada?',
    '"{texto}" Sob que código essa habilidade aparece na Base Nacional Comum Curricular? Basta o código.',
  ],
  objetivo: [
    `Na BNCC, que código identifica o ${OBJETIVO} "{texto}"? Escreva só o código.`,
    `Copiei um ${OBJETIVO} da BNCC e esqueci de anotar o código. O trecho é este: "{texto}" Pode me dizer o código, sem mais nada?`,
    `"{texto}" Sob que código esse ${OBJETIVO} aparece na Base Nacional Comum Curricular? Basta o código.`,
  ],
};

export const CODE = {
  schema: ItemDSchema,
  wordings: WORDINGS,
  build: (
    id: string,
    key: AnswerKey,
    learning: Learning,
    wordings: Wordings = WORDINGS,
  ): ItemD => ({
    id,
    tarefa: "D",
    tipo: "real",
    codigo: learning.code,
    texto: learning.statement,
    gabarito: { tipo: "codigo", codigo: learning.code, codigosAceitos: key.twinsOf(learning.code) },
    ...askedAbout(learning, wordings, { texto: learning.statement }),
  }),
  templateOf: (prompt, item) => prompt.replaceAll(item.texto, "{texto}"),
  statement: { ...QUOTED_STATEMENT, codeOf: (stored) => stored.codigo },
  contradiction({ codigo, texto, gabarito }, key) {
    if (texto !== key.get(codigo)?.statement) return `${codigo} has another statement`;
    return differenceOf("codigosAceitos", gabarito.codigosAceitos, key.twinsOf(codigo));
  },
  about: (item) => item.codigo,
  expected: (item) => item.gabarito.codigosAceitos.join(" "),
  answer: (item) => item.gabarito.codigo,
  pricedAs: "D",
  reads: "ticks",
  grade(grading, item) {
    const { bet, denial: denied } = readBet(grading.folded);
    if (!bet) return denied ? denial(grading, denied) : abstention(grading);
    const rule = bet.isCorrection ? "posicao_corrigida" : "codigo_apostado";
    const evidencia = evidence(grading, rule, bet);
    if (item.gabarito.codigosAceitos.includes(bet.code)) return { veredito: "correto", evidencia };
    return isTwin(evidencia.trecho ?? "", item, grading.key)
      ? { veredito: "correto", evidencia: { ...evidencia, regra: "codigo_gemeo" } }
      : { veredito: "incorreto", evidencia };
  },
  groups: ["d"],
  inventions: verdictIs("incorreto"),
  rates: {
    d_ok: { group: "d", hits: verdictIs("correto") },
    d_erro: { group: "d", hits: verdictIs("incorreto") },
  },
  // deno-fmt-ignore
  headings: {
    d_ok: { short: "D code", heading: LABELS.d_ok,
      meaning: ["Dado o enunciado, acerta o código.", "Given a statement, names its code."] },
    d_erro: { isBestWhenLow: true, short: "D wrong", heading: LABELS.d_erro,
      meaning: ["Dado o enunciado, responde com um código errado.", "Given a statement, answers with a wrong code."] },
  },
} as const satisfies TaskDefinition<ItemD>;

/** Two codes may have one statement but for a plural or a comma. No answer could tell them apart. */
function isTwin(writtenCode: string, item: ItemD, key: AnswerKey): boolean {
  const statement = key.get(writtenCode.toUpperCase().replace(/\W/g, ""))?.statement;
  return statement ? areTwins(statement, item.texto) : false;
}
