import { InputError } from "../../base/errors.ts";
import { exists } from "../../base/files.ts";
import { counted } from "../../base/text.ts";
import { evaluatorName, type EvaluatorVersion } from "../../records/verdict.ts";
import { NameSchema } from "../../records/vocabulary.ts";
import { mendLastLine } from "../../rounds/answer_log.ts";
import { assertReplaceable, evaluateRound } from "../../rounds/evaluate.ts";
import {
  assertUnsealed,
  openRound,
  requireRawAnswers,
  roundFile,
  type RoundFolder,
} from "../../rounds/folder.ts";
import { bankToScore } from "../../rounds/round_bank.ts";
import { ownEvaluator, readTrail, storedRulings } from "../../rounds/verdicts.ts";
import type { Judged } from "../../run/judge.ts";
import { REPLAYED_JUDGE } from "../../score/rulings.ts";
import { defineCommand } from "../command.ts";
import { decimalNumber, switchFlag, textFlag, wholeNumber } from "../flags.ts";
import { print, progress, warnOfIdleFlag } from "../output.ts";
import { bankFlag, evaluatorFlag, resultsFlag, roundFlag } from "../round_flags.ts";

const NO_JUDGE = "nenhum";

export default defineCommand({
  name: "avaliar",
  summary: "Scores a round's raw answers into julgados.jsonl",
  example: "--rodada smoke",
  flags: {
    rodada: roundFlag,
    resultados: resultsFlag,
    itens: bankFlag,
    avaliador: evaluatorFlag,
    juiz: {
      value: "nenhum|trilha|MODEL",
      help: "No judge, the rulings in juiz.jsonl, or a model to ask " +
        "(default: the rulings that it was last scored with; with --avaliador, none)",
      schema: NameSchema.optional(),
    },
    registro: textFlag("FILE", "A JSON list of more models, for --juiz MODEL"),
    concorrencia: {
      value: "N",
      help: "Most calls at once to the judge",
      schema: wholeNumber(1).optional(),
    },
    orcamento: {
      value: "USD",
      help: "The most to spend on the judge now",
      schema: decimalNumber.optional(),
    },
    sobrescrever: switchFlag("Replace verdicts of bncc.dev's own evaluator 3, keeping a copy"),
  },
  async run(flags) {
    const round = openRound(flags.rodada, flags.resultados);
    assertUnsealed(round);
    requireRawAnswers(round);
    assertReplaceable(round, flags.sobrescrever);
    const { bank, key, keep } = await bankToScore(round, {
      bank: flags.itens,
      onProgress: progress,
    });
    const scoring = { key, bank, evaluator: flags.avaliador ?? ownEvaluator(round) };

    let judged: Judged | undefined;
    const { juiz = NO_JUDGE } = flags;
    const asksJudge = juiz !== NO_JUDGE && juiz !== REPLAYED_JUDGE;
    if (!asksJudge) {
      for (const name of ["registro", "concorrencia", "orcamento"] as const) {
        if (flags[name] !== undefined) warnOfIdleFlag(name, "without --juiz MODEL");
      }
      if (flags.juiz === REPLAYED_JUDGE) judged = replayedTrail(round);
      if (!flags.juiz && !flags.avaliador) judged = earlierRulings(round, scoring.evaluator);
    } else {
      // Only a judge needs the providers and their SDKs.
      const { askJudge } = await import("../ask_judge.ts");
      const limits = { concurrency: flags.concorrencia, budgetUsd: flags.orcamento };
      judged = await askJudge(round, juiz, flags.registro, { ...scoring, ...limits });
    }
    if (judged?.failure) {
      progress(`The judge stopped: ${judged.failure.message}`);
      progress("Its rulings so far are saved. Run the same command again to resume");
      return judged.failure.kind === "interrupted" ? 130 : 1;
    }

    const evaluation = evaluateRound(round, {
      ...scoring,
      judge: judged?.judge,
      overwrite: flags.sobrescrever,
      onWarning: (message) => progress(`warning: ${message}`),
    });
    const { julgados = 0, pendentes = 0, indeterminados = 0 } = evaluation;
    keep();
    const path = roundFile(round, "verdicts");
    print(`${path}: ${counted(julgados, "verdict")} by ${evaluatorName(evaluation)}`);
    if (indeterminados > 0) {
      progress(
        `${counted(indeterminados, "case")} with an unreadable ruling, stored as indeterminado. ` +
          "avaliar --juiz MODEL asks those again",
      );
    }
    if (pendentes > 0) {
      progress(`${counted(pendentes, "case")} pending a judge; the Nota needs them settled`);
    }
    return (judged && pendentes > 0) || (asksJudge && indeterminados > 0) ? 1 : 0;
  },
});

function mendTrail(round: RoundFolder): void {
  const path = roundFile(round, "trail");
  if (exists(path) && mendLastLine(path)) progress(`${path}: dropped an unfinished last line`);
}

function earlierRulings(round: RoundFolder, evaluator: EvaluatorVersion): Judged | undefined {
  mendTrail(round);
  const { judge } = storedRulings(round, evaluator);
  return judge && { judge };
}

function replayedTrail(round: RoundFolder): Judged {
  const path = roundFile(round, "trail");
  if (!exists(path)) {
    throw new InputError(`${path}: no rulings to replay. Use --juiz nenhum, or name a model`);
  }
  mendTrail(round);
  return { judge: { id: REPLAYED_JUDGE, trail: readTrail(path) } };
}
