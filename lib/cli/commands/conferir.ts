import { resolve } from "node:path";
import { InputError } from "../../base/errors.ts";
import { writeAtomically } from "../../base/files.ts";
import { createChecker, ERROR_STATUSES, REVIEW_STATUSES } from "../../check/checker.ts";
import type { AnswerKey } from "../../curriculum/answer_key.ts";
import { readColumn } from "../../documents/column.ts";
import { UnreadableError } from "../../documents/document.ts";
import { filesAt, readDocumentFile } from "../../documents/files.ts";
import { verdictOf } from "../../check/verdict.ts";
import { type Words, wordsIn } from "../../check/words.ts";
import { CORRECTED_KEY, loadAnswerKey } from "../../sources/load_key.ts";
import { assertCheckOutput, type Check, checkAsJson, writeCheck } from "../check_output.ts";
import { checkAsText, unreadLines } from "../check_text.ts";
import { defineCommand } from "../command.ts";
import { languageFlag, overwriteFlag } from "../destination.ts";
import { jsonFlag, switchFlag, textFlag } from "../flags.ts";
import { print, printJson, progress } from "../output.ts";

const PROGRESS_MS = 1000;

export default defineCommand({
  name: "conferir",
  summary: "Checks the BNCC codes in documents, and the statements given for them",
  example: "planos/ --saida saida/conferencia.html",
  operands: "PATH… (files, folders, or - for stdin)",
  flags: {
    saida: textFlag("FILE", "Also write the result, as .html, .csv or .xlsx"),
    coluna: textFlag("NAME", "Check this column of a sheet or JSONL file, a row at a time"),
    estrito: switchFlag("Exit 1 on a shortened, altered or doubtful text too"),
    pagina: textFlag("FILE", "Check nothing; write the checker as one offline .html page"),
    json: jsonFlag,
    idioma: languageFlag,
    sobrescrever: overwriteFlag,
  },
  async run({ saida, coluna, estrito, pagina, json, idioma, sobrescrever }, paths) {
    if ((pagina === undefined) === (paths.length === 0)) {
      throw new InputError(
        "Give either the documents to check, or --pagina FILE. See conferir --help",
      );
    }
    if (saida !== undefined) {
      await assertCheckOutput(saida, [".html", ".csv", ".xlsx"], sobrescrever);
    }
    if (pagina !== undefined) await assertCheckOutput(pagina, [".html"], sobrescrever);
    const key = await loadAnswerKey({ edition: CORRECTED_KEY, onProgress: progress });
    if (pagina !== undefined) {
      const { checkerPage } = await import("../../pages/checker/page.ts");
      writeAtomically(pagina, checkerPage(key, { language: idioma }));
      return print(pagina);
    }

    const words = wordsIn(idioma);
    // An earlier result in the folder being checked quotes every error again.
    const files = filesAt(paths).filter((path) => resolve(path) !== resolve(saida ?? ""));
    if (files.length === 0) throw new InputError(words("noFiles", { paths: paths.join(", ") }));
    const check = await checkFiles(files, coluna, key, words);
    const { checked } = check;
    const verdict = verdictOf(checked, check.unread, words);
    if (saida !== undefined) await writeCheck(saida, check, words);
    if (json) {
      for (const line of unreadLines(verdict, words)) progress(line);
      printJson(checkAsJson(check, words));
    } else print(checkAsText(checked, verdict, words));
    const failing = estrito ? [...ERROR_STATUSES, ...REVIEW_STATUSES] : ERROR_STATUSES;
    if (checked.some(({ citations }) => citations.some(({ status }) => failing.includes(status)))) {
      return 1;
    }
    return verdict.unread.length > 0 || checked.length === 0 ? 2 : 0;
  },
});

/** A file that cannot be read is named, and does not stop the others. */
async function checkFiles(
  files: readonly string[],
  column: string | undefined,
  key: AnswerKey,
  words: Words,
): Promise<Check> {
  const check = createChecker(key);
  const result: Check = { key, checked: [], unread: [] };
  let reported = performance.now();
  for (const [done, path] of files.entries()) {
    if (performance.now() - reported > PROGRESS_MS) {
      progress(words("progress", { done, count: files.length }));
      reported = performance.now();
    }
    try {
      const { documents, unread } = column === undefined
        ? { documents: [[path, await readDocumentFile(path)] as const], unread: [] }
        : await readColumn(path, column);
      for (const part of unread) result.unread.push({ name: path, problem: part[words.language] });
      for (const [name, document] of documents) {
        result.checked.push({ name, document, citations: check(document) });
      }
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      const refusal = error instanceof UnreadableError ? error : undefined;
      const problem = refusal?.messageIn(words.language) ?? error.message;
      result.unread.push({ name: path, problem });
    }
  }
  return result;
}
