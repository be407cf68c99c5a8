import { resolve } from "node:path";
import { InputError } from "../../base/errors.ts";
import { writeAtomically } from "../../base/files.ts";
import { type CheckedCitation, createChecker, isFlagged } from "../../check/checker.ts";
import { withScope } from "../../check/scope.ts";
import {
  type CheckedDocument,
  createTotals,
  type UnreadDocument,
  unreadIn,
} from "../../check/verdict.ts";
import { wordsIn } from "../../check/words.ts";
import { parseCurriculumPart } from "../../curriculum/part.ts";
import { readColumn, type Row } from "../../documents/column.ts";
import { problemOf } from "../../documents/document.ts";
import { filesAt, readDocumentFile } from "../../documents/files.ts";
import { CORRECTED_KEY, loadAnswerKey } from "../../sources/load_key.ts";
import type { Span } from "../../text/traced.ts";
import { assertCheckOutput, commentsOutput, pageOutput, sheetOutput } from "../check_output.ts";
import { jsonOutput, textOutput } from "../check_text.ts";
import { defineCommand } from "../command.ts";
import { jsonFlag, languageFlag, overwriteFlag, switchFlag, textFlag } from "../flags.ts";
import { print, progress } from "../output.ts";

const PROGRESS_MS = 1000;
/** A log may have millions, which no browser would open. */
const MOST_ROWS_IN_PAGE = 1000;

export default defineCommand({
  name: "conferir",
  summary: "Checks the BNCC codes in documents, and the statements given for them",
  example: "planos/ --saida saida/conferencia.html",
  operands: "PATH… (files, folders, or - for stdin)",
  flags: {
    saida: textFlag("FILE", "Also write the result, as .html, .csv or .xlsx"),
    coluna: textFlag(
      "NAME",
      "Check this column of a sheet or JSONL file: a text or a chat in each row",
    ),
    comentar: textFlag("DIR", "Also write there a copy of each faulty .docx, with comments"),
    etapa: textFlag("LIST", "The plans' stages: EI, EF or EM, or their names"),
    componente: textFlag("LIST", "Their subjects, fields or areas, such as MA or Matemática"),
    ano: textFlag("LIST", "Their years of Ensino Fundamental, such as 4 or 6-9"),
    estrito: switchFlag(
      "Exit 1 on a shortened, altered or doubtful text, or a skill out of scope, too",
    ),
    pagina: textFlag("FILE", "Check nothing; write the checker as one offline .html page"),
    json: jsonFlag,
    idioma: languageFlag,
    sobrescrever: overwriteFlag,
  },
  async run(
    { saida, comentar, coluna, estrito, pagina, json, idioma, sobrescrever, ...names },
    paths,
  ) {
    const { etapa, componente, ano } = names;
    const part = (etapa ?? componente ?? ano) === undefined
      ? undefined
      : parseCurriculumPart(names);
    if (part && pagina !== undefined) {
      throw new InputError("The page has its own lists: drop --etapa, --componente and --ano");
    }
    if ((pagina === undefined) === (paths.length === 0)) {
      throw new InputError(
        "Give either the documents to check, or --pagina FILE. See conferir --help",
      );
    }
    if (comentar !== undefined && (coluna ?? pagina) !== undefined) {
      throw new InputError(
        "--comentar is for .docx files, and goes with neither --coluna nor --pagina",
      );
    }
    if (saida !== undefined) assertCheckOutput(saida, [".html", ".csv", ".xlsx"], sobrescrever);
    if (pagina !== undefined) assertCheckOutput(pagina, [".html"], sobrescrever);
    const key = await loadAnswerKey({ edition: CORRECTED_KEY, onProgress: progress });
    if (pagina !== undefined) {
      const { checkerPage } = await import("../../pages/checker/page.ts");
      writeAtomically(pagina, checkerPage(key, { language: idioma }));
      return print(pagina);
    }

    const words = wordsIn(idioma);
    // An earlier result in the folder being checked quotes every error again.
    const found = filesAt(paths).filter((path) => resolve(path) !== resolve(saida ?? ""));
    const copies = comentar === undefined ? undefined : commentsOutput(
      { folder: comentar, paths, files: found, overwrite: sobrescrever },
      key,
      words,
    );
    const files = copies?.plans ?? found;
    if (files.length === 0) throw new InputError(words("noFiles", { paths: paths.join(", ") }));
    using cleanup = new DisposableStack();
    const most = coluna === undefined ? Infinity : MOST_ROWS_IN_PAGE;
    const written = saida === undefined ? [] : [
      /\.html$/i.test(saida)
        ? pageOutput(saida, key, words, most)
        : sheetOutput(saida, words, cleanup, most),
    ];
    const outputs = [
      json ? jsonOutput(key, words) : textOutput(words, coluna === undefined),
      ...written,
      ...copies ? [copies] : [],
    ];
    const [check, totals] = [createChecker(key), createTotals(part && { key, part })];
    const [refused, unreadParts]: [UnreadDocument[], UnreadDocument[]] = [[], []];
    let [count, reported] = [0, performance.now()];
    const add = (one: CheckedDocument, done: number): void => {
      one.citations = withScope(one.citations, part);
      for (const output of [totals, ...outputs]) output.add(one);
      count++;
      if (performance.now() - reported < PROGRESS_MS) return;
      progress(
        coluna === undefined
          ? words("progress", { done, count: files.length })
          : words(one.isConversation ? "conversations" : "documents", { count }),
      );
      reported = performance.now();
    };

    for (const [done, name] of files.entries()) {
      try {
        if (coluna === undefined) {
          const document = await readDocumentFile(name);
          const one = { name, document, citations: check(document) };
          add(one, done);
          unreadParts.push(...unreadIn(one, words));
        } else {
          const unread = await readColumn(name, coluna, (row) => add(checkedRow(row, check), done));
          refused.push(...unread.map((part) => ({ name, problem: part[idioma] })));
        }
      } catch (error) {
        // A file that cannot be read is named, and does not stop the others.
        if (!(error instanceof InputError)) throw error;
        refused.push({ name, problem: problemOf(error, idioma) });
      }
    }

    const verdict = totals.verdict([...refused, ...unreadParts], words);
    for (const output of outputs) await output.end(verdict, refused);
    const isDoubted = verdict.tallies.some(([kind]) =>
      kind === "outside" || isFlagged({ status: kind })
    );
    if (verdict.concluded.com_erros > 0 || estrito && isDoubted) return 1;
    return verdict.unread.length > 0 || verdict.documents === 0 ? 2 : 0;
  },
});

/** Each turn is checked alone, so that a code in one never takes the text of another. */
function checkedRow(
  { name, texts, isConversation, unread }: Row,
  check: (document: { text: string }) => CheckedCitation[],
): CheckedDocument {
  const gap = "\n\n";
  let offset = 0;
  const moved = <T extends Span>(span: T): T => (
    { ...span, start: span.start + offset, end: span.end + offset }
  );
  const citations = texts.flatMap((text) => {
    const own = check({ text }).map((one) => ({
      ...moved(one),
      given: one.given && moved(one.given),
    }));
    offset += text.length + gap.length;
    return own;
  });
  return { name, document: { text: texts.join(gap), unread }, citations, isConversation };
}
