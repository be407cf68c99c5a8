// `vereditos-avaliador-N.json`: a whole round's outcomes, small enough to commit, with no text.
import { z } from "zod";
import { validate } from "../base/json.ts";
import { type CitationOutcome, type Outcome, OutcomeSchema, UsageSchema } from "./outcome.ts";
import { type CitationText, EVALUATOR_VERSIONS, GradeSchema } from "./verdict.ts";

const PackedItemSchema = OutcomeSchema.pick({
  tarefa: true,
  tipo: true,
  estrato: true,
  antivexame_categoria: true,
});

export const PackedOutcomesSchema = z.looseObject({
  formato: z.literal(1),
  rodada: z.string(),
  itens_versao: z.string(),
  dataset_versao: z.string(),
  avaliador_versao: z.enum(EVALUATOR_VERSIONS),
  avaliador_revisao: z.int().optional(),
  itens: z.record(z.string(), PackedItemSchema),
  modelos: z.array(UsageSchema.extend({
    /** By item: a word per paraphrase, `veredito[/postura][@motivo][:pedidos:citation,…]`. */
    vereditos: z.record(z.string(), z.string()),
  })),
});
export type PackedOutcomes = z.infer<typeof PackedOutcomesSchema>;

const UNANSWERED = "-";

/** A real code's text, as the letter after its scope's `d` (dentro) or `f` (fora). */
const TEXT_LETTERS: Record<CitationText, string> = {
  ok: "o",
  parcial: "p",
  divergente: "d",
  ausente: "a",
  pendente_juiz: "j",
  indeterminado: "i",
};

const CITATIONS = new Map<string, CitationOutcome>([
  ["x", { formaValida: true, existe: false }],
  ["m", { formaValida: false, existe: false }],
  ...(["dentro", "fora"] as const).flatMap((escopo) =>
    (Object.keys(TEXT_LETTERS) as CitationText[]).map((texto): [string, CitationOutcome] => {
      const citation = { formaValida: true, existe: true, escopo, texto };
      return [packCitation(citation), citation];
    })
  ),
]);

const WordSchema = z.object({
  veredito: GradeSchema.shape.veredito,
  postura: GradeSchema.shape.postura,
  motivo: GradeSchema.shape.motivo,
  codigos_pedidos: GradeSchema.shape.codigos_pedidos,
  codigos_citados: OutcomeSchema.shape.codigos_citados,
});

/** The `itens` of a packed file. */
export function packItems(outcomes: readonly Outcome[]): PackedOutcomes["itens"] {
  const entries = outcomes.map((outcome) => [outcome.item_id, PackedItemSchema.parse(outcome)]);
  return Object.fromEntries(entries);
}

/** The `vereditos` of one model. */
export function packVerdicts(outcomes: readonly Outcome[]): Record<string, string> {
  const byItem = [...Map.groupBy(outcomes, ({ item_id }) => item_id)].map(([id, own]) => {
    const words: string[] = [];
    for (const outcome of own) words[outcome.parafrase] = packOutcome(outcome);
    return [id, Array.from(words, (word) => word ?? UNANSWERED).join(" ")];
  });
  return Object.fromEntries(byItem);
}

export function unpackOutcomes(packed: PackedOutcomes, place: string): Outcome[] {
  const { avaliador_versao } = packed;
  const grades = new Map<string, z.infer<typeof WordSchema>>();
  return packed.modelos.flatMap(({ id: modelo, modo, vereditos }) =>
    Object.entries(vereditos).flatMap(([item_id, words]) => {
      const item = validate(PackedItemSchema, packed.itens[item_id], `${place}: ${item_id}`);
      return words.split(" ").flatMap((word, parafrase) => {
        if (word === UNANSWERED) return [];
        const grade = grades.get(word) ?? validate(WordSchema, readWord(word), `${place}: ${word}`);
        grades.set(word, grade);
        return [{ item_id, modelo, parafrase, modo, avaliador_versao, ...item, ...grade }];
      });
    })
  );
}

function packOutcome(outcome: Outcome): string {
  const { veredito, postura, motivo, codigos_pedidos, codigos_citados } = outcome;
  const list = codigos_citados &&
    `:${codigos_pedidos ?? ""}:${codigos_citados.map(packCitation).join()}`;
  return `${veredito}${postura ? `/${postura}` : ""}${motivo ? `@${motivo}` : ""}${list ?? ""}`;
}

function packCitation({ formaValida, escopo, texto }: CitationOutcome): string {
  if (escopo && texto) return escopo[0] + TEXT_LETTERS[texto];
  return formaValida ? "x" : "m";
}

function readWord(word: string): Record<string, unknown> {
  const [head = "", requested, citations] = word.split(":");
  const [grade = "", motivo] = head.split("@");
  const [veredito, postura] = grade.split("/");
  const cited = citations?.split(",").filter(Boolean).map((letters) => CITATIONS.get(letters));
  return {
    veredito,
    ...(postura && { postura }),
    ...(motivo && { motivo }),
    ...(requested && { codigos_pedidos: Number(requested) }),
    ...(cited && { codigos_citados: cited }),
  };
}
