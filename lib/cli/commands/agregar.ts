import { buildLeaderboard, type Leaderboard } from "../../aggregate/leaderboard.ts";
import type { RoundResults } from "../../aggregate/results.ts";
import { placeBeside } from "../../aggregate/side_by_side.ts";
import { CheckError, InputError } from "../../base/errors.ts";
import { exists } from "../../base/files.ts";
import { readCommittedResults, readPublishedFigures } from "../../pipeline/committed_results.ts";
import { officialNameOf, readRoundResults } from "../../pipeline/round_results.ts";
import type { VerifyOptions } from "../../pipeline/verify_round.ts";
import { writeAggregates } from "../../pipeline/write_aggregates.ts";
import { NameSchema } from "../../records/vocabulary.ts";
import { isSealed, openRound, type Round, roundFile } from "../../rounds/round.ts";
import { LATEST_OFFICIAL_ROUND } from "../../sources/pins.ts";
import { defineCommand } from "../command.ts";
import {
  bankFlag,
  decimalNumber,
  evaluatorFlag,
  jsonFlag,
  resultsFlag,
  roundFlag,
  switchFlag,
} from "../flags.ts";
import { formatLeaderboard, points } from "../leaderboard_table.ts";
import { print, printJson, progress } from "../output.ts";

export default defineCommand({
  name: "agregar",
  summary: "Aggregates a round's verdicts into agregados.json, and prints its leaderboard",
  example: "--rodada smoke --verificar",
  flags: {
    rodada: roundFlag,
    resultados: resultsFlag,
    itens: bankFlag,
    avaliador: { ...evaluatorFlag, help: "For an official round: whose verdicts (default: 3)" },
    verificar: switchFlag("Write nothing; check verdicts and aggregates from the raw answers"),
    com: {
      value: "NAME",
      help: "Show another round's models too, on the same questions",
      schema: NameSchema.optional(),
    },
    "nota-minima": {
      value: "N",
      help: "Exit 1 unless every model's Nota is at least N",
      schema: decimalNumber.optional(),
    },
    json: jsonFlag,
  },
  async run(flags) {
    const round = openRound(flags.rodada, flags.resultados);
    const minimum = flags["nota-minima"];
    const isOfficial = officialNameOf(round) !== undefined;
    const onlyReads = flags.verificar || flags.json || flags.com || minimum !== undefined;
    if (isSealed(round) && !isOfficial && !onlyReads) {
      throw new InputError(
        `${round.folder} is sealed. To see its table, add --verificar or --json`,
      );
    }
    const results = flags.verificar
      ? await verified(round, { bank: flags.itens, evaluator: flags.avaliador })
      : readRoundResults(round, flags.avaliador);
    const leaderboard = buildLeaderboard(results);
    if (!flags.verificar && !isOfficial && !isSealed(round)) {
      writeAggregates(round, results, leaderboard);
      progress(`Wrote ${roundFile(round, "aggregates")}`);
    }

    const other = flags.com
      ? readRoundResults(openRound(flags.com, flags.resultados), results.evaluator)
      : flags.json
      ? undefined
      : publishedPeers(results);
    const shown = other ? buildLeaderboard(placeBeside(results, other)) : leaderboard;
    if (flags.json) printJson(shown);
    else print(formatLeaderboard(shown));
    if (other) progress(`Shown beside the models of ${other.round}, on the same questions`);
    if (minimum !== undefined) assertMinimum(leaderboard, minimum);
  },
});

async function verified(round: Round, options: VerifyOptions): Promise<RoundResults> {
  if (!exists(round.folder) && !officialNameOf(round)) {
    throw new InputError(`${round.folder}: no such round`);
  }
  // Only this flag needs the evaluators, which take a while to load.
  const { verifyRound } = await import("../../pipeline/verify_round.ts");
  const verification = await verifyRound(round, { ...options, onProgress: progress });
  if (verification.status !== "passed") {
    const state = verification.status === "failed" ? "failed its check" : "could not be checked";
    throw new CheckError(`${round.name} ${state}: ${verification.detail}`);
  }
  progress(`${round.name} follows from its raw answers: ${verification.detail}`);
  return verification.results;
}

/** New models that answered the published bank with no source belong beside the published ones. */
function publishedPeers(results: RoundResults): RoundResults | undefined {
  if (results.bankVersion !== "v1" || results.evaluator !== "3") return undefined;
  const published = new Set(
    readPublishedFigures(LATEST_OFFICIAL_ROUND).modelos.map(({ id }) => id),
  );
  const fits = results.outcomes.some(({ modo }) => modo === "seco") &&
    !results.outcomes.some(({ modelo }) => published.has(modelo));
  return fits ? readCommittedResults(LATEST_OFFICIAL_ROUND, "3") : undefined;
}

/** Baselines are held to the minimum only in a round that has nothing else. */
function assertMinimum({ modelos }: Leaderboard, minimum: number): void {
  const models = modelos.filter((row) => !row.linha_de_base);
  const failures = (models.length > 0 ? models : modelos).flatMap((row) => {
    const name = `${row.id} (${row.modo})`;
    if (row.nota === null) return [`${name} has no Nota: ${row.motivos.nota}`];
    return row.nota < minimum - 1e-9 ? [`${name} has ${points(row.nota)}`] : [];
  });
  if (failures.length > 0) {
    throw new CheckError(`Under --nota-minima ${minimum}: ${failures.join("; ")}`);
  }
}
