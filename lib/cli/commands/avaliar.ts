import { InputError } from "../../base/errors.ts";
import { exists } from "../../base/files.ts";
import { counted } from "../../base/text.ts";
import {
  type EvaluateOptions,
  evaluateRound,
  REPLAYED_JUDGE,
  requireRawAnswers,
} from "../../pipeline/evaluate_round.ts";
import { NameSchema } from "../../records/vocabulary.ts";
import { assertUnsealed, openRound, type Round, roundFile } from "../../rounds/round.ts";
import { keepBankWithRound, loadRoundBank } from "../../rounds/round_bank.ts";
import { readTrail } from "../../rounds/verdicts.ts";
import { loadAnswerKey } from "../../sources/load_key.ts";
import { defineCommand } from "../command.ts";
import { bankFlag, evaluatorFlag, resultsFlag, roundFlag } from "../flags.ts";
import { print, progress } from "../output.ts";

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
      help: "No judge (default), the rulings in juiz.jsonl, or a model to ask",
      schema: NameSchema.default(NO_JUDGE),
    },
  },
  async run(flags) {
    const round = openRound(flags.rodada, flags.resultados);
    assertUnsealed(round);
    requireRawAnswers(round);
    const key = await loadAnswerKey({ onProgress: progress });
    const bank = await loadRoundBank(round, key, { reference: flags.itens, onProgress: progress });
    const judge = flags.juiz === NO_JUDGE ? undefined : replayedTrail(round);
    const { julgados = 0, pendentes = 0, avaliador_versao } = evaluateRound(round, {
      key,
      bank,
      evaluator: flags.avaliador,
      judge,
      onWarning: (message) => progress(`warning: ${message}`),
    });
    if (flags.itens && !exists(roundFile(round, "bank"))) keepBankWithRound(round, flags.itens);

    const path = roundFile(round, "verdicts");
    print(`${path}: ${counted(julgados, "verdict")} by evaluator ${avaliador_versao}`);
    if (pendentes === 0) return 0;
    progress(`${counted(pendentes, "case")} pending a judge; the Nota needs them settled`);
    return judge ? 1 : 0;
  },
});

function replayedTrail(round: Round): EvaluateOptions["judge"] {
  const path = roundFile(round, "trail");
  if (exists(path)) return { id: REPLAYED_JUDGE, trail: readTrail(path) };
  throw new InputError(`${path}: no trail to replay. Use --juiz nenhum, or name a model`);
}
