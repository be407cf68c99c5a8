// The tool by which an assistant checks its own draft. A grounded run does not offer it.
import { z } from "zod";
import { LIMITS } from "../base/limits.ts";
import { createChecker } from "../check/checker.ts";
import { citationRecord, tally } from "../check/record.ts";
import type { AnswerKey } from "../curriculum/answer_key.ts";
import { createLocator } from "../documents/document.ts";
import type { KeyTool } from "./key_tools.ts";

const ArgumentsSchema = z.object({
  texto: z.string().max(LIMITS.answerCharacters).describe("O texto a conferir, inteiro"),
});

export function checkTool(key: AnswerKey): KeyTool {
  const check = createChecker(key);
  return {
    name: "bncc_conferir",
    description: "Confere os códigos da BNCC citados em um texto, como um plano de aula: se cada " +
      "um existe e se o enunciado dado é o oficial. Dá o texto oficial e os códigos prováveis.",
    schema: ArgumentsSchema,
    run(args) {
      const text = ArgumentsSchema.parse(args).texto;
      const placeOf = createLocator({ text });
      const citacoes = check(text).map((one) => citationRecord(one, placeOf(one.start)));
      return {
        gabarito: key.version,
        resumo: tally(citacoes.map(({ situacao }) => situacao)),
        citacoes,
      };
    },
  };
}
