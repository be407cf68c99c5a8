import { buildLeaderboard, type Leaderboard } from "../../aggregate/leaderboard.ts";
import { gated, type RoundResults } from "../../aggregate/results.ts";
import { CheckError, InputError, UnavailableError } from "../../base/errors.ts";
import { assertRoundExists, loadRound, originOf, type Round } from "../../rounds/round.ts";
import { answersByModel } from "../../rounds/by_model.ts";
import { placeRound } from "../../rounds/beside.ts";
import { writeAggregates } from "../../rounds/publish.ts";
import { type VerifyOptions, verifyRound } from "../../rounds/verify.ts";
import { PUBLISHED_EVALUATOR } from "../../records/verdict.ts";
import { NameSchema } from "../../records/vocabulary.ts";
import { incompleteReason } from "../../report/leaderboard.ts";
import { answerRows, citationRows } from "../../aggregate/rows.ts";
import {
  type FailedSkill,
  failedSkills,
  type SubjectRate,
  subjectRates,
} from "../../report/to_fix.ts";
import { isSealed, openRound, roundFile, type RoundFolder } from "../../rounds/folder.ts";
import { defineCommand } from "../command.ts";
import { noteDefaultEvaluator } from "../evaluator_note.ts";
import {
  decimalNumber,
  evaluatorFlag,
  jsonFlag,
  resultsFlag,
  roundFlag,
  scoredBankFlag,
  switchFlag,
} from "../flags.ts";
import { formatLeaderboard, formatQuoted, LOCALE } from "../leaderboard_table.ts";
import { print, printJson, progress } from "../output.ts";
import { formatToFix } from "../to_fix_text.ts";

export default defineCommand({
  name: "agregar",
  summary: "Aggregates a round's verdicts into agregados.json, and prints its leaderboard",
  example: "--rodada smoke --verificar",
  flags: {
    rodada: roundFlag,
    resultados: resultsFlag,
    itens: scoredBankFlag,
    avaliador: evaluatorFlag,
    verificar: switchFlag("Write nothing; check verdicts and aggregates from the raw answers"),
    com: {
      value: "NAME",
      help: "Show another round's models too, on the same questions",
      schema: NameSchema.optional(),
    },
    "nota-minima": {
      value: "N",
      help: "Exit 1 unless every model is complete, with a Nota of at least N",
      schema: decimalNumber.optional(),
    },
    detalhes: switchFlag("Show what to fix: rates by subject and year, and the skills that failed"),
    json: jsonFlag,
  },
  async run(flags) {
    const round = openRound(flags.rodada, flags.resultados);
    const minimum = flags["nota-minima"];
    const isLocal = originOf(round) === "local";
    const onlyReads = flags.verificar || flags.json || flags.com || flags.detalhes ||
      minimum !== undefined;
    if (isLocal && isSealed(round) && !onlyReads) {
      throw new InputError(
        `${round.folder} is sealed. To see its table, add --verificar or --json`,
      );
    }
    const options = { bank: flags.itens, onProgress: progress };
    const checked = flags.verificar &&
      await verified(round, { ...options, evaluator: flags.avaliador });
    const loaded = await loadRound(round, {
      ...options,
      onIdleBank: checked ? () => {} : undefined,
    });
    const { quoted, notices } = loaded;
    const asksMore = flags.com || flags.detalhes || flags.avaliador || minimum !== undefined;
    if (quoted && !loaded.hasAnswers && !asksMore) {
      if (flags.json) printJson({ ...quoted, recalculado: false, avisos: notices });
      else print([formatQuoted(quoted), ...notices.map(({ texto }) => texto.en)].join("\n"));
      return;
    }
    const results = checked || await loaded.resultsUnder(flags.avaliador);
    const leaderboard = buildLeaderboard(results);
    if (!checked && isLocal && !isSealed(round) && loaded.storedEvaluator === results.evaluator) {
      writeAggregates(round, results, leaderboard);
      progress(`Wrote ${roundFile(round, "aggregates")}`);
    }

    const beside = flags.com ?? (flags.json ? false : undefined);
    const placed = await placeRound(results, { results: flags.resultados, beside }, leaderboard);
    const toFix = flags.detalhes ? await whatToFix(loaded, results) : undefined;
    if (flags.json) printJson({ ...placed.leaderboard, ...toFix, publicado: quoted });
    else {
      print(formatLeaderboard(placed.leaderboard));
      if (quoted) print(`\n${formatQuoted(quoted)}`);
      if (toFix) print(`\n${formatToFix(toFix.por_assunto, toFix.falhas)}`);
    }
    placed.notes.forEach((note) => progress(note));
    noteDefaultEvaluator([loaded], flags.avaliador);
    // The erratum is about bncc.dev's own figures, and not this project's.
    if (quoted || results.evaluator === PUBLISHED_EVALUATOR) {
      for (const { texto } of notices) progress(texto.en);
    }
    if (minimum !== undefined) assertMinimum(leaderboard, minimum);
  },
});

interface ToFix {
  por_assunto: SubjectRate[];
  falhas: FailedSkill[];
}

async function whatToFix(round: Round, { evaluator }: RoundResults): Promise<ToFix> {
  const found: ToFix = { por_assunto: [], falhas: [] };
  for (const { results, scored } of await answersByModel(round, evaluator)) {
    if (!scored) {
      throw new UnavailableError(`--detalhes needs the raw answers of ${round.name}. See: dados`);
    }
    const rows = answerRows(results, scored);
    found.por_assunto.push(...subjectRates(rows));
    found.falhas.push(...failedSkills(rows, citationRows(results, scored), scored.key));
  }
  return found;
}

async function verified(round: RoundFolder, options: VerifyOptions): Promise<RoundResults> {
  assertRoundExists(round);
  const verification = await verifyRound(round, options);
  if (verification.status !== "passed") {
    const state = verification.status === "failed" ? "failed its check" : "could not be checked";
    throw new CheckError(`${round.name} ${state}: ${verification.detail}`);
  }
  const { evaluator } = verification.results;
  if (evaluator !== (options.evaluator ?? evaluator)) {
    throw new InputError(`${round.name}: its evaluator is ${evaluator}. Leave out --avaliador`);
  }
  progress(`${round.name} follows from its raw answers: ${verification.detail}`);
  return verification.results;
}

function assertMinimum({ meta, modelos }: Leaderboard, minimum: number): void {
  const failures = gated(modelos).flatMap((row) => {
    const name = `${row.id} (${row.modo})`;
    if (!row.completo) return [`${name} is not complete: ${incompleteReason(row, LOCALE)}`];
    if (row.nota === null) return [`${name} has no Nota: ${row.motivos.nota}`];
    return row.nota < minimum - 1e-9 ? [`${name} has ${LOCALE.points(row.nota)}`] : [];
  });
  failures.push(
    ...(meta.sem_respostas ?? []).map(({ id, modo }) => `${id} (${modo}) has no answer`),
  );
  if (failures.length > 0) {
    throw new CheckError(`Under --nota-minima ${minimum}: ${failures.join("; ")}`);
  }
}
