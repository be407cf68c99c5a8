import { incompleteReason, modelsOrBaselines } from "../../aggregate/results.ts";
import type { Leaderboard } from "../../aggregate/leaderboard.ts";
import { answerRows, citationRows } from "../../aggregate/rows.ts";
import { sealedFigures, sealedNote } from "../../analysis/sealed_figures.ts";
import {
  type FailedSkill,
  failedSkills,
  type SubjectRate,
  subjectRates,
} from "../../analysis/to_fix.ts";
import { CheckError, InputError } from "../../base/errors.ts";
import { type EvaluatorVersion, PUBLISHED_EVALUATOR } from "../../records/verdict.ts";
import { NameSchema } from "../../records/vocabulary.ts";
import { placeRound } from "../../rounds/beside.ts";
import { updateVerdicts, writeAggregates } from "../../rounds/evaluate.ts";
import {
  assertRoundExists,
  isSealed,
  openRound,
  originOf,
  roundFile,
  type RoundFolder,
} from "../../rounds/folder.ts";
import { loadRound, type Round } from "../../rounds/round.ts";
import type { LoadRoundOptions } from "../../rounds/sources.ts";
import { storedScoring } from "../../rounds/verdicts.ts";
import { verifyRound } from "../../rounds/verify.ts";
import { TERMINAL, wrap } from "../../tables/terminal.ts";
import { formatToFix } from "../../tables/to_fix.ts";
import { defineCommand } from "../command.ts";
import { decimalNumber, jsonFlag, switchFlag } from "../flags.ts";
import { formatLeaderboard, formatQuoted } from "../leaderboard_table.ts";
import { print, printJson, progress } from "../output.ts";
import { evaluatorFlag, resultsFlag, roundFlag, scoredBankFlag } from "../round_flags.ts";

export default defineCommand({
  name: "agregar",
  summary: "Prints a round's leaderboard, and stores it in agregados.json",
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
    completo: switchFlag("Show every rate, in a wide table"),
    detalhes: switchFlag("Show what to fix: the worst errors, and rates by subject and year"),
    json: jsonFlag,
  },
  async run(flags) {
    const place = openRound(flags.rodada, flags.resultados);
    const { avaliador: evaluator, "nota-minima": minimum } = flags;
    const isLocal = originOf(place) === "local";
    const asksMore = flags.com || flags.detalhes || minimum !== undefined;
    const onlyReads = asksMore || flags.verificar || flags.json || flags.completo;
    if (isLocal && isSealed(place) && !onlyReads) {
      throw new InputError(
        `${place.folder} is sealed. To see its table, add --verificar or --json`,
      );
    }
    const options = { results: flags.resultados, bank: flags.itens, onProgress: progress };
    assertRoundExists(place);
    if (flags.verificar) await assertVerified(place, options);
    const stores = isLocal && !isSealed(place) && !flags.verificar;
    // Verdicts that are there already, whosever they are, only avaliar replaces.
    if (stores && !storedScoring(place) && !evaluator && !flags.itens) {
      await updateVerdicts(place, options);
    }
    const round = await loadRound(place, options);
    const { quoted, notices } = round;
    if (quoted && !round.hasResults && !asksMore && !evaluator) {
      if (flags.json) printJson({ ...quoted, recalculado: false, avisos: notices });
      else print([formatQuoted(quoted), ...notices.map(({ texto }) => wrap(texto.en))].join("\n"));
      return;
    }
    const [results, leaderboard] = [round.results(evaluator), round.leaderboard(evaluator)];
    if (stores && round.isStored(evaluator)) {
      writeAggregates(round, results, leaderboard);
      progress(`Wrote ${roundFile(round, "aggregates")}`);
    } else if (stores && !evaluator && round.hasAnswers) {
      progress(
        "These figures are from the raw answers, and are not stored. " +
          `To store them: avaliar --rodada ${round.name}, then agregar`,
      );
    }

    const beside = flags.com ?? (flags.json ? false : undefined);
    const placed = await placeRound(round, { ...options, beside, evaluator });
    const toFix = flags.detalhes ? whatToFix(round, evaluator) : undefined;
    if (flags.json) printJson({ ...placed.leaderboard, ...toFix, publicado: quoted });
    else {
      print(formatLeaderboard(placed.leaderboard, { wide: flags.completo }));
      if (quoted) print(`\n${formatQuoted(quoted)}`);
      if (toFix) print(`\n${formatToFix(toFix.por_assunto, toFix.falhas)}`);
    }
    const asSealed = sealedNote(sealedFigures(round), leaderboard, TERMINAL);
    for (const note of [...placed.notes, asSealed]) if (note) progress(wrap(note));
    // The erratum is about bncc.dev's own figures, and not this project's.
    if (round.origin === "local" || quoted || results.evaluator === PUBLISHED_EVALUATOR) {
      for (const { texto } of notices) progress(wrap(texto.en));
    }
    if (minimum !== undefined) assertMinimum(leaderboard, minimum);
  },
});

interface ToFix {
  por_assunto: SubjectRate[];
  falhas: FailedSkill[];
}

function whatToFix(round: Round, evaluator?: EvaluatorVersion): ToFix {
  const key = round.key();
  const found: ToFix = { por_assunto: [], falhas: [] };
  for (const model of round.byModel(evaluator)) {
    const rows = answerRows(model);
    found.por_assunto.push(...subjectRates(rows));
    found.falhas.push(...failedSkills(rows, citationRows(model), key));
  }
  return found;
}

async function assertVerified(round: RoundFolder, options: LoadRoundOptions): Promise<void> {
  const { status, detail } = await verifyRound(round, options);
  if (status === "passed") return progress(wrap(`${round.name} passed its check: ${detail}`));
  const state = status === "failed" ? "failed its check" : "could not be checked";
  throw new CheckError(`${round.name} ${state}: ${detail}`);
}

function assertMinimum({ meta, modelos }: Leaderboard, minimum: number): void {
  const failures = modelsOrBaselines(modelos).flatMap((row) => {
    const name = `${row.id} (${row.modo})`;
    if (!row.completo) return [`${name} is not complete: ${incompleteReason(row, TERMINAL)}`];
    if (row.nota === null) return [`${name} has no Nota: ${row.motivos.nota}`];
    return row.nota < minimum - 1e-9 ? [`${name} has ${TERMINAL.points(row.nota)}`] : [];
  });
  failures.push(
    ...(meta.sem_respostas ?? []).map(({ id, modo }) => `${id} (${modo}) has no answer`),
  );
  if (failures.length > 0) {
    throw new CheckError(`Under --nota-minima ${minimum}: ${failures.join("; ")}`);
  }
}
