import { loadRound } from "../../rounds/round.ts";
import { PUBLISHED_STUDY } from "../../published/rounds.ts";
import { PUBLISHED_EVALUATOR } from "../../records/verdict.ts";
import { NameSchema } from "../../records/vocabulary.ts";
import { defineCommand } from "../command.ts";
import { jsonFlag } from "../flags.ts";
import { evaluatorFlag, resultsFlag } from "../round_flags.ts";
import { print, printJson, progress } from "../output.ts";
import { formatStudy } from "../../tables/study.ts";

export default defineCommand({
  name: "estudo",
  summary: "Compares invention with no source, with a list in the prompt, and with tools",
  example: "--rodada minha-rodada",
  flags: {
    rodada: {
      value: "NAME",
      help: `A round (default: bncc.dev's study, ${PUBLISHED_STUDY})`,
      schema: NameSchema.default(PUBLISHED_STUDY),
    },
    avaliador: evaluatorFlag,
    json: jsonFlag,
    resultados: resultsFlag,
  },
  async run({ rodada, avaliador, json, resultados }) {
    const round = await loadRound(rodada, { results: resultados, onProgress: progress });
    const study = round.study(avaliador);
    if (json) printJson(study);
    else print(formatStudy(study));
    for (const { mensagem } of study.avisos) progress(`warning: ${mensagem}`);
    if (round.origin !== "local" && study.avaliador_versao !== PUBLISHED_EVALUATOR) return;
    for (const { texto } of round.notices) progress(texto.en);
  },
});
