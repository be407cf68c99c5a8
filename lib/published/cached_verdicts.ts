// The official rounds' verdicts, without any text, for working with no raw answers at hand.
import { join } from "node:path";
import { z } from "zod";
import type { RoundResults } from "../aggregate/results.ts";
import { InputError } from "../base/errors.ts";
import { sha256OfFile } from "../base/hash.ts";
import { readJson, validate, writeJson } from "../base/json.ts";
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
  GradeSchema,
  OUR_EVALUATOR,
  PUBLISHED_EVALUATOR,
} from "../records/verdict.ts";
import { entrantName } from "../records/vocabulary.ts";
import { namesOf, readPublishedFigures } from "./figures.ts";
import { listFiles, shippedFile, shippedFolder } from "./round_list.ts";
import {
  findPublishedRound,
  isOfficialRound,
  LATEST_OFFICIAL_ROUND,
  OFFICIAL_ROUNDS,
  type OfficialRoundName,
  PUBLISHED_BANK,
} from "./rounds.ts";

const cacheName = (evaluator: EvaluatorVersion): string => `vereditos-avaliador-${evaluator}.json`;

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
    judgeTallies: evaluator === PUBLISHED_EVALUATOR
      ? new Map(Object.entries(published.juiz))
      : undefined,
  };
}

/** The latest official results, if these are someone else's, of its bank with no source. */
export function publishedPeers(results: RoundResults): RoundResults | undefined {
  const { bankVersion, evaluator, revision, outcomes } = results;
  // The published judge's totals do not hold for a part of the questions.
  if (bankVersion !== PUBLISHED_BANK || evaluator !== OUR_EVALUATOR) return undefined;
  if (findPublishedRound(results.round) || !outcomes.some(({ modo }) => modo === "seco")) {
    return undefined;
  }
  // With every published model in it, a round is a copy or a rerun, and needs no peers.
  const ids = new Set(outcomes.map(({ modelo }) => modelo));
  const { modelos } = readPublishedFigures(LATEST_OFFICIAL_ROUND);
  if (modelos.every(({ id }) => ids.has(id))) return undefined;
  const peers = readCommittedResults(LATEST_OFFICIAL_ROUND);
  return peers.revision === revision ? peers : undefined;
}

/** Replaces an official round's cache, and its entry in the list. Returns its path. */
export function writeCachedVerdicts(results: RoundResults): string {
  const [folder, file] = [shippedFolder(results.round), cacheName(results.evaluator)];
  const path = join(folder, file);
  writeJson(path, packResults(results));
  listFiles(folder, { [file]: sha256OfFile(path) });
  return path;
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
    itens: packItems(results.outcomes),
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

const WordSchema = z.object({
  veredito: GradeSchema.shape.veredito,
  postura: GradeSchema.shape.postura,
  motivo: GradeSchema.shape.motivo,
  codigos_pedidos: GradeSchema.shape.codigos_pedidos,
  codigos_citados: OutcomeSchema.shape.codigos_citados,
});

/** The `itens` of a packed file. */
function packItems(outcomes: readonly Outcome[]): PackedOutcomes["itens"] {
  const entries = outcomes.map((outcome) => [outcome.item_id, PackedItemSchema.parse(outcome)]);
  return Object.fromEntries(entries);
}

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
