// Publishes a result, and checks one that is published. A check returns and shows only that result:
// a difference from it, or its gaps by another evaluator, would be a second publication.
import { isDeepStrictEqual } from "node:util";
import { CheckError, InputError, UnavailableError } from "../lib/base/errors.ts";
import { exists } from "../lib/base/files.ts";
import { readJson, writeJson } from "../lib/base/json.ts";
import { type HeldOutReport, HeldOutReportSchema } from "../lib/records/held_out.ts";
import { EARLIER_REVISIONS, EVALUATOR_REVISION } from "../lib/records/verdict.ts";
import { assertUnsealed, roundFile, type RoundFolder } from "../lib/rounds/folder.ts";
import { assertFiguresIntact } from "../lib/rounds/seal.ts";
import { loadAnswerKey } from "../lib/sources/load_key.ts";
import { compareSides, readSides, type Sides, type SidesOptions } from "./compare.ts";
import { meanGap } from "./gap.ts";
import { appendToLedger, historyOf, type Ledger, type Publication, readLedger } from "./ledger.ts";
import { assertUsableWith, openVault, readRedacted, type Vault } from "./vault.ts";

/**
 * Scores a round and writes its `held-out.json`. A result that is already published is checked and
 * returned as it is; only if its file is missing is that written, from the ledger.
 *
 * @throws {CheckError} If the run is incomplete, or a snapshot has another published result.
 */
export async function publishHeldOut(options: SidesOptions): Promise<HeldOutReport> {
  const { vault, round } = options;
  assertUnsealed(round);
  assertUsableWith(vault, round);
  const path = roundFile(round, "heldOut");
  const stored = exists(path) ? readPublished(round) : undefined;
  if (stored && stored.compromisso !== vault.set.compromisso) {
    throw new InputError(`${path} holds the result of another set. Use another --rodada`);
  }
  const sides = await readSides(options);
  const { ledger, snapshots } = sides;
  const recorded = historyOf(ledger, round).publication?.relatorio;
  const published = stored ?? recorded;
  if (published) assertHolds(published, sides, options);
  const report = published ?? compareSides(sides, options);
  if (!recorded) {
    for (const earlier of ledger.publications) assertConsistent(report, sides, earlier);
    const rodada = round.name;
    appendToLedger(vault, { evento: "publicacao", rodada, snapshots, relatorio: report });
  }
  if (!stored) writeJson(path, report);
  return report;
}

function assertConsistent(report: HeldOutReport, { snapshots }: Sides, earlier: Publication): void {
  const [before, now] = [earlier.snapshots, snapshots].map((one) => new Map(Object.entries(one)));
  for (const { id, ...result } of report.modelos) {
    const isDifferent = earlier.relatorio.modelos.some(({ id: earlierId, ...earlierResult }) =>
      !new Set(before?.get(earlierId)).isDisjointFrom(new Set(now?.get(id))) &&
      !isDeepStrictEqual(earlierResult, result)
    );
    if (!isDifferent) continue;
    throw new CheckError(
      `This snapshot of ${id} already has a different result, published in ${earlier.rodada}. ` +
        "Two results of one set would reveal the items on which they differ: " +
        `cite that one, and add --sem ${id}`,
    );
  }
}

/** A round's `held-out.json`, and how far it was checked. */
export interface RecheckedHeldOut {
  report: HeldOutReport;
  /** What was checked, as an English phrase that completes "This ran from". */
  origin: string;
}

/**
 * A round's published held-out result, checked as `held-out verificar` does or, where the answer
 * key or the bank cannot be obtained, against the commitment and the ledger alone. It writes
 * nothing. It runs with the caller's permissions: for a real vault, prefer the command, which has
 * no network.
 *
 * @param folder The vault's, such as `resultados/local-2026-12/ensaio`.
 * @throws {InputError} If the round has published none.
 * @throws {CheckError} If a check fails.
 */
export async function recheckHeldOut(
  folder: string,
  round: RoundFolder,
): Promise<RecheckedHeldOut> {
  const vault = openVault(folder);
  try {
    const report = await verifyHeldOut({ vault, round, key: await loadAnswerKey() });
    const caveat = whyNotRecomputed(report, vault);
    const origin = caveat
      ? "its published held-out.json, checked against the commitment, the ledger and a complete " +
        `set of answers. ${caveat}`
      : "the raw answers to its public and private items, which give its held-out.json";
    return { report, origin };
  } catch (error) {
    if (!(error instanceof UnavailableError)) throw error;
    const report = readPublished(round);
    assertInLedger(report, readLedger(vault), round);
    const origin = "its published held-out.json, checked against the commitment and the ledger " +
      "alone. The gaps were not recomputed: the answer key or the bank could not be obtained";
    return { report, origin };
  }
}

/**
 * Checks a round's `held-out.json`, and writes nothing. The gaps are recomputed only if today's
 * evaluator gave them: see {@linkcode whyNotRecomputed}.
 *
 * @throws {CheckError} If a check fails.
 */
export async function verifyHeldOut(options: SidesOptions): Promise<HeldOutReport> {
  const report = readPublished(options.round);
  assertHolds(report, await readSides(options), options);
  return report;
}

function assertHolds(report: HeldOutReport, sides: Sides, options: SidesOptions): void {
  const { round } = options;
  const path = roundFile(round, "heldOut");
  const { publication } = historyOf(sides.ledger, round);
  if (isOfToday(report)) {
    if (!isDeepStrictEqual(compareSides(sides, options), report)) {
      throw new CheckError(
        `${path} is not what the raw answers give: the file or the answers have changed. ` +
          "A published result is never scored again, so restore them from a backup",
      );
    }
    // The answers prove it, even to a ledger that was restored from before the publication.
    if (publication) assertInLedger(report, sides.ledger, round);
    return;
  }
  assertInLedger(report, sides.ledger, round);
  const { avaliador_versao: _, avaliador_revisao: __, gap_medio, modelos, ...facts } = report;
  const fits = isDeepStrictEqual(
    [facts, modelos.map(({ id }) => id), gap_medio, publication?.snapshots],
    [sides.facts, sides.ids, meanGap(modelos), sides.snapshots],
  );
  if (fits) return;
  throw new CheckError(`${path} is not a result of the run that the vault and the round record`);
}

/** For a result of another evaluator than today's, a sentence on who can recompute it. */
export function whyNotRecomputed(report: HeldOutReport, vault: Vault): string | undefined {
  if (isOfToday(report)) return undefined;
  const { avaliador_versao: version, avaliador_revisao: revision } = report;
  const lead = "The gaps were not recomputed: they are by";
  if (revision !== undefined) {
    const commit = EARLIER_REVISIONS[revision];
    return `${lead} revision ${revision} of evaluator ${version}, and this release has revision ` +
      `${EVALUATOR_REVISION}. ${commit ? `Commit ${commit}` : "A later one"} rechecks them exactly`;
  }
  // That commit refuses a ledger in which any result names its evaluator.
  const hasLaterResults = readLedger(vault).publications
    .some(({ relatorio }) => relatorio.avaliador_revisao !== undefined);
  return `${lead} an earlier evaluator (${vault.set.plano.avaliador_versao}, with no revision). ` +
    `Commit ${EARLIER_REVISIONS[0]} rechecks them exactly` +
    (hasLaterResults ? ", on a copy of the vault whose ledger ends at that publication" : "");
}

/** A round's `held-out.json`, held to the round's seal if it has one. */
function readPublished(round: RoundFolder): HeldOutReport {
  assertFiguresIntact(round);
  const path = roundFile(round, "heldOut");
  if (!exists(path)) throw new InputError(`${path}: no such file. Run held-out pontuar`);
  return readRedacted(round.folder, () => readJson(HeldOutReportSchema, path));
}

function isOfToday({ avaliador_revisao }: HeldOutReport): boolean {
  return avaliador_revisao === EVALUATOR_REVISION;
}

function assertInLedger(report: HeldOutReport, ledger: Ledger, round: RoundFolder): void {
  const { publication } = historyOf(ledger, round);
  const path = roundFile(round, "heldOut");
  if (!publication) {
    throw new CheckError(
      `${path} is not in this vault's ledger. Check --cofre, or restore the vault from a backup`,
    );
  }
  if (isDeepStrictEqual(publication.relatorio, report)) return;
  throw new CheckError(
    `${path} is not the result that was published, which the ledger keeps. Delete the file, and ` +
      "held-out pontuar restores it",
  );
}
