import { InputError } from "../../base/errors.ts";
import { createChecker } from "../../check/checker.ts";
import { explanationOf, sourceOf, wordsIn } from "../../check/words.ts";
import type { Found } from "../../curriculum/search.ts";
import { writtenCodes } from "../../grounding/written_codes.ts";
import { CORRECTED_KEY, loadAnswerKey } from "../../sources/load_key.ts";
import { defineCommand } from "../command.ts";
import { jsonFlag, languageFlag, numberFlag } from "../flags.ts";
import { print, printJson, progress } from "../output.ts";

export default defineCommand({
  name: "consultar",
  summary: "Gives a code's official statement, or the codes that fit some words",
  example: "porcentagem sexto ano",
  operands: "CODE|SERIES|WORDS",
  flags: {
    limite: numberFlag(
      "The most results (default: 5 for words, and all of a series, year or subject)",
    ),
    json: jsonFlag,
    idioma: languageFlag,
  },
  async run({ limite, json, idioma }, operands) {
    const query = operands.join(" ").trim();
    if (!query) throw new InputError("Give a code or some words. See consultar --help");
    const key = await loadAnswerKey({ edition: CORRECTED_KEY, onProgress: progress });
    const words = wordsIn(idioma);
    // Neither "EF04LP 4º ano" nor "de 10 em 10 até 100" holds a code.
    const text = query.replace(/(?<=\s)\d(?=\.?[ºª°]|[oa]? ?anos?\b)/gi, "");
    const typed = writtenCodes(text).filter((code) => !/^EM(?!13)/.test(code));
    const mentions = createChecker(key)([text, ...typed].join("\n\n"));
    const cited = [...new Map(mentions.map((one) => [one.code, one])).values()];
    const missing = cited.filter(({ learning }) => !learning);
    const { learnings, filter, emptyFilter, isListing }: Found = cited.length > 0
      ? { learnings: cited.flatMap(({ learning }) => learning ?? []), isListing: true }
      : (await import("../../curriculum/search.ts")).createSearch(key)(query);
    const found = learnings.slice(0, cited[0] ? undefined : limite ?? (isListing ? undefined : 5));
    if (json) {
      printJson({
        gabarito: key.version,
        filtro: filter ?? null,
        filtro_sem_resultados: emptyFilter ?? null,
        resultados: found.map(({ code, statement, page }) => (
          { codigo: code, texto_oficial: statement, pagina_oficial: page ?? null }
        )),
        inexistentes: missing.map(({ code, suggestions }) => ({
          codigo: code,
          sugestoes: suggestions,
        })),
      });
    } else {
      const entries = [
        ...found.map((one) => `${one.code} (${sourceOf(one, words)})\n${one.statement}`),
        ...missing.map((one) =>
          `${one.code}: ${explanationOf(one, words)}` +
          (one.suggestions.length > 0 ? ` ${words("perhaps")}: ${one.suggestions.join(", ")}` : "")
        ),
      ];
      if (emptyFilter) print(`${words("emptyFilter")}: ${emptyFilter}\n`);
      if (filter) print(`${words("searchedIn")}: ${filter}\n`);
      print(entries.join("\n\n") || words("noMatch"));
    }
    return found.length > 0 && missing.length === 0 ? 0 : 1;
  },
});
