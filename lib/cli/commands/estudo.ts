import { z } from "zod";
import { exists } from "../../base/files.ts";
import { roundStudy } from "../../pipeline/study.ts";
import { publishedStudy } from "../../pipeline/study_published.ts";
import { EVALUATOR_VERSIONS } from "../../records/verdict.ts";
import { NameSchema } from "../../records/vocabulary.ts";
import { openRound, roundFile } from "../../rounds/round.ts";
import { PUBLISHED_STUDY } from "../../sources/study_data.ts";
import { defineCommand } from "../command.ts";
import { jsonFlag, resultsFlag } from "../flags.ts";
import { print, printJson, progress } from "../output.ts";
import { formatStudy } from "../study_text.ts";

export default defineCommand({
  name: "estudo",
  summary: "Compares invention with no source, with a list in the prompt, and with tools",
  example: "--rodada minha-rodada",
  flags: {
    rodada: {
      value: "NAME",
      help: `A scored round (default: bncc.dev's study, ${PUBLISHED_STUDY})`,
      schema: NameSchema.default(PUBLISHED_STUDY),
    },
    avaliador: {
      value: EVALUATOR_VERSIONS.join("|"),
      help: "The evaluator (default: the round's own; 2 for bncc.dev's study)",
      schema: z.enum(EVALUATOR_VERSIONS).optional(),
    },
    json: jsonFlag,
    resultados: resultsFlag,
  },
  async run({ rodada, avaliador, json, resultados }) {
    const round = openRound(rodada, resultados);
    const study = rodada === PUBLISHED_STUDY && !exists(roundFile(round, "verdicts"))
      ? await publishedStudy({ evaluator: avaliador, onProgress: progress })
      : roundStudy(round, avaliador);
    if (json) printJson(study);
    else print(formatStudy(study));
    for (const { mensagem } of study.avisos) progress(`warning: ${mensagem}`);
  },
});
