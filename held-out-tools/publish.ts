import { isDeepStrictEqual } from "node:util";
import { CheckError, InputError } from "../lib/base/errors.ts";
import { exists } from "../lib/base/files.ts";
import { readJson, writeJson } from "../lib/base/json.ts";
import { type HeldOutReport, HeldOutReportSchema } from "../lib/records/held_out.ts";
import { assertUnsealed, roundFile, type RoundFolder } from "../lib/rounds/folder.ts";
import { type ComparedSides, compareSides, type SidesOptions } from "./compare.ts";
import { readRedacted } from "./redaction.ts";
import { appendToLedger, type Publication, readLedger } from "./ledger.ts";
import { assertUsableWith } from "./vault.ts";

const WHY_ONLY_ONCE = "Two results of one set would reveal the items on which they differ";

/**
 * Scores a round and writes its `held-out.json`. Doing it again writes the same file.
 *
 * @throws {CheckError} If the run is incomplete, or a snapshot has another published result.
 */
export async function publishHeldOut(options: SidesOptions): Promise<HeldOutReport> {
  const { vault, round } = options;
  assertUnsealed(round);
  assertUsableWith(vault, round);
  const comparison = await compareSides(options);
  const { report, snapshots } = comparison;
  const path = roundFile(round, "heldOut");
  if (exists(path) && readReport(round).compromisso !== report.compromisso) {
    throw new InputError(`${path} holds the result of another set. Use another --rodada`);
  }
  const { publications } = readLedger(vault);
  for (const earlier of publications) assertConsistent(comparison, earlier);
  if (!publications.some(({ rodada }) => rodada === round.name)) {
    appendToLedger(vault, {
      evento: "publicacao",
      rodada: round.name,
      snapshots,
      relatorio: report,
    });
  }
  writeJson(path, report);
  return report;
}

/**
 * Checks that a round's `held-out.json` is what its raw answers give, and writes nothing.
 *
 * @throws {CheckError} If it is not.
 */
export async function verifyHeldOut(options: SidesOptions): Promise<HeldOutReport> {
  const stored = readReport(options.round);
  const { report } = await compareSides(options);
  if (isDeepStrictEqual(stored, report)) return report;
  // Showing the difference would be a second publication.
  throw new CheckError(
    `${roundFile(options.round, "heldOut")} is not what the raw answers give: the file, the ` +
      "answers or the evaluator has changed since it was written",
  );
}

function readReport(round: RoundFolder): HeldOutReport {
  const path = roundFile(round, "heldOut");
  if (!exists(path)) throw new InputError(`${path}: no such file. Run held-out pontuar`);
  return readRedacted(round.folder, () => readJson(HeldOutReportSchema, path));
}

function assertConsistent({ report, snapshots }: ComparedSides, earlier: Publication): void {
  if (earlier.rodada === report.rodada) {
    if (isDeepStrictEqual(earlier.relatorio, report)) return;
    throw new CheckError(
      `${report.rodada} already has a different published result, which the ledger keeps. ` +
        `${WHY_ONLY_ONCE}: to score it again, draw a new set`,
    );
  }
  const [before, now] = [earlier.snapshots, snapshots].map((one) => new Map(Object.entries(one)));
  for (const { id, ...result } of report.modelos) {
    const isDifferent = earlier.relatorio.modelos.some(({ id: earlierId, ...earlierResult }) =>
      !new Set(before?.get(earlierId)).isDisjointFrom(new Set(now?.get(id))) &&
      !isDeepStrictEqual(earlierResult, result)
    );
    if (!isDifferent) continue;
    throw new CheckError(
      `This snapshot of ${id} already has a different result, published in ${earlier.rodada}. ` +
        `${WHY_ONLY_ONCE}: cite that one, and add --sem ${id}`,
    );
  }
}
