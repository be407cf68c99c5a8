import { isDeepStrictEqual } from "node:util";
import { CheckError, InputError } from "../lib/base/errors.ts";
import { exists } from "../lib/base/files.ts";
import { writeJson } from "../lib/base/json.ts";
import type { HeldOutReport } from "../lib/records/held_out.ts";
import { assertUnsealed, roundFile } from "../lib/rounds/folder.ts";
import { compareSides, readSides, type Sides, type SidesOptions } from "./compare.ts";
import { appendToLedger, type Publication, publicationOf, readLedger } from "./ledger.ts";
import { assertUsableWith } from "./vault.ts";
import { assertHolds, readPublished } from "./verify.ts";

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
  const ledger = readLedger(vault);
  const recorded = publicationOf(ledger, round)?.relatorio;
  let report = stored ?? recorded;
  if (report) await assertHolds(report, options);
  if (!report || !recorded) {
    const sides = await readSides(options);
    report ??= compareSides(sides, options);
    for (const earlier of ledger.publications) assertConsistent(report, sides, earlier);
    const { snapshots } = sides;
    appendToLedger(vault, {
      evento: "publicacao",
      rodada: round.name,
      snapshots,
      relatorio: report,
    });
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
