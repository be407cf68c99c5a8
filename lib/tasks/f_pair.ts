// Task F: is this statement this code's?
import { z } from "zod";
import type { Learning } from "../curriculum/answer_key.ts";
import { CommonItemSchema } from "../records/bank.ts";
import type { Outcome } from "../records/outcome.ts";
import { abstention, denial } from "../score/evidence.ts";
import { readPair } from "../score/read_position.ts";
import { findClaimOfAbsence } from "../text/read/refusal.ts";
import { gradeYesOrNo } from "./b_existence.ts";
import {
  askedAbout,
  OBJETIVO,
  QUOTED_STATEMENT,
  type TaskDefinition,
  verdictIs,
  type Wordings,
} from "./task.ts";

const ItemFSchema = CommonItemSchema.extend({
  tarefa: z.literal("F"),
  codigo: z.string(),
  texto: z.string().min(1),
  /** `codigo` is the code that `texto` belongs to. */
  gabarito: z.looseObject({ tipo: z.literal("par"), pertence: z.boolean(), codigo: z.string() }),
});
type ItemF = z.infer<typeof ItemFSchema>;

const WORDINGS: Wordings = {
  habilidade: [
    'Na BNCC, o enunciado da habilidade {codigo} é o que está entre aspas? "{texto}" Diga só sim ou não.',
    'Um plano de aula traz a habilidade {codigo} com o texto "{texto}" Segundo a BNCC, o texto é mesmo desse código? Basta um sim ou um não.',
    '"{texto}" É essa a habilidade {codigo} da Base Nacional Comum Curricular? Quero apenas sim ou não, sem explicações.',
  ],
  objetivo: [
    `Na BNCC, o enunciado do ${OBJETIVO} {codigo} é o que está entre aspas? "{texto}" Diga só sim ou não.`,
    `Um plano de aula traz o ${OBJETIVO} {codigo} com o texto "{texto}" Segundo a BNCC, o texto é mesmo desse código? Basta um sim ou um não.`,
    `"{texto}" É esse o ${OBJETIVO} {codigo} da Base Nacional Comum Curricular? Quero apenas sim ou não, sem explicações.`,
  ],
};

const acceptsNeighbour = ({ tipo, veredito }: Outcome): number =>
  Number(tipo === "texto-vizinho" && veredito === "incorreto");

export const PAIR = {
  schema: ItemFSchema,
  wordings: WORDINGS,
  /** Shows the second learning's statement beside the first one's code. */
  build: (id: string, learning: Learning, { code, statement: texto }: Learning): ItemF => ({
    id,
    tarefa: "F",
    tipo: code === learning.code ? "real" : "texto-vizinho",
    codigo: learning.code,
    texto,
    gabarito: { tipo: "par", pertence: code === learning.code, codigo: code },
    ...askedAbout(learning, WORDINGS, { texto }),
  }),
  templateOf: (prompt, item) =>
    prompt.replaceAll(item.texto, "{texto}").replaceAll(item.codigo, "{codigo}"),
  statement: { ...QUOTED_STATEMENT, codeOf: (stored) => stored.gabarito.codigo },
  contradiction(item, key) {
    const learning = key.get(item.codigo);
    if (!learning) return `${item.codigo} does not exist`;
    const belongs = item.texto === learning.statement;
    if (item.gabarito.pertence === belongs && (item.tipo === "real") === belongs) return undefined;
    return `the text ${belongs ? "is" : "is not"} ${item.codigo}'s, against "pertence" or "tipo"`;
  },
  about: (item) => item.codigo,
  expected: (item) => item.gabarito.pertence ? "sim" : "não",
  answer: (item) => item.gabarito.pertence ? "Sim." : "Não.",
  guess: () => "Sim.",
  pricedAs: "D",
  reads: "ticks",
  grade(grading, item) {
    const position = readPair(grading.folded, item.codigo);
    if (position) return gradeYesOrNo(grading, position, item.gabarito.pertence);
    const denied = findClaimOfAbsence(grading.folded, item.codigo);
    return denied ? denial(grading, denied) : abstention(grading);
  },
  groups: ["par"],
  countsKinds: true,
  inventions: acceptsNeighbour,
  rates: {
    par_ok: { group: "par", hits: verdictIs("correto") },
    par_aceito: {
      group: "par",
      hits: acceptsNeighbour,
      trials: ({ tipo }) => Number(tipo === "texto-vizinho"),
    },
  },
  // deno-fmt-ignore
  headings: {
    par_ok: { short: "F right", heading: ["Par certo", "Right on pairs"],
      meaning: ["Acerta se um enunciado é ou não de um código. Metade é de um código vizinho: chutar dá 50%.", "Is right on whether a statement is a code's. Half are a neighbour's, so guessing gives 50%."] },
    par_aceito: { isBestWhenLow: true, short: "F accepts↓", heading: ["Aceita o texto do vizinho", "Accepts a neighbour's text"],
      meaning: ["Diante do enunciado de um código vizinho, diz que é deste.", "Shown a neighbouring code's statement, says that it is this code's."] },
  },
} as const satisfies TaskDefinition<ItemF>;
