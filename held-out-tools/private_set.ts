// `conjunto.json`: a private set as codes alone, with the plan of its analysis and its controls.
import { Buffer } from "node:buffer";
import { createHmac, hkdfSync, randomBytes } from "node:crypto";
import { z } from "zod";
import { InputError } from "../lib/base/errors.ts";
import { sha256 } from "../lib/base/hash.ts";
import { type AnswerKey, keyOfBank } from "../lib/curriculum/answer_key.ts";
import { parseCode } from "../lib/curriculum/code.ts";
import { designOf, DESIGNS } from "../lib/items/designs.ts";
import { bankDigest } from "../lib/items/identity.ts";
import { withRotatedWordings, wordingsOf } from "../lib/items/wordings.ts";
import { HELD_OUT_MARGIN, HELD_OUT_MINIMUM_ITEMS } from "../lib/records/held_out.ts";
import { STAGES } from "../lib/records/vocabulary.ts";
import { STATEMENT } from "../lib/tasks/a_statement.ts";
import type { Bank, Item } from "../lib/tasks/all.ts";
import { EXISTENCE } from "../lib/tasks/b_existence.ts";
import { CODE } from "../lib/tasks/d_code.ts";
import { drawCodes, sortedBy, STRATA } from "./draw.ts";
import { ALPHA, weightsOf } from "./gap.ts";

const SECRET_BYTES = 32;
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

const CONTROLS = [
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

/** The secret of every rehearsal. Anyone can compute it, and so draw the same set. */
export const REHEARSAL_SECRET: string = sha256("bncc-benchmark: ensaio");

/** 256 random bits, in hexadecimal. */
export function newSecret(): string {
  return randomBytes(SECRET_BYTES).toString("hex");
}

/** What a secret gives for one set. No part tells anything of another. */
interface SetKeys {
  /** Orders candidates; those that come first are drawn. */
  rank(label: string): string;
  /** Names an item without telling its code or its kind. */
  tag(label: string): string;
  salt: string;
}

/** Derives a set's keys with HKDF-SHA-256, labelled by its public bank and data version. */
function deriveKeys(secret: string, bankDigest: string, keyVersion: string): SetKeys {
  const derive = (purpose: string): Buffer => {
    const label = JSON.stringify(["bncc-benchmark held-out", purpose, bankDigest, keyVersion]);
    return Buffer.from(hkdfSync("sha256", Buffer.from(secret, "hex"), "", label, SECRET_BYTES));
  };
  const hmac = (key: Buffer) => (label: string): string =>
    createHmac("sha256", key).update(label).digest("hex");
  return {
    rank: hmac(derive("selection")),
    tag: hmac(derive("order")),
    salt: derive("salt").toString("hex"),
  };
}

/** Draws the set that a secret gives: like `mirrored`, and sharing no code with it or `others`. */
export function drawSet(
  secret: string,
  anyEdition: AnswerKey,
  mirrored: Bank,
  others: readonly Bank[] = [],
): PrivateSet {
  const key = keyOfBank(mirrored, anyEdition);
  const ensaio = secret === REHEARSAL_SECRET;
  const keys = deriveKeys(secret, bankDigest(mirrored), key.version);
  const draws = drawCodes(key, mirrored, others, keys.rank);
  const kept = draws.filter(({ codes }) => codes.length > 0);
  const weights = weightsOf(
    new Map(kept.map((one) => [one.stratum, [one.publicItems.length, one.codes.length]])),
    designOf(mirrored),
  );
  const entries = kept.flatMap(({ stratum, codes }) =>
    codes.map(({ code }) => ({
      id: `${markOf(ensaio)}-${keys.tag(code).slice(0, TAG_LENGTH)}`,
      estrato: stratum.name,
      codigo: code,
    }))
  );
  const itens = sortedBy(entries, ({ id }) => id);
  const nameOf = (bank: Bank) => ({ versao: bank.versao, sha256: bankDigest(bank) });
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
    controles: ensaio ? CONTROLS : [],
  };
  return { formato: 1, ensaio, compromisso: commitmentOf(secret, { plano, itens }), plano, itens };
}

/** SHA-256 of salt, items and plan. The schemas put the fields in a fixed order. */
export function commitmentOf(secret: string, set: Pick<PrivateSet, "plano" | "itens">): string {
  const items = JSON.stringify(z.array(PrivateItemSchema).parse(set.itens));
  const plan = JSON.stringify(PlanSchema.parse(set.plano));
  const { salt } = deriveKeys(secret, set.plano.banco_publico.sha256, set.plano.dataset_versao);
  return sha256(salt + items + plan);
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
      "published. The banks and earlier sets that it avoids leave too little of the curriculum",
  );
}
