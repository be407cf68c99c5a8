// `livro.jsonl`: who was sent the set, and what was published of it. Lines are only ever added.
import { existsSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { z } from "zod";
import { CheckError } from "../lib/base/errors.ts";
import { exists, listFolder } from "../lib/base/files.ts";
import { readJsonLines } from "../lib/base/json.ts";
import type { AnswerKey } from "../lib/curriculum/answer_key.ts";
import { HeldOutReportSchema } from "../lib/records/held_out.ts";
import { isBaselineId, NameSchema } from "../lib/records/vocabulary.ts";
import { openVault, OWNER_ONLY_FILE, readRedacted, type Vault, vaultFile } from "./vault.ts";
import { DigestSchema } from "./private_set.ts";

/** A set retires, since models chosen by its results slowly overfit it (Blum and Hardt, 2015). */
const MOST_ROUNDS = 3;
const MOST_MODEL_RUNS = 60;

const STAMP = { em: z.iso.datetime(), ensaio: z.boolean(), compromisso: DigestSchema };

const RecipientSchema = z.strictObject({
  id: NameSchema,
  /** The model's name at the API. */
  modelo: z.string(),
  provedor: z.string(),
  /** `null` for a baseline. */
  endereco: z.string().nullable(),
});
export type Recipient = z.infer<typeof RecipientSchema>;

const SendingSchema = z.strictObject({
  evento: z.literal("envio"),
  ...STAMP,
  rodada: NameSchema,
  parafrases: z.int().positive(),
  modelos: z.array(RecipientSchema),
  /** Only in a round's first sending, before any answer could suggest one. */
  suspeito: NameSchema.optional(),
});
export type Sending = z.infer<typeof SendingSchema>;

const PublicationSchema = z.strictObject({
  evento: z.literal("publicacao"),
  ...STAMP,
  rodada: NameSchema,
  /** By model id: its name at the API, with each route that answered. */
  snapshots: z.record(z.string(), z.array(z.string())),
  relatorio: HeldOutReportSchema,
});
export type Publication = z.infer<typeof PublicationSchema>;

const EntrySchema = z.discriminatedUnion("evento", [SendingSchema, PublicationSchema]);

export interface Ledger {
  sendings: Sending[];
  publications: Publication[];
}

/** @throws {CheckError} If an entry is about another set. */
export function readLedger(vault: Vault): Ledger {
  const path = vaultFile(vault, "ledger");
  const lines = exists(path)
    ? readRedacted(vault.folder, () => [...readJsonLines(EntrySchema, path)])
    : [];
  const stray = lines.find(({ record }) => record.compromisso !== vault.set.compromisso);
  if (stray) {
    throw new CheckError(
      `${path}:${stray.line}: the set does not match the commitment recorded here. ` +
        "Restore the vault from a backup",
    );
  }
  const entries = lines.map(({ record }) => record);
  return {
    sendings: entries.filter((entry) => entry.evento === "envio"),
    publications: entries.filter((entry) => entry.evento === "publicacao"),
  };
}

/** What a ledger has of one round. */
export interface RoundHistory {
  sendings: Sending[];
  /** Its roster, fixed before each was asked. By id. */
  recipients: Map<string, Recipient>;
  /** It never has two. */
  publication?: Publication;
}

export function historyOf(ledger: Ledger, round: { name: string }): RoundHistory {
  const sendings = ledger.sendings.filter(({ rodada }) => rodada === round.name);
  return {
    sendings,
    recipients: new Map(sendings.flatMap(({ modelos }) => modelos.map((one) => [one.id, one]))),
    publication: ledger.publications.find(({ rodada }) => rodada === round.name),
  };
}

type Unstamped<T> = Omit<T, keyof typeof STAMP>;

/** Adds an entry, and waits until the disk has it. */
export function appendToLedger(
  vault: Vault,
  entry: Unstamped<Sending> | Unstamped<Publication>,
): void {
  const { ensaio, compromisso } = vault.set;
  const line = EntrySchema.parse({ ...entry, em: new Date().toISOString(), ensaio, compromisso });
  const path = vaultFile(vault, "ledger");
  using file = Deno.openSync(path, { append: true, create: true, mode: OWNER_ONLY_FILE });
  Deno.writeTextFileSync(path, JSON.stringify(line) + "\n", { append: true });
  file.syncDataSync();
}

/** The warning that a set is worn out, if it is. */
export function retirementWarning({ sendings }: Ledger): string | undefined {
  const runs = new Set(
    sendings.flatMap(({ rodada, modelos }) =>
      modelos.filter(({ id }) => !isBaselineId(id)).map(({ id }) => `${rodada}/${id}`)
    ),
  );
  const rounds = new Set(sendings.map(({ rodada }) => rodada));
  if (rounds.size < MOST_ROUNDS && runs.size < MOST_MODEL_RUNS) return undefined;
  return `This set is due to retire (rounds: ${rounds.size} of ${MOST_ROUNDS}; model runs: ` +
    `${runs.size} of ${MOST_MODEL_RUNS}). Draw the next beside it, with held-out iniciar`;
}

/** The real vaults of a key, in the folder that is to hold a new one, whose sets a model has seen. */
export function spentVaultsBeside(path: string, key: AnswerKey): string[] {
  const parent = dirname(resolve(path));
  const digests = [key, ...key.otherEditions?.() ?? []].map(({ digest }) => digest);
  return listFolder(parent).map((name) => join(parent, name)).filter((folder) => {
    // Unlike `exists`, this passes over other users' folders.
    if (!existsSync(vaultFile({ folder }, "ledger"))) return false;
    const vault = openVault(folder);
    const recipients = readLedger(vault).sendings.flatMap(({ modelos }) => modelos);
    return !vault.set.ensaio && digests.includes(vault.set.plano.gabarito_sha256) &&
      recipients.some(({ id }) => !isBaselineId(id));
  });
}
