import { InputError } from "../../base/errors.ts";
import { exists } from "../../base/files.ts";
import { counted } from "../../base/text.ts";
import { evaluateRound, requireRawAnswers } from "../../pipeline/evaluate_round.ts";
import type { Judged } from "../../pipeline/judge_round.ts";
import { LATEST_EVALUATOR, PUBLISHED_EVALUATOR } from "../../records/verdict.ts";
import { NameSchema } from "../../records/vocabulary.ts";
import { assertUnsealed, openRound, type Round, roundFile } from "../../rounds/round.ts";
import { resolveBank } from "../../rounds/round_bank.ts";
import { readTrail } from "../../rounds/verdicts.ts";
import { REPLAYED_JUDGE } from "../../score/rulings.ts";
import { loadAnswerKey } from "../../sources/load_key.ts";
import { defineCommand } from "../command.ts";
import {
  bankFlag,
  decimalNumber,
  evaluatorFlag,
  resultsFlag,
  roundFlag,
  textFlag,
  wholeNumber,
} from "../flags.ts";
import { print, progress, warnOfIdleFlag } from "../output.ts";

const NO_JUDGE = "nenhum";

export default defineCommand({
  name: "avaliar",
  summary: "Scores a round's raw answers into julgados.jsonl",
  example: "--rodada smoke",
  flags: {
    rodada: roundFlag,
    resultados: resultsFlag,
    itens: bankFlag,
    avaliador: {
      ...evaluatorFlag,
      help: `The evaluator (default: ${LATEST_EVALUATOR}; bncc.dev's is ${PUBLISHED_EVALUATOR})`,
    },
    juiz: {
      value: "nenhum|trilha|MODEL",
      help: "No judge (default), the rulings in juiz.jsonl, or a model to ask",
      schema: NameSchema.default(NO_JUDGE),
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
  },
  async run(flags) {
    const round = openRound(flags.rodada, flags.resultados);
    assertUnsealed(round);
    requireRawAnswers(round);
    const key = await loadAnswerKey({ onProgress: progress });
    const chosen = await resolveBank(round, key, { reference: flags.itens, onProgress: progress });
    const scoring = { key, bank: chosen.bank, evaluator: flags.avaliador ?? LATEST_EVALUATOR };

    let judged: Judged | undefined;
    if (flags.juiz === NO_JUDGE || flags.juiz === REPLAYED_JUDGE) {
      for (const name of ["registro", "concorrencia", "orcamento"] as const) {
        if (flags[name] !== undefined) warnOfIdleFlag(name, "without --juiz MODEL");
      }
      if (flags.juiz === REPLAYED_JUDGE) judged = replayedTrail(round);
    } else {
      // Only a judge needs the providers and their SDKs.
      const { askJudge } = await import("../ask_judge.ts");
      const limits = { concurrency: flags.concorrencia, budgetUsd: flags.orcamento };
      judged = await askJudge(round, flags.juiz, flags.registro, { ...scoring, ...limits });
    }
    if (judged?.failure) {
      progress(`The judge stopped: ${judged.failure.message}`);
      progress("Its rulings so far are saved. Run the same command again to resume");
      return judged.failure.kind === "interrupted" ? 130 : 1;
    }

    const { julgados = 0, pendentes = 0, avaliador_versao } = evaluateRound(round, {
      ...scoring,
      judge: judged?.judge,
      onWarning: (message) => progress(`warning: ${message}`),
    });
    chosen.keep();
    const path = roundFile(round, "verdicts");
    print(`${path}: ${counted(julgados, "verdict")} by evaluator ${avaliador_versao}`);
    if (pendentes === 0) return 0;
    progress(`${counted(pendentes, "case")} pending a judge; the Nota needs them settled`);
    return judged ? 1 : 0;
  },
});

function replayedTrail(round: Round): Judged {
  const path = roundFile(round, "trail");
  if (exists(path)) return { judge: { id: REPLAYED_JUDGE, trail: readTrail(path) } };
  throw new InputError(`${path}: no trail to replay. Use --juiz nenhum, or name a model`);
}
