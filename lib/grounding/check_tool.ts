// The tool by which an assistant checks its own draft. A grounded run does not offer it.
import { z } from "zod";
import { LIMITS } from "../base/limits.ts";
import { createChecker } from "../check/checker.ts";
import { resultOf } from "../check/record.ts";
import type { AnswerKey } from "../curriculum/answer_key.ts";
import { verdictOf } from "../check/verdict.ts";
import { wordsIn } from "../check/words.ts";
import type { KeyTool } from "./key_tools.ts";

const ArgumentsSchema = z.object({
  texto: z.string().max(LIMITS.answerCharacters).describe("O texto a conferir, inteiro"),
});

export function checkTool(key: AnswerKey): KeyTool {
  const check = createChecker(key);
  return {
    name: "bncc_conferir",
    description: "Confere os códigos da BNCC citados em um texto, como um plano de aula: se cada " +
      "um existe e se o enunciado dado é o oficial. Dá o texto oficial e os códigos prováveis. " +
      "Só a conclusão `confere` quer dizer que todos os códigos e enunciados foram comparados.",
    schema: ArgumentsSchema,
    run(args) {
      const document = { text: ArgumentsSchema.parse(args).texto };
      const checked = { name: "texto", document, citations: check(document) };
      const { text, counts, unread } = verdictOf([checked], [], wordsIn("pt"));
      const { conclusao, citacoes } = resultOf(checked);
      return {
        gabarito: key.version,
        conclusao,
        veredito: text,
        resumo: counts,
        nao_lidos: unread.map(({ name, problem }) => ({ arquivo: name, motivo: problem })),
        citacoes,
      };
    },
  };
}
