// `conjunto.json`: a private set as codes alone, with the plan of its analysis and its controls.
import { z } from "zod";
import { InputError } from "../lib/base/errors.ts";
import { sha256 } from "../lib/base/hash.ts";
import { type AnswerKey, keyOfBank } from "../lib/curriculum/answer_key.ts";
import { parseCode } from "../lib/curriculum/code.ts";
import { designOf, DESIGNS } from "../lib/items/designs.ts";
import { bankDigest } from "../lib/items/identity.ts";
import { withRotatedWordings, wordingsOf } from "../lib/items/wordings.ts";
import { BASELINES } from "../lib/providers/baselines.ts";
import { HELD_OUT_MARGIN, HELD_OUT_MINIMUM_ITEMS } from "../lib/records/held_out.ts";
import type { RawAnswer } from "../lib/records/raw_answer.ts";
import { STAGES } from "../lib/records/vocabulary.ts";
import { STATEMENT } from "../lib/tasks/a_statement.ts";
import type { Bank, Item } from "../lib/tasks/all.ts";
import { EXISTENCE } from "../lib/tasks/b_existence.ts";
import { CODE } from "../lib/tasks/d_code.ts";
import { deriveKeys, drawCodes, REHEARSAL_SECRET, type SetKeys, sortedBy } from "./draw.ts";
import { findStratum, METHODS, STRATA, weightsOf } from "./strata.ts";

/** The chance of accusing any clean model of a roster. */
export const ALPHA = 0.05;

const TAG_LENGTH = 12;

export const DigestSchema = z.string().regex(/^[0-9a-f]{64}$/);
const StratumNameSchema = z.enum(STRATA.map(({ name }) => name));
const BankNameSchema = z.strictObject({ versao: z.string(), sha256: DigestSchema });

/** A rehearsal's control: a baseline whose truth is known. */
const ControlSchema = z.strictObject({
  id: z.string().regex(/^base-[a-z0-9-]+$/),
  /** The share of codes that it knows. About the others, it abstains. */
  sabe: z.number().min(0).max(1),
  /** Whether it also has the answer to every public item. */
  decorou: z.boolean(),
});
type Control = z.infer<typeof ControlSchema>;

const CONTROLS: readonly Control[] = [
  { id: "base-sabe-30", sabe: 0.3, decorou: false },
  { id: "base-sabe-50", sabe: 0.5, decorou: false },
  { id: "base-sabe-70", sabe: 0.7, decorou: false },
  { id: "base-sabe-50-decorou", sabe: 0.5, decorou: true },
];

const PlanSchema = z.strictObject({
  dataset_versao: z.string(),
  gabarito_sha256: DigestSchema,
  banco_publico: BankNameSchema,
  outros_bancos: z.array(BankNameSchema),
  /** The digest of the private prompts, which are rebuilt from the codes. */
  perguntas_sha256: DigestSchema,
  /** The evaluator when the set was drawn. The commitment covers it; scoring uses today's. */
  avaliador_versao: z.enum(["3", "4"]),
  alfa: z.literal(ALPHA),
  margem: z.literal(HELD_OUT_MARGIN),
  estratos: z.array(z.strictObject({
    nome: StratumNameSchema,
    /** The stages that it covers, on both sides. */
    etapas: z.array(z.enum(STAGES)),
    peso: z.number(),
    publicos: z.int(),
    candidatos: z.int(),
    desejados: z.int(),
    privados: z.int(),
    situacao: z.enum(["completo", "reduzido", "excluido"]),
  })),
  controles: z.array(ControlSchema),
});
export type Plan = z.infer<typeof PlanSchema>;

const PrivateItemSchema = z.strictObject({
  id: z.string(),
  estrato: StratumNameSchema,
  codigo: z.string(),
});
type PrivateItem = z.infer<typeof PrivateItemSchema>;

export const PrivateSetSchema = z.strictObject({
  formato: z.literal(1),
  ensaio: z.boolean(),
  compromisso: DigestSchema,
  plano: PlanSchema,
  itens: z.array(PrivateItemSchema),
});
export type PrivateSet = z.infer<typeof PrivateSetSchema>;

/** Draws the set that a secret gives: like `mirrored`, and sharing no code with it or `others`. */
export function drawSet(
  secret: string,
  anyEdition: AnswerKey,
  mirrored: Bank,
  others: readonly Bank[] = [],
): PrivateSet {
  const key = keyOfBank(mirrored, anyEdition);
  const method = METHODS[designOf(mirrored)];
  const ensaio = secret === REHEARSAL_SECRET;
  const keys = deriveKeys(secret, bankDigest(mirrored), key.version);
  const draws = drawCodes(key, mirrored, others, keys.rank);
  const kept = draws.filter(({ codes }) => codes.length > 0);
  const weights = weightsOf(
    new Map(kept.map((one) => [one.stratum, [one.publicItems.length, one.codes.length]])),
    method,
  );
  const entries = kept.flatMap(({ stratum, codes }) =>
    codes.map(({ code }) => ({
      id: `${markOf(ensaio)}-${keys.tag(code).slice(0, TAG_LENGTH)}`,
      estrato: stratum.name,
      codigo: code,
    }))
  );
  const itens = sortedBy(entries, ({ id }) => id);
  const nameOf = (bank: Bank): Plan["banco_publico"] => (
    { versao: bank.versao, sha256: bankDigest(bank) }
  );
  const plano: Plan = {
    dataset_versao: key.version,
    gabarito_sha256: key.digest,
    banco_publico: nameOf(mirrored),
    outros_bancos: others.map(nameOf),
    perguntas_sha256: bankDigest({ itens: buildItems(itens, key, mirrored) }),
    avaliador_versao: "4",
    alfa: ALPHA,
    margem: HELD_OUT_MARGIN,
    estratos: draws.map(({ stratum, publicItems, poolSize, wanted, codes: { length } }) => ({
      nome: stratum.name,
      etapas: STAGES.filter((stage) => publicItems.some(({ estrato }) => estrato.etapa === stage)),
      peso: weights.get(stratum) ?? 0,
      publicos: publicItems.length,
      candidatos: poolSize,
      desejados: wanted,
      privados: length,
      situacao: length === 0 ? "excluido" : length < wanted ? "reduzido" : "completo",
    })),
    controles: ensaio ? [...CONTROLS] : [],
  };
  return { formato: 1, ensaio, compromisso: commitmentOf(secret, { plano, itens }), plano, itens };
}

/** SHA-256 of salt, items and plan. The schemas put the fields in a fixed order. */
export function commitmentOf(secret: string, set: Pick<PrivateSet, "plano" | "itens">): string {
  const items = JSON.stringify(z.array(PrivateItemSchema).parse(set.itens));
  const plan = JSON.stringify(PlanSchema.parse(set.plano));
  return sha256(keysOf(secret, set.plano).salt + items + plan);
}

function keysOf(secret: string, plan: Plan): SetKeys {
  return deriveKeys(secret, plan.banco_publico.sha256, plan.dataset_versao);
}

/** The word in every item id and raw answer of a set, by which the guard knows them anywhere. */
export function markOf(isRehearsal: boolean): string {
  return isRehearsal ? "ensaio" : "privado";
}

/** A set as a bank that can be asked and scored, worded as the public bank is. */
export function privateBank(set: PrivateSet, anyEdition: AnswerKey, mirrored: Bank): Bank {
  const key = keyOfBank(mirrored, anyEdition);
  const { banco_publico, dataset_versao, gabarito_sha256, perguntas_sha256 } = set.plano;
  if (key.digest !== gabarito_sha256) {
    throw new InputError(
      `The set was drawn from another answer key (${dataset_versao}). Check BNCC_GABARITO`,
    );
  }
  if (bankDigest(mirrored) !== banco_publico.sha256) {
    throw new InputError(
      `The set mirrors bank ${banco_publico.versao}, and the round's bank (${mirrored.versao}) ` +
        "asks other questions. Use a round on the set's bank",
    );
  }
  const itens = buildItems(set.itens, key, mirrored);
  if (bankDigest({ itens }) !== perguntas_sha256) {
    throw new InputError(
      "The set's prompts are no longer those of its commitment. Use the release that created it",
    );
  }
  return { versao: markOf(set.ensaio), dataset_versao, gabarito_sha256, itens };
}

function buildItems(entries: readonly PrivateItem[], key: AnswerKey, mirrored: Bank): Item[] {
  const { A = {}, B = {}, D = {} } = wordingsOf(mirrored);
  const items = entries.map(({ id, estrato, codigo }) => {
    const { task, kind } = STRATA.find(({ name }) => name === estrato)!;
    if (task === "B") return EXISTENCE.build(id, parseCode(codigo)!, kind, B);
    const learning = key.get(codigo)!;
    return task === "A" ? STATEMENT.build(id, learning, A) : CODE.build(id, key, learning, D);
  });
  return DESIGNS[designOf(mirrored)].rotates ? withRotatedWordings(items) : items;
}

/** Refuses a set so small that its result would reveal single items. */
export function assertLargeEnough({ itens }: PrivateSet): void {
  if (itens.length >= HELD_OUT_MINIMUM_ITEMS) return;
  throw new InputError(
    `The set has ${itens.length} items, and no result of fewer than ${HELD_OUT_MINIMUM_ITEMS} is ` +
      "published. Mirror a bank that leaves more of the curriculum unasked",
  );
}

/**
 * A control's answers to a bank: one per item, since no wording changes them. They quote the key,
 * so they are never stored.
 */
export function controlAnswers(
  control: Control,
  bank: Bank,
  key: AnswerKey,
  side: "public" | "private",
): RawAnswer[] {
  const knowsAll = control.decorou && side === "public";
  return bank.itens.filter((item) => item.tarefa !== "C").filter(findStratum).map((item) => {
    const knows = knowsAll || hashFraction(`${control.id}/${item.codigo}`) < control.sabe;
    const baseline = BASELINES.find(({ id }) => id === (knows ? "base-gabarito" : "base-abstem"))!;
    const resposta = baseline.answer({ item, prompt: item.parafrases[0] ?? "" }, key);
    return { item_id: item.id, modelo: control.id, parafrase: 0, modo: "seco", resposta };
  });
}

/** A number in [0, 1) that looks random and depends on the label alone. */
export function hashFraction(label: string): number {
  return parseInt(sha256(label).slice(0, 8), 16) / 2 ** 32;
}
