// The official rounds' verdicts, without any text, for working with no raw answers at hand.
import { z } from "zod";
import type { RoundResults } from "../aggregate/results.ts";
import { InputError } from "../base/errors.ts";
import { readJson, validate } from "../base/json.ts";
import { remembering } from "../base/text.ts";
import { RELEASED_BANKS } from "../items/identity.ts";
import {
  type CitationOutcome,
  type Outcome,
  OutcomeSchema,
  UsageSchema,
} from "../records/outcome.ts";
import {
  assertEvaluator,
  type CitationText,
  EVALUATOR_VERSIONS,
  type EvaluatorVersion,
  OUR_EVALUATOR,
} from "../records/verdict.ts";
import { entrantName } from "../records/vocabulary.ts";
import { namesOf, readPublishedFigures, talliesOf } from "./figures.ts";
import { shippedFile } from "./round_list.ts";
import { isOfficialRound, OFFICIAL_ROUNDS, type OfficialRoundName } from "./rounds.ts";

export const cacheName = (evaluator: EvaluatorVersion): string =>
  `vereditos-avaliador-${evaluator}.json`;

/**
 * July's or August's results, from the verdicts that ship with the project. They are what
 * `loadRound` works out from the raw answers, and need no outside data.
 *
 * @example
 * ```ts
 * import { expect } from "vitest";
 * import { buildLeaderboard, readCommittedResults } from "bncc-benchmark";
 *
 * const { modelos } = buildLeaderboard(readCommittedResults("oficial-seca-2026-08", "2"));
 * expect(modelos[0]?.nota).toBeCloseTo(86.4, 1);
 * ```
 */
export function readCommittedResults(
  name: OfficialRoundName,
  evaluator: EvaluatorVersion = OUR_EVALUATOR,
): RoundResults {
  assertEvaluator(evaluator);
  // Notebooks are not type-checked, so any name may arrive.
  if (!isOfficialRound(name)) {
    const known = OFFICIAL_ROUNDS.join(" or ");
    throw new InputError(`${name} is not ${known}. Load any other round with loadRound`);
  }
  const path = shippedFile(name, cacheName(evaluator));
  const packed = readJson(PackedOutcomesSchema, path);
  const published = readPublishedFigures(name);
  return {
    round: name,
    bankVersion: packed.itens_versao,
    keyVersion: packed.dataset_versao,
    bankIdentity: RELEASED_BANKS.get(packed.itens_versao),
    evaluator,
    revision: packed.avaliador_revisao,
    outcomes: unpackOutcomes(packed, path),
    usage: packed.modelos.map(({ vereditos: _, ...usage }) => usage),
    names: namesOf(published),
    judgeTallies: talliesOf(published, evaluator),
  };
}

export function packResults(results: RoundResults): PackedOutcomes {
  const byModel = Map.groupBy(results.outcomes, entrantName);
  return {
    formato: 1,
    rodada: results.round,
    itens_versao: results.bankVersion,
    dataset_versao: results.keyVersion,
    avaliador_versao: results.evaluator,
    avaliador_revisao: results.revision,
    itens: Object.fromEntries(
      results.outcomes.map((one) => [one.item_id, PackedItemSchema.parse(one)]),
    ),
    modelos: (results.usage ?? []).map((usage) => ({
      ...usage,
      vereditos: packVerdicts(byModel.get(entrantName(usage)) ?? []),
    })),
  };
}

const PackedItemSchema = OutcomeSchema.pick({
  tarefa: true,
  tipo: true,
  estrato: true,
  antivexame_categoria: true,
});

/** `vereditos-avaliador-N.json`: a whole round's outcomes, small enough to commit. */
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
type PackedOutcomes = z.infer<typeof PackedOutcomesSchema>;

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

const WordSchema = OutcomeSchema
  .pick({
    veredito: true,
    postura: true,
    motivo: true,
    codigos_pedidos: true,
    codigos_citados: true,
  });

/** The `vereditos` of one model. */
function packVerdicts(outcomes: readonly Outcome[]): Record<string, string> {
  const byItem = [...Map.groupBy(outcomes, ({ item_id }) => item_id)].map(([id, own]) => {
    const words: string[] = [];
    for (const outcome of own) words[outcome.parafrase] = packOutcome(outcome);
    return [id, Array.from(words, (word) => word ?? UNANSWERED).join(" ")];
  });
  return Object.fromEntries(byItem);
}

export function unpackOutcomes(packed: PackedOutcomes, place: string): Outcome[] {
  const { avaliador_versao } = packed;
  const gradeOf = remembering((word) => validate(WordSchema, readWord(word), `${place}: ${word}`));
  return packed.modelos.flatMap(({ id: modelo, modo, vereditos }) =>
    Object.entries(vereditos).flatMap(([item_id, words]) => {
      const item = validate(PackedItemSchema, packed.itens[item_id], `${place}: ${item_id}`);
      return words.split(" ").flatMap((word, parafrase) => {
        if (word === UNANSWERED) return [];
        return [{ item_id, modelo, parafrase, modo, avaliador_versao, ...item, ...gradeOf(word) }];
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
